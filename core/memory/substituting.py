"""Which numbers of a memory's translation may give way to those of the segment in hand.

A wrong number reads as well as a right one, so any doubt about one of them leaves them all as they are.
"""

from functools import cache

import regex
from babel.core import Locale, UnknownLocaleError
from babel.numbers import is_currency

from ..text.languages import Language, LanguagePair
from ..text.numbers import NUMBER, Number, NumberIndex, find_numbers, localised
from ..text.tokens import UNSPACED, nfc

_REACH = 60  # characters on each side of a number
_WORD = rf"(?:{UNSPACED}|(?:(?!{UNSPACED})[\p{{L}}\p{{M}}])+)"
_GAP = r"[^\p{L}\p{M}]*"
_END = r"[.!?。;]+(?=\s+\p{Lu}|\s*$)|。"
# One word before and two after, with all signs up to the next ones: "minus 5", "US$5", "5 degrees Celsius".
_BEFORE = regex.compile(rf"{_WORD}?{_GAP}", regex.REVERSE)
_AFTER = regex.compile(rf"(?:(?:(?!{_END})[^\p{{L}}\p{{M}}])*{_WORD}?){{2}}[^\s.,;:!?。、\p{{L}}\p{{M}}]*")
_NEXT_WORD = regex.compile(rf"[\s-]?({_WORD})")
# These depend on how the number is said: 3rd, 1er, 3-й, 3'te, l'8, 3을.
_ENDING = regex.compile(rf"['’:-]?(?:(?!{UNSPACED}|\p{{Hangul}})\p{{L}})+|[이가은는을를와과로으]")
_ELISION = regex.compile(r"\p{L}['’]", regex.REVERSE)
_SYMBOL = regex.compile(r"°\s?[CF]|[℃℉%‰\p{Sc}]")
_UNIT = regex.compile(r"[kMGTmcdµμn]?(?:[gmlLsVAWBJN]|Hz|Wh|Ah|Pa)|h|min|bar|px|pt")
_TWELVE_HOURS = r"\d\s?(?:[ap]\.?\s?m\b|o['’]clock)"
_HOURS, _LONGEST_AMOUNT = 24, 15
_LABEL_WORD = r"(?i:\b(?:v|version|section|chapter|figure|table|step|page))"
_LABEL = regex.compile(rf"{_LABEL_WORD}\s?", regex.REVERSE)
# After these, 4.2 is a name and keeps its point.
_NAME = regex.compile(rf"(\w\p{{Lu}}\w*|\w\s\p{{Lu}}\w*|{_LABEL_WORD})\s?", regex.REVERSE)


def substitutions(source: str, their_source: str, target: str, pair: LanguagePair) -> dict[Number, str]:
    """What to write for each of the target's numbers that changes. The texts are plain."""
    ours = find_numbers(source, pair.source)
    theirs = find_numbers(their_source, pair.source) if ours else []
    if len(ours) != len(theirs):
        return {}
    fates = dict(zip(theirs, ours, strict=True))
    changed = {old.spelling: (old, new) for old, new in fates.items() if old.spelling != new.spelling}
    if not changed or any(_context(their_source, old) != _context(source, new) for old, new in fates.items()):
        return {}
    in_target = find_numbers(target, pair.target)
    their_index, target_index = NumberIndex(theirs), NumberIndex(in_target)
    if _was_converted(their_source, their_index, target, in_target):
        return {}
    if any(_may_be_an_hour(one) for both in changed.values() for one in both) and (
        _day_periods(pair.source).search(source) or _day_periods(pair.target).search(target)
    ):
        return {}
    changes = {}
    for old, new in changed.values():
        alike, places = their_index.same_as(old), target_index.same_as(old)
        if len(places) != len(alike) or any(fates[one].spelling != new.spelling for one in alike):
            return {}
        for one, place in zip(alike, places, strict=True):
            written = _notation(source, old, fates[one], place, pair)
            if written is None or not _fits(source, fates[one], target, place, pair.target):
                return {}
            changes[place] = written
    return changes


def _context(text: str, number: Number) -> tuple[str, str]:
    """What gives the number its meaning: its sign, currency, scale, unit or month. Case tells mW from MW."""
    before = _BEFORE.match(text, max(0, number.start - _REACH), number.start)
    after = _AFTER.match(text, number.end, number.end + _REACH)
    assert before
    assert after
    return _shape(before[0]).casefold(), _shape(after[0])


def _shape(text: str) -> str:
    return " ".join(NUMBER.sub("0", nfc(text)).split())


def _was_converted(source: str, in_source: NumberIndex, target: str, in_target: list[Number]) -> bool:
    """As in -40 °F and -40 °C, or 5 miles and 5 Meilen (8 km)."""
    ours, theirs = ({"".join(one.split()) for one in _SYMBOL.findall(text)} for text in (source, target))
    different = {one.spelling: one for one in in_target}.values()
    return bool(ours - theirs and theirs - ours) or not all(map(in_source.same_as, different))


def _may_be_an_hour(number: Number) -> bool:
    return len(number.pieces[0]) < 3 and int(number.pieces[0] or 0) <= _HOURS


def _notation(source: str, old: Number, new: Number, place: Number, pair: LanguagePair) -> str | None:
    """None if the target's readers would take it for another number, or if it may need a leading zero."""
    is_copy = place.spelling == old.spelling
    if not is_copy and any(regex.match(r"0\d", one.spelling) for one in (old, place)):
        return None
    name = _NAME.match(source, max(0, new.start - _REACH), new.start)
    is_name = name and not is_currency(name[1][-3:]) and regex.fullmatch(r"\d+\.\d+", new.spelling)
    if not is_copy or (old.spelling.isdigit() and not is_name):
        return localised(new, pair.source, pair.target)
    as_read = [one.value for one in find_numbers(new.written, pair.target)]
    return new.written if as_read in ([None], [new.value]) else None


def _fits(source: str, new: Number, target: str, place: Number, language: Language) -> bool:
    """Whether the target's words around the old number are right for the new one too."""
    ending = _ENDING.match(target, place.end)
    ours, theirs = _next_word(source, new), _next_word(target, place)
    is_unit = bool(_UNIT.fullmatch(ours)) and len(theirs) <= len(ours) + 1
    if (ending and not is_unit and not source.startswith(ending[0], new.end)) or _ELISION.match(
        target, 0, place.start
    ):
        return False
    if place.spelling == "0" and ours != theirs:  # 0 mph is 0 km/h
        return False
    if is_unit or not theirs or _LABEL.match(source, 0, new.start):
        return True
    return _plural_form(place, language) == _plural_form(new, language)


def _next_word(text: str, number: Number) -> str:
    found = _NEXT_WORD.match(text, number.end, number.end + _REACH)
    return found[1] if found else ""


def _plural_form(number: Number, language: Language) -> str:
    locale = _locale(language)
    if number.value is None or len(number.written) > _LONGEST_AMOUNT:
        return "other"
    if locale is None:
        return "one" if number.value == 1 else "other"
    return locale.plural_form(number.value if number.value % 1 else int(number.value))


@cache
def _day_periods(language: Language) -> "regex.Pattern[str]":
    """With these, an hour is on the clock of twelve, and another one may need another word or number."""
    locale = _locale(language)
    widths = locale.day_periods["format"].values() if locale else ()
    names = {
        name
        for names in widths
        for name in names.values()
        if len(name) > 1 and name.upper() not in ("AM", "PM")
    }
    edge, end = ("", "") if language.unspaced else (r"(?<!\w)", r"(?!\w)")
    return regex.compile(
        "|".join([_TWELVE_HOURS, *(rf"{edge}{regex.escape(name)}{end}" for name in names)]), regex.I
    )


@cache
def _locale(language: Language) -> Locale | None:
    try:
        return Locale.parse(language.base)
    except (UnknownLocaleError, ValueError):
        return None
