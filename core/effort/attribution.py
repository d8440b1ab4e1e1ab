"""Which part of a target's log is its editor's work, and which is review."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from core.editing.events import BEGINNINGS, POST_EDIT, Cause, Event, Kind
from core.editing.replay import Target, advance
from core.store.segments import Status
from core.store.suggestions import Origin, Suggestion

States = dict[int, Target]  # by assignment: one, or the parts of a segment that was split


@dataclass
class Work:
    """The editor is whoever first confirms the segment. What others do after that is review."""

    editor_id: int | None = None
    own: States | None = None  # the editor's own last text; None while nobody has worked on it
    last: States = field(default_factory=dict)
    visits: dict[int, list[Event]] = field(default_factory=dict)
    own_visits: list[int] = field(default_factory=list)
    settled: bool = False
    partly_unrecorded: bool = False
    confirmed_in_visit: bool = False
    came_confirmed: bool = False
    mt_abandoned: bool = False


def attribute(roots: Iterable[int], events: Sequence[Event], suggestions: dict[int, Suggestion]) -> Work:
    """``events`` are those of the assignments ``roots`` and of all that were made from them."""
    work = Work(last=dict.fromkeys(roots, Target()))
    contributors: set[int | None] = set()
    before_settling: set[int] = set()
    abandonment, no_work = _Abandonment(suggestions), _batches_without_work(events)
    own_batch = None
    for event in events:
        if event.visit_id is not None:
            work.visits.setdefault(event.visit_id, []).append(event)
            if not work.settled:
                before_settling.add(event.visit_id)
        if event.kind == Kind.RETIRE:
            del work.last[event.assignment_id]
        confirms = event.kind == Kind.CONFIRM
        if not confirms and event.kind != Kind.CHANGE:
            continue
        before = work.last.get(event.assignment_id, Target())
        work.last[event.assignment_id] = advance(before, event)
        if event.cause == Cause.REVIEW:
            is_own = work.own is None or event.batch == own_batch  # nobody came before it to be reviewed
        else:
            is_own = not work.settled or event.actor_id == work.editor_id
        if confirms and event.cause == Cause.CLIENT:
            work.came_confirmed = True
            work.own = dict(work.last) if event.detail == POST_EDIT else None
        elif not confirms and (event.cause in BEGINNINGS or (event.reverts or event.batch) in no_work):
            work.own = dict(work.last) if work.own is not None and is_own else work.own
        else:
            if is_own and not (confirms and work.settled):
                work.editor_id, work.own, own_batch = event.actor_id, dict(work.last), event.batch
                # Replace-all happens in another segment's visit, and takes no time in this one.
                work.partly_unrecorded |= event.visit_id is None and (confirms or not _is_bulk(event))
                contributors.add(event.actor_id)
                abandonment.follow(before, event)
            work.confirmed_in_visit |= is_own and confirms and event.visit_id is not None
            work.settled |= confirms and all(state.status == Status.CONFIRMED for state in work.last.values())

    # Someone who only looked at another editor's segment adds no time to it.
    for visit_id, (first, *_) in work.visits.items():
        shared_the_work = visit_id in before_settling and first.actor_id in contributors
        if work.own is None or first.actor_id == work.editor_id or shared_the_work:
            work.own_visits.append(visit_id)
    if work.own is None and work.visits:
        work.editor_id = work.visits[work.own_visits[-1]][0].actor_id
    work.mt_abandoned = abandonment.stands
    return work


def _is_bulk(event: Event) -> bool:
    return event.cause == Cause.REPLACE or (event.cause in (Cause.UNDO, Cause.REDO) and bool(event.detail))


def _batches_without_work(events: Sequence[Event]) -> set[int | None]:
    """Propagation, pre-translation, and a replace-all that was undone whole."""
    machines: set[int | None] = set()
    undone: dict[int | None, bool] = {}
    for event in (event for event in events if event.kind == Kind.CHANGE):
        if event.cause in (Cause.PROPAGATION, Cause.PRETRANSLATION):
            machines.add(event.batch)
        elif event.cause in (Cause.UNDO, Cause.REDO):
            undone[event.reverts] = event.cause == Cause.UNDO and _is_bulk(event)
    return machines | {batch for batch, stays in undone.items() if stays}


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
        if event.kind != Kind.CHANGE or event.cause in (Cause.REVIEW, Cause.REPLACE):
            return
        if event.cause == Cause.UNDO:
            self._undone.add(event.reverts)
        elif event.cause == Cause.REDO:
            self._undone.discard(event.reverts)
        elif event.cause in (Cause.SUGGESTION, Cause.RESTORE) and event.start_id in self._mt_ids:
            self._verdicts[event.batch] = False
        elif before.start_id in self._mt_ids and event.removed == before.target:
            self._verdicts[event.batch] = True
