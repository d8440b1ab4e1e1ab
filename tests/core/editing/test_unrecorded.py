"""With recording off, only the text that a visit leaves is kept."""

import random
from pathlib import Path

import pytest
from sqlalchemy.exc import DBAPIError

from core.editing.events import Cause
from core.errors import StorageError
from core.store.safety import backups, checkpoints, open_file
from core.store.suggestions import Suggestion
from tests.support.projects import make_project, pick, problems, report
from tests.support.sitting import Sitting
from tests.support.troubles import copy_open_file, copy_with_log, eventually, files_holding, target

MT = "Harke"


@pytest.fixture
def path():
    return make_project([("Rake", MT), ("Hoe", "Hacke")])


def changes(path):
    return [
        pick(row, "cause removed inserted") for row in report(path, "events") if row["cause"] != "prefill"
    ]


def test_each_key_survives_a_kill_and_no_erased_text_outlives_the_visit(path, monkeypatch):
    monkeypatch.setattr(checkpoints, "_TICK_S", 0.01)
    with Sitting(path, recording=False) as sitting:
        sitting.enter(1)
        sitting.type(" ZEBRA")
        sitting.session.edit(sitting.length, 0, " ZEBRA" * 2000, Cause.PASTE)  # past the size of a page
        killed = copy_with_log(path, "killed")
        assert (target(killed), problems(killed)) == (MT + " ZEBRA" * 2001, [])
        for file in Path().glob("killed*"):
            file.unlink()
        sitting.session.edit(len(MT), sitting.length - len(MT), "", Cause.CUT)
        sitting.type(" da")
        sitting.enter(2)
        eventually(lambda: b"ZEBRA" not in copy_open_file(f"{path}-wal", "log").read_bytes())
    assert (changes(path), files_holding("ZEBRA")) == ([("unrecorded", MT, f"{MT} da")], [])
    assert pick(report(path)[0], "revision hter time_s keystrokes") == (2, 0.5, None, None)


def test_steps_can_be_undone_one_by_one_in_the_visit_and_as_one_afterwards(path):
    with Sitting(path, recording=False) as sitting:
        sitting.type(" a b c")
        sitting.session.undo()
        assert target(path) == f"{MT} a b "
        sitting.session.redo()
        sitting.enter(1)
        sitting.session.undo()
    assert pick(report(path)[0], "target status") == (MT, "new")


def test_no_other_event_can_be_revised(path):
    with Sitting(path, recording=False) as sitting:
        sitting.type("1")
        sitting.confirm()
        for cause in "unrecorded", "prefill":
            with (
                pytest.raises((StorageError, DBAPIError), match="append-only"),
                sitting.project.database.write() as connection,
            ):
                connection.exec_driver_sql("UPDATE events SET inserted = '' WHERE cause = ?", (cause,))


@pytest.mark.parametrize("seed", range(12))
def test_texts_statuses_and_edit_measures_are_those_of_a_recorded_visit(seed):
    def worked(name, recording):
        chance, path = random.Random(seed), make_project([("Rake", MT), ("Hoe", "Hacke")], name=name)
        with Sitting(path, recording=recording) as sitting:
            session = sitting.session
            for number in 1, 2, 1:
                sitting.enter(number)
                own = len(session.history.done)
                for _ in range(6):
                    chance.choice(
                        [
                            lambda: sitting.type(" x"),
                            lambda: sitting.length and session.edit(0, sitting.length, "", Cause.CUT),
                            lambda: session.apply(Suggestion("tm", "m", "Rechen", 80, "Rakes")),
                            lambda: session.apply(session.mt[0]),
                            session.copy_source,
                            lambda own=own: len(session.history.done) > own and session.undo(),
                        ]
                    )()
                sitting.type(".")
                if chance.random() < 0.5:
                    sitting.confirm()
        assert problems(path) == []
        return [pick(row, "target status origin hter mt_ter mt_abandoned editor") for row in report(path)]

    assert worked("off", False) == worked("on", True)


def test_no_backup_catches_text_on_its_way(path, monkeypatch):
    looks = []
    monkeypatch.setattr(open_file, "_LOOK_EVERY_S", 0.001)
    monkeypatch.setattr(backups.Shelf, "is_due", lambda _: looks.append(1) or is_typing)
    is_typing = False
    with Sitting(path, recording=False) as sitting:
        sitting.type("ZEBRA")
        is_typing, seen = True, len(looks)
        eventually(lambda: len(looks) > seen + 2)
        sitting.erase(5)
        sitting.confirm()
        eventually(lambda: backups.backups_of(path))
    assert files_holding("ZEBRA") == []
