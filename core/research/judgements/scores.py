"""Each system's scores, and the differences between systems."""

from functools import partial
from itertools import combinations
from typing import cast

from core.grouping import grouped
from core.judging.tasks import Form
from core.research.data.answers import MOST_SYSTEMS, Judged, linked, system_of
from core.research.data.study_data import StudyData
from core.research.judgements.measures import JudgedMeasure, measures
from core.results.column import Column, interval_columns, plain_columns
from core.results.display import percent
from core.results.interval_charts import interval_chart
from core.results.phrases import LEVEL, P_HOLM, P
from core.results.section import Section
from core.statistics.clustered import FEWEST_ITEMS, ClusteredMeans, Estimate
from core.statistics.crossed.paired import holm
from core.tables.sheets import Cell, Row

INTERVALS_IN_WORDS = (
    "For judgements, 95% intervals and p-values use Student's t with Satterthwaite's degrees of freedom "
    "and a jackknife that leaves out whole segments, judges and, for post-edits, editors; the p-values of "
    "one measure are corrected by Holm's method."
)
NO_INTERVAL = (
    f"An interval is empty where a system has fewer than {FEWEST_ITEMS} segments, has only one of the "
    "judges, or has answers that do not vary."
)
TOO_MANY_SYSTEMS = f"comparisons are limited to {MOST_SYSTEMS} systems"
_SECTIONS = (
    ("scores", "Scores by system", (Form.SCALE, Form.DIRECT)),
    ("error_scores", "Error scores by system", (Form.ERRORS,)),
    ("comprehension", "Comprehension", (Form.COMPREHENSION,)),
    ("cloze", "Cloze", (Form.CLOZE,)),
    ("reading", "Reading time", (Form.READING,)),
)
_MOST_VERDICTS = 6
_FEW_JUDGES = 5


def score_sections(tasks: list[Judged], data: StudyData) -> list[Section]:
    about = plain_columns("task", "measure", "system")
    figures = interval_columns(Column("difference", format=_number))
    differences = Section(
        "score_differences", "Differences between systems", [*about, Column("against"), *figures, P, P_HOLM]
    )
    counts = [Column("answers"), Column("items", "Segments"), Column("judges")]
    sections = []
    for name, title, forms in _SECTIONS:
        mean = Column("mean", format=percent if name in ("comprehension", "cloze") else _number)
        section = Section(name, title, [*about, *interval_columns(mean), *counts])
        for judged in (judged for judged in tasks if judged.task.form in forms):
            if not judged.answers:
                section.statements.append(f"{judged.task.title}: every item was skipped.")
                continue
            cautions = [*few_judges(judged), *lone_editors(judged), *_other_judges(judged)]
            section.statements += cautions
            earlier = len(differences.rows)
            for measure in measures(judged):
                if measure.caveat:
                    section.statements.append(f"{judged.task.title}, {measure.name}: {measure.caveat}.")
                if measure.observations:
                    means = ClusteredMeans(measure.observations)
                    systems = _add_means(section, judged, measure, means)
                    if len(systems) > MOST_SYSTEMS:
                        section.statements.append(f"{judged.task.title}, {measure.name}: {TOO_MANY_SYSTEMS}.")
                    else:
                        _add_differences(differences, judged, measure, means, systems, data)
            if len(differences.rows) > earlier:
                differences.statements += cautions
        if section.rows:
            section.methods = list(dict.fromkeys([*section.methods, INTERVALS_IN_WORDS]))
        if section.rows or section.statements:
            sections.append(section)
    if differences.rows:
        sections.append(differences)
    for section in sections:
        if any(row["low"] is None for row in section.rows):
            section.statements.append(NO_INTERVAL)
    return sections


def few_judges(judged: Judged) -> list[str]:
    if len({answer.judge for answer in judged.answers}) == 1:
        return [f"{judged.task.title}: there is one judge, so intervals hold for that judge only."]
    # Of the system with the fewest. One with a single judge has no interval.
    judges = min((len(own) for own in _people(judged, "judge").values() if len(own) > 1), default=0)
    if judges == 2:
        return [
            f"{judged.task.title}: two judges say little about judges in general, so intervals are rough."
        ]
    if 0 < judges <= _FEW_JUDGES:
        return [
            f"{judged.task.title}: intervals allow for having had other judges, and with {judges} may be "
            "wide."
        ]
    return []


def lone_editors(judged: Judged) -> list[str]:
    lone = [f"“{system}”" for system, own in _people(judged, "author").items() if len(own) == 1]
    return (
        [
            f"{judged.task.title}: the figures for {', '.join(lone)} rest on one editor each, and say "
            "nothing of other editors."
        ]
        if lone
        else []
    )


def _other_judges(judged: Judged) -> list[str]:
    panels = linked((answer.system, answer.judge) for answer in judged.first_answers)
    return (
        [
            f"{judged.task.title}: some systems had wholly different judges, so a difference between them "
            "may be that of the judges."
            + (" Their z-scores are not compared." if judged.task.form == Form.DIRECT else "")
        ]
        if any(panels.values())
        else []
    )


def _people(judged: Judged, role: str) -> dict[str, set[Cell]]:
    rows = (row for answer in judged.answers for row in answer.rows if row.get(role))
    return {system: {row[role] for row in own} for system, own in grouped(rows, system_of).items()}


def with_holm(rows: list[Row]) -> list[Row]:
    corrected = iter(holm([cast(float, row["p"]) for row in rows if row["p"] is not None]))
    return [row | {"p_holm": None if row["p"] is None else next(corrected)} for row in rows]


def within(estimate: Estimate, lowest: float, highest: float) -> Estimate:
    """An interval stops at the ends of its scale."""
    if estimate.low is None or estimate.high is None:
        return estimate
    return estimate._replace(low=float(max(estimate.low, lowest)), high=float(min(estimate.high, highest)))


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:,.2f}"


def _add_means(section: Section, judged: Judged, measure: JudgedMeasure, means: ClusteredMeans) -> list[str]:
    """Gives the systems, best first."""
    sign = 1 if measure.lower_is_better else -1
    found = {str(system): within(means.mean(system), *measure.bounds) for system in means.groups}
    estimates = dict(sorted(found.items(), key=lambda pair: (sign * round(pair[1].value, 12), pair[0])))
    for system, estimate in estimates.items():
        section.add(judged.task.name, measure.name, system, *estimate[:3], *means.counts(system))
    section.methods.append(measure.definition)
    x_label = (
        measure.name[0].upper() + measure.name[1:] + (", lower is better" if measure.lower_is_better else "")
    )
    title = f"{judged.task.title}: {measure.name}"
    section.charts.append(partial(interval_chart, title, estimates, x_label))
    return list(estimates)


def _add_differences(
    section: Section,
    judged: Judged,
    measure: JudgedMeasure,
    means: ClusteredMeans,
    systems: list[str],
    data: StudyData,
) -> None:
    span = measure.bounds[1] - measure.bounds[0]
    rows: list[Row] = []
    panels = linked((str(one.group), one.judge) for one in measure.observations)
    for system, against in combinations(baselines_last(systems, data), 2):
        if measure.relative_to_judge and panels[system] != panels[against]:
            continue
        estimate = within(means.difference(system, against), -span, span)
        cells = judged.task.name, measure.name, system, against, *estimate
        rows.append(dict(zip(section.names, cells, strict=False)))
    rows = with_holm(rows)
    section.rows += rows
    for row in worth_saying(rows, data):
        difference, low, high = (cast(float, row[column]) for column in ("difference", "low", "high"))
        finding = verdict(row, "higher than" if difference > 0 else "lower than")
        figures = f"{_number(difference)}, 95% interval {_number(low)} to {_number(high)}"
        section.statements.append(f"{judged.task.title}, {measure.name}: {finding} ({figures}).")


def baselines_last(systems: list[str], data: StudyData) -> list[str]:
    return sorted(systems, key=lambda system: (system == data.baseline, system in data.from_scratch))


def worth_saying(rows: list[Row], data: StudyData) -> list[Row]:
    """The few comparisons that there are, or else those with the baseline."""
    if len(rows) > _MOST_VERDICTS // 2:
        rows = [row for row in rows if row["against"] in (data.baseline, *data.from_scratch)]
    return [row for row in rows if row["p"] is not None][:_MOST_VERDICTS]


def verdict(row: Row, relation: str) -> str:
    if cast(float, row["p_holm"]) < LEVEL:
        return f"“{row['system']}” is {relation} “{row['against']}”"
    corrected = " after correcting for the number of comparisons" if cast(float, row["p"]) < LEVEL else ""
    return f"no clear difference between “{row['system']}” and “{row['against']}”{corrected}"
