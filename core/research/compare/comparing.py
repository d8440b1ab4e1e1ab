"""Comparing engines: scores with intervals, paired tests, and where two differ most."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ... import __version__
from ...errors import RedraftError
from ...metrics.catalogue import Metric, Options, text_metrics
from ...metrics.samples import Samples
from ...progress import Progress, counted
from ...results.column import Column, interval_columns
from ...results.interval_charts import interval_chart
from ...results.phrases import quoted, scale_of, score_cells, score_text, with_interval
from ...results.result import Result, signed_table
from ...results.section import Section
from ...statistics.resampling import FEWEST_GROUPS
from ...statistics.systems import RESAMPLES, TRIALS, system_scores
from ...tables.sheets import Row
from ...tables.table import Table
from .lineup import INDEPENDENT, REFERENCES, Lineup, engine_named, line_up
from .side_by_side import side_by_side
from .significance import ScoredEngine, in_percent_or_points, metric_column, paired_tests

USUAL_METRICS = ("chrf", "bleu", "ter")
_MOST_PAIRED = 20  # engines that are tested each against each; Holm's correction would hide everything


@dataclass(frozen=True)
class ComparisonPlan:
    metrics: Sequence[str] = USUAL_METRICS
    engines: Sequence[str] = ()  # or all
    references: str = INDEPENDENT
    baseline: str | None = None  # to test the others against, rather than each against each
    between: Sequence[str | None] = ()  # the two to show side by side; the best and the worst fill gaps
    most_shown: int = 20
    seed: int = 1


def compare(samples: Samples, plan: ComparisonPlan, options: Options, progress: Progress) -> Result:
    metrics, lineup = text_metrics(plan.metrics, options), line_up(samples, plan.engines, plan.references)
    names = list(lineup.outputs)
    baseline = engine_named(plan.baseline, names) if plan.baseline else None
    first, second, *more = (name and engine_named(name, names) for name in (*plan.between, None, None))
    if any(more) or (first and first == second):
        raise RedraftError("Choose two different engines to show side by side.")
    scored = [_score(metric, lineup, plan.seed, progress) for metric in metrics]
    if len(names) > _MOST_PAIRED:
        baseline = baseline or names[0]
    leading = scored[0]
    others = [name for name in leading.ranking if name not in (first, second)]
    between = first or others[0], second or others[-1]
    by_segment = {
        name: leading.metric.segment_scores(leading.statistics[names.index(name)]) for name in between
    }
    sections = [
        _scores(scored, lineup),
        paired_tests(scored, lineup, baseline, plan.seed, progress),
        side_by_side(samples, lineup, leading.metric, by_segment, plan.most_shown),
    ]
    signature = f"redraft:{__version__}|refs:{plan.references}|bs:{RESAMPLES}|ar:{TRIALS}|seed:{plan.seed}"
    sizes = list(map(len, lineup.references))
    span = " to ".join(map(str, sorted({min(sizes), max(sizes)})))
    procedure = [
        *samples.notes,
        f"{len(names)} engines were compared on {counted(len(lineup.items), 'segment')}, against the same "
        f"{REFERENCES[plan.references].lower()} ({span} a segment).",
        *lineup.caveats,
        *(f"{metric.title} has the signature {metric.signature}." for metric in metrics),
    ]
    segments = partial(_segments, scored, lineup, signature)
    return Result(
        samples.name, "comparison", sections, signature, procedure, more_tables={"segments": segments}
    )


def _score(metric: Metric, lineup: Lineup, seed: int, progress: Progress) -> ScoredEngine:
    statistics = np.array(
        [metric.statistics(own, lineup.references, progress) for own in lineup.outputs.values()]
    )
    highest = 1 if metric.is_fraction and metric.higher_is_better else np.inf
    estimates = (one.within(0, highest) for one in system_scores(statistics, metric.score, seed))
    return ScoredEngine(metric, statistics, dict(zip(lineup.outputs, estimates, strict=True)))


def _scores(scored: list[ScoredEngine], lineup: Lineup) -> Section:
    segments = len(lineup.items)
    columns = [
        metric_column(scored),
        Column("engine"),
        *interval_columns(Column("score", format=in_percent_or_points)),
        Column("segments"),
        Column("metric_signature", on_screen=False),
    ]
    section = Section("scores", "Scores", columns, statements=[*lineup.caveats])
    for one in scored:
        metric, ranked = one.metric, {name: one.scores[name] for name in one.ranking}
        for name, estimate in ranked.items():
            section.add(metric.name, name, *score_cells(metric, *estimate.cells), segments, metric.signature)
        top, direction = ranked[one.ranking[0]], "higher" if metric.higher_is_better else "lower"
        best = quoted(name for name, own in ranked.items() if own.value == top.value)
        section.statements.append(
            f"Best {metric.title} ({direction} is better): {best}, "
            f"{with_interval(top, partial(score_text, metric))}."
        )
        x_label = f"{metric.title}{', %' if metric.is_fraction else ''}; {direction} is better"
        dots = {name: estimate.times(scale_of(metric)) for name, estimate in ranked.items()}
        section.charts.append(partial(interval_chart, metric.title, dots, x_label))
    if segments < FEWEST_GROUPS:
        section.statements.append(
            f"An interval needs {FEWEST_GROUPS} segments; these engines share {segments}."
        )
    else:
        section.statements.append("Intervals can overlap where a difference is real: see the paired tests.")
        section.methods.append(
            f"The 95% intervals are percentiles of {RESAMPLES:,} resamples of source segments, the same for "
            "all engines, widened by Student's t."
        )
    return section


def _segments(scored: list[ScoredEngine], lineup: Lineup, signature: str) -> Table:
    scores = {one.metric.name: one.metric.segment_scores(one.statistics).tolist() for one in scored}
    rows: list[Row] = [
        {"item": item, "engine": name, "source": lineup.sources[place], "mt": texts[place]}
        | {metric: own[engine][place] for metric, own in scores.items()}
        for place, item in enumerate(lineup.items)
        for engine, (name, texts) in enumerate(lineup.outputs.items())
    ]
    return signed_table("segments", rows, signature)
