"""Finding matches for a segment among the units of one database."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, case, func, literal, select, true

from core.memory.adapting import with_numbers_of, with_tags_of
from core.memory.index import FuzzyIndex
from core.memory.units import source_hash
from core.progress import Progress
from core.store.schema import memories, shared_units, units
from core.store.suggestions import Origin, Suggestion
from core.text.languages import LanguagePair
from core.text.numbers import NUMBER
from core.text.tagged import plain
from core.text.tokens import nfc

MATCHES_SHOWN = 5
CONTEXT_MATCH = 101
_BEST_FUZZY = 99
_UNITS_A_SHAPE = 10

_Found = Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Query:
    source: str
    lowest: int
    limit: int
    codes: Mapping[str, str] = field(default_factory=dict)
    previous: str | None = None
    key: str | None = None
    asking: int | None = None  # the assignment, which is not offered its own translation


class Searcher:
    """A search for 100% or more suits any thread; others, one thread at a time."""

    def __init__(
        self,
        pair: LanguagePair,
        shared_name: str | None = None,
        penalty: int = 0,
        project_id: str = "",
        *,
        without_own: bool = False,
    ) -> None:
        self._pair, self._index = pair, FuzzyIndex()
        self._by_shape: dict[int, deque[int]] = defaultdict(lambda: deque(maxlen=_UNITS_A_SHAPE))
        table = units if shared_name is None else shared_units
        self._own_prefix = "" if shared_name is None else f"{project_id}:"
        rows: Select[*tuple[Any, ...]] = select(table.c.source, table.c.target, table.c.codes)
        lowered: ColumnElement[int] = memories.c.penalty if shared_name is None else literal(penalty)
        if shared_name is None:
            rows = rows.add_columns(memories.c.name, units.c.assignment_id.label("writer")).join(memories)
        else:
            rows = rows.add_columns(literal(shared_name).label("name"), table.c.written_by.label("writer"))
        rows = rows.add_columns(lowered.label("penalty"))
        is_own = (
            units.c.assignment_id.is_not(None)
            if shared_name is None
            else func.coalesce(table.c.written_by, "").startswith(self._own_prefix)
        )
        wanted = ~is_own if without_own else true()
        exactness = case(
            (table.c.key != bindparam("key"), _BEST_FUZZY),
            ((table.c.key == bindparam("key")) | (table.c.previous == bindparam("previous")), CONTEXT_MATCH),
            else_=100,
        )
        # What was confirmed in this project comes before what was imported into it.
        order = [(exactness - lowered).desc(), *[units.c.assignment_id.is_(None)] * (shared_name is None)]
        self._by_hash = (
            rows.add_columns(exactness.label("percent"))
            .where(table.c.source_hash == bindparam("hash"), wanted)
            .order_by(*order, table.c.id.desc())
        )
        self._last_id, self._seen_up_to = select(func.max(table.c.id)), 0
        self._by_id = rows.where(table.c.id == bindparam("id"))
        self._newer = (
            select(table.c.id, table.c.source)
            .where(table.c.id > bindparam("id"), wanted)
            .order_by(table.c.id)
        )

    def search(self, connection: Connection, query: Query, progress: Progress) -> list[Suggestion]:
        found: dict[tuple[str, str], Suggestion] = {}
        for percent, row in chain(
            self._identical(connection, query), self._similar(connection, query, progress)
        ):
            if percent - row.penalty >= query.lowest and str(row.writer) != (
                query.asking and f"{self._own_prefix}{query.asking}"
            ):
                known = found.get((row.source, row.target))
                if known is None or (known.match or 0) < percent - row.penalty:
                    found[row.source, row.target] = self._suggestion(row, percent, query)
            # Penalties only lower what comes later.
            if sum((one.match or 0) >= min(percent, 100) for one in found.values()) >= query.limit:
                break
        return best_first(list(found.values()), query.limit)

    def _identical(self, connection: Connection, query: Query) -> Iterator[tuple[int, _Found]]:
        values = {"hash": source_hash(query.source), "key": query.key, "previous": query.previous}
        with connection.execute(self._by_hash, values) as rows:
            yield from ((row.percent, row) for row in rows if nfc(row.source) == nfc(query.source))

    def _similar(
        self, connection: Connection, query: Query, progress: Progress
    ) -> Iterator[tuple[int, _Found]]:
        if query.lowest > _BEST_FUZZY:
            return
        with connection.execute(self._newer, {"id": max(self._index.highest_id, self._seen_up_to)}) as rows:
            for unit_id, text in progress.track("Indexing the memory", rows):
                self._index.add(unit_id, text)
                if shape := _shape(text):
                    self._by_shape[hash(shape)].appendleft(unit_id)
        self._seen_up_to = connection.scalar(self._last_id) or 0  # past units that are left out, too
        shape = _shape(query.source)
        renumbered = [(None, unit_id) for unit_id in self._by_shape.get(hash(shape), ())]
        for percent, unit_id in [*renumbered, *self._index.search(query.source, query.lowest)]:
            row = connection.execute(self._by_id, {"id": unit_id}).first()  # None if it has been replaced
            if row is None or nfc(row.source) == nfc(query.source):
                continue
            if percent is not None:
                yield min(percent, _BEST_FUZZY), row
            elif (
                _shape(row.source) == shape
                and with_numbers_of(query.source, row.source, row.target, self._pair)[1]
            ):
                yield _BEST_FUZZY, row

    def _suggestion(self, row: _Found, percent: int, query: Query) -> Suggestion:
        text, substituted = row.target, None
        if nfc(row.source) != nfc(query.source):
            text, substituted = with_numbers_of(query.source, row.source, text, self._pair)
        if query.asking is not None:
            text = with_tags_of(query.source, query.codes, row.source, row.codes or {}, text)
        return Suggestion(Origin.TM, row.name, text, percent - row.penalty, row.source, substituted)


def best_first(matches: list[Suggestion], limit: int) -> list[Suggestion]:
    best: dict[tuple[str | None, str], Suggestion] = {}
    for match in sorted(matches, key=lambda match: -(match.match or 0)):
        best.setdefault((match.matched_source, match.text), match)
    return list(best.values())[:limit]


def _shape(markup: str) -> str | None:
    """The text with all its numbers alike, if it has any."""
    shape, numbers = NUMBER.subn("0", plain(markup))
    return nfc(shape) if numbers else None
