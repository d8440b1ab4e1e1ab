"""A shared memory is known by its identity, never by its name."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.progress import Progress
from core.project.memories import publish
from core.store.database import open_any
from tests.support.projects import EN_DE, write_table
from tests.support.released import RELEASED
from tests.support.sitting import Sitting
from tests.support.troubles import project_in

NAME = "client.redraft-tm"


def memory_in(redraft, folder, target):
    Path(folder).mkdir(exist_ok=True)
    table = write_table("m.csv", ("source", "target"), [("Spade", target)])
    redraft("tm", "import", path := Path(folder, NAME), table, *EN_DE)
    return path


def confirm(path, number, text):
    """Returns the memories' problems."""
    with Sitting(path) as sitting:
        sitting.enter(number)
        sitting.type(text)
        sitting.confirm()
        publish(sitting.project.database, Progress())
        return sitting.project.memories.problems


def targets(redraft, memory):
    return sorted(row["target"] for row in redraft.json("tm", "concordance", memory, ""))


@pytest.fixture
def job(redraft):
    path = project_in("a", [("Rake",), ("Hoe",)], ("source",))
    shutil.copy(memory_in(redraft, "a", "Spaten"), "template")
    redraft("add", path, "--tm", f"a/{NAME}")
    redraft("tm", "set", path, NAME, "--writable")
    confirm(path, 1, "Harke")
    return path


@pytest.mark.parametrize("from_one_template", [False, True])
def test_a_job_beside_another_clients_memory_of_that_name_neither_reads_nor_writes_it(
    redraft, job, from_one_template
):
    other = memory_in(redraft, "b", "Schaufel")
    if from_one_template:
        shutil.copy("template", other)
    before, moved = other.read_bytes(), job.rename("b/garden.redraft")
    shutil.rmtree("a")
    assert "is not in use" in confirm(moved, 2, "Hacke")[0]
    assert (redraft.json("tm", "search", moved, "Spade"), other.read_bytes()) == ([], before)
    redraft("add", moved, "--tm", other)
    assert [(row["memory"], row["read_only"]) for row in redraft.json("tm", "list", moved)][1:] == [
        (NAME, True)
    ]


def test_another_memory_at_the_same_path_is_left_alone_even_if_it_comes_while_the_job_is_open(redraft, job):
    other = memory_in(redraft, "b", "Schaufel")
    with Sitting(job) as sitting:
        shutil.copy(other, f"a/{NAME}")
        sitting.enter(2)
        sitting.type("Hacke")
        sitting.confirm()
        sitting.project.read(sitting.project.memories.publish, progress := Progress())
    assert "another memory" in progress.warnings[0]
    assert "another memory" in confirm(job, 1, "!")[0]
    assert Path("a", NAME).read_bytes() == other.read_bytes()


def test_a_memory_is_followed_when_it_is_moved_with_its_job_or_renamed(redraft, job):
    Path("a").rename("moved")
    memory = Path("moved", NAME).rename("moved/new name.redraft-tm")
    path = Path("moved", job.name).rename("moved/renamed.redraft")
    assert confirm(path, 1, "!") == []
    assert targets(redraft, memory) == ["Harke!", "Spaten"]


def test_a_restored_project_is_offered_what_it_confirmed_after_its_backup(redraft, job):
    redraft("copy", job, "older.redraft")
    confirm(job, 2, "Hacke")
    with Sitting(Path("older.redraft")) as sitting:
        found = [
            [one.text for one in sitting.project.matches(one, Progress())]
            for one in sitting.project.segments()
        ]
    assert found == [[], ["Hacke"]]


def test_a_released_project_goes_on_with_what_it_wrote_under_any_of_its_old_names(redraft):
    """0.4.0 knew a project by its path too, so this one had left a mistake behind when it was renamed."""
    path, memory = Path("job.redraft"), Path(NAME).absolute()
    source = "'Water the <1>roses</1>.', ?, NULL, 2416272332, NULL, NULL, ?"
    with (
        closing(sqlite3.connect(path)) as project,
        closing(sqlite3.connect(memory)) as shared,
        project,
        shared,
    ):
        project.executescript((RELEASED / "0004_project.sql").read_text(encoding="utf-8"))
        project.execute("INSERT INTO memories VALUES (3, ?, 'shared', ?, 0, 1)", [NAME, str(memory)])
        project.execute("""INSERT INTO settings VALUES ('project_id', '"0123456789abcdef"')""")
        shared.executescript((RELEASED / "0002_memory.sql").read_text(encoding="utf-8"))
        for text, place in ("Fehler", "a1"), ("Wasser", "b2"):
            shared.execute(
                f"INSERT INTO units VALUES (NULL, {source})", [text, f"0123456789abcdef-{place}:1"]
            )
            shared.execute("INSERT INTO settings VALUES (?, 2)", [f"written_by:0123456789abcdef-{place}"])
    before = memory.read_bytes()
    assert (targets(redraft, memory), memory.read_bytes()) == (["Fehler", "Rechen", "Wasser"], before)
    assert confirm(path, 2, "!") == []
    assert targets(redraft, memory) == ["Fehler", "Rechen", "Rechen!", "Wasser"]
    confirm(path, 1, "!")
    assert targets(redraft, memory) == ["Rechen", "Rechen!", "Wasser die <1>Rosen</1> gut.!"]


def test_a_project_that_is_written_over_the_open_one_does_not_reach_its_memory(redraft, job):
    confirm(other := project_in("b", [("Secret",)], ("source",)), 1, "Geheim")
    with Sitting(job) as sitting, open_any(other) as database, database.read() as connection:
        sitting.project.memories.publish(connection, Progress())
    assert targets(redraft, f"a/{NAME}") == ["Harke", "Spaten"]


@pytest.mark.parametrize(
    "lines",
    [
        ["pretranslate old --confirm", "undo old"],
        ["replace old Harke Rechen", "undo old"],
        ["apply old t.csv", "undo old"],
        ["segment split old 1 ke"],
        ["erase-log old --yes"],
    ],
)
def test_only_a_confirmation_in_an_older_copy_displaces_later_work(redraft, job, lines):
    if "erase" in lines[0]:
        with Sitting(job) as sitting:
            sitting.type("?")  # a draft, whose earlier unit erasing takes out
    redraft("copy", job, "old")
    confirm(job, 1, "!")
    confirm(job, 2, "Hacke")
    before = targets(redraft, f"a/{NAME}")
    write_table("t.csv", ("id", "target"), [(1, "Forke"), (2, "Haue")])
    for line in lines:
        redraft(*line.split())
    with Sitting(Path("old")) as sitting:
        publish(sitting.project.database, Progress())
    assert targets(redraft, f"a/{NAME}") == before
