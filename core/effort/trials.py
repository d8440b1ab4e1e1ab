"""How each engine's MT fared in a segment, also where the editor went on from something else."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..editing.events import Cause, Event, Kind
from ..metrics.profiles import Score
from ..store.suggestions import Origin, Suggestion
from .attribution import Work

Engine = tuple[str, str]  # name and version


class Trial(NamedTuple):
    mt: str
    ter: Score  # against the editor's text
    abandoned: bool


def engine_of(suggestion: Suggestion | None) -> Engine | None:
    is_mt = suggestion and suggestion.origin == Origin.MT
    return (suggestion.provider or "", suggestion.engine_version or "") if suggestion and is_mt else None


def replaced_engines(work: Work, events: Sequence[Event], suggestions: dict[int, Suggestion]) -> set[Engine]:
    """Those whose MT stood in the target when the editor applied another suggestion."""
    starts: dict[int, int | None] = {}
    replaced: list[int | None] = []
    for event in (event for event in events if event.kind == Kind.CHANGE):
        is_another = event.cause == Cause.UNRECORDED and event.start_id != starts.get(event.assignment_id)
        if (event.cause == Cause.SUGGESTION or is_another) and event.actor_id == work.editor_id:
            replaced.append(starts.get(event.assignment_id))
        starts[event.assignment_id] = event.start_id
    return set(filter(None, (engine_of(suggestions.get(key or 0)) for key in replaced)))


def mt_by_engine(parts: Iterable[dict[int, Suggestion]]) -> dict[Engine, list[str]]:
    """The latest MT of each part, before any rule, from the engines that translated them all."""
    latest = [{engine_of(one): one.unruled.text for one in own.values()} for own in parts]
    whole = (engine for engine in latest[0] if engine and all(engine in own for own in latest))
    return {engine: [own[engine] for own in latest] for engine in whole}
