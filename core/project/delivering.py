"""Which targets go out, with split and joined segments put back into their places."""

from collections.abc import Iterator
from itertools import pairwise

from sqlalchemy import Connection

from core.editing.resegmenting import gap_before
from core.formats.document import Json, Translated
from core.project.documents import places
from core.store.families import Family, all_families, tag_offsets
from core.store.segments import Segment, Writer
from core.store.suggestions import Origin
from core.text.seams import put_together
from core.text.tagged import shifted


def delivered_text(segment: Segment, unread: bool) -> str | None:
    """``unread`` also delivers a machine's text that nobody has edited or confirmed."""
    if segment.unread and not (unread and segment.target and not segment.locked):
        return None
    return segment.target


def is_raw_mt(segment: Segment) -> bool:
    return segment.unread and segment.origin == Origin.MT


def translations(
    connection: Connection, segments: list[Segment], unread: bool
) -> Iterator[tuple[str, Translated]]:
    """Each with its document's name."""
    place, families = places(connection), all_families(connection)
    for segment in segments:
        if (family := families.get(segment.id)) is None:
            text, ids = delivered_text(segment, unread), (segment.id,)
            translated = Translated(
                place[segment.id], segment.source, text, segment.confirmed, ids, is_raw_mt(segment)
            )
            yield segment.document, translated
        elif segment.id == family.live[0].id:
            yield segment.document, _put_back(connection, family, place, unread)


def _put_back(connection: Connection, family: Family, place: dict[int, Json], unread: bool) -> Translated:
    """A part that is not delivered keeps what the client's file had, or else its source."""
    offsets, (first, *others) = tag_offsets(connection, family.roots), family.roots
    came_with_text = any(root.writer == Writer.CLIENT for root in family.roots)

    def together(texts: list[str]) -> str:
        gaps = [
            gap_before(place[part.id], *pair)
            for part, pair in zip(family.live, pairwise(["", *texts]), strict=True)
        ]
        shifts = (offsets[place[part.id]["base"]] for part in family.live)
        return put_together(map(shifted, texts, shifts), gaps)

    texts = [delivered_text(part, unread) for part in family.live]
    filled = [
        (came_with_text and part.target) or part.source if text is None else text
        for part, text in zip(family.live, texts, strict=True)
    ]
    return Translated(
        place[first.id],
        together([part.source for part in family.live]),
        together(filled) if any(text is not None for text in texts) else None,
        all(part.confirmed for part in family.live),
        tuple(part.id for part in family.live),
        all(map(is_raw_mt, family.live)),
        tuple((place[root.id], offsets[root.id]) for root in others),
    )
