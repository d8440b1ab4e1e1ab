"""Reports that may be shared: a column is left out unless it is listed here as safe.

Names can hold a client's words as well, so documents, memories, engines and people are numbered instead.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from sqlalchemy import ColumnElement, Connection, func, select

from core.editing.events import Cause, Key, Kind
from core.effort.columns import TOTAL_COLUMNS
from core.effort.engines import CHOICE_COLUMNS
from core.effort.settings import MeasureSettings
from core.effort.summary import ALL, EDIT_COLUMNS
from core.effort.visit import tally_values
from core.judging.tasks import TASKS
from core.metrics.catalogue import METRICS
from core.reports.metric_columns import AGAINST_EDITOR, AGAINST_REFERENCES
from core.reports.presets import divemt, tprdb
from core.store.schema import documents, editors, suggestions
from core.store.segments import LOCKED, Status
from core.store.suggestions import Origin
from core.tables.sheets import Row
from core.tables.table import Table

_NUMBERS = {
    *("id", "revision", "match", "confidence", "measured_in", "source_words", "target_tokens", "tag_edits"),
    *("hter", *EDIT_COLUMNS, "mt_ter", "mt_abandoned", "char_edit_rate", "effort_score"),
    *("seconds_per_word", "visits", "outlier", "first_key_s", "review_s", "ksr", "ksmr"),
    *("pause_ratio", "average_pause_ratio", "pause_to_word_ratio"),
    *("segments", "project_segments", "hter_segments", "words_per_hour", "timed_segments", "timed_words"),
    *("idle_segments", "outliers", *CHOICE_COLUMNS, "ref_segments", "mt_segments", *TOTAL_COLUMNS),
    *(prefix + name for prefix in (AGAINST_EDITOR, AGAINST_REFERENCES) for name in METRICS),
    *("visit", "length_s", "closed", "confirmed", "seq", "ms", "batch", "position", "suggestion", "reverts"),
    *("item", "showing", "value", "seconds", "words", "start", "end"),
    *divemt.NUMBER_COLUMNS,
    *tprdb.NUMBER_COLUMNS,
}
# Each holds one of Redraft's own words, and any other value is left empty. A key's is its class.
_WORDS: dict[str, set[str]] = {
    "status": {*Status, LOCKED},
    "origin": {*Origin, ALL},
    "word_unit": {"word", "character"},
    "role": {"editing", "review"},
    "kind": {*Kind},
    "cause": {*Cause},
    "key": {*Key},
    "task": {*TASKS},
    "category": {name for task in TASKS.values() for name in task.categories},
    "severity": {name for task in TASKS.values() for name in task.severities},
    "task_type": {"pe", "ht"},
    "translation_type": {"pe", "ht"},
    "Task": {"P", "T"},
    "Type": {"Mins", "Mdel"},
}
_MADE_BY_REDRAFT = {"signature", "started_at", "lang_id", "SL", "TL", "TTseg"}
_NUMBERED = {
    **dict.fromkeys(("editor", "actor", "judge", "author", "subject_id", "Part"), "editor"),
    **dict.fromkeys(("document", "doc_id", "Text"), "document"),
    **dict.fromkeys(("engine", "system"), "provider"),
    "engine_version": "version",
}


class WithoutText:
    def __init__(self, connection: Connection, settings: MeasureSettings) -> None:
        self._connection = connection
        self._numbers = _NUMBERS | tally_values(Counter(), settings).keys()

    def table(self, table: Table) -> Table:
        safe = {*self._numbers, *_WORDS, *_MADE_BY_REDRAFT, *_NUMBERED}
        columns = [column for column in table.columns if column in safe]
        return Table(table.name, columns, (self._screened(row, columns) for row in table.rows))

    def row(self, row: Row) -> Row:
        """What is not safe in it is None."""
        return self._screened(row, row)

    def _screened(self, row: Row, columns: Iterable[str]) -> Row:
        return {
            column: self._word(column, value) if isinstance(value := row.get(column), str) else value
            for column in columns
        }

    def _word(self, column: str, value: str) -> str | None:
        if column in _MADE_BY_REDRAFT or value in _WORDS.get(column, ()):
            return value
        if noun := _NUMBERED.get(column):
            numbers = self._names[noun]
            return f"{noun} {numbers.setdefault(value, len(numbers) + 1)}"
        return None

    @cached_property
    def _names(self) -> dict[str, dict[str, int]]:
        """In the order in which they came to the project, so that all its tables agree."""
        columns: dict[str, Sequence[ColumnElement[str] | ColumnElement[int]]] = {
            "editor": (editors.c.name, editors.c.id),
            "document": (documents.c.name, documents.c.id),
            "provider": (suggestions.c.provider, suggestions.c.id),
            "version": (suggestions.c.engine_version, suggestions.c.id),
        }
        queries = {
            noun: select(name).where(name.is_not(None)).group_by(name).order_by(func.min(key))
            for noun, (name, key) in columns.items()
        }
        return {
            noun: {str(name): number for number, name in enumerate(self._connection.scalars(query), 1)}
            for noun, query in queries.items()
        }
