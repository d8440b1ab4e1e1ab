"""Numbers in text, read the way each language writes them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.core import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol, get_group_symbol

from .languages import Language

_SPACES = " \u00a0\u202f\u2009"
_ALWAYS_GROUP = f"{_SPACES}'’٬"
NUMBER = re.compile(
    rf"\d{{1,3}}(?:[{_ALWAYS_GROUP}]\d{{3}}(?!\d))+(?:[.,٫]\d+)?|(?:(?<![^\s(])\.)?\d+(?:[.,٫]\d+)*"
)


class Number(NamedTuple):
    start: int
    end: int
    written: str
    value: Decimal | None  # None for what is no number in this language, such as 31.12.2026

    @property
    def spelling(self) -> str:
        return _in_ascii(self.written)

    @property
    def pieces(self) -> list[str]:
        return [piece.lstrip("0") for piece in re.findall(r"\d+", self.spelling)]


def find_numbers(text: str, language: Language) -> list[Number]:
    return [
        Number(*found.span(), found[0], _value(_in_ascii(found[0]), language))
        for found in NUMBER.finditer(text)
    ]


def same_number(one: Number, other: Number) -> bool:
    """A version or a section number is copied as it stands, and is then no number in one of the languages."""
    if one.value is None or other.value is None:
        return one.spelling == other.spelling
    return one.value == other.value


class NumberIndex:
    """Finds the numbers that are the same as one, without comparing it with each."""

    def __init__(self, numbers: Iterable[Number]) -> None:
        self._known: dict[Decimal | str | None, list[Number]] = defaultdict(list)
        for number in numbers:
            self._known[number.value].append(number)
            self._known[number.spelling].append(number)

    def same_as(self, number: Number) -> list[Number]:
        by_value = [] if number.value is None else self._known[number.value]
        return sorted({one for one in (*by_value, *self._known[number.spelling]) if same_number(one, number)})


def localised(number: Number, source: Language, target: Language) -> str:
    if number.value is None:
        return number.written
    (decimal, group), (new_decimal, new_group) = _separators(source), _separators(target)
    signs = (
        {group: new_group}
        | dict.fromkeys(_ALWAYS_GROUP, new_group)
        | dict.fromkeys((decimal, "٫"), new_decimal)
    )
    return re.sub(r"^\.", "0.", number.spelling).translate(str.maketrans(signs))


def _in_ascii(written: str) -> str:
    return (
        written
        if written.isascii()
        else re.sub(r"\d", lambda found: str(unicodedata.digit(found[0])), written)
    )


def _value(spelling: str, language: Language) -> Decimal | None:
    found = _well_formed(language).fullmatch(re.sub(r"^\.", "0.", spelling))
    return Decimal(f"{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}") if found else None


@cache
def _well_formed(language: Language) -> re.Pattern[str]:
    decimal, group = map(re.escape, _separators(language))
    mark = f"[{group}{_ALWAYS_GROUP}]"
    grouped = (
        rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}})+|[1-9]\d?(?:{mark}\d\d)+{mark}\d{{3}}"  # the second is Indian
    )
    return re.compile(rf"(\d+|{grouped})(?:[{decimal}٫](\d+))?")


@cache
def _separators(language: Language) -> tuple[str, str]:
    for code in language.code, language.base:
        try:
            locale = Locale.parse(code, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
        return get_decimal_symbol(locale), get_group_symbol(locale)
    return ".", ","
