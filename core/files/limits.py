"""Limits on what a small file can make Redraft build. No real file comes near them."""

from pathlib import Path

from ..errors import RedraftError

MAX_COLUMNS = 16_384  # as in Excel
MAX_TERM_PAIRS = 10_000
# Real XML packs to a tenth or a fiftieth. A small file may swell as much as it likes.
MAX_RATIO, _HARMLESS_SIZE = 200, 20_000_000
_MAX_CELLS_LEFT_OUT = 20_000_000


class Allowance:
    """Refuses a file as soon as it has taken more than its share."""

    def __init__(self, amount: int, refusal: str) -> None:
        self._left, self._refusal = amount, refusal

    def take(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise RedraftError(self._refusal)


def largest_content(data: bytes) -> int:
    return max(_HARMLESS_SIZE, MAX_RATIO * len(data))


def text_allowance(data: bytes, path: Path) -> Allowance:
    """In characters. A file can state a text once, and refer to it any number of times."""
    refusal = f"{path}: repeats its texts, notes or tags to more than {MAX_RATIO} times its own size."
    return Allowance(largest_content(data), refusal)


def gap_allowance(path: Path) -> Allowance:
    """In cells that a table leaves out, and that reading fills in."""
    return Allowance(
        _MAX_CELLS_LEFT_OUT,
        f"{path}: spreads over more than {_MAX_CELLS_LEFT_OUT:,} empty cells. "
        "Delete the unused rows and columns.",
    )


def refuse_many_pairs(sources: int, targets: int, where: str) -> None:
    if sources * targets > MAX_TERM_PAIRS:
        raise RedraftError(
            "{where}: has synonyms that make {pairs:,} pairs of terms; the limit is {limit:,}.",
            where=where,
            pairs=sources * targets,
            limit=MAX_TERM_PAIRS,
        )
