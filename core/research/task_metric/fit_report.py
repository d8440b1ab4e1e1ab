"""How well a fitted metric tracks its target on segments that it has not seen, beside single metrics."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ...localising import tr
from ...metrics.task.variables import AGAINST, GROUPS, METRIC_TITLES, group_of
from ...progress import Progress, counted
from ...results.charts import Axes, Chart, Inks, chart
from ...results.column import Column, interval_columns
from ...results.display import decimals
from ...results.phrases import P, with_interval
from ...results.result import Result, signed_table
from ...results.section import Section
from ...statistics.correlation import correlation
from ...statistics.estimate import Estimate, cells_of
from ...statistics.resampling import RESAMPLES, lead
from ...tables.table import Table
from ..data.samples.targets import TIME
from .fitting import FittedMetric
from .regression import FOLDS, folds_of
from .weights_table import about_metric, signature_of, weights_section

COMBINED = "combined"
_TITLES = {COMBINED: "Fitted metric"} | METRIC_TITLES
_AGAINST = {"post_edit": "own post-edit", "other_edits": "other post-edits", "reference": "references"}
_COLUMNS = [
    Column("metric", format=_TITLES),
    Column("against", format=_AGAINST),
    Column("samples"),
    *interval_columns(Column("spearman", "Spearman’s ρ", decimals)),
    *interval_columns(Column("lead", "Fitted metric’s lead", decimals), "lead_low", "lead_high"),
    replace(P, on_screen=False),
]
_FEW_SEGMENTS = 100


class _Tracking(NamedTuple):
    metric: str
    against: str  # empty for the fitted metric
    samples: int
    spearman: Estimate
    lead: Estimate | None  # of the fitted metric over it


def fit_result(fit: FittedMetric, progress: Progress) -> Result:
    weights = weights_section(fit.weights)
    if lacking := int(np.isnan(list(fit.columns.values())).any(axis=0).sum()):
        weights.statements.append(
            f"In {counted(lacking, 'sample')} a variable was missing, and its mean stood in."
        )
    if fit.constant:
        weights.statements.append(f"These never vary, so they have no weight: {', '.join(fit.constant)}.")
    return Result(
        fit.samples.name,
        "fitted metric",
        [_validation(fit, progress), weights],
        signature_of(fit.weights),
        fit.samples.notes,
        more_tables={"predictions": partial(_predictions, fit)},
        about=about_metric(fit.weights),
    )


def _validation(fit: FittedMetric, progress: Progress) -> Section:
    section = Section("validation", "Cross-validation", _COLUMNS, methods=_methods(fit))
    of_fit: dict[bytes, Estimate | None] = {}
    found = []
    for (metric, against), scores in ({(COMBINED, ""): fit.predicted} | fit.baselines).items():
        if not (known := ~np.isnan(scores)).any():
            continue
        progress.on_step(tr("Resampling {title}", title=_TITLES[metric]))
        if (key := known.tobytes()) not in of_fit:
            of_fit[key] = correlation(np.where(known, fit.predicted, np.nan), fit.actual, fit.segments)
        fitted, samples = of_fit[key], int(known.sum())
        own = correlation(scores, fit.actual, fit.segments) if against else fitted
        ahead = lead(fitted, own, (1, np.copysign(1, own.value))) if own and fitted and against else None
        section.add(metric, against or None, samples, *cells_of(own), *cells_of(ahead), ahead and ahead.p)
        if own:
            found.append(_Tracking(metric, against, samples, own, ahead))
    if found and found[0].metric == COMBINED:
        section.statements, section.charts = _statements(fit, found), [partial(_chart, found)]
    else:
        section.statements = [
            "The metric gives all unseen segments the same score, so it has no correlation."
        ]
    return section


def _statements(fit: FittedMetric, found: list[_Tracking]) -> list[str]:
    segments = len(set(fit.segments))
    statements = [
        f"On segments that it was not fitted on, its Spearman correlation with {fit.target.title} is "
        f"{with_interval(found[0].spearman)}, over "
        f"{counted(len(fit.actual), 'sample')} of {counted(segments, 'segment')}."
    ]
    rivals = [(one, one.lead) for one in found if one.lead]
    if wide := [(one, ahead) for one, ahead in rivals if 2 * one.samples >= len(fit.actual)] or rivals:
        best, ahead = min(wide, key=lambda rival: rival[1].value)
        low, high = ahead.low or 0, ahead.high or 0
        verdict = "is better" if low > 0 else "is worse" if high < 0 else "is not shown to be better or worse"
        statements.append(
            f"The best single metric is {_TITLES[best.metric]} against "
            f"{AGAINST[best.against].replace('its own', 'the')}, with {decimals(best.spearman.value)}. "
            f"The fitted metric {verdict}: on the same samples, and whatever that sign, its lead is "
            f"{with_interval(ahead)}."
        )
    else:
        statements.append(
            "No single metric can stand beside it: they need post-edits or references that vary."
        )
    used = dict.fromkeys(GROUPS[group_of(name)].title for name in fit.columns)
    statements.append(f"It has {counted(len(fit.columns), 'variable')}: {'; '.join(used)}.")
    if segments < _FEW_SEGMENTS:
        statements.append("With so few segments, another seed may give quite another result.")
    return statements


def _methods(fit: FittedMetric) -> list[str]:
    goal = f"the logarithm of {fit.target.title}" if fit.target.name == TIME else fit.target.title
    return [
        f"A ridge regression on {counted(len(fit.columns), 'standardised variable')} was fitted to {goal}.",
        f"It was cross-validated in {FOLDS} folds (seed {fit.seed}), with all samples of one source "
        "segment in one fold. Scaling, the means that stand in for missing values, editors’ effects and the "
        "penalties were found within the training folds alone; the saved weights were fitted on all samples.",
        f"Correlations are pooled over the folds. Their intervals are from {RESAMPLES:,} resamples of "
        "segments, with the predictions and the editors held fixed.",
        *(f"{METRIC_TITLES[name]}: {signature}." for name, signature in fit.metric_signatures.items()),
    ]


def _predictions(fit: FittedMetric) -> Table:
    folds = folds_of(fit.segments, fit.seed) + 1
    numbers = zip(folds.tolist(), fit.actual.tolist(), fit.predicted.tolist(), strict=True)
    columns = ["item", "system", "editor", "fold", "target", "prediction"]
    rows = [
        dict(zip(columns, (one.item, one.system, one.editor, *own), strict=True))
        for one, own in zip(fit.samples.rows, numbers, strict=True)
    ]
    return signed_table("predictions", rows, signature_of(fit.weights))


def _chart(found: list[_Tracking], inks: Inks) -> Chart:
    def draw(axes: Axes) -> None:
        for place, one in enumerate(found):
            value, low, high = np.array(one.spearman.cells, float)
            sign, ink = (np.copysign(1, value), inks.muted) if place else (1, inks.accent)
            axes.plot([sign * low, sign * high], [place, place], color=ink)
            axes.plot(sign * value, place, "o" if place else "D", color=ink, markersize=4)
        names = [", ".join(filter(None, (_TITLES[one.metric], _AGAINST.get(one.against)))) for one in found]
        axes.set_yticks(range(len(found)), names)
        axes.set_ylim(len(found) - 0.5, -0.5)

    size = 4.2, 0.9 + 0.15 * len(found)
    return chart("Correlation with the target", inks, draw, "Size of Spearman’s ρ", size=size, grid="x")
