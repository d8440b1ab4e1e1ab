"""Files as each released schema stored them. These dumps never change; add one for each new revision."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.store import migrate
from tests.support.clients import word_runs
from tests.support.projects import pick
from tests.support.released import RELEASED
from tests.support.studies import work


def restored(dump):
    with closing(sqlite3.connect("file")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return "file"


@pytest.mark.parametrize("kind", ["project", "memory"])
def test_todays_schema_has_a_dump(kind):
    assert (RELEASED / f"{migrate.latest_revision(kind)}_{kind}.sql").exists()


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*_project.sql")), ids=lambda dump: dump.stem)
def test_a_released_project_opens_whole(redraft, dump):
    project = restored(dump)
    assert [
        pick(row, "target status origin hter time_s keystrokes") for row in redraft.json("report", project)
    ] == [
        ("Wasser die <1>Rosen</1> gut.", "confirmed", "mt", 1 / 5, 3, 6),
        ("Rechen", "new", "tm", None, None, None),
    ]
    assert redraft.json("verify", project)["ok"]
    redraft("export", project, "-o", "out.csv")
    assert "Rosen</1> gut." in Path("out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*_memory.sql")), ids=lambda dump: dump.stem)
def test_a_released_memory_opens_whole(redraft, dump):
    assert pick(redraft.json("tm", "search", restored(dump), "Rake")[0], "target match") == ("Rechen", 100)


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*_clients.sql")), ids=lambda dump: dump.stem)
def test_stored_places_in_clients_files_still_lead_to_their_text(redraft, dump):
    Path("out").mkdir()
    redraft("export", restored(dump), "-o", "out")
    assert word_runs("out/in.docx") == [
        ("Kompost", "i"),
        (" ins ", ""),
        ("Loch", "b"),
        (", gießen.", ""),
        ("Seite ", ""),
        ("1", ""),
    ]
    assert '<mrk mtype="seg" mid="1">Graben.</mrk> <mrk mtype="seg" mid="2"/>' in Path(
        "out/space-between-segments.sdlxliff"
    ).read_text(encoding="utf-8")
    assert 'msgstr[1] "%d Birnen"' in Path("out/in.po").read_text(encoding="utf-8")


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*_study.sql")), ids=lambda dump: dump.stem)
def test_a_released_study_opens_whole_and_takes_a_file_that_was_still_out(redraft, dump):
    Path(restored(dump.with_name(dump.name.replace("study", "task")))).rename(task := Path("Bo.redraft-task"))
    study = restored(dump)
    assert redraft.json("verify", study)["ok"]
    assert len(redraft.json("study", "report", study, "--table", "segments")) == 4
    work(task)
    assert pick(redraft.json("study", "collect", study, task)[0], "outcome state") == ("replaced", "complete")
    rows = redraft.json("study", "report", study, "--table", "segments")
    assert (
        sorted(pick(row, "condition time_s") for row in rows) == [("machine", 4)] * 3 + [("unaided", 10)] * 3
    )
    judged = redraft.json("study", "report", study, "--table", "judgements")
    assert {pick(row, "task value") for row in judged} == {("calm", 1), ("ranking", 1), ("ranking", 2)}
