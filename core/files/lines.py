"""Files that hold one segment a line."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import RedraftError
from ..localising import tr, tr_n
from ..progress import Progress
from .decoding import Languages, decode
from .disk import read_bytes


def split_lines(text: str) -> list[str]:
    """Unlike ``str.splitlines``, leaves U+2028, U+0085 and the like inside their line."""
    lines = text.replace("\r\n", "\n").split("\n" if "\n" in text else "\r")
    return lines if lines[-1] else lines[:-1]


def trimmed(line: str) -> str:
    """Stray spaces around a line would cost a match its 100%, and count as edits."""
    return line.strip(" \t")


def read_lines(path: Path, encoding: str | None, progress: Progress, languages: Languages = ()) -> list[str]:
    return list(map(trimmed, split_lines(decode(read_bytes(path), path, encoding, progress, languages)[0])))


def aligned_with(name: str, leading: Sequence[str], path: Path, lines: list[str]) -> list[str]:
    """One of ``lines`` for each of ``leading``. Only blank lines at the very end may be left over."""
    if _length_without_blank_end(leading) <= len(lines) and _length_without_blank_end(lines) <= len(leading):
        return (lines + [""] * len(leading))[: len(leading)]
    message = tr_n(
        "{name} has {count:,} line but {path} has {lines:,}.",
        "{name} has {count:,} lines but {path} has {lines:,}.",
        len(leading),
        name=name,
        path=path,
        lines=len(lines),
    )
    for number, (one, other) in enumerate(zip(leading, lines, strict=False), 1):
        if bool(one.strip()) != bool(other.strip()):
            blank_in = path if one.strip() else name
            advice = tr("Look at line {number}, blank only in {path}.", number=number, path=blank_in)
            raise RedraftError(f"{message} {advice}")
    raise RedraftError("{message} Aligned files need the same number of lines.", message=message)


def _length_without_blank_end(lines: Sequence[str]) -> int:
    return next((number for number in range(len(lines), 0, -1) if lines[number - 1].strip()), 0)
