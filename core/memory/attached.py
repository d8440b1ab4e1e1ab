"""All the memories of a project together: those inside it, and the shared files attached to it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from core.errors import RedraftError, StorageError
from core.localising import tr
from core.memory import concordance
from core.memory.concordance import Entry, Phrase
from core.memory.index import FuzzyIndex
from core.memory.index_store import store_part
from core.memory.publishing import Publisher
from core.memory.search import Query, Searcher, best_first
from core.memory.shared_file import SharedFile
from core.memory.units import SHARED
from core.progress import Progress
from core.store.database import Database
from core.store.schema import memories, shared_units
from core.store.settings import read_languages, read_value
from core.store.suggestions import Suggestion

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
        project_id = f"{read_value(connection, PROJECT_ID)}-{zlib.crc32(bytes(project_path.resolve())):x}"
        self._inside = Searcher(pair, FuzzyIndex(), without_own=without_own)
        self._shared: list[tuple[Memory, SharedFile, Searcher]] = []
        self._publishers: dict[str, Publisher] = {}
        for memory in (memory for memory in read_memories(connection) if memory.kind == SHARED):
            try:
                file = SharedFile(memory.file(project_path), pair, writable=memory.writable)
            except RedraftError as error:
                self.problems.append(
                    tr("The memory “{name}” is not in use. {error}", name=memory.name, error=error)
                )
                continue
            searcher = Searcher(
                pair, file.index, memory.name, memory.penalty, project_id, without_own=without_own
            )
            self._shared.append((memory, file, searcher))
            if memory.writable:
                self._publishers[memory.name] = Publisher(file, project_id)

    @property
    def has_writable_file(self) -> bool:
        return bool(self._publishers)

    @property
    def is_indexing(self) -> bool:
        """Once this ends, a search may find what the last one could not."""
        indexes = self._inside.index, *(file.index for _, file, _ in self._shared)
        return any(index.is_behind and index.is_building for index in indexes)

    def search(
        self, connection: Connection, query: Query, progress: Progress, *, strict: bool = True
    ) -> list[Suggestion]:
        """The best matches. Unless ``strict``, it warns of a memory that fails or is not indexed yet."""
        found = self._inside.search(connection, query, progress, wait=strict)
        for _, file, searcher in self._shared:
            with _passed_over(progress, strict), file.read() as shared:
                found += searcher.search(shared, query, progress, wait=strict)
        return best_first(found, query.limit)

    def search_inside(self, connection: Connection, query: Query) -> list[Suggestion]:
        """For 100% or more it needs no index and no other file, so any thread may call it."""
        return self._inside.search(connection, query, Progress())

    def concordance(self, connection: Connection, phrase: Phrase, progress: Progress) -> list[Entry]:
        found = concordance.search(connection, None, phrase, progress)
        for memory, file, _ in self._shared:
            with _passed_over(progress, False), file.read() as shared:
                found += concordance.search(shared, memory.name, phrase, progress)
        return concordance.ranked(found, phrase)

    def publish(self, connection: Connection, progress: Progress) -> None:
        """Gives each writable file what has been confirmed since. One that fails catches up the next time."""
        for name, publisher in self._publishers.items():
            try:
                publisher.publish(connection)
            except RedraftError as error:
                progress.warn(
                    tr("The memory “{name}” is not up to date yet. {error}", name=name, error=error)
                )

    def store_index(self, project: Database) -> None:
        """Saves what was indexed of the project's units. It may take a moment, so not during a visit."""
        if parts := self._inside.index.unstored():
            with suppress(RedraftError), project.write() as connection:  # or else it is built again
                for part in parts:
                    store_part(connection, part)

    def close(self) -> None:
        self._inside.index.close()
        for _, file, _ in self._shared:
            file.close()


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
