"""A file that is open in the editor: checked, watched and backed up while the user types."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from pathlib import Path

from ...errors import Cancelled, DamagedFile, RedraftError, StorageError
from ...files.disk import clear_drafts, sqlite_uri
from ...localising import tr
from ..connections import Driver, connect, plainly
from . import notices
from .backups import Shelf
from .checkpoints import Checkpointer
from .copies import copy_pages
from .damage import refuse_damaged
from .standby import Standby
from .wal import index_of, log_of

QUICK_BACKUP_BYTES = 30_000_000  # closing may wait for this much
_CHECK_AFTER_S, _LOOK_EVERY_S = 0.7, 20.0


class OpenFile:
    def __init__(
        self,
        path: Path,
        shelf: Shelf,
        new_connection: Callable[[], Driver],
        writing: threading.Lock,
        checked: bool,
    ) -> None:
        self._path, self._shelf, self._connect = path, shelf, new_connection
        stat = path.stat()
        self._size, self._mode = stat.st_size, stat.st_mode
        self.standby = Standby(writing)
        is_covered = any(newest.made_at >= stat.st_mtime for newest in shelf.backups()[:1])
        self._backed_up = 0 if is_covered else -1  # how many commits the newest backup holds
        self._has_complained = self.postpones_backups = False
        self._beside = log_of(path), index_of(path)
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(new_connection()))
            self.checkpointer = Checkpointer(path, connection, writing, checked=checked)
            on_failure.callback(self.checkpointer.stop)
            # This one still reads a file that has lost its name. Closed last, it stops the others
            # from folding the log into a file that must be left alone.
            self.spare = connect(sqlite_uri(path, "mode=ro"), writable=False)
            self.spare.execute("PRAGMA schema_version").fetchall()
            on_failure.pop_all()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    @property
    def can_be_copied(self) -> bool:
        return self.checkpointer.is_sound or self.standby.is_whole

    def whole(self) -> AbstractContextManager[sqlite3.Connection]:
        """From which all the work can be copied, whatever has become of the file."""
        if not self.can_be_copied:
            raise self.checkpointer.damage or DamagedFile(
                self._path, tr("another program has written over it")
            )
        return nullcontext(self.spare) if self.checkpointer.is_sound else self.standby.rebuilt()

    def mode(self) -> int:
        watch = self.checkpointer.watch
        return self._mode if watch.has_moved() or watch.is_overwritten else self._path.stat().st_mode

    def close(self) -> bool:
        """Once all other connections are closed. Returns whether the file is sound and in its place."""
        checkpointer = self.checkpointer
        self._stopping.set()
        self._thread.join()
        checkpointer.stop()
        trouble, is_rescued = checkpointer.look(), False
        if checkpointer.is_sound and self._is_behind() and (trouble or self._size <= QUICK_BACKUP_BYTES):
            is_rescued = self._back_up(self.spare, lambda: None)
        if not checkpointer.is_sound and self.standby.is_whole:
            with suppress(sqlite3.Error), self.standby.rebuilt() as rebuilt:
                is_rescued = self._back_up(rebuilt, lambda: None)
        checkpointer.close()
        self.spare.close()
        self.standby.close()
        if (
            is_rescued
            and (checkpointer.watch.has_moved() or checkpointer.watch.is_overwritten)
            and checkpointer.watch.has_own_log()
        ):
            for file in self._beside:
                with suppress(OSError):
                    file.unlink()
        return checkpointer.is_sound and not checkpointer.watch.has_moved()

    def _run(self) -> None:
        with suppress(Cancelled):
            self._check()
            self._renew_standby()
            clear_drafts(self._path.parent)
            while not self._stopping.wait(_LOOK_EVERY_S):
                self._renew_standby()
                if (
                    self._is_behind()
                    and self._shelf.is_due()
                    and not (self.checkpointer.trouble or self.postpones_backups)
                ):
                    with (
                        suppress(RedraftError),
                        plainly(self._path, "read"),
                        closing(self._connect()) as source,
                    ):
                        self._back_up(source, self._pace)

    def _renew_standby(self) -> None:
        def is_sound() -> bool:
            return self.checkpointer.watch.has_own_stamp() and self.checkpointer.is_sound

        if self.standby.is_due and not self.checkpointer.trouble:
            # Without room for it, the backups remain.
            with (
                suppress(StorageError, sqlite3.Error),
                closing(self._connect()) as source,
                self.checkpointer.reading(),
            ):
                self.standby.renew(source, self._pace, is_sound)

    def _check(self) -> None:
        if not self.checkpointer.checked:
            self._stopping.wait(_CHECK_AFTER_S)  # for the window to come up
            try:
                with plainly(self._path, "read"), closing(self._connect()) as connection:
                    connection.set_progress_handler(self._stopping.is_set, 1_000_000)
                    refuse_damaged(connection, self._path, thorough=False)
            except DamagedFile as damage:
                self.checkpointer.damage = damage
            except RedraftError:  # it is closing or has moved, which the checkpointer reports
                pass
            self.checkpointer.checked = True

    def _is_behind(self) -> bool:
        return self._backed_up != self.checkpointer.commits

    def _back_up(self, source: sqlite3.Connection, on_step: Callable[[], None]) -> bool:
        def copy_into(draft: Path) -> None:
            with self.checkpointer.reading():
                copy_pages(source, draft, on_step)

        commits = self.checkpointer.commits
        try:
            with plainly(self._path, "read"):
                (self._size,) = source.execute(
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                ).fetchone()
            self._shelf.add(copy_into, self._size)
        except DamagedFile as damage:
            self.checkpointer.damage = damage
            return False
        except RedraftError as failure:
            if not self._has_complained:
                notices.post(tr("{path}: has no new backup. {failure}", path=self._path, failure=failure))
            self._has_complained = True
            return False
        self._backed_up, self._has_complained = commits, False
        return True

    def _pace(self) -> None:
        time.sleep(0.005)  # leaves the disk to a confirmation
        if self._stopping.is_set():
            raise Cancelled
