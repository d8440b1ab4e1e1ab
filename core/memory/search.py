"""Searching all the memories of a project, or one memory file."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, literal, null, select

from core.errors import RedraftError, StorageError
from core.memory.index import FuzzyIndex
from core.memory.units import SHARED, source_hash
from core.progress import Progress
from core.store.database import MEMORY, Database
from core.store.schema import memories, shared_units, units
from core.store.settings import read_languages
from core.store.suggestions import Origin, Suggestion
from core.text.languages import LanguagePair
from core.text.tokens import nfc

MATCHES_SHOWN = 5
_BEST_FUZZY = 99


class Searcher:
    """The units of one database. ``identical`` suits any thread; ``similar`` one at a time."""

    def __init__(self, shared_name: str | None = None) -> None:
        self._index = FuzzyIndex()
        table = units if shared_name is None else shared_units
        columns = table.c.source, table.c.target
        rows: Select[*tuple[Any, ...]]
        if shared_name is None:
            rows = select(*columns, memories.c.name, units.c.assignment_id).join(memories)
            # What was confirmed in this project comes before what was imported into it.
            self._by_hash = rows.order_by(units.c.assignment_id.is_(None))
        else:
            self._by_hash = rows = select(*columns, literal(shared_name), null())
        self._by_hash = self._by_hash.where(table.c.source_hash == bindparam("hash")).order_by(
            table.c.id.desc()
        )
        self._by_id = rows.where(table.c.id == bindparam("id"))
        self._newer = (
            select(table.c.id, table.c.source).where(table.c.id > bindparam("id")).order_by(table.c.id)
        )

    def identical(self, connection: Connection, source: str, asking: int | None) -> Iterator[Suggestion]:
        """``asking`` is the assignment to which its own translation is not offered."""
        with connection.execute(self._by_hash, {"hash": source_hash(source)}) as rows:
            for row in rows:
                if nfc(row.source) == nfc(source) and (asking is None or row[3] != asking):
                    yield _suggestion(row, 100)

    def similar(
        self, connection: Connection, source: str, lowest: int, progress: Progress
    ) -> Iterator[Suggestion]:
        if lowest > _BEST_FUZZY:
            return
        with connection.execute(self._newer, {"id": self._index.highest_id}) as rows:
            for unit_id, text in progress.track("Indexing the memory", rows):
                self._index.add(unit_id, text)
        for percent, unit_id in self._index.search(source, lowest):
            row = connection.execute(self._by_id, {"id": unit_id}).first()  # None if it has been replaced
            if row is not None and nfc(row.source) != nfc(source):
                yield _suggestion(row, min(percent, _BEST_FUZZY))

    def search(
        self,
        connection: Connection,
        source: str,
        asking: int | None,
        lowest: int,
        limit: int,
        progress: Progress,
    ) -> list[Suggestion]:
        found: dict[tuple[str | None, str], Suggestion] = {}
        identical = self.identical(connection, source, asking)
        for match in chain(identical, self.similar(connection, source, lowest, progress)):
            found.setdefault((match.matched_source, match.text), match)
            if len(found) == limit:
                break
        return list(found.values())


class Memories:
    """A project's memories together. A shared one that cannot be opened is named in ``problems``."""

    def __init__(self, connection: Connection, project_path: Path) -> None:
        self.problems: list[str] = []
        self._inside = Searcher()
        self._shared: list[tuple[Database, Searcher]] = []
        pair = read_languages(connection)
        for name, stored in connection.execute(
            select(memories.c.name, memories.c.path).filter_by(kind=SHARED)
        ):
            path, beside = Path(stored), project_path.with_name(Path(stored).name)
            try:
                database = open_shared(beside if beside.exists() and not path.exists() else path, pair)
            except RedraftError as error:
                self.problems.append(f"The memory “{name}” is not in use. {error}")
            else:
                self._shared.append((database, Searcher(name)))

    def search(
        self,
        connection: Connection,
        source: str,
        asking: int | None,
        lowest: int,
        limit: int,
        progress: Progress,
        *,
        strict: bool = True,
    ) -> list[Suggestion]:
        """The best matches. Unless ``strict``, a shared memory that fails is passed over with a warning."""
        found = self._inside.search(connection, source, asking, lowest, limit, progress)
        for database, searcher in self._shared:
            held = {(match.matched_source, match.text) for match in found}
            try:
                with database.read() as shared:
                    more = searcher.search(shared, source, None, lowest, limit, progress)
            except StorageError as error:
                if strict:
                    raise
                progress.warn(str(error))
                continue
            found += [match for match in more if (match.matched_source, match.text) not in held]
        return sorted(found, key=lambda match: -(match.match or 0))[:limit]

    def identical_inside(self, connection: Connection, source: str, asking: int) -> list[Suggestion]:
        """At most one. It needs no index and no other file, so any thread may call it."""
        return self._inside.search(connection, source, asking, 100, 1, Progress())

    def close(self) -> None:
        for database, _ in self._shared:
            database.close()


def open_shared(path: Path, pair: LanguagePair) -> Database:
    with ExitStack() as on_failure:
        database = on_failure.enter_context(Database.open(path, MEMORY))
        with database.read() as connection:
            refuse_other_pair(path, read_languages(connection), pair)
        on_failure.pop_all()
    return database


def refuse_other_pair(path: Path, held: LanguagePair, wanted: LanguagePair) -> None:
    if not held.fits(wanted):
        raise RedraftError(f"{path}: is for {held}, not for {wanted}.")


def _suggestion(row: Row[*tuple[Any, ...]], match: int) -> Suggestion:
    return Suggestion(Origin.TM, row[2], row.target, match, row.source)
