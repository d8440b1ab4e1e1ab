"""Putting tags and guarded text back into a translation, around the words that they belong to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from core.engines.interface import Link, Span
from core.engines.masking import Masked
from core.text.tagged import from_units, is_tag, partner, tag_kind, tags, to_units
from core.text.tokens import UNSPACED

_TOKEN = regex.compile(rf"(?={UNSPACED})\X|(?:(?!{UNSPACED})[\p{{L}}\p{{M}}\p{{N}}]|(?<=\d)[.,](?=\d))+|\S")
# A word counts as inside a pair once this much of it comes from there.
_THRESHOLD, _LIKENESS_WEIGHT, _LEAST_LIKENESS = 0.45, 0.5, 0.7


class _Pair(NamedTuple):
    opening: str
    span: Span
    inner: list["_Pair"]


def enclosed_texts(masked: Masked) -> list[str]:
    """What each pair encloses. Its own translation helps to find it again in the whole."""
    texts, waiting = [], _pairs(masked.tags)[0]
    while waiting:
        pair = waiting.pop()
        waiting += pair.inner
        if (text := masked.text[slice(*pair.span)].strip()) and text != masked.text.strip():
            texts.append(text)
    return texts


def restore(masked: Masked, text: str, links: Sequence[Link], alone: Mapping[str, str]) -> str:
    """Markup with every tag and guarded text once, and pairs that nest as in the source.

    ``alone`` has the translations of ``enclosed_texts``.
    """
    if not masked.tags and not masked.kept:
        return from_units(text)
    placer = _Placer(masked.text, text, links, alone)
    pairs, singles = _pairs(masked.tags)
    placer.place_pairs(pairs, 0, len(placer.words))
    for offset, unit in singles:
        placer.place_single(offset, unit)
    units: list[list[str]] = [[character] for character in text]
    lost = []
    for kept in masked.kept:
        places = [found.span() for found in regex.finditer(rf"{kept.stand_in}(?!\d)", text)]
        for number, (start, end) in enumerate(places):  # a second copy is the engine's invention
            units[start:end] = [kept.units * (not number), *[[]] * (end - start - 1)]
        lost += [kept] * (not places)
    for kept in lost:
        placer.place_word(kept.span, kept.units)
    return from_units(
        unit
        for offset, own in enumerate([*units, []])
        for unit in (*placer.closing[offset], *placer.opening[offset], *own)
    )


def continuation(masked: Masked, prefix: str, typed: int, text: str, links: Sequence[Link]) -> str:
    """What follows the first ``typed`` characters, with the tags that fall there and ``prefix`` lacks."""
    units = to_units(restore(masked._replace(kept=[]), text, links, {}))
    characters = [place + 1 for place, unit in enumerate(units) if not is_tag(unit)]
    cut = characters[typed - 1] if typed else 0
    present, rest = set(tags(prefix)), []
    for unit in units[cut:]:
        if not is_tag(unit):
            rest.append(unit)
        elif unit not in present and (
            tag_kind(unit) != "close" or partner(unit) in present or partner(unit) not in units
        ):
            rest.append(unit)
            present.add(unit)
    # A pair that is still open, though its words are past, closes with the word in hand.
    late = [one for one in units[:cut] if one.startswith("</") and partner(one) in present]
    end = next((place for place, unit in enumerate(rest) if not unit.isalnum()), len(rest))
    rest[end:end] = [one for one in late if one not in present]
    unused = {one.stand_in: from_units(one.units) for one in masked.kept if one.stand_in not in text[:typed]}
    known = {one.stand_in for one in masked.kept}
    return regex.sub(
        r"X\d+", lambda found: unused.pop(found[0], "") if found[0] in known else found[0], from_units(rest)
    )


def _pairs(placed: list[tuple[int, str]]) -> tuple[list[_Pair], list[tuple[int, str]]]:
    """The outermost pairs, and the tags that are in none. Pairs that cross come to nest."""
    ends = {unit: offset for offset, unit in placed}
    top = _Pair("", (0, 0), [])
    inside, singles, seen = [top], [], set()
    for offset, unit in placed:
        other = partner(unit)
        if tag_kind(unit) == "open" and other in ends and other not in seen:
            inside[-1].inner.append(pair := _Pair(unit, (offset, ends[other or ""]), []))
            inside.append(pair)
        elif tag_kind(unit) == "close" and other in seen:
            inside = [pair for pair in inside if pair.opening != other]
        else:
            singles.append((offset, unit))
        seen.add(unit)
    return top.inner, singles


class _Placer:
    def __init__(self, source: str, text: str, links: Sequence[Link], alone: Mapping[str, str]) -> None:
        self._source, self._text, self._alone = source, text, alone
        self.words = [found.span() for found in _TOKEN.finditer(text)]
        self.opening: dict[int, list[str]] = defaultdict(list)  # by offset
        self.closing: dict[int, list[str]] = defaultdict(list)
        word_at = {
            offset: index for index, (start, end) in enumerate(self.words) for offset in range(start, end)
        }
        self._origins: list[dict[Span, float]] = [defaultdict(float) for _ in self.words]
        for link in links:
            for index in {word_at[offset] for offset in range(*link.target) if offset in word_at}:
                self._origins[index][link.source] += link.weight
        for origins, (start, _) in zip(self._origins, self.words, strict=True):
            if not origins:  # for want of better, from as far along in the source
                middle = start * len(source) // len(text)
                origins[middle, middle + 1] = 0.5
                origins[-2, -1] = 0.5

    def place_pairs(self, pairs: list[_Pair], first: int, last: int) -> None:
        """Among the words from ``first`` up to ``last``. The surest pair chooses first."""
        free = list(range(first, last))
        gains = {id(pair): self._gains(pair.span, first, last) for pair in pairs}
        for pair in sorted(pairs, key=lambda pair: -max(gains[id(pair)].values(), default=0)):
            is_all = len(pairs) == 1 and pair.span[0] <= 0 and pair.span[1] >= len(self._source.rstrip())
            has_text = bool(self._source[slice(*pair.span)].strip())
            start, end = (first, last) if is_all else _best_run(free if has_text else [], gains[id(pair)])
            free = [index for index in free if not start <= index < end]
            closing = partner(pair.opening) or ""
            if start < end:
                self.opening[self.words[start][0]].append(pair.opening)
                self.closing[self.words[end - 1][1]].insert(0, closing)
                self.place_pairs(pair.inner, start, end)
            else:  # no word is left for it
                self.closing[self.words[last - 1][1] if last else 0][:0] = _empty(pair)

    def place_single(self, offset: int, unit: str) -> None:
        """At the same edge, or else on the word that it clings to."""
        if not self._source[:offset].strip() or not self.words:
            self.closing[0].append(unit)
        elif not self._source[offset:].strip():
            self.closing[len(self._text)].append(unit)
        else:
            tokens = [found.span() for found in _TOKEN.finditer(self._source)]
            leads = tag_kind(unit) == "open" or self._source[offset - 1].isspace()
            token = (
                next(one for one in tokens if one[1] > offset)
                if leads
                else [one for one in tokens if one[0] < offset][-1]
            )
            start, end = self.words[self._likeliest(token)]
            self.opening[start].insert(0, unit) if leads else self.closing[end].append(unit)

    def place_word(self, span: Span, units: list[str]) -> None:
        """One that the engine dropped goes after the translation of what came before it."""
        before = [found.span() for found in _TOKEN.finditer(self._source, 0, span[0])]
        if before and self.words:
            self.closing[self.words[self._likeliest(before[-1])][1]] += [" ", *units]
        else:
            self.closing[0] += [*units, *" " * bool(self.words)]

    def _likeliest(self, span: Span) -> int:
        gains = self._gains(span, 0, len(self.words))
        return max(gains, key=gains.__getitem__)

    def _gains(self, span: Span, first: int, last: int) -> dict[int, float]:
        enclosed = self._source[slice(*span)].strip()
        expected = _TOKEN.findall(f"{enclosed} {self._alone.get(enclosed, '')}".casefold())
        has_marks = not all(map(str.isalnum, _TOKEN.findall(enclosed)))
        gains = {}
        for index in range(first, last):
            word, origins = self._text[slice(*self.words[index])].casefold(), self._origins[index]
            inside = sum(
                weight for (start, end), weight in origins.items() if span[0] <= start and start < span[1]
            )
            likeness = max((Indel.normalized_similarity(word, one) for one in expected), default=0)
            bonus = _LIKENESS_WEIGHT * likeness * min(1, len(word) / 4) if likeness >= _LEAST_LIKENESS else 0
            is_stray_mark = not word[0].isalnum() and not has_marks
            gains[index] = -0.1 if is_stray_mark else inside / sum(origins.values()) + bonus - _THRESHOLD
            gains[index] -= bool(is_stray_mark and word in ".,;:!?")
        return gains


def _best_run(free: list[int], gains: Mapping[int, float]) -> tuple[int, int]:
    """The unbroken run of free words with the highest sum. It has at least one word, if any is free."""
    best, best_sum, start, total = (0, 0), float("-inf"), 0, 0.0
    for number, index in enumerate(free):
        if not number or total <= 0 or free[number - 1] != index - 1:
            start, total = index, 0
        total += gains[index]
        if total > best_sum:
            best, best_sum = (start, index + 1), total
    return best


def _empty(pair: _Pair) -> list[str]:
    return [
        pair.opening,
        *(unit for inner in pair.inner for unit in _empty(inner)),
        partner(pair.opening) or "",
    ]
