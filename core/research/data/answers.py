"""Tidy judgement rows, gathered into answers. A skip is no answer, and a repeat is kept apart."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from statistics import fmean, stdev
from typing import NamedTuple, cast

from ...grouping import coded, firsts, grouped
from ...judging.tasks import QUESTIONNAIRES, Form, Task, task_named
from ...statistics.crossed.design import linked_groups
from ...tables.sheets import Cell, Row
from .study_data import StudyData

UNNAMED = "(unnamed)"
MOST_SYSTEMS = 100  # that are compared, each with each
MOST_POINTS = 11  # a scale with more is taken as continuous


class Answer(NamedTuple):
    """What a judge said on one screen about one translation, or in a ranking about several."""

    judge: str
    thing: Hashable
    rows: list[Row]

    @property
    def item(self) -> Cell:
        return self.rows[0].get("item")

    @property
    def system(self) -> str:
        return system_of(self.rows[0])

    @property
    def value(self) -> float:
        return value_of(self.rows[0])


class RankedPair(NamedTuple):
    judge: str
    item: Cell
    first: Row
    second: Row

    @property
    def outcome(self) -> int:
        """1 if the first was ranked better, 0 for a tie, and -1 if it was ranked worse."""
        first, second = value_of(self.first), value_of(self.second)
        return (first < second) - (first > second)


def system_of(row: Row) -> str:
    return UNNAMED if row.get("system") is None else str(row["system"])


def value_of(row: Row) -> float:
    return cast(float, row["value"])


def linked(pairs: Iterable[tuple[str, Hashable]]) -> dict[str, int]:
    """Numbers each system's group. Systems are in one if a chain of shared partners joins them."""
    systems, partners = zip(*dict.fromkeys(pairs), strict=True)
    return dict(zip(systems, linked_groups(coded(systems), coded(partners)).tolist(), strict=True))


def comparisons(answers: Iterable[Answer], name: Callable[[Row], Hashable]) -> Iterator[RankedPair]:
    """Every two translations of a ranking, in the order shown. Rows with the same ``name`` are one."""
    for answer in answers:
        item = answer.item
        for first, second in combinations(firsts(answer.rows, name), 2):
            yield RankedPair(answer.judge, item, first, second)


class Judged:
    """All the judgements of one task."""

    def __init__(self, task: Task, rows: list[Row]) -> None:
        self.task = task
        screens = grouped(
            _by_condition(rows), lambda row: (str(row["judge"]), self._thing(row), row.get("showing"))
        )
        # By their numbers, so that sorting a table does not change which answer came first.
        order = sorted(screens, key=lambda key: key[2] if isinstance(key[2], int) else 0)
        self.screens = [Answer(*key[:2], screens[key]) for key in order]
        self.answers = [
            Answer(screen.judge, screen.thing, given)
            for screen in self.screens
            if (given := [row for row in screen.rows if row.get("value") is not None])
        ]

    @cached_property
    def first_answers(self) -> list[Answer]:
        """Without the repeats."""
        if self.task.form == Form.RANKING:
            return firsts(self.answers, lambda one: (one.judge, one.item, frozenset(map(version, one.rows))))
        return firsts(self.answers, lambda answer: (answer.judge, answer.thing))

    @cached_property
    def points(self) -> range | None:
        """Of a scale: its own, or else those that the answers suggest. None if it is continuous."""
        if self.task.labels:
            return range(1, len(self.task.labels) + 1)
        return likely_points({one.value for one in self.answers}) if self.task.form == Form.SCALE else None

    @cached_property
    def norms(self) -> dict[str, tuple[float, float]]:
        """The mean and standard deviation of each judge whose scores vary."""
        by_judge = grouped(self.first_answers, lambda answer: answer.judge)
        scores = {judge: [answer.value for answer in answers] for judge, answers in by_judge.items()}
        return {judge: (fmean(own), stdev(own)) for judge, own in scores.items() if len(set(own)) > 1}

    def z_score(self, answer: Answer) -> float:
        mean, deviation = self.norms[answer.judge]
        return (answer.value - mean) / deviation

    def _thing(self, row: Row) -> Hashable:
        if self.task.form == Form.RANKING:
            return row.get("item")
        asked = row.get("question") if self.task.form == Form.COMPREHENSION else None
        return row.get("item"), version(row), asked


def _by_condition(rows: list[Row]) -> list[Row]:
    """What was asked under several conditions is a system of its own in each, so that no mean pools them."""
    met = {(row.get("system"), row.get("condition")) for row in rows}
    is_shared = len(met) > len({system for system, _ in met})

    def named(row: Row) -> Row:
        system, condition = row.get("system"), row.get("condition")
        if condition is None or (system is not None and not is_shared):
            return row
        return row | {"system": condition if system is None else f"{system} ({condition})"}

    return list(map(named, rows))


def likely_points(values: set[float]) -> range | None:
    """From 1, or from the lowest answer if that is less, to the highest. None if the scale is continuous."""
    if not values or any(value % 1 for value in values):
        return None
    lowest, highest = int(min(1, *values)), int(max(values))
    return range(lowest, highest + 1) if highest - lowest < MOST_POINTS else None


def version(row: Row) -> tuple[str, ...]:
    """A text that was edited after it was judged is another translation, and judging it is no repeat."""
    return system_of(row), str(row.get("author") or ""), str(row.get("translation") or "")


def output_of(row: Row) -> tuple[str, ...]:
    """What the judge saw as one translation. WMT showed identical ones only once."""
    return (str(row["output"]),) if row.get("output") else version(row)


def judged_tasks(data: StudyData) -> list[Judged]:
    by_name = grouped(data.judgements, lambda row: str(row["task"]))
    tasks = (data.tasks.get(name) or QUESTIONNAIRES.get(name) or task_named(name) for name in by_name)
    return [Judged(task, by_name[task.name]) for task in tasks if task.form != Form.QUESTION]
