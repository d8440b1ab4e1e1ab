"""Which engines a segment was offered, and which was chosen."""

from collections import Counter

from core.editing.events import Cause, Kind
from core.effort.segment import SegmentEffort
from core.effort.summary import Share
from core.effort.trials import Engine, engine_of
from core.effort.visit import Tally


def choices_in(effort: SegmentEffort, share: Share) -> dict[Engine, Tally]:
    """Only a recorded visit shows what there was to choose from."""
    if not (parts := share.general["timed_segments"]):
        return {}
    chosen = engine_of(effort.start)
    events = [event for visit in effort.work.own_visits for event in effort.work.visits[visit]]
    shown = (int(key) for one in events if one.kind == Kind.OFFER for key in (one.detail or "").split())
    offered = {chosen, *(engine_of(effort.suggestions.get(key)) for key in shown)}
    choices = {engine: Counter(offered=parts) for engine in offered if engine}
    if chosen:
        applied = (one.start_id or 0 for one in events if one.cause == Cause.SUGGESTION)
        was_picked = any(engine_of(effort.suggestions.get(key)) == chosen for key in applied)
        choices[chosen].update(chosen=parts, picked=parts if was_picked else 0)
    return choices
