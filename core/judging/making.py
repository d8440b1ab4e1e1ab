"""Putting translations before a judge."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..text.tagged import readable
from ..text.tokens import count_words, nfc, token_spans, tokenize
from .items import Hidden, Item, Shown
from .tasks import Form, Task

MOST_RANKED = 5
CLOZE_EVERY = 5


class Candidate(NamedTuple):
    """A translation to judge, as markup."""

    text: str
    system: str
    author: int | None = None


class Context(NamedTuple):
    """What a task that shows the source shows: one of the two texts, as markup."""

    segment_id: int
    source: str | None
    reference: str | None = None


def screens(task: Task, candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """What is judged at one time."""
    if task.form == Form.RANKING:
        return [list(candidates[:MOST_RANKED])] if len(candidates) > 1 else []
    return [[one] for one in candidates] if task.shows_translation else [[]]


def make_item(
    task: Task,
    judge_id: int,
    context: Context,
    screen: Sequence[Candidate],
    chance: Random,
    cloze_every: int = CLOZE_EVERY,
) -> Item | None:
    """None where there is nothing to ask, as in a text too short for a gap."""
    shuffled = chance.sample(list(screen), len(screen))
    shown = Shown([readable(one.text) for one in shuffled])
    hidden = Hidden([one.system for one in shuffled], [one.author for one in shuffled])
    if task.shows_source:
        shown.source, shown.reference = (
            text and readable(text) for text in (context.source, context.reference)
        )
    if task.form == Form.CLOZE:
        shown.around_gaps, hidden.right_answers = _with_gaps(shown.translations.pop(), cloze_every)
        if not hidden.right_answers:
            return None
    return Item(task.name, judge_id, shown, hidden, context.segment_id)


def _with_gaps(text: str, every: int) -> tuple[list[str], list[str]]:
    """The pieces around every nth word, and those words. All judges get the same gaps."""
    text = nfc(text)
    words = [span for span in token_spans(text, tokenize(text)) if span and count_words(text[slice(*span)])]
    gaps = words[every - 1 :: every]
    bounds = [0, *(end for gap in gaps for end in gap), len(text)]
    pieces = [text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    return pieces, [text[slice(*gap)] for gap in gaps]
