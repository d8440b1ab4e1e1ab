"""The words of a translation: where they stand, and which of them a post-editor changed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ..metrics.alignment import INSERT, KEEP
from ..metrics.profiles import EFFORT
from ..text.tagged import is_tag, readable, to_units
from ..text.tokens import graphemes, nfc, token_spans, tokenize
from .cases import Example, PredictedWord, Span


def word_spans(text: str) -> list[Span]:
    """One for each token, in the text as it is given, even where its accents are not composed."""
    composed = nfc(text)
    spans = [span or (0, 0) for span in token_spans(composed, tokenize(composed))]
    if composed == text:
        return spans
    places: list[int] = []
    position = 0
    for grapheme in graphemes(text):
        places += [position] * len(nfc(grapheme))
        position += len(grapheme)
    places += [len(text)] * (len(composed) + 1 - len(places))
    return [(places[start], places[end]) for start, end in spans]


def word_tags(example: Example) -> Sequence[PredictedWord] | None:
    """A data set's own tags. Otherwise a word is BAD where it was changed."""
    if example.words is not None or example.post_edit is None:
        return example.words
    return list(
        map(PredictedWord, word_spans(example.case.mt), changed_words(example.case.mt, example.post_edit))
    )


def changed_words(mt: str, post_edit: str) -> list[bool]:
    """By token: whether TER has it replaced, deleted or moved."""
    edits = EFFORT.edits(mt, post_edit)
    order, changed = edits.reordering()
    steps = edits.steps.replace(INSERT, "")
    changed |= {index for index, step in zip(order, steps, strict=True) if step != KEEP}
    return [index in changed for index in range(len(order))]


def carried_over(
    values: Sequence[float], spans: Sequence[Span], wanted: Sequence[Span], otherwise: float
) -> list[float]:
    """For each wanted span, the mean value of the spans that it overlaps. ``spans`` are in order."""
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    overlaps = (values[bisect_right(ends, start) : bisect_left(starts, end)] for start, end in wanted)
    return [sum(found) / len(found) if found else otherwise for found in overlaps]


def unit_spans(markup: str) -> tuple[list[str], list[tuple[int, int] | None]]:
    """The tokens of its readable text, and the span of each."""
    units, text = to_units(markup), readable(markup)
    characters = iter([place for place, unit in enumerate(units) if not is_tag(unit)])
    places: list[int] = []
    waiting = next(characters, None)
    for character in text:
        places.append(waiting or 0)
        if waiting is not None and units[waiting] == character:  # or else a space that stands for a tag
            waiting = next(characters, None)
    spans = [(places[start], places[end - 1] + 1) if start < end else None for start, end in word_spans(text)]
    return tokenize(text), spans
