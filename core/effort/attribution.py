"""Which part of a target's log is its editor's work, and which is review."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.editing.events import Cause, Event, Kind
from core.editing.replay import Target, advance
from core.store.suggestions import Origin, Suggestion


@dataclass
class Work:
    """The editor is whoever first confirms the segment. What others do after that is review."""

    editor_id: int | None = None
    own: Target | None = None  # the editor's own last text; None while nobody has worked on it
    visits: dict[int, list[Event]] = field(default_factory=dict)
    own_visits: list[int] = field(default_factory=list)
    settled: bool = False
    partly_unrecorded: bool = False
    confirmed_in_visit: bool = False
    mt_abandoned: bool = False


def attribute(events: Sequence[Event], suggestions: dict[int, Suggestion]) -> Work:
    work, state = Work(), Target()
    contributors: set[int | None] = set()
    before_settling: set[int] = set()
    abandonment = _Abandonment(suggestions)
    own_batch = None
    for event in events:
        before, state = state, advance(state, event)
        if event.visit_id is not None:
            work.visits.setdefault(event.visit_id, []).append(event)
            if not work.settled:
                before_settling.add(event.visit_id)
        confirms = event.kind == Kind.CONFIRM
        if not confirms and (event.kind != Kind.CHANGE or event.cause in (Cause.PREFILL, Cause.IMPORT)):
            continue
        if event.cause == Cause.REVIEW:
            is_own = work.own is None or event.batch == own_batch  # nobody came before it to be reviewed
        else:
            is_own = not work.settled or event.actor_id == work.editor_id
        if is_own and not (confirms and work.settled):
            work.editor_id, work.own, own_batch = event.actor_id, state, event.batch
            work.partly_unrecorded |= event.visit_id is None
            contributors.add(event.actor_id)
            abandonment.follow(before, event)
        work.confirmed_in_visit |= is_own and confirms and event.visit_id is not None
        work.settled |= confirms

    # Someone who only looked at another editor's segment adds no time to it.
    for visit_id, (first, *_) in work.visits.items():
        shared_the_work = visit_id in before_settling and first.actor_id in contributors
        if work.own is None or first.actor_id == work.editor_id or shared_the_work:
            work.own_visits.append(visit_id)
    if work.own is None and work.visits:
        work.editor_id = work.visits[work.own_visits[-1]][0].actor_id
    work.mt_abandoned = abandonment.stands
    return work


class _Abandonment:
    """MT is abandoned when the editor puts something else in its place or erases all of it."""

    def __init__(self, suggestions: dict[int, Suggestion]) -> None:
        self._mt_ids = {key for key, suggestion in suggestions.items() if suggestion.origin == Origin.MT}
        self._verdicts: dict[int | None, bool] = {}
        self._undone: set[int | None] = set()

    @property
    def stands(self) -> bool:
        return next(
            (verdict for batch, verdict in reversed(self._verdicts.items()) if batch not in self._undone),
            False,
        )

    def follow(self, before: Target, event: Event) -> None:
        if event.kind != Kind.CHANGE or event.cause == Cause.REVIEW:
            return
        if event.cause == Cause.UNDO:
            self._undone.add(event.reverts)
        elif event.cause == Cause.REDO:
            self._undone.discard(event.reverts)
        elif event.cause == Cause.SUGGESTION and event.start_id in self._mt_ids:
            self._verdicts[event.batch] = False
        elif before.start_id in self._mt_ids and event.removed == before.target:
            self._verdicts[event.batch] = True
