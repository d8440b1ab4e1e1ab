"""The ``effort_score`` column, which is computed for many segments at once."""

from collections.abc import Iterable, Iterator

from ..batches import in_batches
from ..progress import Progress
from ..text.languages import Language
from ..text.tagged import readable
from ..text.tokens import nfc
from .segment import SegmentEffort


def with_effort_scores(efforts: Iterable[SegmentEffort], language: Language) -> Iterator[SegmentEffort]:
    """Adds ``effort_score`` to the values of those that have an HTER."""
    for batch in in_batches(efforts):
        edited = [
            (one, compared(one.start.text), compared(one.text)) for one in batch if one.hter and one.start
        ]
        if edited:
            from ..metrics.task.defaults import effort_scores

            scored, starts, texts = zip(*edited, strict=True)
            for effort, score in zip(scored, effort_scores(starts, texts, language, Progress()), strict=True):
                effort.values["effort_score"] = score
        yield from batch


def compared(markup: str) -> str:
    """The text as metrics get it."""
    return nfc(readable(markup)).strip()
