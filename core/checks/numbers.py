"""The check that source and target have the same numbers, however each language writes them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

import regex
from babel.core import UnknownLocaleError
from babel.dates import get_month_names

from core.checks.finding import Finding, Pair
from core.text.languages import Language
from core.text.numbers import Number, find_numbers, localised, same_number

_AFTERNOON = regex.compile(r"(?:[:.]\d\d)?\s?p\.?\s?m\b", regex.IGNORECASE)
_MINUS = regex.compile(r"(?:[^\d\s]\s|[(=])[-−]|^−", regex.REVERSE)
_ANY_MINUS = regex.compile(r"[-−–－]|minus|moins|menos|meno|минус|マイナス|零下", regex.IGNORECASE)
_SCALES = {
    10**12: r"trillion|billones|billón|billionen|兆|조",
    10**9: r"billion\b|bn\b|mil mil[lh]|bilh|mil+[ij]?[ay]rd|miliar|mrd|mld|миллиард|млрд|十[亿億]",
    10**8: r"[亿億억]",
    10**7: r"千[万萬]|천만",
    10**6: r"mil+[ijhy]?[oóõã][noeé]|mio\b|mln|миллион|млн|百[万萬]|백만",
    10**4: r"[万萬만]",
    10**3: r"thousand|tausend|mil\b|mille\b|тыс|千|천",
}
_SCALE_WORDS = {
    factor: regex.compile(rf"\s?(?:{words})", regex.IGNORECASE) for factor, words in _SCALES.items()
}
_CHINESE_DIGIT = "[〇零一二两三四五六七八九十百千]"
_LONGEST_AMOUNT = 15
_ROMAN = (("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


def check_numbers(pair: Pair) -> Iterator[Finding]:
    source, target = pair.languages.source, pair.languages.target
    missing, extra = find_numbers(pair.source, source), find_numbers(pair.target, target)
    missing, extra = _on_one_clock(missing, pair.source, extra), _on_one_clock(extra, pair.target, missing)
    for number in list(missing):
        if twin := next((one for one in extra if _is_same(number, one, pair)), None):
            missing.remove(number)
            extra.remove(twin)
            if _lacks_minus(pair.source, number, pair.target, twin) or _lacks_minus(
                pair.target, twin, pair.source, number
            ):
                yield pair.finding("numbers", f"The sign of {twin.written} differs.", twin.start, twin.end)
    missing, extra = (
        _unexplained(missing, extra, pair.target, target),
        _unexplained(extra, missing, pair.source, source),
    )

    for number in list(missing):
        copied = next((one for one in extra if one.spelling == number.spelling), None)
        if other := copied or (extra[0] if len(missing) == len(extra) == 1 else None):
            missing.remove(number)
            extra.remove(other)
            right = localised(number, source, target)
            message = f"The source has {number.written}, the target {other.written}."
            if same_number(number, other):
                yield pair.finding(
                    "numbers", f"The word after {other.written} gives another amount.", other.start, other.end
                )
                continue
            if copied:
                message = f"{other.written} is another number in {target}, which writes {right}."
            yield pair.finding("numbers", message, other.start, other.end, right)
    if missing:
        yield Finding("numbers", f"Missing: {'; '.join(number.written for number in missing)}")
    for other in extra:
        yield pair.finding("numbers", f"Not in the source: {other.written}", other.start, other.end)


def _lacks_minus(text: str, number: Number, other_text: str, other: Number) -> bool:
    is_negative = _MINUS.match(text, 0, number.start)
    return bool(is_negative and not _ANY_MINUS.search(other_text[max(0, other.start - 12) : other.end + 12]))


def _on_one_clock(numbers: list[Number], text: str, others: list[Number]) -> list[Number]:
    """Reads 3 pm as 15 where the other side has that."""
    hours = {other.pieces[0] for other in others}

    def later(number: Number) -> Number:
        hour = number.written.isdigit() and len(number.written) < 3 and str(int(number.value or 0) + 12)
        is_afternoon = hour and hour in hours and _AFTERNOON.match(text, number.end)
        return number._replace(written=str(hour), value=Decimal(hour)) if is_afternoon else number

    return list(map(later, numbers))


def _is_same(one: Number, other: Number, pair: Pair) -> bool:
    """Also 1.5 million and 150万, or the 1990s and the 90s."""
    ours, theirs = _scale(pair.source, one), _scale(pair.target, other)
    if same_number(one, other) and (ours == theirs or 1 in (ours, theirs)):  # 1 may be an unknown word
        return True
    if (
        one.value is None
        or other.value is None
        or max(len(one.written), len(other.written)) > _LONGEST_AMOUNT
    ):
        return False
    is_decade = pair.source[one.end : one.end + 1] == "s" and one.value == other.value + 1900
    return is_decade or one.value * ours == other.value * theirs


def _scale(text: str, number: Number) -> int:
    return next((factor for factor, words in _SCALE_WORDS.items() if words.match(text, number.end)), 1)


def _unexplained(
    numbers: list[Number], others: list[Number], other_text: str, language: Language
) -> list[Number]:
    """Dates and times come apart differently: 31.12.2026, 12/31/2026 and December 31, 2026."""
    wholes = Counter(other.pieces[0] for other in others if len(other.pieces) == 1)
    dates = Counter(
        piece
        for other in others
        if len(other.pieces) > 1 and _may_come_apart(other)
        for piece in other.pieces
    )

    def is_explained(number: Number) -> bool:
        own = Counter(piece for piece in number.pieces if piece)
        if len(number.pieces) == 1:
            return (
                number.spelling == "00"
                or bool(own and own <= dates)
                or _is_spelled(number.value, other_text, language)
            )
        if not own or not _may_come_apart(number):
            return _is_spelled(number.value, other_text, language)
        rest = own - (wholes + dates if number.value is None else wholes)
        return all(len(piece) < 3 and _is_spelled(Decimal(piece), other_text, language) for piece in rest)

    return [number for number in numbers if not is_explained(number)]


def _may_come_apart(number: Number) -> bool:
    is_time = regex.fullmatch(r"[0-2]?\d\.[0-5]\d", number.spelling)
    return number.value is None or bool(is_time) or " " in number.written


def _is_spelled(value: Decimal | None, text: str, language: Language) -> bool:
    if value is None or value > 10**9 or value % 1:
        return False
    pattern = _spellings(int(value), language)
    return bool(pattern and pattern.search(text))


@lru_cache(maxsize=4096)
def _spellings(number: int, language: Language) -> "regex.Pattern[str] | None":
    """As a word, an ordinal, a month or a Roman numeral."""
    words = _number_words(number, language.base)
    spelled = [
        regex.escape(word).replace(r"\-", r"[-\s]") for word in words if not any(map(str.isdigit, word))
    ]
    with suppress(UnknownLocaleError):
        names = (
            get_month_names(width, locale=language.base).get(number) for width in ("wide", "abbreviated")
        )
        spelled += (f"(?-i:{regex.escape(name.rstrip('.'))})" for name in names if name and name[0].isalpha())
    if 1 < number < 40:
        roman, rest = "", number
        for letters, value in _ROMAN:
            roman, rest = roman + letters * (rest // value), rest % value
        spelled.append(f"(?-i:{roman})")
    is_unspaced = language.unspaced or language.base == "ko"
    before, after = (f"(?<!{_CHINESE_DIGIT})", f"(?!{_CHINESE_DIGIT})") if is_unspaced else (r"\b", r"\b")
    return regex.compile(rf"{before}(?:{'|'.join(spelled)}){after}", regex.IGNORECASE) if spelled else None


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
