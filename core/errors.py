from collections.abc import Iterable
from pathlib import Path

from .localising import tr


class RedraftError(Exception):
    """A refusal. The message is shown as it is, so it names the file, the place and the cause.

    It is translated and filled with the values as by ``tr``.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(tr(message, **values))


def choose_from(choices: Iterable[str], cause: str) -> RedraftError:
    """A refusal of a name that is none of the choices. ``cause`` is translated already."""
    return RedraftError("{cause} Choose from {names}.", cause=cause, names=", ".join(choices))


class StorageError(RedraftError):
    """A project or memory could not be read or written."""


class DamagedFile(StorageError):
    def __init__(self, path: Path, cause: str) -> None:
        Exception.__init__(self, path, cause)  # what a pickle makes it from again
        self.path, self.cause = path, cause

    def __str__(self) -> str:
        return tr(
            "{path}: is damaged: {cause}. Redraft will not write to it. Restore a backup.",
            path=self.path,
            cause=self.cause,
        )


class InUseElsewhere(RedraftError):
    """Another computer has the file open, as far as can be told from here."""


class Cancelled(Exception):
    """The user stopped a long job, which has changed nothing."""


def at_line(file: object, number: object, cause: str) -> RedraftError:
    """A refusal of one line of a file. ``cause`` is translated already."""
    return RedraftError("{file}, line {number}: {cause}", file=file, number=number, cause=cause)
