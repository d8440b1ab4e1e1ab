"""The check that source and target have the same numbers, however each language writes them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import regex
from babel.core import UnknownLocaleError
from babel.dates import get_month_names

from core.checks.finding import Finding, Pair
from core.text.languages import Language
from core.text.numbers import Number, find_numbers, localised, same_number

_AFTERNOON = regex.compile(r"(?:[:.]\d\d)?\s?p\.?\s?m\b", regex.IGNORECASE)
_SCALES = (1, 10**3, 10**4, 10**6, 10**8, 10**9)
_SCALE_SIGNS = regex.compile(
    r"\s?(?:[万萬亿億만억千]|mil|bil|mio|mrd|mld|млн|млрд|тыс|thousand|tausend|(?:k|m|bn)\b)", regex.I
)
_ROMAN = (("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


def check_numbers(pair: Pair) -> Iterator[Finding]:
    source, target = pair.languages.source, pair.languages.target
    missing, extra = find_numbers(pair.source, source), find_numbers(pair.target, target)
    for is_same in same_number, lambda one, other: _same_otherwise(one, other, pair):
        for number in list(missing):
            if twin := next((one for one in extra if is_same(number, one)), None):
                missing.remove(number)
                extra.remove(twin)
    missing, extra = _without_shared_pieces(missing, extra), _without_shared_pieces(extra, missing)
    missing = [one for one in missing if not _is_spelled(one, pair.target, target)]
    extra = [one for one in extra if not _is_spelled(one, pair.source, source)]

    for number in list(missing):
        copied = next((one for one in extra if one.spelling == number.spelling), None)
        if other := copied or (extra[0] if len(missing) == len(extra) == 1 else None):
            missing.remove(number)
            extra.remove(other)
            right = localised(number, source, target)
            message = f"The source has {number.written}, the target {other.written}."
            if copied:
                message = f"{other.written} is another number in {target}, which writes {right}."
            yield pair.finding("numbers", message, other.start, other.end, right)
    if missing:
        yield Finding("numbers", f"Missing: {'; '.join(number.written for number in missing)}")
    for other in extra:
        yield pair.finding("numbers", f"Not in the source: {other.written}", other.start, other.end)


def _same_otherwise(one: Number, other: Number, pair: Pair) -> bool:
    """3 pm and 15:00, the 1990s and the 90s, or 1.5 million and 150万."""
    if one.pieces[0] and other.pieces[0] and len(one.pieces[0]) <= 2 and len(other.pieces[0]) <= 2:
        hours = int(one.pieces[0]), int(other.pieces[0])
        if (hours[0] + 12 == hours[1] and _AFTERNOON.match(pair.source, one.start + len(one.pieces[0]))) or (
            hours[1] + 12 == hours[0] and _AFTERNOON.match(pair.target, other.start + len(other.pieces[0]))
        ):
            return True
    if one.value is None or other.value is None:
        return False
    if pair.source[one.end : one.end + 1] == "s" and one.value == other.value + 1900:
        return True
    scales = [
        _SCALES if _SCALE_SIGNS.match(text, number.end) else (1,)
        for text, number in ((pair.source, one), (pair.target, other))
    ]
    return any(one.value * ours == other.value * theirs for ours in scales[0] for theirs in scales[1])


def _without_shared_pieces(numbers: list[Number], others: list[Number]) -> list[Number]:
    """Dates and times come apart differently: 31.12.2026 and 12/31/2026, or 10.30 and 10:30."""
    wholes = Counter(other.pieces[0] for other in others if len(other.pieces) == 1)
    dates = Counter(
        piece for other in others if _may_come_apart(other) for piece in other.pieces if len(other.pieces) > 1
    )
    left = []
    for number in numbers:
        own = Counter(piece for piece in number.pieces if piece)
        if len(number.pieces) == 1:
            pool = dates
        elif _may_come_apart(number):
            pool = wholes + dates if number.value is None else wholes
        else:
            pool = Counter()
        if number.spelling != "00" and (not own or not own <= pool):
            left.append(number)
    return left


def _may_come_apart(number: Number) -> bool:
    is_time = regex.fullmatch(r"[0-2]?\d\.[0-5]\d", number.spelling)
    return number.value is None or bool(is_time) or " " in number.written


def _is_spelled(number: Number, text: str, language: Language) -> bool:
    if number.value is None or number.value % 1 or number.value > 10**9:
        return False
    pattern = _spellings(int(number.value), language)
    return bool(pattern and pattern.search(text))


@lru_cache(maxsize=4096)
def _spellings(number: int, language: Language) -> "regex.Pattern[str] | None":
    """As a word, an ordinal, a month or a Roman numeral."""
    words = _number_words(number, language.base)
    with suppress(UnknownLocaleError):
        names = (
            get_month_names(width, locale=language.base).get(number) for width in ("wide", "abbreviated")
        )
        words |= {name.rstrip(".") for name in names if name}
    spelled = [
        regex.escape(word).replace(r"\-", r"[-\s]") for word in words if not any(map(str.isdigit, word))
    ]
    if 1 < number < 40:
        roman, rest = "", number
        for letters, value in _ROMAN:
            roman, rest = roman + letters * (rest // value), rest % value
        spelled.append(f"(?-i:{roman})")
    edge = "" if language.unspaced or language.base == "ko" else r"\b"
    return regex.compile(rf"{edge}(?:{'|'.join(spelled)}){edge}", regex.IGNORECASE) if spelled else None


def _number_words(number: int, base: str) -> set[str]:
    from unicode_rbnf.engine import RbnfError

    words: set[str] = set()
    engine = _rules(base)
    for name in (name for name in (engine.rulesets if engine else ()) if name.startswith("spellout")):
        with suppress(RbnfError):
            words.add(engine.format_number(number, ruleset_names=[name]).text.replace("\u00ad", ""))
    return words - {""}


@cache
def _rules(base: str) -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(base) if base in RbnfEngine.get_supported_languages() else None
