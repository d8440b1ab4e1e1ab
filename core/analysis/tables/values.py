"""Numbers, gaps and totals in other people's tables, however their spreadsheets wrote them."""

import re
import unicodedata
from collections.abc import Iterable

from core.text.tokens import nfc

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
    for cell in (bare(cell) for cell in set(cells) if "," in cell or "." in cell):
        if not is_ambiguous(cell):
            grouped = [mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(cell)]
            marks.update(grouped or [mark for mark in _OTHER if mark in cell and as_number(cell) is not None])
    return marks.pop() if len(marks) == 1 else None


def bare(cell: str) -> str:
    return _SPACES.sub("", cell).removesuffix("%").strip()


def is_ambiguous(number: str) -> bool:
    return bool(_EITHER_WAY.fullmatch(number))


def read_number(number: str, mark: str | None, *, whole: bool) -> float | None:
    """None for what is no number. With no ``mark`` known, a ``whole`` one's three digits are thousands."""
    if number.isascii() and number.isdigit():
        return as_number(number)
    if is_ambiguous(number):
        groups = not number.endswith(".000") and whole if mark is None else mark not in number
        return as_number(re.sub("[.,]", "", number) if groups else number)
    for decimal, pattern in _GROUPED.items():
        if pattern.fullmatch(number):
            return as_number(number.replace(_OTHER[decimal], ""))
    return as_number(number)
