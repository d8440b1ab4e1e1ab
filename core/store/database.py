"""Opening, creating and closing Redraft's SQLite files."""

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

from sqlalchemy import Connection, QueuePool, create_engine

from ..errors import DamagedFile, RedraftError, StorageError
from ..files.disk import application_id, fingerprint, sqlite_uri, written_beside
from ..localising import tr
from . import migrate
from .connections import (
    BUSY,
    FAILURES,
    Driver,
    connect,
    driver_of,
    leave_write_ahead_mode,
    plain,
    plainly,
)
from .safety import notices
from .safety.backups import Shelf, backups_of, expire_backups
from .safety.copies import copy_pages, copy_rows, finish_copy, give_mode
from .safety.damage import is_small
from .safety.lock import sole_writer
from .safety.marks import Use, identity_of, mark_closed, mark_identity
from .safety.open_checks import admit_reader, admit_writer, copy_bytes, examine
from .safety.open_file import QUICK_BACKUP_BYTES, OpenFile
from .safety.rotation import Backup
from .safety.wal import is_unfinished, log_fits
from .statements import Statements

_BUSY_SECONDS = 5
_GUARDS = """
    SELECT name, sql FROM sqlite_master
    WHERE name IN ('events_no_delete', 'visits_no_delete', 'suggestions_no_delete')
"""


class FileKind(NamedTuple):
    name: str
    application_id: int
    schema: str = "project"


PROJECT = FileKind("project", int.from_bytes(b"RdrP"))
MEMORY = FileKind("memory", int.from_bytes(b"RdrM"), "memory")
# These have a project's tables. Their own ids keep every command for projects away from them.
STUDY = FileKind("study", int.from_bytes(b"RdrS"))
PACKAGE = FileKind("participant’s file", int.from_bytes(b"RdrT"))

_checked_memories: set[tuple[Path, str]] = set()  # one is opened for writing after every confirmation


class Database:
    """Safe to share among threads: each reading takes a connection of its own, and writings take turns."""

    def __init__(self, path: Path, *, writable: bool, shown_as: Path | None = None, view: str = "") -> None:
        """``view`` is SQL that shows an older file as one of today."""
        self._view = view
        self.path, self._file = shown_as or path, path.resolve()
        self._uri = sqlite_uri(path, "mode=rw")  # SQLite falls back to reading a protected file
        self._writable = writable
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        self._on_close = ExitStack()
        self._writing = threading.Lock()
        self._writer: tuple[Connection, Driver] | None = None
        self._live: OpenFile | None = None
        self._kind: FileKind | None = None  # of a file that was opened for writing
        self._is_checked, self._is_changed = True, False

    @classmethod
    def open(cls, path: Path, kind: FileKind, *, writable: bool = False, take_over: bool = False) -> Self:
        """An older file is upgraded for writing. For reading it stays as it is, behind a view or a copy.

        ``take_over`` is the user's word that no other computer has the file open.
        """
        _refuse_other_kind(path, kind)
        if not writable:
            return cls._open_for_reading(path, kind)
        if not os.access(path, os.W_OK):
            raise RedraftError("{path}: is read-only. Copy it to where you may write.", path=path)
        with ExitStack() as on_close:
            on_close.enter_context(sole_writer(path))
            # A large file is checked later, but before anything reaches it.
            check = _is_checked_at_once(path, admit_writer(path, take_over=take_over))
            older = examine(path, path, kind.schema, check=check, busy_seconds=_BUSY_SECONDS)
            database = cls(path, writable=True)
            if older:
                database._upgrade(kind)
            database._kind, database._is_checked = kind, check or bool(older)
            database._on_close = on_close.pop_all()
        return database

    @classmethod
    def _open_for_reading(cls, path: Path, kind: FileKind) -> Self:
        use, needs_copy = admit_reader(path)
        check = _is_checked_at_once(path, use)
        older = partial(examine, shown_as=path, schema=kind.schema, check=check, busy_seconds=_BUSY_SECONDS)
        if not needs_copy and (view := migrate.view_of(kind.schema, older(path))) is not None:
            return cls(path, writable=False, view=view)
        with ExitStack() as on_close:
            copy = Path(on_close.enter_context(TemporaryDirectory(prefix="redraft-"))) / "copy"
            if needs_copy:
                copy_bytes(path, copy)
            else:
                with (
                    plainly(path, "read"),
                    closing(cls(path, writable=False)._connect()) as source,
                    closing(sqlite3.connect(copy)) as target,
                ):
                    source.backup(target)
            if not needs_copy or older(copy):
                cls(copy, writable=True, shown_as=path)._migrate(kind)
            database = cls(copy, writable=False, shown_as=path)
            database._on_close = on_close.pop_all()
        return database

    @classmethod
    @contextmanager
    def create(cls, path: Path, kind: FileKind) -> Iterator[Self]:
        """The file appears only once the block has filled it."""
        with written_beside(path, overwrite=False) as draft, cls(draft, writable=True, shown_as=path) as new:
            with plainly(path, "written"), closing(new._connect()) as connection:
                connection.execute(f"PRAGMA application_id = {kind.application_id}")
            new._migrate(kind, secrets.token_hex(8))
            yield new
        if kind == STUDY:  # the others can be made again, but no new study would know its participants' files
            cls(path, writable=False)._back_up_or_say_so()

    @property
    def trouble(self) -> StorageError | None:
        """Why a file that is being edited can take no more. It is looked at several times a second."""
        return self._live.checkpointer.trouble if self._live else None

    @property
    def is_being_written(self) -> bool:
        """By another thread, which a write would have to wait for."""
        return self._writing.locked()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Everything read in the block comes from one moment."""
        if self._live and self._live.checkpointer.watch.is_overwritten:  # it would be another file's text
            raise StorageError("{path}: cannot be read: another program has written over it.", path=self.path)
        if not self._is_checked and is_unfinished(self._file):
            self._check()  # closing the connection would fold in the log that a kill has left
        reading = self._live.checkpointer.reading() if self._live else nullcontext()
        with plainly(self.path, "read"), reading, self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, durable: bool = False) -> Iterator[Connection]:
        """Every commit survives the death of the process; a durable one, a power cut too."""
        checkpointer = self._live and self._live.checkpointer
        if checkpointer and (durable or checkpointer.trouble) and (trouble := checkpointer.look()):
            raise trouble.with_traceback(None)
        if not self._writing.acquire(timeout=_BUSY_SECONDS):
            raise StorageError("{path}: cannot be written: {cause}.", path=self.path, cause=tr(BUSY))
        try:
            # This runs twice for each key, so one connection is kept, and the driver begins and commits.
            connection, driver = self._writer or self._take_writer()
            driver.begin_writing(durable=durable)
            driver.statements = statements = Statements() if checkpointer else None
            yield connection
            driver.commit()
            self._is_changed = True
            if self._live and statements:
                self._live.checkpointer.committed(durable)
                self._live.standby.follow(statements)
        except BaseException as error:
            self._return_writer()
            failure = plain(error, self.path, "written") if isinstance(error, FAILURES) else error
            if checkpointer and isinstance(failure, DamagedFile) and failure.path == self.path:
                checkpointer.damage = failure
            if failure is error:
                raise
            raise failure from error
        finally:
            self._writing.release()

    @contextmanager
    def purge(self) -> Iterator[Connection]:
        """The one transaction that may delete from the log. What it deletes is overwritten."""
        from .measure_cache import clear_summaries

        self._check()
        # Checking keys row by row would scan all events for each visit that goes.
        with self._without_keys() as connection:
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
            guards = connection.exec_driver_sql(_GUARDS).all()
            for name, _ in guards:
                connection.exec_driver_sql(f"DROP TRIGGER {name}")
            clear_summaries(connection)
            yield connection
            for _, definition in guards:
                connection.exec_driver_sql(definition)
        self._is_changed = True

    def compact(self) -> None:
        """Builds the file anew, so that no free page and no write-ahead log keeps anything."""
        with plainly(self.path, "written"), closing(self._connect()) as connection:
            connection.execute("VACUUM")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise StorageError(
                    "{path}: cannot be cleared of what was deleted: {cause}.", path=self.path, cause=tr(BUSY)
                )

    @property
    def is_displaced(self) -> bool:
        """Another program's file has taken the place of this one, so the work is not under its name."""
        return bool(self._live and self._live.checkpointer.watch.is_displaced())

    @property
    def can_be_copied(self) -> bool:
        return not self._live or self._live.can_be_copied

    def copy_to(self, path: Path) -> None:
        """One closed file, without free pages. A file that is being edited may have lost its name."""
        try:
            self._copy_to(path)
        except DamagedFile as damage:
            if not (self._live and self._live.checkpointer.is_sound):
                raise
            self._live.checkpointer.damage = damage  # from now on, it is copied from the standby
            self._copy_to(path)

    def _copy_to(self, path: Path) -> None:
        with (
            written_beside(path, overwrite=False) as draft,
            plainly(self.path, tr("copied to {path}", path=path)),
            self._live.whole() if self._live else closing(self._connect()) as source,
        ):
            give_mode(draft, self._live.mode() if self._live else self.path.stat().st_mode)
            copy_rows(source, draft)
            finish_copy(draft, self.path)

    def back_up(self, identity: str = "", *, before_upgrade: bool = False) -> Backup:
        shelf = Shelf(self.path.resolve(), identity or identity_of(self._file))
        with plainly(self.path, "read"), closing(self._connect()) as source:
            size = self._file.stat().st_size
            return shelf.add(partial(copy_pages, source), size, before_upgrade=before_upgrade)

    def use_write_ahead_log(self) -> None:
        """Until closing: makes a commit cheap enough for every key, and lets others read meanwhile."""
        shelf = Shelf(self._file, identity_of(self._file))
        with plainly(self.path, "written"):
            self._live = OpenFile(self.path, shelf, self._connect, self._writing, self._is_checked)
        self._is_checked = True

    def set_unrecorded(self, is_going_on: bool) -> None:
        """No backup may catch text on its way, nor may the write-ahead log go on holding each state of it."""
        if self._live:
            self._live.checkpointer.empties_log |= is_going_on
            self._live.postpones_backups = is_going_on

    def close(self) -> None:
        self._return_writer()
        self._engine.dispose()
        live, kind, self._live, self._kind = self._live, self._kind, None, None
        with self._on_close:
            if kind and (live.close() if live else self._is_checked):
                # If someone is still reading, their closing folds the log in.
                with suppress(sqlite3.Error, StorageError), closing(self._connect()) as connection:
                    connection.execute("PRAGMA busy_timeout = 200")
                    mark_closed(connection)
                    leave_write_ahead_mode(connection)
                if self._is_changed and not live and self._wants_backup(kind):
                    self._back_up_or_say_so()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self) -> Driver:
        # A new connection goes by name, and would fold this file's log into one that has taken its place.
        watch = self._live and self._live.checkpointer.watch
        if cause := watch.has_moved() if watch else not log_fits(self._file) and tr("it has been replaced"):
            raise StorageError("{path}: cannot be reached: {cause}.", path=self.path, cause=cause)
        return connect(self._uri, writable=self._writable, busy_seconds=_BUSY_SECONDS, view=self._view)

    def _take_writer(self) -> tuple[Connection, Driver]:
        self._check()
        connection = self._engine.connect()
        connection.begin()
        self._writer = connection, driver_of(connection)
        return self._writer

    def _return_writer(self) -> None:
        """Rolls back what it has not committed."""
        if writer := self._writer:
            self._writer = writer[1].statements = None
            with suppress(*FAILURES):
                writer[0].close()

    def _check(self) -> None:
        if self._is_checked or not self._kind:
            return
        if (key := (self._file, identity_of(self._file))) not in _checked_memories:
            examine(self._file, self.path, self._kind.schema, check=True, busy_seconds=_BUSY_SECONDS)
            if self._kind == MEMORY:
                _checked_memories.add(key)
        self._is_checked = True

    def _wants_backup(self, kind: FileKind) -> bool:
        with suppress(OSError):
            is_quick = self._file.stat().st_size <= QUICK_BACKUP_BYTES
            is_due = Shelf(self._file, identity_of(self._file)).is_due()
            return (is_quick and is_due) if kind == MEMORY else (is_quick or is_due)
        return False

    def _back_up_or_say_so(self) -> None:
        try:
            self.back_up()
            expire_backups()
        except RedraftError as failure:
            notices.post(tr("{path}: has no new backup. {failure}", path=self.path, failure=failure))

    def _upgrade(self, kind: FileKind) -> None:
        identity = identity_of(self._file) or fingerprint(self._file, self._file.stat().st_mtime_ns)
        try:
            self.back_up(identity, before_upgrade=True)
        except DamagedFile:
            raise
        except RedraftError as failure:
            raise StorageError(
                "{path}: is not upgraded without a backup. {failure}", path=self.path, failure=failure
            ) from failure
        self._migrate(kind, identity)

    def _migrate(self, kind: FileKind, identity: str = "") -> None:
        # SQLite alters a table by building it anew, which foreign keys would forbid midway.
        with self._without_keys() as connection:
            migrate.upgrade(connection, kind.schema)
            if identity:
                mark_identity(driver_of(connection), identity)

    @contextmanager
    def _without_keys(self) -> Iterator[Connection]:
        """A durable transaction whose foreign keys are checked only at its end."""
        self._return_writer()
        try:
            with plainly(self.path, "written"), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                driver_of(connection).begin_writing(durable=True)
                yield connection
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise DamagedFile(self.path, tr("some of its rows point to missing ones"))
                connection.commit()
        finally:
            self._engine.dispose()


def kind_of(path: Path) -> FileKind | None:
    found = application_id(path)
    return next((kind for kind in (PROJECT, MEMORY, STUDY, PACKAGE) if kind.application_id == found), None)


def open_any(path: Path) -> Database:
    """For reading."""
    return Database.open(path, kind_of(path) or PROJECT)


def _is_checked_at_once(path: Path, use: Use) -> bool:
    return is_small(path) or use in (Use.COPIED, Use.ELSEWHERE)


def _refuse_other_kind(path: Path, kind: FileKind) -> None:
    found = kind_of(path)
    if found == kind:
        return
    if path.is_file() and not os.access(path, os.R_OK):
        raise RedraftError("{path}: cannot be read: Permission denied.", path=path)
    if not found and backups_of(path):
        raise DamagedFile(path, tr("its beginning is missing or overwritten"))
    if not found:
        raise RedraftError("{path}: is not a Redraft {wanted}.", path=path, wanted=kind.name)
    raise RedraftError("{path}: is a {found}, not a {wanted}.", path=path, found=found.name, wanted=kind.name)
