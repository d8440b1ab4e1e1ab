"""Noticing that an open file is no longer where it was. SQLite would go on writing to it without a word."""

import os
from pathlib import Path

from ...localising import tr
from .wal import log_of, stamp_of


class Watch:
    def __init__(self, path: Path, stamp: int) -> None:
        self._path, self._log = path.resolve(), log_of(path)
        self._file_id, self._log_id = _id(self._path.stat()), _id(self._log.stat())
        self.stamps = range(stamp_of(path) or 0, stamp + 1)  # those that the file itself may have
        self._changed_at = 0
        self.is_overwritten = False

    def has_moved(self) -> str | None:
        """The cause, if a new connection would not reach the same file and log."""
        try:
            if _id(self._path.stat()) != self._file_id:
                return tr("another program has put a different file in its place")
        except OSError:
            return tr("it has been moved, renamed or deleted, or its drive is disconnected")
        return (
            None
            if self.has_own_log()
            else tr("another program has removed or replaced {name}", name=self._log.name)
        )

    def is_displaced(self) -> bool:
        try:
            return self.is_overwritten or _id(self._path.stat()) != self._file_id
        except OSError:
            return False

    def has_own_log(self) -> bool:
        try:
            return _id(self._log.stat()) == self._log_id
        except OSError:
            return False

    def has_own_stamp(self) -> bool:
        stamp = stamp_of(self._path)
        return stamp is not None and stamp in self.stamps

    def look(self) -> str | None:
        """The cause, if work that is written now would not be safe."""
        if moved := self.has_moved():
            return moved
        if self.is_overwritten:
            return tr("another program has written over it")
        if not (os.access(self._path, os.W_OK) and os.access(self._path.parent, os.W_OK)):
            return tr("the file or its folder has become read-only")
        return None

    def look_inside(self) -> None:
        """Call between checkpoints. Time alone proves nothing, since sync programs set it."""
        try:
            stat = self._path.stat()
        except OSError:
            return
        if stat.st_ctime_ns != self._changed_at and _id(stat) == self._file_id:
            if is_own := self.has_own_stamp():
                self._changed_at = stat.st_ctime_ns
            self.is_overwritten = not (is_own or self.has_moved())


def _id(stat: os.stat_result) -> tuple[int, int]:
    return stat.st_dev, stat.st_ino
