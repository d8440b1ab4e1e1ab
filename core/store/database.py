"""Opening, creating and closing Redraft's SQLite files."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self, cast

from sqlalchemy import Connection, QueuePool, create_engine

from core.errors import RedraftError, StorageError
from core.files import application_id, sqlite_uri, written_beside
from core.store import migrate
from core.store.connections import BUSY, FAILURES, Driver, connect, plain, plainly
from core.store.keeper import Keeper
from core.store.locking import sole_writer

_BUSY_SECONDS = 5
_GUARDS = "SELECT name, sql FROM sqlite_master WHERE name IN ('events_no_delete', 'visits_no_delete')"


class Kind(NamedTuple):
    name: str
    application_id: int
    schema: str = "project"


PROJECT = Kind("project", int.from_bytes(b"RdrP"))
MEMORY = Kind("memory", int.from_bytes(b"RdrM"), "memory")
# These have a project's tables. Their own ids keep every command for projects away from them.
STUDY = Kind("study", int.from_bytes(b"RdrS"))
PACKAGE = Kind("participant’s file", int.from_bytes(b"RdrT"))


class Database:
    """Safe to share among threads: each transaction takes a connection of its own."""

    def __init__(self, path: Path, *, writable: bool, shown_as: Path | None = None) -> None:
        self.path = shown_as or path
        self._uri = sqlite_uri(path, "mode=rw")  # SQLite falls back to reading a protected file
        self._writable = writable
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        self._on_close = ExitStack()
        self._writing = threading.Lock()
        self._writer: tuple[Connection, Driver] | None = None
        self._keeper: Keeper | None = None

    @classmethod
    def open(cls, path: Path, kind: Kind, *, writable: bool = False) -> Self:
        """An older file is upgraded for writing. For reading, a copy is, and the file stays as it is."""
        is_older = _is_older(path, kind)
        if writable and not os.access(path, os.W_OK):
            raise RedraftError(f"{path}: is read-only. Copy it to where you may write.")
        if is_older and not writable:
            return cls._upgraded_copy(path, kind)
        if is_older:
            with sole_writer(path), cls(path, writable=True) as old:
                old._migrate(kind)
        database = cls(path, writable=writable)
        with ExitStack() as on_close:
            if writable:
                on_close.enter_context(sole_writer(path))
                on_close.callback(database._fold_log_into_file)
            database._on_close = on_close.pop_all()
        return database

    @classmethod
    def _upgraded_copy(cls, path: Path, kind: Kind) -> Self:
        with ExitStack() as on_close:
            copy = Path(on_close.enter_context(TemporaryDirectory(prefix="redraft-"))) / "copy"
            with (
                cls(path, writable=False) as old,
                plainly(path, "read"),
                closing(old._connect()) as source,
                closing(sqlite3.connect(copy)) as target,
            ):
                source.backup(target)
            with cls(copy, writable=True, shown_as=path) as upgrading:
                upgrading._migrate(kind)
            database = cls(copy, writable=False, shown_as=path)
            database._on_close = on_close.pop_all()
        return database

    @classmethod
    @contextmanager
    def create(cls, path: Path, kind: Kind) -> Iterator[Self]:
        """The file appears only once the block has filled it."""
        with written_beside(path, overwrite=False) as draft, cls(draft, writable=True, shown_as=path) as new:
            new._pragma(f"application_id = {kind.application_id}")
            new._migrate(kind)
            yield new

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Everything read in the block comes from one moment."""
        with plainly(self.path, "read"), self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, durable: bool = False) -> Iterator[Connection]:
        """Every commit survives the death of the process; a durable one, a power cut too."""
        if not self._writing.acquire(timeout=_BUSY_SECONDS):
            raise StorageError(f"{self.path}: cannot be written: {BUSY}.")
        try:
            # This runs twice for each key, so one connection is kept, and the driver begins and commits.
            connection, driver = self._writer or self._take_writer()
            driver.begin_writing(durable=durable)
            yield connection
            driver.commit()
            if self._keeper:
                self._keeper.committed(durable)
        except BaseException as error:
            self._return_writer()
            if isinstance(error, FAILURES):
                raise plain(error, self.path, "written") from error
            raise
        finally:
            self._writing.release()

    @contextmanager
    def purge(self) -> Iterator[Connection]:
        """The one transaction that may delete from the log. What it deletes is overwritten."""
        # Checking keys row by row would scan all events for each visit that goes.
        with self._unchecked("is damaged, and was not changed") as connection:
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
            guards = connection.exec_driver_sql(_GUARDS).all()
            for name, _ in guards:
                connection.exec_driver_sql(f"DROP TRIGGER {name}")
            yield connection
            for _, definition in guards:
                connection.exec_driver_sql(definition)

    def compact(self) -> None:
        """Builds the file anew, so that no free page keeps anything."""
        with plainly(self.path, "written"), closing(self._connect()) as connection:
            connection.execute("VACUUM")

    def copy_to(self, path: Path) -> None:
        """One closed file, without free pages."""
        with (
            written_beside(path, overwrite=False) as draft,
            plainly(self.path, "copied"),
            closing(self._connect()) as connection,
        ):
            connection.execute("PRAGMA query_only = OFF")  # it writes to the copy alone
            connection.execute("VACUUM INTO ?", [str(draft)])

    def use_write_ahead_log(self) -> None:
        """Until closing: makes a commit cheap enough for every key, and lets others read meanwhile."""
        self._pragma("journal_mode = WAL")
        self._keeper = Keeper(self._connect(), self._writing)

    def close(self) -> None:
        if self._keeper:
            self._keeper.stop()
        self._return_writer()
        self._engine.dispose()
        self._on_close.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self) -> Driver:
        return connect(self._uri, writable=self._writable, busy_seconds=_BUSY_SECONDS)

    def _take_writer(self) -> tuple[Connection, Driver]:
        connection = self._engine.connect()
        connection.begin()
        self._writer = connection, cast(Driver, connection.connection.driver_connection)
        return self._writer

    def _return_writer(self) -> None:
        """Rolls back what it has not committed."""
        if writer := self._writer:
            self._writer = None
            with suppress(*FAILURES):
                writer[0].close()

    def _pragma(self, statement: str) -> None:
        with plainly(self.path, "written"), closing(self._connect()) as connection:
            connection.execute(f"PRAGMA {statement}")

    def _migrate(self, kind: Kind) -> None:
        # SQLite alters a table by building it anew, which foreign keys would forbid midway.
        with self._unchecked("is damaged, and was not upgraded") as connection:
            migrate.upgrade(connection, kind.schema)

    @contextmanager
    def _unchecked(self, refusal: str) -> Iterator[Connection]:
        """A transaction whose foreign keys are checked only at its end."""
        try:
            with plainly(self.path, "written"), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise StorageError(f"{self.path}: {refusal}.")
                connection.commit()
        finally:
            self._engine.dispose()

    def _fold_log_into_file(self) -> None:
        """Leaves one file that opens anywhere. If someone is still reading, their closing does it."""
        with suppress(sqlite3.Error), closing(self._connect()) as connection:
            connection.execute("PRAGMA busy_timeout = 200")
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            connection.execute("PRAGMA journal_mode = DELETE")


def kind_of(path: Path) -> Kind | None:
    found = application_id(path)
    return next((kind for kind in (PROJECT, MEMORY, STUDY, PACKAGE) if kind.application_id == found), None)


def _is_older(path: Path, kind: Kind) -> bool:
    """Refuses any other file, and one from a newer Redraft."""
    found = kind_of(path)
    if found != kind:
        if path.is_file() and not os.access(path, os.R_OK):
            raise RedraftError(f"{path}: cannot be read: Permission denied.")
        instead = f"a {found.name}, not a {kind.name}" if found else f"not a Redraft {kind.name}"
        raise RedraftError(f"{path}: is {instead}.")
    with Database(path, writable=False) as database, database.read() as connection:
        revision = str(connection.exec_driver_sql("SELECT max(version_num) FROM alembic_version").scalar())
    latest = migrate.latest_revision(kind.schema)
    if (len(revision), revision) > (len(latest), latest):
        raise RedraftError(f"{path}: was saved by a newer Redraft. Update Redraft to open it.")
    return revision != latest
