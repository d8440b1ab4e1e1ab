"""Fitting a memory's translation to the segment in hand: its tags, and its numbers."""

from collections.abc import Mapping

import regex

from core.text.languages import LanguagePair
from core.text.numbers import Number, find_numbers, localised, same_number
from core.text.tagged import Flat, from_units, is_tag, renumbered, tag_kind, tag_number, tags, to_units
from core.text.tokens import UNSPACED

_NEXT_WORD = regex.compile(rf"[\s-]?({UNSPACED}|\p{{L}}+)")
# After these, 4.2 is a name and keeps its point.
_LABEL = regex.compile(
    r"(?:\w\p{Lu}\w*|\w\s\p{Lu}\w*|(?i:\b(?:v|version|section|chapter|figure|table|step)))\s?", regex.REVERSE
)


def with_tags_of(
    source: str, codes: Mapping[str, str], their_source: str, their_codes: Mapping[str, str], target: str
) -> str:
    """Each tag becomes the segment's one with the same code, else the next of its kind, or is dropped."""
    if "<" not in source + target:
        return target
    free, theirs = _firsts(source), _firsts(their_source)
    numbers: dict[int, int] = {}
    for by_code in True, False:
        for unit in (unit for unit in theirs if tag_number(unit) not in numbers):
            alike = (one for one in free if tag_kind(one) == tag_kind(unit))
            same = (
                one
                for one in alike
                if not by_code or (unit in their_codes and codes.get(one) == their_codes[unit])
            )
            if twin := next(same, None):
                free.remove(twin)
                numbers[tag_number(unit)] = tag_number(twin)
    own = set(tags(source))
    units = [unit for unit in to_units(renumbered(target, numbers.get)) if not is_tag(unit) or unit in own]
    if not any(map(is_tag, units)):
        before, after = _outer_tags(source)
        units = [*before, *units, *after]
    return from_units(units)


def with_numbers_of(
    source: str, their_source: str, target: str, pair: LanguagePair
) -> tuple[str, str | None]:
    """The target, and what was substituted. If any number's counterpart is unsure, nothing is."""
    our_text, their_text = (Flat(one).text if "<" in one else one for one in (source, their_source))
    ours = find_numbers(our_text, pair.source)
    theirs = find_numbers(their_text, pair.source) if ours else []
    if len(ours) != len(theirs) or [one.spelling for one in ours] == [one.spelling for one in theirs]:
        return target, None
    flat = Flat(target)
    in_target = find_numbers(flat.text, pair.target)
    changes: dict[Number, str] = {}
    for old, new in zip(theirs, ours, strict=True):
        if old.spelling == new.spelling:
            continue
        fates = [two.spelling for one, two in zip(theirs, ours, strict=True) if same_number(one, old)]
        places = [one for one in in_target if same_number(one, old)]
        counts_the_same = _word_after(our_text, new) == _word_after(their_text, old)
        if len(set(fates)) > 1 or len(places) != len(fates) or not counts_the_same:
            return target, None
        for place in places:
            was_copied = place.spelling == old.spelling and not old.spelling.isdigit()
            is_label = _LABEL.match(our_text, 0, new.start) and new.spelling.count(".") == 1
            changes[place] = (
                new.written if was_copied or is_label else localised(new, pair.source, pair.target)
            )
    for place in sorted(changes, reverse=True):
        start, end = flat.span(place.start, place.end)
        flat.units[start:end] = [*changes[place], *filter(is_tag, flat.units[start:end])]
    said = "; ".join(dict.fromkeys(f"{place.written} → {changes[place]}" for place in sorted(changes)))
    return from_units(flat.units), said or None


def _word_after(text: str, number: Number) -> str:
    """Without a plural's s, so that 1 day and 2 days count the same thing."""
    found = _NEXT_WORD.match(text, number.end)
    return found[1].lower().removesuffix("s") if found else ""


def _firsts(markup: str) -> list[str]:
    """Each pair by its first half."""
    firsts: dict[int, str] = {}
    for unit in tags(markup):
        firsts.setdefault(tag_number(unit), unit)
    return list(firsts.values())


def _outer_tags(source: str) -> tuple[list[str], list[str]]:
    """Those before and after all the text, if there are no others. No language moves them."""
    units = to_units(source)
    text = [index for index, unit in enumerate(units) if not is_tag(unit)]
    if not text or text[-1] - text[0] + 1 != len(text):
        return [], []
    return units[: text[0]], units[text[-1] + 1 :]
