"""Files as each released schema stored them. These dumps never change; add one for each new revision."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.store import migrate
from tests.clients import word_runs
from tests.projects import pick

RELEASED = Path(__file__).parent / "released"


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
