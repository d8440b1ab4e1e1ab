"""The log of unexpected errors, which users attach to a report.

A message, an SQL parameter, a file's name and a variable can all hold a client's text. So nothing is filtered
out: the log is built only from the kinds of error, their places in the code, and versions.
"""

import atexit
import errno
import faulthandler
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from . import __version__

LARGEST_BYTES = 500_000  # then it becomes the one older log
_MOST_PLACES = 60
_LIBRARIES = ("PySide6-Essentials", "SQLAlchemy", "numpy", "rapidfuzz", "lxml", "ctranslate2")
_ROOT = Path(__file__).resolve().parent.parent
_FROM_A_CHILD = "In the child process:"  # how core.processes.child begins its note
_PRINTED_PLACE = re.compile(r'^  File "(.+)", line (\d+),? in ([\w<>]+)$')
_CRASH_HEADING = re.compile(
    r"Fatal Python error: (Segmentation fault|Aborted|Bus error|Illegal instruction|Floating.point exception)"
    r"|Windows fatal exception: (access violation|stack overflow|code 0x\w+)|Current thread|Thread"
)


def account_of(error: BaseException) -> str:
    """The same text each time that the same error happens at the same place."""
    return "\n".join(_lines(error, set()))


class ErrorLog:
    def __init__(self, home: Path) -> None:
        self.path = home / "logs" / "errors.log"
        self._raw_trace = self.path.with_name("crash.raw")

    def write(self, account: str) -> bool:
        """False if it could not, as on a full disk."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self.path.stat().st_size >= LARGEST_BYTES:
                self.path.replace(self.path.with_name("errors.old.log"))
            with self.path.open("a", encoding="utf-8") as file:
                file.write(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC\n{versions()}\n{account}\n\n")
        except OSError:
            return False
        return True

    def trace_crashes(self) -> str:
        """From now on a hard crash leaves a trace. Gives the account of the last one, which is now logged."""
        account = self._take_trace()
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            trace = self._raw_trace.open("ab")
            faulthandler.enable(trace)
            # Windows also traces exceptions that are handled, and those must not pass for a crash.
            atexit.register(self._take_trace)
        return account

    def _take_trace(self) -> str:
        try:
            if not (raw := self._raw_trace.read_text(encoding="utf-8", errors="replace")):
                return ""
            self._raw_trace.write_bytes(b"")
        except OSError:
            return ""
        account = "\n".join(["A crash, with the latest call first:", *_printed_lines(raw)])
        self.write(account)
        return account


def versions() -> str:
    import platform
    import sqlite3
    from importlib import metadata

    found = [f"Redraft {__version__}", f"{platform.system()} {platform.release()} {platform.machine()}"]
    found += [f"Python {platform.python_version()}", f"SQLite {sqlite3.sqlite_version}"]
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found.append(f"{name} {metadata.version(name)}")
    return ", ".join(found)


def _lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    yield _kind(error)
    for frame, line in list(traceback.walk_tb(error.__traceback__))[-_MOST_PLACES:]:
        yield _place(frame.f_code.co_filename, line, frame.f_code.co_name)
    for note in getattr(error, "__notes__", ()):
        if str(note).startswith(_FROM_A_CHILD):
            yield _FROM_A_CHILD
            yield from _printed_lines(note)
    earlier = [error.__cause__ or error.__context__]
    for one in [*earlier, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]:
        if one is not None and id(one) not in seen:
            yield "which came of"
            yield from _lines(one, seen)


def _kind(error: BaseException) -> str:
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{name} {errno.errorcode.get(error.errno, error.errno)}"
    code = getattr(error, "sqlite_errorcode", None)
    return f"{name} {code}" if isinstance(code, int) else name


def _printed_lines(printed: str) -> Iterator[str]:
    """What is safe of a traceback that Python has printed."""
    for line in printed.splitlines():
        if place := _PRINTED_PLACE.match(line):
            yield _place(place[1], int(place[2]), place[3])
        elif heading := _CRASH_HEADING.match(line):
            yield heading[0]


def _place(file: str, line: int, function: str) -> str:
    """Without the folder that Redraft is installed in, which may be named after its user."""
    path = Path(file)
    roots = [root for root in (_ROOT, *map(Path, sys.path)) if path.is_relative_to(root)]
    if not (roots and path.is_absolute() and path.suffix == ".py"):
        return "  (other code)"
    return f"  {path.relative_to(max(roots, key=lambda root: len(root.parts))).as_posix()}:{line} {function}"
