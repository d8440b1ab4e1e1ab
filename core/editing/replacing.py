"""Find and replace in targets."""

from collections.abc import Iterable
from typing import NamedTuple

import regex

from ..errors import RedraftError
from ..formats.document import MAX_SEGMENT_CHARACTERS
from ..localising import tr
from ..progress import Progress
from ..store.segments import Segment
from ..text.replacing import Replace, replaced


class Replaced(NamedTuple):
    segment: Segment
    target: str
    times: int


def replacements(segments: Iterable[Segment], wanted: Replace, progress: Progress) -> list[Replaced]:
    """What would change. Locked segments never do."""
    if not wanted.find:
        raise RedraftError("Give the text to find.")
    changed = []
    try:
        pattern = wanted.pattern()
        for segment in (
            one for one in progress.track(tr("Searching"), segments) if not one.locked and one.target
        ):
            target, times = replaced(segment.target, pattern, wanted)
            if times and len(target) > MAX_SEGMENT_CHARACTERS:
                raise RedraftError(
                    "Segment {id} would grow past {limit:,} characters.",
                    id=segment.id,
                    limit=MAX_SEGMENT_CHARACTERS,
                )
            if target != segment.target:
                changed.append(Replaced(segment, target, times))
    except (regex.error, IndexError) as error:
        raise RedraftError(
            "The regular expression or its replacement is faulty: {error}.", error=error
        ) from error
    except TimeoutError as error:
        raise RedraftError("The regular expression takes too long. Make it simpler.") from error
    return changed
