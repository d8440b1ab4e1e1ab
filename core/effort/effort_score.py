"""The ``effort_score`` column, which is computed for many segments at once."""

from collections.abc import Iterable, Iterator

from core.batches import in_batches
from core.effort.segment import SegmentEffort
from core.progress import Progress
from core.text.languages import Language
from core.text.tagged import readable
from core.text.tokens import nfc


def with_effort_scores(efforts: Iterable[SegmentEffort], language: Language) -> Iterator[SegmentEffort]:
    """Adds ``effort_score`` to the values of those that have an HTER."""
    for batch in in_batches(efforts):
        edited = [
            (one, compared(one.start.text), compared(one.text)) for one in batch if one.hter and one.start
        ]
        if edited:
            from core.metrics.task.defaults import effort_scores

            scored, starts, texts = zip(*edited, strict=True)
            for effort, score in zip(scored, effort_scores(starts, texts, language, Progress()), strict=True):
                effort.values["effort_score"] = score
        yield from batch


def compared(markup: str) -> str:
    """The text as metrics get it."""
    return nfc(readable(markup)).strip()
