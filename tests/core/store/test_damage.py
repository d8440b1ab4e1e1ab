import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import current_thread

import pytest

from core.errors import DamagedFile, StorageError
from core.store.database import PROJECT, Database
from core.store.safety import checkpoints, damage, notices, open_checks, open_file
from core.store.safety.backups import backups_of
from core.store.safety.wal import log_fits
from tests.support.projects import GARDEN, make_project, problems
from tests.support.sitting import Sitting
from tests.support.troubles import (
    PAGE,
    copy_open_file,
    copy_with_log,
    eventually,
    run_python,
    target,
    zero_page,
)

MT = GARDEN[0][1]


def first_page_of(path, table):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()[0]


def assert_refused_untouched(path):
    before = path.read_bytes()
    for writable in True, False:
        with pytest.raises(DamagedFile, match="Restore a backup"):
            Database.open(path, PROJECT, writable=writable)
    assert path.read_bytes() == before


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("lost", [1, 100, PAGE, 10 * PAGE + 7])
def test_a_file_that_was_cut_off_is_refused_at_once(monkeypatch, lost, is_large):
    if is_large:
        monkeypatch.setattr(damage, "SMALL_BYTES", 0)
    path = make_project()
    os.truncate(path, path.stat().st_size - lost)
    assert_refused_untouched(path)


def test_any_page_that_was_zeroed_is_noticed(redraft):
    path = make_project()
    redraft("copy", path, "whole")  # without free pages, whose loss is none
    redraft("backup", "make", path)  # by which a file without a header is known to have been a project
    for number in range(1, Path("whole").stat().st_size // PAGE + 1):
        shutil.copy("whole", path)
        zero_page(path, number)
        assert_refused_untouched(path)
    outcome = redraft.run("verify", path, "--json")
    assert (outcome.code, '"ok": false' in outcome.out) == (1, True)


def test_no_command_writes_to_a_large_damaged_file(monkeypatch, redraft):
    monkeypatch.setattr(damage, "SMALL_BYTES", 0)
    path = make_project()
    zero_page(path, first_page_of(path, "steps"))
    assert "is damaged" in redraft.refusal("pretranslate", path)


def test_a_large_file_is_checked_after_opening_and_gets_none_of_what_was_typed(monkeypatch):
    monkeypatch.setattr(damage, "SMALL_BYTES", 0)
    path = make_project()
    zero_page(path, first_page_of(path, "steps"))
    before = path.read_bytes()
    mark = first_page_of(path, "settings"), first_page_of(path, "sqlite_autoindex_settings_1")
    with Database.open(path, PROJECT, writable=True) as database:
        database.use_write_ahead_log()
        assert isinstance(eventually(lambda: database.trouble), DamagedFile)
        with pytest.raises(DamagedFile), database.write():
            pass
    after = path.read_bytes()
    pages = range(0, len(after), PAGE)
    assert {at // PAGE + 1 for at in pages if before[at : at + PAGE] != after[at : at + PAGE]} <= {1, *mark}
    assert (Path(f"{path}-wal").exists(), backups_of(path)) == (True, [])
    with pytest.raises(DamagedFile), Database.open(path, PROJECT, writable=True) as again, again.read():
        pass
    assert path.read_bytes() == after


@pytest.mark.parametrize("was_killed", [False, True])
def test_editing_a_large_file_does_not_wait_for_its_check(monkeypatch, was_killed):
    path = make_project()
    if was_killed:
        killed = (
            f"from tests.support.sitting import *; import os, pathlib; Sitting(pathlib.Path('{path.name}'))"
        )
        run_python(f"{killed}; os._exit(9)")
    assert Path(f"{path}-wal").exists() == was_killed
    monkeypatch.setattr(damage, "SMALL_BYTES", 0)
    checkers = []
    for module in open_checks, open_file:
        monkeypatch.setattr(module, "refuse_damaged", lambda *_, **__: checkers.append(current_thread()))
    with Sitting(path) as sitting:
        sitting.type("1")
        eventually(lambda: checkers)
    assert current_thread() not in checkers


def test_a_log_is_used_with_its_own_file_alone(monkeypatch):
    monkeypatch.setattr(checkpoints, "_PAUSE_S", 3600)
    path, other = make_project(), make_project(name="other")
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type("1")
        early = copy_with_log(path, "early")
        for _ in range(3):
            sitting.confirm()
            inside = sitting.project.database._live.checkpointer
            eventually(lambda: inside._folded >= inside._confirmed)  # noqa: B023
        sitting.type("2")
        late = copy_with_log(path, "late")
    expected = {early: MT, late: f"{MT}1", path: f"{MT}12", other: MT}
    for file, log in (early, late), (late, early), (path, late), (other, early):
        mixed = Path(shutil.copy(file, f"{file.stem} with {log.stem}"))
        shutil.copy(f"{log}-wal", f"{mixed}-wal")
        before = mixed.read_bytes()
        assert (target(mixed), mixed.read_bytes()) == (expected[file], before)
        Database.open(mixed, PROJECT, writable=True).close()
        assert [("was not used" in one, "-wal-unused-" in one) for one in notices.take()] == [
            (True, False),
            (True, True),
        ]
        assert (target(mixed), problems(mixed), notices.take()) == (expected[file], [], [])
    assert (target(early), target(late)) == (f"{MT}1", f"{MT}12")


def test_a_log_fits_wherever_a_kill_cuts_it(monkeypatch):
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.confirm()
        sitting.type("12")
        monkeypatch.setattr(checkpoints.Checkpointer, "_is_due", lambda _: False)
        with sitting.project.database._writing:
            log, copy = Path(f"{path}-wal").read_bytes(), copy_open_file(path, "copy")
    for length in [*range(0, 130, 7), *range(0, len(log), 1999)]:
        for rest in b"", bytes(2 * PAGE):
            Path("copy-wal").write_bytes(log[:length] + rest)
            assert log_fits(copy)


def test_a_reader_does_not_fold_the_log_into_a_file_that_took_its_place():
    path, other = make_project(), make_project(name="other")
    before = other.read_bytes()
    with Sitting(path) as sitting, Database(path, writable=False) as reader:
        sitting.enter(1)
        sitting.recorder.end_visit()  # later, the checkpointer may have noticed and would refuse it
        other.replace(path)
        with pytest.raises(StorageError, match="replaced"), reader.read():
            pass
    assert path.read_bytes() == before
