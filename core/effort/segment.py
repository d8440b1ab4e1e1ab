"""Every measure of one segment, derived from its log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz.distance import Levenshtein
from sqlalchemy import Connection

from core.editing import log
from core.editing.events import Event, Kind
from core.editing.replay import replay
from core.effort.attribution import Work, attribute
from core.effort.settings import MeasureSettings
from core.effort.visit import Tally, batches_by_hand, first_key_values, tally_values, tally_visit
from core.formats.sheets import Cell
from core.metrics.differences import Piece, differences
from core.metrics.profiles import Profile, Score
from core.metrics.ter import Edits
from core.progress import Progress
from core.store.editors import editor_names
from core.store.segments import Segment, read_segment, read_segments
from core.store.suggestions import Origin, Suggestion, machine_translations, read_suggestions
from core.text.tagged import plain, tags
from core.text.tokens import count_words, nfc

PLAUSIBLE_SECONDS_PER_WORD = (0.25, 30)


@dataclass
class SegmentEffort:
    segment: Segment
    work: Work
    start: Suggestion | None
    text: str  # the editor's own last text
    values: dict[str, Cell] = field(default_factory=dict)  # by column; what was not measured is absent
    hter: Score | None = None
    mt_ter: Score | None = None
    visit_tallies: dict[int, Tally] = field(default_factory=dict)
    tally: Tally | None = None

    def changes(self, profile: Profile) -> list[Piece]:
        if self.start is None:
            return []
        before, after = plain(self.start.text), plain(self.text)
        return differences(before, after, _edits(profile, before, after), profile)


def measure_project(
    connection: Connection, settings: MeasureSettings, progress: Progress
) -> Iterator[SegmentEffort]:
    names = editor_names(connection)
    for segment in progress.track("Measuring", read_segments(connection)):
        events = log.events_of(connection, segment.assignment_id)
        yield measure(segment, events, read_suggestions(connection, segment.id), names, settings)


def measure_live(
    connection: Connection, assignment_id: int, settings: MeasureSettings, open_visit: tuple[int, int] | None
) -> SegmentEffort:
    """As the report would measure it if the open visit, given as id and length in ms, ended now."""
    segment, events = read_segment(connection, assignment_id), log.events_of(connection, assignment_id)
    last = events[-1] if events else None
    if open_visit and last and last.visit_id == open_visit[0] and last.kind != Kind.LEAVE:
        events.append(last._replace(kind=Kind.LEAVE, ms=max(open_visit[1], last.ms or 0)))
    return measure(
        segment, events, read_suggestions(connection, segment.id), editor_names(connection), settings
    )


def measure(
    segment: Segment,
    events: Sequence[Event],
    suggestions: dict[int, Suggestion],
    names: dict[int, str],
    settings: MeasureSettings,
) -> SegmentEffort:
    work = attribute(events, suggestions)
    own = work.own or replay(events)
    start = suggestions.get(own.start_id or 0)
    mt = start if start and start.origin == Origin.MT else next(iter(machine_translations(suggestions)), None)
    text = plain(own.target)
    effort = SegmentEffort(segment, work, start, own.target)
    effort.values = {
        "id": segment.id,
        "document": segment.document,
        "external_id": segment.external_id,
        "editor": names.get(work.editor_id or 0),
        "source": segment.source,
        "mt": mt.text if mt else None,
        "target": segment.target,
        "revision": segment.revision,
        "status": segment.status,
        "origin": start.origin if start else Origin.NONE.value,
        "engine": start.provider if start else None,
        "match": start.match if start else None,
        "source_words": count_words(plain(segment.source)),
        "target_tokens": len(settings.profile.split_reference(text)),
    }
    if work.own and mt:
        effort.mt_ter = settings.profile.score([_edits(settings.profile, plain(mt.text), text)])
        effort.values |= {"mt_ter": effort.mt_ter.rate, "mt_abandoned": work.mt_abandoned}
    if work.own and start:
        _add_edit_rates(effort, start.text, settings.profile)

    by_hand = batches_by_hand(events)
    effort.visit_tallies = {key: tally_visit(visit, by_hand, settings) for key, visit in work.visits.items()}
    # Time for a part of the work would pass for the time of the whole.
    if work.own_visits and not work.partly_unrecorded:
        _add_time_and_keys(effort, [effort.visit_tallies[key] for key in work.own_visits], settings)
    return effort


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _add_edit_rates(effort: SegmentEffort, start: str, profile: Profile) -> None:
    before, after = plain(start), plain(effort.text)
    edits = _edits(profile, before, after)
    effort.hter = profile.score([edits])
    effort.values |= {
        "hter": effort.hter.rate,
        "edits": edits.total,
        "insertions": edits.insertions,
        "deletions": edits.deletions,
        "substitutions": edits.substitutions,
        "shifts": edits.shifts,
        "char_edit_rate": Score(Levenshtein.distance(nfc(before), nfc(after)), len(nfc(after))).rate,
        "tag_edits": Levenshtein.distance(tags(start), tags(effort.text)),
    }


def _add_time_and_keys(effort: SegmentEffort, tallies: list[Tally], settings: MeasureSettings) -> None:
    tally = effort.tally = sum(tallies, Counter())
    text = plain(effort.text)
    characters, words, time_ms = len(nfc(text)), count_words(text), tally["time_ms"]
    per_word = ratio(time_ms / 1000, count_words(plain(effort.segment.source)))
    lowest, highest = PLAUSIBLE_SECONDS_PER_WORD
    effort.values |= tally_values(tally, settings)
    effort.values |= next(filter(None, map(first_key_values, tallies)), {})
    effort.values |= {
        "visits": len(tallies),
        "seconds_per_word": per_word,
        "outlier": None if per_word is None else not lowest <= per_word <= highest,
        "ksr": ratio(tally["keystrokes"], characters),
        "ksmr": ratio(tally["keystrokes"] + tally["clicks"], characters),
        "pause_ratio": ratio(tally["pause_ms_1000"], time_ms),
        "average_pause_ratio": ratio(tally["pause_ms_300"] * words, tally["pauses_300"] * time_ms)
        if words
        else None,
        "pause_to_word_ratio": ratio(tally["pauses_300"], words),
    }


@lru_cache(maxsize=64)  # HTER and mt_ter mostly share a pair, and the live panel asks every second
def _edits(profile: Profile, before: str, after: str) -> Edits:
    return profile.edits(before, after)
