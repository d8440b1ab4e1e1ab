import random
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from core.formats.document import Unit
from core.memory.attached import Memories
from core.memory.units import forget, put_own
from core.progress import Progress
from core.store.database import PROJECT, Database
from tests.support.projects import EN_DE, make_project, write_table


@pytest.fixture
def path(redraft):
    path = make_project([(f"Source {number}",) for number in range(12)], ("source",))
    redraft("tm", "import", "m", write_table("m.csv", ("source", "target"), [("Theirs", "Ihres")]), *EN_DE)
    redraft("add", path, "--tm", "m")
    redraft("tm", "set", path, "m", "--writable")
    return path


@contextmanager
def working(path):
    """Gives a function that confirms targets by assignment, or withdraws them for None, and publishes."""

    def confirm(targets):
        with project.write() as connection:
            for key, target in targets.items():
                if target:
                    put_own(connection, key, Unit(f"Source {key}", target, {}))
                else:
                    forget(connection, key)
        with project.read() as connection:
            memories.publish(connection, progress := Progress())
        assert not progress.warnings
        with closing(sqlite3.connect("m")) as shared:
            return sorted(target for (target,) in shared.execute("SELECT target FROM units"))

    with Database.open(path, PROJECT, writable=True) as project:
        with project.read() as connection:
            memories = Memories(connection, path)
        with closing(memories):
            yield confirm


def test_the_file_follows_confirming_and_withdrawing_over_several_sittings(path):
    chance, standing = random.Random(1), {}
    for _ in range(3):
        with working(path) as confirm:
            for _ in range(15):
                keys = chance.sample(range(1, 13), chance.randrange(4))
                changes = {key: chance.choice([None, f"a{key}", f"b{key}"]) for key in keys}
                standing |= changes
                assert confirm(changes) == sorted(["Ihres", *filter(None, standing.values())])


def test_a_memory_that_was_restored_meanwhile_catches_up(path):
    with working(path) as confirm:
        confirm({1: "a", 2: "b"})
        shutil.copy("m", "backup")
        confirm({2: None, 3: "c"})
        shutil.copy("backup", "m")
        assert confirm({}) == ["Ihres", "a", "c"]


def test_a_project_that_was_restored_publishes_its_new_work(path):
    with working(path) as confirm:
        confirm({1: "a"})
    backup = path.read_bytes()
    with working(path) as confirm:
        confirm({1: "A", 2: "b", 3: "c"})
    path.write_bytes(backup)
    with working(path) as confirm:
        assert confirm({}) == ["A", "Ihres", "b", "c"]
        assert confirm({4: "d"}) == ["A", "Ihres", "b", "c", "d"]
        assert confirm({2: "B"}) == ["A", "B", "Ihres", "c", "d"]


def test_the_latest_confirmation_stands_however_a_project_is_renamed_copied_and_reopened(path):
    chance, standing, files = random.Random(2), {}, {path: {}}
    for step in range(40):
        file, new = chance.choice(sorted(files)), path.with_name(f"{step}.redraft")
        if chance.random() < 0.3:
            files[shutil.copy(file, new)] = dict(files[file])
        elif chance.random() < 0.3:
            files[file.rename(new)] = files.pop(file)
            file = new
        keys = chance.sample(range(1, 6), step % 3)
        changes = {key: chance.choice([None, f"{key} at {step}"]) for key in keys}
        # A file can withdraw only the confirmation that it has itself.
        standing |= {
            key: text for key, text in changes.items() if text or files[file].get(key) == standing.get(key)
        }
        files[file] |= changes
        with working(file) as confirm:
            assert confirm(changes) == sorted(["Ihres", *filter(None, standing.values())])


def test_a_change_in_one_project_leaves_the_same_unit_of_another(path, redraft):
    other = make_project([("Source 1",)], ("source",), name="other")
    redraft("add", other, "--tm", "m")
    redraft("tm", "set", other, "m", "--writable")
    for file in path, other:
        with working(file) as confirm:
            confirm({1: "same"})
    assert [row["target"] for row in redraft.json("tm", "search", "m", "Source 1")] == ["same"]
    assert redraft.json("tm", "export", "m", "-o", "m.tmx")["units"] == 2
    with working(path) as confirm:
        assert confirm({1: "changed"}) == ["Ihres", "changed", "same"]


def test_a_unit_that_was_imported_too_is_not_withdrawn(path, redraft):
    with working(path) as confirm:
        confirm({1: "a"})
        table = write_table("again.csv", ("source", "target"), [("Source 1", "a")])
        assert redraft.json("tm", "import", "m", table)["units"] == 0
        assert confirm({1: None}) == ["Ihres", "a"]


def test_a_deleted_entry_does_not_come_back(path, redraft):
    with working(path) as confirm:
        confirm({1: "a", 2: "b"})
    redraft("tm", "delete", "m", redraft.json("tm", "concordance", "m", "Source 1")[0]["id"])
    with working(path) as confirm:
        assert confirm({3: "c"}) == ["Ihres", "b", "c"]
