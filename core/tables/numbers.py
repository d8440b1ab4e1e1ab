"""Numbers, gaps and totals in other people's tables, however their spreadsheets wrote them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..text.tokens import nfc

# Not "none", which is a point of the adequacy scale.
_MISSING = {"", "na", "n/a", "#na", "#n/a", "nan", "null", "<na>", "-", "–", "—", "."}
_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]{1,2})?")
_LONGEST_NUMBER = 40
_SUMMARY = re.compile(r"((grand )?totals?|sum|mean|average|median|sd|st\.?dev):?", re.IGNORECASE)
_SPACES = re.compile(r"(?<=\d)[ \u00a0\u202f\u2009'’](?=\d{3})")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    ".": re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_OTHER = {".": ",", ",": "."}


def given(cell: str) -> str | None:
    text = nfc(cell.strip())
    return None if text.casefold() in _MISSING else text


def names_summary(cell: str) -> bool:
    """As does the first cell of a row that a spreadsheet has under its data."""
    return bool(_SUMMARY.fullmatch(cell.strip()))


def as_number(text: str) -> float | None:
    """With a decimal point or comma. A whole number is an int."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if len(text) > _LONGEST_NUMBER or not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The one that these cells prove, if they agree. 1,234 proves nothing; 1,23 and 1.234.567 do."""
    marks = set()
    for cell in (_bare(cell) for cell in set(cells) if "," in cell or "." in cell):
        if not _EITHER_WAY.fullmatch(cell):
            grouped = [mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(cell)]
            marks.update(grouped or [mark for mark in _OTHER if mark in cell and as_number(cell) is not None])
    return marks.pop() if len(marks) == 1 else None


class Notation:
    """How one column writes its numbers, as far as it shows, or else its table.

    Where neither does, three digits after a mark are thousands in ``whole`` numbers, and may be in ``large``.
    """

    def __init__(
        self, cells: Sequence[str], table_mark: str | None, *, whole: bool = False, large: bool = False
    ) -> None:
        self._mark, self._whole, self._large = decimal_mark(cells) or table_mark, whole, large
        self._has_integers = any(cell.strip().isdigit() for cell in cells)

    def number(self, cell: str) -> float | None:
        """None for what is no number. It ignores a per cent sign."""
        digits = _bare(cell)
        if _EITHER_WAY.fullmatch(digits):
            groups = self._mark not in digits if self._mark else self._whole and not digits.endswith(".000")
            return as_number(re.sub("[.,]", "", digits) if groups else digits)
        for decimal, pattern in _GROUPED.items():
            if pattern.fullmatch(digits):
                return as_number(digits.replace(_OTHER[decimal], ""))
        return as_number(digits)

    def is_in_doubt(self, cell: str) -> bool:
        if self._mark or self._whole or not _EITHER_WAY.fullmatch(digits := _bare(cell)):
            return False
        # What writes 950 without decimals does not write 1.2 as 1.200.
        return "," in digits or self._large or (self._has_integers and digits.endswith("0"))

    def is_number(self, cell: str) -> bool:
        return not cell.endswith("%") and self.number(cell) is not None


def _bare(cell: str) -> str:
    return _SPACES.sub("", cell).removesuffix("%").strip()
