import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import DamagedFile, StorageError
from core.store.database import PROJECT, Database
from core.store.safety import backups, damage, notices, open_file, rotation
from core.store.safety.backups import backups_of
from core.store.safety.rotation import Backup, outdated, over_the_limit
from tests.support.projects import EN_DE, GARDEN, make_project, problems, write_table
from tests.support.released import released
from tests.support.sitting import Sitting
from tests.support.troubles import eventually, project_in, target, zero_page

MT = GARDEN[0][1]
HOUR, DAY = 3600, 86_400


def work(path, text):
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type(text)


def revision_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT * FROM alembic_version").fetchone()[0]


def test_work_outlives_its_folder_and_only_its_owner_can_read_the_backups(redraft):
    path = project_in("job")
    work(path, "1")
    work(path, "2")
    shutil.rmtree("job")
    assert [one["number"] for one in redraft.json("backup", "list", path)] == [1, 2]
    redraft("backup", "restore", path, "-o", "new.redraft")
    redraft("backup", "restore", path, "-o", "older.redraft", "--number", 2)
    assert (target("new.redraft"), target("older.redraft")) == (f"{MT}12", f"{MT}1")
    assert (problems(Path("new.redraft")), notices.take()) == ([], [])
    file = backups_of(path)[0].file
    assert [one.stat().st_mode & 0o077 for one in (file, file.parent, file.parent.parent)] == [0, 0, 0]


def test_restoring_writes_over_nothing(redraft):
    path = make_project()
    work(path, "1")
    assert "already exists" in redraft.refusal("backup", "restore", path, "-o", path)
    assert "has 1 backup" in redraft.refusal("backup", "restore", path, "--number", 2)
    names = [Path(redraft.json("backup", "restore", path)["output"]).name for _ in range(2)]
    assert names == ["garden (restored).redraft", "garden (restored 2).redraft"]
    assert "--yes" in redraft.refusal("backup", "delete", path)
    assert redraft.json("backup", "delete", path, "--yes") == {"backups": 1}
    assert list(backups.backups_folder().iterdir()) == []


def test_a_file_is_restored_from_its_own_backup_before_a_copys_newer_one(redraft):
    redraft("copy", path := make_project(), "copy.redraft")
    for file, text in (path, "1"), (Path("copy.redraft"), "2"):
        with Sitting(file) as sitting:
            sitting.type(text)
    assert [Path(row["file"]).stem for row in redraft.json("backup", "list", path)] == ["garden", "copy"]
    assert target(redraft.json("backup", "restore", path)["output"]) == f"{MT}1"


def test_backups_are_made_while_typing_goes_on(monkeypatch):
    monkeypatch.setattr(open_file, "_LOOK_EVERY_S", 0.01)
    monkeypatch.setattr(backups, "_LEAST_SECONDS", 0)
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(1)
        eventually(lambda: sitting.type("x") or len(backups_of(path)) >= 2)
        backups.restore(backups_of(path)[0], Path("copy.redraft"))
    assert target("copy.redraft").startswith(f"{MT}x")
    assert (problems(Path("copy.redraft")), problems(path), notices.take()) == ([], [], [])


def test_commands_back_up_projects_and_memories(redraft):
    path = make_project()
    redraft("report", path)
    assert backups_of(None) == []
    redraft("pretranslate", path)
    for source in "ab":
        redraft("tm", "import", "m", write_table("m.csv", ("source", "target"), [(source, "x")]), *EN_DE)
    assert sorted(one.original.name for one in backups_of(None)) == ["garden.redraft", "m"]


def test_a_new_project_under_an_old_name_pushes_out_none_of_the_old_backups():
    work(path := make_project(), "old")
    (old,) = backups_of(path)
    path.unlink()
    make_project()
    for letter in "abcde":
        work(path, letter)
    assert old in backups_of(path)
    assert len(backups_of(path)) <= 1 + rotation.LATEST + 2  # the first of this hour, which may end meanwhile


def test_a_damaged_file_makes_no_backup_and_pushes_none_out(monkeypatch, redraft):
    work(path := make_project(), "1")
    good = backups_of(path)
    monkeypatch.setattr(damage, "SMALL_BYTES", 0)
    monkeypatch.setattr(rotation, "BACKUPS_IN_ALL", 1)
    zero_page(path, path.stat().st_size // 4096)
    assert "is damaged" in redraft.refusal("backup", "make", path)
    assert backups_of(path) == good


def test_an_upgrade_comes_after_a_backup_or_not_at_all(monkeypatch):
    path = released()
    before = path.read_bytes()
    Path("file").touch()
    with monkeypatch.context() as patch:
        patch.setenv("REDRAFT_HOME", "file")
        with pytest.raises(StorageError, match="not upgraded without a backup"):
            Database.open(path, PROJECT, writable=True)
    assert path.read_bytes() == before
    for letter in "abcde":
        with Database.open(path, PROJECT, writable=True) as database, database.write() as connection:
            connection.exec_driver_sql(f"INSERT INTO editors (name) VALUES ('{letter}')")
    oldest = backups_of(path)[-1]
    assert (oldest.before_upgrade, revision_of(oldest.file)) == (True, "0003")
    assert revision_of(path) > "0003"


def test_a_damaged_file_is_not_upgraded(monkeypatch):
    monkeypatch.setattr(damage, "SMALL_BYTES", 0)
    path = released()
    zero_page(path, path.stat().st_size // 4096)
    before = path.read_bytes()
    with pytest.raises(DamagedFile):
        Database.open(path, PROJECT, writable=True)
    assert path.read_bytes() == before


def test_a_backup_that_fails_is_said_and_costs_no_work(monkeypatch):
    path = make_project()
    Path("home").touch()
    work(path, "1")
    assert ["has no new backup" in one for one in notices.take()] == [True]
    assert target(path) == f"{MT}1"


def test_a_clock_that_was_set_back_keeps_the_newest_newest():
    work(path := make_project(), "1")
    os.utime(backups_of(path)[0].file, (0, time.time() + 400 * DAY))
    work(path, "2")
    assert target(backups_of(path)[0].file) == f"{MT}12"


def rotated(moments, size=1):
    kept = []
    for number, moment in enumerate(moments):
        kept.insert(0, Backup(Path(str(number)), Path(), moment, size, before_upgrade=False))
        for one in outdated(kept):
            kept.remove(one)
    return kept


def test_weeks_of_work_leave_hours_days_and_weeks():
    now = 28 * DAY + 12 * HOUR + 1800
    ages = [now - one.made_at for one in rotated(range(0, now + 1, 600))]
    latest, hours = [0, 600, 1200], [1800 + HOUR * count for count in range(4)]
    days = [12.5 * HOUR + DAY * count for count in (0, 1, 2, 3, 4, 7, 14)]
    assert ages == latest + hours + days
    assert len(rotated(range(0, now, 600), size=500_000_000)) == 4


@given(st.lists(st.integers(0, 60 * DAY), min_size=2, max_size=60), st.integers(1, 3 * 10**9))
def test_whatever_the_clock_does_backups_are_bounded_and_the_last_two_stay(moments, size):
    kept = rotated(moments, size)
    assert [int(one.file.name) for one in kept[:2]] == [len(moments) - 1, len(moments) - 2]
    assert len(kept) <= min(15, max(2, 2 * 10**9 // size))


def test_over_the_limit_a_files_last_backup_goes_last():
    def shelf(name, *moments):
        return [Backup(Path(f"{name}{one}"), Path(name), one, 2 * 10**9, False) for one in moments]

    dormant, busy = shelf("a", 1), shelf("b", 9, 8, 7, 6)
    assert over_the_limit([dormant, busy], busy[0]) == [busy[3], busy[2]]


def test_erasing_or_deleting_the_backups_of_a_copy_leaves_those_of_the_original(redraft):
    work(path := make_project(), "1")
    own = backups_of(path)
    redraft("copy", path, "client.redraft")
    shutil.copy(path, "by hand.redraft")
    path.rename("renamed.redraft")  # so that a copy could pass for the project that has moved
    for copy in "client.redraft", "by hand.redraft":
        assert redraft.json("erase-log", copy, "--yes")["backups"] == 0
        assert redraft.json("backup", "delete", copy, "--yes")["backups"] == 1
    assert backups_of(None) == own
    assert redraft.json("erase-log", "renamed.redraft", "--yes")["backups"] == len(own)


def test_backups_expire_thirty_days_after_their_file_is_found_gone(redraft, monkeypatch):
    def listed_after(days):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda now=time.time: now() + days * DAY)
            return sorted(Path(row["file"]).stem for row in redraft.json("backup", "list"))

    paths = {name: make_project(name=name) for name in ("back", "deleted", "kept", "replaced")}
    for path in paths.values():
        work(path, "1")
    assert listed_after(400) == sorted(paths)
    paths["deleted"].unlink()
    make_project(name="new").replace(paths["replaced"])
    paths["back"].rename("away")
    assert listed_after(0) == listed_after(29.9) == sorted(paths)
    Path("away").rename(paths["back"])
    assert listed_after(30.1) == ["back", "kept"]
    paths["back"].unlink()
    assert listed_after(30.1) == ["back", "kept"]  # its days start anew


@pytest.mark.parametrize(("mode", "expected"), [(0o600, 0o600), (0o660, 0o660), (0o440, 0o640)])
def test_copies_and_restores_keep_the_files_permissions(redraft, mode, expected):
    (path := make_project()).chmod(mode)
    redraft("backup", "make", path)
    redraft("copy", path, "copy")
    redraft("backup", "restore", path, "-o", "restored")
    path.unlink()
    redraft("backup", "restore", path)
    assert [Path(one).stat().st_mode & 0o777 for one in ("copy", "restored", path)] == [expected] * 3
