"""Finding matches for a segment among the units of one database."""

import heapq
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from sqlalchemy import Connection

from core.localising import tr
from core.memory.adapting import with_numbers_of, with_tags_of
from core.memory.driver import fetch
from core.memory.index import FuzzyIndex
from core.memory.sketches import match_tokens, shape_of, similarity
from core.memory.units import source_hash
from core.progress import Progress
from core.store.connections import driver_of
from core.store.suggestions import Origin, Suggestion
from core.text.languages import LanguagePair
from core.text.tokens import nfc

MATCHES_SHOWN = 5
CONTEXT_MATCH = 101
_BEST_FUZZY = 99
_UNITS_A_SHAPE = 10
_UNITS_A_FETCH = 8

# In plain SQL, because SQLAlchemy would take a fifth of a search's time.
_IN_PROJECT = """SELECT units.*, name, assignment_id AS writer, penalty, assignment_id IS NOT NULL AS is_own,
    assignment_id IS NULL AS is_later FROM units JOIN memories ON memories.id = memory_id"""
_IN_FILE = """SELECT *, :name AS name, written_by AS writer, :penalty AS penalty,
    instr(written_by, :own) IS 1 AS is_own, 0 AS is_later FROM units"""
_FOUND = "source, target, codes, name, writer, penalty"
_EXACTNESS = f"""CASE WHEN "key" != :key THEN {_BEST_FUZZY}
    WHEN "key" = :key OR previous = :previous THEN {CONTEXT_MATCH} ELSE 100 END"""


class _Found(NamedTuple):
    source: str
    target: str
    codes: str | None  # JSON
    name: str
    writer: int | str | None
    penalty: int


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
        index: FuzzyIndex,
        shared_name: str | None = None,
        penalty: int = 0,
        project_id: str = "",
        *,
        without_own: bool = False,
    ) -> None:
        self._pair, self.index, self._name = pair, index, shared_name
        self._own_prefix = "" if shared_name is None else f"{project_id}:"
        self._values = {"name": shared_name, "penalty": penalty, "own": self._own_prefix}
        wanted = f"FROM ({_IN_PROJECT if shared_name is None else _IN_FILE}) WHERE "
        wanted += "NOT is_own AND" if without_own else ""
        # What was confirmed in this project comes before what was imported into it.
        self._by_hash = f"""SELECT {_EXACTNESS} AS percent, {_FOUND} {wanted} source_hash = :hash
            ORDER BY percent - penalty DESC, is_later, id DESC"""
        self._by_id = f"SELECT {_FOUND} {wanted} id = :id"

    def search(
        self, connection: Connection, query: Query, progress: Progress, *, wait: bool = True
    ) -> list[Suggestion]:
        """Unless it may ``wait`` for an index, it gives what can be found without, and a warning."""
        found: dict[tuple[str, str], Suggestion] = {}
        for percent, row in chain(
            self._identical(connection, query), self._similar(connection, query, progress, wait)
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
        with closing(driver_of(connection).cursor().execute(self._by_hash, self._values | values)) as rows:
            yield from ((percent, _Found(*row)) for percent, *row in rows if nfc(row[0]) == nfc(query.source))

    def _similar(
        self, connection: Connection, query: Query, progress: Progress, wait: bool
    ) -> Iterator[tuple[int, _Found]]:
        if query.lowest > _BEST_FUZZY:
            return
        self.index.catch_up(connection, progress, wait=wait)
        if self.index.is_behind:
            progress.warn(self._why_behind())
        shape = shape_of(query.source)
        for row in islice(self._rows(connection, self.index.with_shape_of(query.source)), _UNITS_A_SHAPE):
            if (
                shape_of(row.source) == shape
                and with_numbers_of(query.source, row.source, row.target, self._pair)[1]
            ):
                yield _BEST_FUZZY, row
        for percent, unit_id in similar_units(connection, self.index, query.source, query.lowest):
            for row in self._rows(connection, [unit_id]):
                if nfc(row.source) != nfc(query.source):
                    yield min(percent, _BEST_FUZZY), row

    def _rows(self, connection: Connection, ids: Iterable[int]) -> Iterator[_Found]:
        """Of those that are wanted, and have not been replaced."""
        for one in ids:
            rows = driver_of(connection).execute(self._by_id, self._values | {"id": one}).fetchall()
            yield from map(_Found._make, rows)

    def _why_behind(self) -> str:
        memory = tr("The memory “{name}”", name=self._name) if self._name else tr("This project’s memory")
        if self.index.failure:
            return tr(
                "{memory} could not be indexed, so fuzzy matches are missing. {failure}",
                memory=memory,
                failure=self.index.failure,
            )
        return tr(
            "{memory} is being indexed. Identical matches show now, and fuzzy ones will follow.",
            memory=memory,
        )

    def _suggestion(self, row: _Found, percent: int, query: Query) -> Suggestion:
        text, substituted = row.target, None
        if nfc(row.source) != nfc(query.source):
            text, substituted = with_numbers_of(query.source, row.source, text, self._pair)
        if query.asking is not None:
            text = with_tags_of(
                query.source, query.codes, row.source, json.loads(row.codes or "{}") or {}, text
            )
        return Suggestion(Origin.TM, row.name, text, percent - row.penalty, row.source, substituted)


def similar_units(
    connection: Connection, index: FuzzyIndex, source: str, lowest: int
) -> Iterator[tuple[int, int]]:
    """Percentage and id, best and newest first. Candidates are read only once they could be next."""
    tokens, candidates = match_tokens(source), iter(index.search(source, lowest))
    scored: list[tuple[int, int]] = []  # a heap, so both are negated
    while batch := list(islice(candidates, _UNITS_A_FETCH)):
        query = f"SELECT id, source FROM units WHERE id IN ({','.join('?' * len(batch))})"
        for unit_id, text in fetch(connection, query, *(unit_id for _, unit_id in batch)):
            if (percent := similarity(tokens, match_tokens(text))) >= lowest:
                heapq.heappush(scored, (-percent, -unit_id))
        while scored and (best := (-scored[0][0], -scored[0][1])) >= batch[-1]:
            heapq.heappop(scored)
            yield best
    yield from ((-percent, -unit_id) for percent, unit_id in sorted(scored))


def best_first(matches: list[Suggestion], limit: int) -> list[Suggestion]:
    best: dict[tuple[str | None, str], Suggestion] = {}
    for match in sorted(matches, key=lambda match: -(match.match or 0)):
        best.setdefault((match.matched_source, match.text), match)
    return list(best.values())[:limit]
