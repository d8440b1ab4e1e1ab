import random
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import insert

from core.formats.document import Unit
from core.memory.attached import Memories
from core.memory.units import forget, unit_row
from core.progress import Progress
from core.store.database import PROJECT, Database
from core.store.schema import units
from tests.projects import EN_DE, make_project, write_table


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
                forget(connection, key)
                if target:
                    row = unit_row(Unit(f"Source {key}", target, {}))
                    connection.execute(insert(units), row | {"memory_id": 1, "assignment_id": key})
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
        assert confirm({}) == ["Ihres", "a"]
        assert confirm({4: "d"}) == ["Ihres", "a", "d"]
