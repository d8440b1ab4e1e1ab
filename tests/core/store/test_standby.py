"""Rescuing the work after another program has written over the open file."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.errors import DamagedFile
from core.formats.document import Term
from core.memory.terms import save_term
from core.progress import Progress
from core.project.importing.creating import add_to_project
from core.project.importing.inputs import Inputs
from core.store import statements
from core.store.comments import add_comment
from core.store.safety import checkpoints, open_file, standby
from core.store.safety.backups import backups_of, restore
from tests.support.projects import GARDEN, make_project, problems, write, write_table
from tests.support.sitting import Sitting
from tests.support.troubles import copy_open_file, eventually, overwrite, target, wait_for_standby


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(line for line in connection.iterdump() if '"summar' not in line)


def work_in_every_way(sitting):
    sitting.enter(1)
    sitting.type(" ä\0'")
    sitting.confirm(300)
    sitting.enter(2)
    sitting.session.split(4, 10)
    sitting.project.write(add_comment, 3, "Ann", "Which tulips?")
    sitting.project.write(save_term, Term("rose", "Rose"))
    memory = write_table("m.csv", ("source", "target"), [("Dig.", "Graben.")])
    add_to_project(sitting.project.database, Inputs([write("b.txt", "Dig.")], memories=[memory]), Progress())
    sitting.recorder.enabled = False
    sitting.enter(3)
    sitting.type("unrecorded")


@pytest.mark.parametrize("renewing", [False, True])
@pytest.mark.parametrize("content", [b"", b"no database" * 1000, None])
def test_the_rescued_file_holds_exactly_what_a_copy_before_would_have(monkeypatch, renewing, content):
    monkeypatch.setattr(
        checkpoints, "_PAUSE_S", 0
    )  # so that the work is in the file, and not only in its log
    if renewing:
        monkeypatch.setattr(standby, "_MANY_ROWS", 3)
        monkeypatch.setattr(open_file, "_LOOK_EVERY_S", 0.001)
    other = make_project(GARDEN[1:], name="other") if content is None else write("other", content)
    with Sitting(path := make_project()) as sitting:
        wait_for_standby(database := sitting.project.database)
        work_in_every_way(sitting)
        database.copy_to(Path("before"))
        overwrite(database, other)
        database.copy_to(Path("rescued"))
    assert (rows_of("rescued"), problems(Path("rescued"))) == (rows_of("before"), [])
    assert (path.read_bytes(), list(Path().glob("garden.redraft-*"))) == (other.read_bytes(), [])
    restore(backups_of(path)[0], Path("restored"))
    assert rows_of("restored") == rows_of("before")


def test_no_part_of_the_work_passes_for_the_whole(monkeypatch):
    monkeypatch.setattr(statements, "_MOST_VALUES", 5)
    with Sitting(make_project()) as sitting:
        wait_for_standby(database := sitting.project.database)
        sitting.type("1")
        sitting.recorder.end_visit()
        copy_open_file(write("other", "text"), database.path)
        eventually(lambda: database.trouble)
        assert not database.can_be_copied
        with pytest.raises(DamagedFile):
            database.copy_to(Path("rescued"))


def test_a_large_change_is_covered_once_the_copy_is_made_anew(monkeypatch):
    monkeypatch.setattr(statements, "_MOST_VALUES", 5)
    monkeypatch.setattr(open_file, "_LOOK_EVERY_S", 0.01)
    with Sitting(make_project()) as sitting:
        sitting.type("1")
        sitting.recorder.end_visit()
        overwrite(sitting.project.database, write("other", "text"))
        sitting.project.database.copy_to(Path("rescued"))
    assert target("rescued") == f"{GARDEN[0][1]}1"
