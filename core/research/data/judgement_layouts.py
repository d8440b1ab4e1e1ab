"""The layouts of judgement tables, and how each becomes tidy rows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from core.errors import RedraftError
from core.judging.tasks import QUESTIONNAIRES, TASKS, Form, Task, task_named
from core.localising import tr
from core.research.data.marked_errors import SEVERITY_WEIGHTS, is_non_translation
from core.tables.records import Record, column_key
from core.tables.sheets import Row

_SIDES = [f"system{number}" for number in range(1, 6)]  # the files up to 2014 have five a row
_VALUE_RANGES = {
    Form.DIRECT: (0, 100),
    Form.COMPREHENSION: (0, 1),
    Form.CLOZE: (0, 1),
    Form.READING: (0, float("inf")),
}
_MOST_CHARACTERS = 100_000  # in a translation with marked errors


class JudgementLayout(NamedTuple):
    needed: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]]
    read: Callable[[Iterable[Record]], Iterator[Row]]

    def fits(self, header: Sequence[str]) -> bool:
        keys = set(map(column_key, header))
        return all(keys.intersection(names) for names in self.needed.values())


@cache
def task_of(name: str) -> Task:
    if name.startswith("ranking "):
        return replace(TASKS["ranking"], name=name, title=name.capitalize())
    return QUESTIONNAIRES.get(name) or task_named(name)


def _wmt_rankings(records: Iterable[Record]) -> Iterator[Row]:
    """Systems joined by + gave the same translation, which is their ``output``."""
    rows: list[Row] = []
    for showing, record in enumerate(records):
        languages = "-".join(filter(None, (record.name("srclang"), record.name("trglang")))).casefold()
        screen: Row = {"judge": record.needed("judge"), "item": record.needed("item"), "showing": showing}
        for side in (side for side in _SIDES if side in _SIDES[:2] or record.name(f"{side}id")):
            output, rank = record.needed(f"{side}id"), record.number(f"{side}rank")
            answer: Row = {
                "task": f"ranking {languages}",
                "output": output,
                "value": None if rank == -1 else rank,
            }
            rows += [screen | answer | {"system": system} for system in output.split("+")]
    has_one_pair = len({row["task"] for row in rows}) == 1
    return (row | {"task": "ranking"} if has_one_pair else row for row in rows)


def _mqm_errors(records: Iterable[Record]) -> Iterator[Row]:
    for record in records:
        severity, target = column_key(record.needed("severity")), record.text("target")
        if severity != "noerror":
            _check_severity(record)
        row: Row = {
            "judge": record.needed("judge"),
            "task": "mqm",
            "item": " ".join(filter(None, (record.name("doc"), record.needed("item")))),
            "system": record.needed("system"),
            "value": int(severity not in ("noerror", "neutral")),
            "category": record.name("category"),
            "severity": record.name("severity"),
        }
        before, _, rest = target.partition("<v>")
        if (length := rest.find("</v>")) >= 0:
            row |= {"start": len(before), "end": len(before) + length}
        yield row


def _check_severity(record: Record) -> None:
    is_known = record.text("severity").strip().casefold() in SEVERITY_WEIGHTS
    if not (is_known or is_non_translation(record.text("category").strip())):
        record.needed("severity")
        raise record.refusal("severity", tr("has no MQM weight: it is not major, minor or neutral"))


def _tidy(records: Iterable[Record]) -> Iterator[Row]:
    ranked = set()
    for index, record in enumerate(records):
        name = record.needed("task") if record.has("task") else "score"
        task = task_of(name.casefold() if name.casefold() in TASKS else name)
        if task.form == Form.QUESTION:
            continue
        row: Row = {"judge": record.needed("judge"), "task": task.name, "item": record.needed("item")}
        row |= {role: record.name(role) for role in _TIDY_NAMES}
        row |= {role: _amount(record, role) for role in _TIDY_AMOUNTS}
        row["value"] = _value(record, task)
        if record.has("source"):
            row["source"] = record.text("source")
        if showing := record.name("showing"):
            row["showing"] = record.number("showing") if record.has_number("showing") else showing
        elif task.form not in (Form.RANKING, Form.ERRORS, Form.CLOZE):  # whose answers take several rows
            row["showing"] = index
        if task.form == Form.RANKING and row["value"] is not None:
            key = tuple(map(row.get, ("task", "judge", "item", "showing", "system", "author")))
            if key in ranked and not showing:
                raise RedraftError(
                    "{where}: the judge has ranked this system on this item before. Add a column "
                    "“showing” that tells the rankings apart.",
                    where=record.where,
                )
            ranked.add(key)
        yield row


def _amount(record: Record, role: str) -> float | None:
    number = record.number(role)
    if number is not None and number < 0:
        raise record.refusal(role, tr("is negative"))
    if number and role in ("start", "end") and (number % 1 or number > _MOST_CHARACTERS):
        raise record.refusal(role, tr("is not the place of a character"))
    return number


def _value(record: Record, task: Task) -> float | None:
    value = record.number("value")
    if value is None:
        return None
    lowest, highest = _VALUE_RANGES.get(task.form, (value, value))
    if not lowest <= value <= highest:
        raise record.refusal("value", tr("is not possible in the task “{name}”", name=task.name))
    if task.form == Form.ERRORS and value not in (0, 1):
        raise record.refusal(
            "value", tr("is neither 1 for an error nor 0 for none. Give scores another task name")
        )
    if task.name == "mqm" and value:
        _check_severity(record)
    return value


def _as_named(*roles: str) -> dict[str, Sequence[str]]:
    return {role: (role,) for role in roles}


_JUDGE = ("judge", "judgeid", "rater", "raterid", "annotator", "annotatorid")
_TIDY_NAMES = ("system", "condition", "author", "category", "severity", "question", "output", "translation")
_TIDY_AMOUNTS = ("seconds", "words", "start", "end", "credibility")
WHOLE_ROLES = ("words", "start", "end", "showing", *(f"{side}rank" for side in _SIDES))
NUMERIC_ROLES = {"value", *_TIDY_AMOUNTS, *WHOLE_ROLES}

LAYOUTS = (
    JudgementLayout(
        {"judge": _JUDGE, "item": ("srcindex", "segmentid")}
        | _as_named("system1id", "system1rank", "system2id", "system2rank"),
        _as_named("srclang", "trglang", *(side + part for side in _SIDES[2:] for part in ("id", "rank"))),
        _wmt_rankings,
    ),
    JudgementLayout(
        {"judge": _JUDGE, "item": ("segid", "globalsegid")} | _as_named("system", "category", "severity"),
        _as_named("doc", "target"),
        _mqm_errors,
    ),
    JudgementLayout(
        {
            "judge": _JUDGE,
            "item": ("item", "itemid", "segid", "segmentid", "segment"),
            "value": ("value", "score", "rating"),
        },
        _as_named("task", "showing", "source", *_TIDY_NAMES, *_TIDY_AMOUNTS)
        | {"system": ("system", "systemid", "engine", "model", "condition")},
        _tidy,
    ),
)
