"""Ratings and error spans in an ordinary project."""

from random import Random

from sqlalchemy import Connection

from ..judging.items import Item, read_items
from ..judging.making import Candidate, Context, make_item, screens
from ..judging.tasks import FIRST_SIGHT_FORMS, TASKS, Task
from ..store.schema import judgements
from ..store.segments import Segment
from ..store.suggestions import Origin, offered_mt

# Its editor has the text before their eyes, which rules out the tasks of first sight.
PROJECT_TASKS = {name: task for name, task in TASKS.items() if task.form not in FIRST_SIGHT_FORMS}
TARGET = "target"  # as a system


def candidates_of(connection: Connection, segment: Segment) -> list[Candidate]:
    """Each engine's latest MT, the starting text's first; then the target, if somebody has worked on it."""
    by_engine = {one.provider or Origin.MT.value: one.text for one in offered_mt(connection, segment)}
    found = [Candidate(text, engine) for engine, text in by_engine.items()]
    found.sort(key=lambda one: one.system != segment.provider)
    return found + (
        [Candidate(segment.target, TARGET)] if segment.target.strip() and not segment.unread else []
    )


def item_for(
    connection: Connection, task: Task, judge_id: int, segment: Segment, screen: list[Candidate]
) -> Item:
    """A new one, or the judge's earlier one on the same texts, so that a second answer corrects it."""
    new = make_item(task, judge_id, Context(segment.id, segment.source), screen, Random())
    assert new
    new.assignment_id = segment.assignment_id
    earlier = read_items(connection, judgements.c.assignment_id == segment.assignment_id)
    return next((one for one in earlier if _subject(one) == _subject(new)), new)


def items_after(connection: Connection, names: list[str], judge_id: int, segment: Segment) -> list[Item]:
    """What is still to be asked about the MT of a segment that was just confirmed."""
    mt = [one for one in candidates_of(connection, segment) if one.system != TARGET]
    items = [
        item_for(connection, task, judge_id, segment, screen)
        for name, task in PROJECT_TASKS.items()
        if name in names
        for screen in screens(task, mt)[:1]
    ]
    return [item for item in items if not item.revision]


def _subject(item: Item) -> object:
    return item.task, item.judge_id, sorted(zip(item.hidden.systems, item.shown.translations, strict=False))
