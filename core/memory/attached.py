"""All the memories of a project together: those inside it, and the shared files attached to it."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from core.errors import RedraftError, StorageError
from core.memory import concordance
from core.memory.concordance import Entry, Phrase
from core.memory.search import Query, Searcher, best_first
from core.memory.units import SHARED
from core.progress import Progress
from core.store.database import MEMORY, Database
from core.store.schema import memories, shared_units, units
from core.store.settings import read_languages, read_value, write_value
from core.store.suggestions import Suggestion
from core.text.languages import LanguagePair

PROJECT_ID = "project_id"  # the setting by which shared memories know what this project wrote


class Memory(NamedTuple):
    id: int
    name: str
    kind: str
    path: str | None
    penalty: int
    writable: bool

    def file(self, project_path: Path) -> Path:
        """At its path, or else beside the project."""
        path, beside = Path(self.path or ""), project_path.with_name(Path(self.path or "-").name)
        return beside if beside.exists() and not path.exists() else path


def read_memories(connection: Connection) -> list[Memory]:
    return list(map(Memory._make, connection.execute(select(memories).order_by(memories.c.id))))


class Memories:
    """A shared one that cannot be opened is named in ``problems``."""

    def __init__(self, connection: Connection, project_path: Path, *, without_own: bool = False) -> None:
        """``without_own`` leaves out all that this project has confirmed."""
        self.problems: list[str] = []
        pair = read_languages(connection)
        # With the path in it, a copy of the project cannot undo what the original wrote.
        self._project_id = (
            f"{read_value(connection, PROJECT_ID)}-{zlib.crc32(bytes(project_path.resolve())):x}"
        )
        self._inside = Searcher(pair, without_own=without_own)
        self._shared: list[tuple[Memory, Database, Searcher]] = []
        for memory in (memory for memory in read_memories(connection) if memory.kind == SHARED):
            try:
                database = open_shared(memory.file(project_path), pair)
            except RedraftError as error:
                self.problems.append(f"The memory “{memory.name}” is not in use. {error}")
            else:
                searcher = Searcher(
                    pair, memory.name, memory.penalty, self._project_id, without_own=without_own
                )
                self._shared.append((memory, database, searcher))

    @property
    def has_writable_file(self) -> bool:
        return any(memory.writable for memory, _, _ in self._shared)

    def search(
        self, connection: Connection, query: Query, progress: Progress, *, strict: bool = True
    ) -> list[Suggestion]:
        """The best matches. Unless ``strict``, a shared memory that fails is passed over with a warning."""
        found = self._inside.search(connection, query, progress)
        for _, database, searcher in self._shared:
            with _passed_over(progress, strict), database.read() as shared:
                found += searcher.search(shared, query, progress)
        return best_first(found, query.limit)

    def search_inside(self, connection: Connection, query: Query) -> list[Suggestion]:
        """For 100% or more it needs no index and no other file, so any thread may call it."""
        return self._inside.search(connection, query, Progress())

    def concordance(self, connection: Connection, phrase: Phrase, progress: Progress) -> list[Entry]:
        found = concordance.search(connection, None, phrase, progress)
        for memory, database, _ in self._shared:
            with _passed_over(progress, False), database.read() as shared:
                found += concordance.search(shared, memory.name, phrase, progress)
        return concordance.ranked(found, phrase)

    def publish(self, connection: Connection, progress: Progress) -> None:
        """Gives each writable file what has been confirmed since. One that fails catches up the next time."""
        for memory, database, _ in (one for one in self._shared if one[0].writable):
            try:
                self._publish(connection, database)
            except RedraftError as error:
                progress.warn(f"The memory “{memory.name}” is not up to date yet. {error}")

    def _publish(self, connection: Connection, database: Database) -> None:
        mark, prefix = f"written_by:{self._project_id}", f"{self._project_id}:"
        confirmed = select(units).where(units.c.assignment_id.is_not(None)).order_by(units.c.id)
        standing = {
            f"{prefix}{one}" for one in connection.scalars(confirmed.with_only_columns(units.c.assignment_id))
        }
        written = select(shared_units.c.written_by).where(
            shared_units.c.written_by.between(prefix, f"{prefix}~")
        )
        with database.read() as shared:
            withdrawn = set(shared.scalars(written)) - standing
            rows = connection.execute(confirmed.where(units.c.id > (read_value(shared, mark) or 0))).all()
        if not rows and not withdrawn:
            return
        with Database.open(database.path, MEMORY, writable=True) as file, file.write(durable=True) as shared:
            for writer in withdrawn | {f"{prefix}{row.assignment_id}" for row in rows}:
                shared.execute(delete(shared_units).filter_by(written_by=writer))
            for row in rows:
                texts = {
                    name: getattr(row, name)
                    for name in ("source_hash", "source", "target", "previous", "key")
                }
                if not shared.scalar(select(shared_units.c.id).filter_by(**texts).limit(1)):
                    shared.execute(
                        insert(shared_units),
                        texts | {"codes": row.codes, "written_by": f"{prefix}{row.assignment_id}"},
                    )
                write_value(shared, mark, row.id)

    def close(self) -> None:
        for _, database, _ in self._shared:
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


def size_of_file(memory_file: Connection) -> int:
    return memory_file.scalar(select(func.count()).select_from(shared_units)) or 0


@contextmanager
def _passed_over(progress: Progress, strict: bool) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        if strict:
            raise
        progress.warn(str(error))
