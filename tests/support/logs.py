"""Logs to replay: a random day's work, and visits written straight into a file."""

import random
from contextlib import suppress

from sqlalchemy import insert

from core.editing import log
from core.editing.events import Cause, Event, Key, Kind
from core.errors import RedraftError
from core.store.editors import editor_id
from core.store.schema import visits
from core.store.segments import read_segments
from tests.support.projects import GARDEN, make_project
from tests.support.sitting import Sitting

_GAPS = (0, 0, 40, 120, 299, 300, 999, 1000, 4000, 230_000)
_TEXTS = ("a", "ß", " ", "😀", "שלום", "<1/>", "\n", "\r", "\\", "&", "")
_NOTES = (Kind.CLICK, Kind.WHEEL, Kind.RATING, Kind.RATED, Kind.RATED)


def random_work(seed, actions=120):
    """Two editors, with everything that can change a target or stop the clock."""
    chance = random.Random(seed)
    path = make_project(
        [*GARDEN, ("Use the <1>rake</1> now.", "Nimm den <1>Rechen</1> jetzt.")], name=f"s{seed}"
    )
    for editor in "Ann", "Bob":
        with Sitting(path, editor) as sitting:
            for _ in range(actions):
                sitting.time.wait(chance.choice(_GAPS))
                with suppress(RedraftError):  # a split or a join may be refused
                    _act(sitting, chance)
    return path


def _act(sitting, chance):
    session, recorder = sitting.session, sitting.recorder

    def edit():
        session.ensure_visit()
        sitting.key(chance.choice([Key.LETTER, Key.ERASE, Key.IME, Key.CLIPBOARD]))
        position, text = chance.randint(0, sitting.length), chance.choice(_TEXTS)
        session.edit(position, chance.randint(0, 2), text, chance.choice([Cause.TYPING, Cause.PASTE]))

    def move():
        with sitting.project.database.read() as connection:
            segment = chance.choice([*read_segments(connection)])
        recorder.end_visit()
        recorder.enabled = chance.random() < 0.85
        sitting.enter(segment.assignment_id)

    def undo():
        session.ensure_visit()
        sitting.key(Key.UNDO)
        chance.choice([session.undo, session.redo])()

    others = [
        sitting.confirm,
        session.copy_source,
        lambda: chance.choice([lambda: session.split(8, sitting.length // 2), session.join])(),
        lambda: sitting.key(Key.NAVIGATION),
        lambda: recorder.note(chance.choice(_NOTES)),
        lambda: recorder.set_away(chance.random() < 0.4),
        lambda: recorder.set_paused(chance.random() < 0.3),
        lambda: sitting.time.sleep(5000),
    ]
    chance.choice([*[edit] * 12, move, move, undo, *others])()


def write_visit(connection, assignment_id, editor, started_at, timed, visit_id=None):
    """``timed`` holds a time and a letter to type at the start of the target, or None to leave."""
    actor = editor_id(connection, editor)
    row = {"id": visit_id, "assignment_id": assignment_id, "editor_id": actor, "started_at": started_at}
    visit_id = connection.execute(insert(visits), row).lastrowid
    entering = Event(assignment_id, Kind.ENTER, Cause.EDITOR, actor, visit_id=visit_id, ms=0)
    events = [entering]
    for position, (ms, letter) in enumerate(timed):
        event = entering._replace(ms=ms)
        if letter is None:
            events.append(event._replace(kind=Kind.LEAVE))
        else:
            events.append(event._replace(kind=Kind.KEY, key=Key.LETTER, detail=letter))
            events.append(
                event._replace(kind=Kind.CHANGE, cause=Cause.TYPING, position=position, inserted=letter)
            )
    log.append(connection, events)
