"""The sections on which families and indicators matter."""

from dataclasses import asdict
from functools import partial

from ...estimation.trained.importance import Importance
from ...estimation.trained.record import TrainingRecord
from ...progress import counted
from ...results.column import Column, plain_columns
from ...results.display import decimals, percent
from ...results.interval_charts import interval_chart
from ...results.phrases import in_a_row
from ...results.section import Section
from ...statistics.estimate import Estimate
from .charts import selection_chart
from .wording import in_unit, measure_column

_SETS = {
    "model": "The model: all, and word risks",
    "all": "All indicators",
    "smallest": "The smallest set",
    "alone": "Only {}",
    "without": "Without {}",
    "mean": "None: a constant",
}
_INDICATOR_COLUMNS = [
    Column("step"),
    Column("name", "Indicator"),
    Column("family"),
    Column("spearman", "Spearman’s ρ alone", decimals),
    Column("loss", "More error without it", partial(percent, places=2)),
    Column("explained", "Explained so far", percent),
    Column("in_smallest", "In smallest set"),
]
_METHODS = (
    "Families and indicators were compared by cross-validation within the training data, with each source "
    "in one fold. A set does as well as all indicators unless the 95% interval of the paired difference in "
    "squared error lies above 0. Indicators were ordered by forward selection with ridge regression, "
    "repeated without each fold to score it. The smallest set is the start of that order that does as well, "
    "both there and with the final learner. The word classifier’s risks draw on every indicator, and are in "
    "none of these sets."
)


def importance_sections(record: TrainingRecord, label: str) -> list[Section]:
    return [_families(record, label), _indicators(record.importance, label)]


def smallest_set(importance: Importance) -> list[str]:
    return [one.name for one in importance.indicators[: importance.smallest]]


def _families(record: TrainingRecord, label: str) -> Section:
    trials = {_SETS.get(one.kind, "{}").format(one.family): one for one in record.importance.trials}
    statements = [f"Cross-validated within the training data, {record.name}."]
    left_out = [one for one in trials.values() if one.kind == "without"]
    if needed := [str(one.family) for one in left_out if not one.as_good]:
        statements.append(f"The error rises beyond noise without {' or '.join(needed)}.")
    elif left_out:
        statements.append("Any one family can be left out with no loss beyond noise.")
    if enough := [str(one.family) for one in trials.values() if one.kind == "alone" and one.as_good]:
        statements.append(f"As good alone as all together: {in_a_row(enough)}.")
    if record.importance.trials[0].kind == "model":
        statements.append("The model adds the risks of its word classifier, which draw on every family.")
    dots = {
        name.partition(":")[0]: Estimate(one.pearson)
        for name, one in trials.items()
        if one.pearson is not None
    }
    columns = [
        Column("set"),
        *plain_columns("kind", "family", on_screen=False),
        Column("indicators"),
        *(measure_column(name, label) for name in ("mae", "rmse", "pearson", "spearman")),
        Column("as_good", "As good as all"),
    ]
    rows = [{"set": name, **asdict(one)} for name, one in trials.items()]
    section = Section(
        "families", "Which families matter", columns, rows, statements=statements, methods=[_METHODS]
    )
    if dots:
        section.charts = [partial(interval_chart, "Sets of indicators", dots, "Pearson’s r, cross-validated")]
    return section


def _indicators(importance: Importance, label: str) -> Section:
    size, count = importance.smallest, len(importance.indicators)
    if not size:
        finding = "The indicators do not clearly beat a constant."
    elif size == count:
        finding = f"No smaller set does as well as the whole of {counted(count, 'indicator')}."
    else:
        names = in_a_row(smallest_set(importance))
        finding = f"The smallest set found that does as well as all {count} has {size}: {names}."
        rmse = {trial.kind: in_unit(label)(trial.rmse) for trial in importance.trials}
        own, whole = rmse["smallest"], rmse["all"]
        finding += f" Its RMSE is {own} against {whole}, a difference within the noise of these data."
    section = Section("indicators", "Which indicators matter", _INDICATOR_COLUMNS)
    for step, indicator in enumerate(importance.indicators, 1):
        section.rows.append({"step": step, **asdict(indicator), "in_smallest": step <= size})
    section.statements = [
        finding,
        "Indicators that say the same stand in for each other, so each is little missed.",
    ]
    section.charts = [partial(selection_chart, importance)]
    return section
