"""How well a fitted metric tracks its target on segments that it has not seen, beside single metrics."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np

from core.localising import tr
from core.metrics.task.ridge import FOLDS, folds_of
from core.metrics.task.variables import AGAINST, GROUPS, METRIC_TITLES, group_of
from core.progress import Progress, counted
from core.research.data.samples.targets import TIME
from core.research.task_metric.fitting import FittedMetric
from core.research.task_metric.weights_table import about_metric, signature_of, weights_section
from core.results.charts import Chart, Inks, chart
from core.results.column import Column, interval_columns
from core.results.display import decimals
from core.results.phrases import P, with_interval
from core.results.result import Result, signed_table
from core.results.section import Section
from core.statistics.correlation import RESAMPLES, Estimate, correlation, lead
from core.tables.sheets import Row
from core.tables.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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


def fit_result(fit: FittedMetric, progress: Progress) -> Result:
    weights = weights_section(fit.weights)
    weights.statements += _missing(fit)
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


def _with_interval(row: Row, *columns: str) -> str:
    value, low, high = (cast(float, row[column]) for column in columns)
    return with_interval(Estimate(value, low, high, np.zeros(0)))


def _validation(fit: FittedMetric, progress: Progress) -> Section:
    of_fit: dict[bytes, Estimate | None] = {}

    def row(metric: str, against: str | None, scores: np.ndarray) -> Row:
        progress.on_step(tr("Resampling {titles}", titles=_TITLES[metric]))
        known = ~np.isnan(scores)
        found: Row = {"metric": metric, "against": against, "samples": int(known.sum())}
        if (key := known.tobytes()) not in of_fit:
            of_fit[key] = correlation(np.where(known, fit.predicted, np.nan), fit.actual, fit.segments)
        own = correlation(scores, fit.actual, fit.segments) if against else of_fit[key]
        if own:
            found |= {"spearman": own.value, "low": own.low, "high": own.high}
        if own and against and (fitted := of_fit[key]):
            ahead, p = lead(fitted, own, (1, np.copysign(1, own.value)))
            found |= {"lead": ahead.value, "lead_low": ahead.low, "lead_high": ahead.high, "p": p}
        return found

    rows = [row(COMBINED, None, fit.predicted)]
    rows += [row(*key, scores) for key, scores in fit.baselines.items() if not np.isnan(scores).all()]
    section = Section("validation", "Cross-validation", _COLUMNS, rows, methods=_methods(fit))
    section.statements = _statements(fit, rows)
    if "spearman" in rows[0]:
        section.charts = [partial(_chart, [one for one in rows if "spearman" in one])]
    return section


def _statements(fit: FittedMetric, rows: list[Row]) -> list[str]:
    own, segments = rows[0], len(set(fit.segments))
    if "spearman" not in own:
        return ["The metric gives all unseen segments the same score, so it has no correlation."]
    statements = [
        f"On segments that it was not fitted on, its Spearman correlation with {fit.target.title} is "
        f"{_with_interval(own, 'spearman', 'low', 'high')}, over "
        f"{counted(len(fit.actual), 'sample')} of {counted(segments, 'segment')}."
    ]
    rivals = [row for row in rows if "lead" in row]
    if wide := [row for row in rivals if 2 * cast(int, row["samples"]) >= len(fit.actual)] or rivals:
        best = min(wide, key=lambda row: cast(float, row["lead"]))
        low, high = (cast(float | None, best[end]) or 0 for end in ("lead_low", "lead_high"))
        verdict = "is better" if low > 0 else "is worse" if high < 0 else "is not shown to be better or worse"
        statements.append(
            f"The best single metric is {_TITLES[str(best['metric'])]} against "
            f"{AGAINST[str(best['against'])].replace('its own', 'the')}, with "
            f"{decimals(cast(float, best['spearman']))}. The fitted metric {verdict}: "
            "on the same samples, and whatever that sign, its lead is "
            f"{_with_interval(best, 'lead', 'lead_low', 'lead_high')}."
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


def _missing(fit: FittedMetric) -> list[str]:
    lacking = int(np.isnan(list(fit.columns.values())).any(axis=0).sum())
    return (
        [f"In {counted(lacking, 'sample')} a variable was missing, and its mean stood in."] if lacking else []
    )


def _predictions(fit: FittedMetric) -> Table:
    folds = folds_of(fit.segments, fit.seed) + 1
    numbers = zip(folds.tolist(), fit.actual.tolist(), fit.predicted.tolist(), strict=True)
    columns = ["item", "system", "editor", "fold", "target", "prediction"]
    rows = [
        dict(zip(columns, (one.item, one.system, one.editor, *own), strict=True))
        for one, own in zip(fit.samples.rows, numbers, strict=True)
    ]
    return signed_table("predictions", rows, signature_of(fit.weights))


def _chart(rows: list[Row], inks: Inks) -> Chart:
    def draw(axes: "Axes") -> None:
        names = []
        for place, row in enumerate(rows):
            value, low, high = np.array([row[key] for key in ("spearman", "low", "high")], float)
            sign, ink = (np.copysign(1, value), inks.muted) if place else (1, inks.accent)
            axes.plot([sign * low, sign * high], [place, place], color=ink)
            axes.plot(sign * value, place, "o" if place else "D", color=ink, markersize=4)
            names.append(
                ", ".join(filter(None, (_TITLES[str(row["metric"])], _AGAINST.get(str(row["against"])))))
            )
        axes.set_yticks(range(len(rows)), names)
        axes.set_ylim(len(rows) - 0.5, -0.5)

    size = 4.2, 0.9 + 0.15 * len(rows)
    return chart("Correlation with the target", inks, draw, "Size of Spearman’s ρ", size=size, grid="x")
