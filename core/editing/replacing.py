"""Find and replace in targets. Tags are never found, and stay where they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import regex

from core.errors import RedraftError
from core.formats.document import MAX_SEGMENT_CHARACTERS
from core.progress import Progress
from core.store.segments import Segment
from core.text.tagged import OBJECT, Flat, from_units, is_tag

_SECONDS_A_SEGMENT = 1


@dataclass(frozen=True)
class Replace:
    find: str
    replacement: str
    match_case: bool = False
    whole_words: bool = False
    is_pattern: bool = False


class Replaced(NamedTuple):
    segment: Segment
    target: str
    times: int


def replacements(segments: Iterable[Segment], wanted: Replace, progress: Progress) -> list[Replaced]:
    """What would change. Locked segments never do."""
    if not wanted.find:
        raise RedraftError("Give the text to find.")
    written = wanted.find if wanted.is_pattern else regex.escape(wanted.find)
    try:
        pattern = regex.compile(
            rf"(?<!\w)(?:{written})(?!\w)" if wanted.whole_words else written,
            0 if wanted.match_case else regex.IGNORECASE,
        )
        unlocked = (one for one in progress.track("Searching", segments) if not one.locked and one.target)
        found = (Replaced(one, *_replaced(one, pattern, wanted)) for one in unlocked)
        return [one for one in found if one.target != one.segment.target]
    except (regex.error, IndexError) as error:
        raise RedraftError(f"The regular expression or its replacement is faulty: {error}.") from error
    except TimeoutError as error:
        raise RedraftError("The regular expression takes too long. Make it simpler.") from error


def _replaced(segment: Segment, pattern: "regex.Pattern[str]", wanted: Replace) -> tuple[str, int]:
    if "<" not in segment.target and not pattern.search(segment.target, timeout=_SECONDS_A_SEGMENT):
        return segment.target, 0
    flat = Flat(segment.target)
    hits = [
        one
        for one in pattern.finditer(flat.text, timeout=_SECONDS_A_SEGMENT)
        if one[0] and OBJECT not in one[0]
    ]
    units = list(flat.units)
    for hit in reversed(hits):
        start, end = flat.span(*hit.span())
        new = hit.expand(wanted.replacement) if wanted.is_pattern else _cased(hit[0], wanted)
        units[start:end] = [*new, *filter(is_tag, units[start:end])]
    if len(units) > MAX_SEGMENT_CHARACTERS:
        raise RedraftError(f"Segment {segment.id} would grow past {MAX_SEGMENT_CHARACTERS:,} characters.")
    return from_units(units), len(hits)


def _cased(found: str, wanted: Replace) -> str:
    """A word that starts a sentence or is in capitals stays so, unless the case is what is being mended."""
    new = wanted.replacement
    if wanted.match_case or new.casefold() == wanted.find.casefold():
        return new
    if found.isupper() and not wanted.find.isupper() and len(found) > 1:
        return new.upper()
    return new[:1].upper() + new[1:] if found[0].isupper() and wanted.find[0].islower() else new
