"""A file that is being edited: its log, its copies, and what other programs do to it."""

import os
import re
import shutil
import sys
import time
from pathlib import Path

import pytest

from core.errors import DamagedFile, InUseElsewhere, RedraftError, StorageError
from core.files import disk
from core.store.database import PROJECT, Database
from core.store.safety import checkpoints, marks, notices
from core.store.safety.backups import backups_of
from core.study.opening import take_over
from tests.support.projects import GARDEN, make_project, problems, report
from tests.support.sitting import Sitting
from tests.support.troubles import (
    copy_open_file,
    copy_with_log,
    eventually,
    needs_strace,
    no_file_beyond,
    project_in,
    run_python,
    target,
    wait_for_standby,
)

MT = GARDEN[0][1]
TRACED = """
import os, sys, time
from pathlib import Path
from core.files.disk import written_beside
from core.store.safety import checkpoints
from tests.support.sitting import Sitting
checkpoints._TICK_S, checkpoints._PAUSE_S = 0.01, 0.2
with Sitting(Path(sys.argv[1])) as sitting:
    inside = sitting.project.database._live.checkpointer
    sitting.enter(1)
    os.write(1, b"keys")
    for _ in range(3):
        sitting.type("x" * 70)
        while inside._folded < inside.commits:
            time.sleep(0.01)
    os.write(1, b"confirm")
    sitting.session.confirm()
    os.write(1, b"export")
    with written_beside(Path("out")):
        pass
    os.write(1, b"end")
"""


def copy_holds(path, text):
    try:
        return target(copy_open_file(path, "copy.redraft")) == text
    except DamagedFile:  # taken in the middle of a checkpoint
        return False


@needs_strace
def test_no_key_waits_for_the_disk_and_a_confirmation_does():
    tracing = ["strace", "-f", "-y", "-o", "trace", "-e", "trace=fsync,fdatasync,write,/^rename"]
    run = run_python(TRACED, make_project(), under=tracing)
    assert run.returncode == 0, run.stderr
    trace = Path("trace").read_text()
    main = re.search(r'^(\d+) +write\(1.*"keys"', trace, re.MULTILINE)[1]
    _, keys, confirm, export, _ = re.split(r'write\(1.*"(?:keys|confirm|export|end)"', trace)

    def synced(part, thread):
        found = re.findall(rf"^{thread} +(?:f(?:data)?sync\(\d+<(.*?)>|rename)", part, re.MULTILINE)
        return [Path(one).name or "rename" for one in found]

    assert synced(keys, main) == []
    assert {"garden.redraft", "garden.redraft-wal"} <= set(synced(keys, r"\d+"))
    assert synced(confirm, main) == ["garden.redraft-wal", Path.cwd().name]  # the folder, the first time
    assert [name[-5:] for name in synced(export, main)] == [".part", "ename", Path.cwd().name[-5:]]


def test_typing_without_a_pause_does_not_grow_the_log_without_end(monkeypatch):
    monkeypatch.setattr(checkpoints, "_MANY_COMMITS", 20)
    monkeypatch.setattr(checkpoints, "_LONG_LOG_PAGES", 50)
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(1)
        log, salts = Path(f"{path}-wal"), set()

        def has_started_anew_often():
            sitting.type("x")
            with log.open("rb") as file:
                salts.add(file.read(24)[16:])
            return len(salts) > 5

        eventually(has_started_anew_often)
    assert problems(path) == []


def test_a_copy_of_the_file_alone_is_current_after_a_confirmation_or_a_pause_and_says_what_it_is(monkeypatch):
    monkeypatch.setattr(checkpoints, "_PAUSE_S", 3600)
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type("1")
        sitting.confirm()
        eventually(lambda: copy_holds(path, f"{MT}1"))
        assert report(Path("copy.redraft"))[0]["status"] == "confirmed"
        monkeypatch.setattr(checkpoints, "_PAUSE_S", 0.05)
        sitting.type("2")
        eventually(lambda: copy_holds(path, f"{MT}12"))
        notices.take()
        assert (target(path), notices.take()) == (f"{MT}12", [])
    for expected in ["copied or moved while it was in use"], []:
        Database.open(Path("copy.redraft"), PROJECT, writable=True).close()
        assert re.findall("copied or moved while it was in use", "".join(notices.take())) == expected


def test_a_command_warns_of_a_copy_taken_in_use_but_not_of_one_that_it_made(redraft):
    with Sitting(path := make_project()) as sitting:
        sitting.enter(1)
        sitting.type("1")
        copy_with_log(path, "taken")
        redraft("copy", path, "made")
    assert "warning: taken: was copied" in redraft("verify", "taken").err
    assert (redraft("verify", "made").err, target("made")) == ("", f"{MT}1")


def test_after_a_kill_the_file_opens_whole_and_without_a_warning():
    path = make_project()
    killed = (
        "from tests.support.sitting import *; import os, sys, pathlib; s = Sitting(pathlib.Path(sys.argv[1]))"
    )
    for text in "1", "12":
        run_python(f"{killed}; s.type('{text[-1]}'); os._exit(9)", path)
    with Sitting(path) as sitting:
        sitting.type("3")
        sitting.confirm()
        eventually(lambda: copy_holds(path, f"{MT}123"))
        notices.take()
        assert sitting.project.database.trouble is None
    assert (problems(path), notices.take(), list(Path().glob("garden.redraft-*"))) == ([], [], [])


def test_a_file_that_is_open_on_another_computer_is_read_from_a_copy_and_not_written(monkeypatch, redraft):
    with monkeypatch.context() as patch:
        patch.setattr(marks, "this_machine", lambda: "laptop")
        patch.setattr(checkpoints.Checkpointer, "_is_due", lambda _: False)
        with Sitting(path := make_project()) as sitting:
            sitting.type("1")
            synced = copy_with_log(path, "synced")
    assert "open on another computer" in redraft.refusal("pretranslate", synced)
    assert "open on another computer" in redraft("verify", synced).err
    assert (target(synced), Path("synced-shm").exists()) == (f"{MT}1", False)
    with pytest.raises(InUseElsewhere):
        Sitting(synced)
    take_over(synced)
    with Sitting(synced) as sitting:
        assert sitting.session.segment.target == f"{MT}1"


def replace_with_another(path):
    make_project(name="other").replace(path)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (Path.unlink, "moved, renamed or deleted"),
        (lambda path: shutil.rmtree(path.parent), "moved, renamed or deleted"),
        (lambda path: path.rename("renamed"), "moved, renamed or deleted"),
        (lambda path: path.parent.rename("renamed"), "moved, renamed or deleted"),
        (replace_with_another, "a different file in its place"),
        (lambda path: Path(f"{path}-wal").unlink(), "removed or replaced garden.redraft-wal"),
    ],
)
def test_a_file_that_goes_stops_the_writing_and_loses_nothing(mishap, cause):
    path = project_in("job")
    sitting = Sitting(path)
    sitting.type("1")
    mishap(path)
    with pytest.raises(StorageError, match=cause):
        sitting.session.confirm()
    with pytest.raises(StorageError, match=cause):
        sitting.type("2")
    sitting.project.database.copy_to(Path("saved"))
    sitting.project.close()
    assert (target("saved"), problems(Path("saved"))) == (f"{MT}1", [])
    assert target(backups_of(path)[0].file) == f"{MT}1"  # for whoever closes without saving
    if Path("renamed").is_file():
        assert target("renamed") == f"{MT}1"
    if mishap is replace_with_another:
        assert (target(path), problems(path)) == (MT, [])


def test_a_folder_that_comes_back_can_be_written_again():
    with Sitting(path := project_in("job")) as sitting:
        path.parent.rename("away")
        eventually(lambda: sitting.project.database.trouble)
        Path("away").rename("job")
        sitting.type("1")
    assert target(path) == f"{MT}1"


def test_a_file_that_is_overwritten_in_place_is_left_as_the_other_program_wrote_it(monkeypatch):
    monkeypatch.setattr(checkpoints, "_PAUSE_S", 3600)
    path, other = make_project(), make_project(GARDEN[1:], name="other")
    sitting = Sitting(path)
    sitting.type("1")
    wait_for_standby(sitting.project.database)
    os.utime(path)  # as sync programs do
    time.sleep(0.05)
    assert sitting.project.database.trouble is None
    copy_open_file(other, path)
    assert "written over it" in str(eventually(lambda: sitting.project.database.trouble))
    sitting.project.database.copy_to(Path("saved"))
    sitting.project.close()
    assert (target("saved"), problems(Path("saved"))) == (f"{MT}1", [])
    assert (target(path), path.read_bytes()) == (GARDEN[1][1], other.read_bytes())


def test_a_full_disk_refuses_the_key_and_keeps_the_rest(monkeypatch):
    monkeypatch.setattr(checkpoints, "_PAUSE_S", 3600)
    with Sitting(path := make_project()) as sitting:
        with no_file_beyond(Path(f"{path}-wal").stat().st_size + 200_000):
            with pytest.raises(StorageError, match="is full"):
                sitting.type("x" * 100)
            shown = sitting.session.segment.target
        sitting.type("!")
    assert (shown[-2:], target(path), problems(path)) == ("xx", f"{shown}!", [])


@pytest.mark.parametrize(
    "line",
    [
        "new other.redraft garden.csv --from en --to de",
        "add garden.redraft more.txt",
        "export garden.redraft -o old.xlf",
        "report garden.redraft -o old.csv",
        "copy garden.redraft copy.redraft",
    ],
)
def test_a_command_on_a_full_disk_is_refused_and_changes_nothing(redraft, line):
    make_project()
    for name in "more.txt", "old.xlf", "old.csv":
        Path(name).write_text("Something.")
    with no_file_beyond(600):
        assert re.search("is full|too large", redraft.refusal(*line.split()))


@pytest.mark.skipif(sys.platform != "linux", reason="changes the user of one process")
def test_a_folder_that_turns_read_only_stops_the_writing():
    script = """
import os, pathlib, shutil, tempfile
from tests.support.sitting import Sitting
with tempfile.TemporaryDirectory() as folder:
    sitting = Sitting(pathlib.Path(shutil.copy("garden.redraft", folder)))
    sitting.session.confirm()
    os.chmod(folder, 0o555)
    if is_root := os.getuid() == 0:
        os.setresuid(65534, 65534, 0)
    try:
        sitting.session.confirm()
    finally:
        if is_root:
            os.setresuid(0, 0, 0)
"""
    make_project()
    assert run_python(script).stderr.endswith("the file or its folder has become read-only.\n")


def test_drafts_of_the_dead_are_cleared_and_those_of_the_living_stay():
    script = "from core.files.disk import *; b = written_beside(Path('a')); b.__enter__(); os._exit(9)"
    with disk.written_beside(Path("living")) as living:
        run_python(script)
        (dead,) = Path().glob(".a.*.part")
        foreign = [Path(f".b.{'0' * 16}-{os.getpid()}-0000000{number}.part") for number in (1, 2)]
        for one in *foreign, Path(f"{dead}-journal"), Path(".mine.part"):
            one.touch()
        for old in foreign[0], ".mine.part":
            os.utime(old, (0, 0))
        with disk.written_beside(Path("next")):
            pass
        assert set(Path().glob(".*")) == {living, foreign[1], Path(".mine.part")}


def test_watching_leaks_no_file_descriptors():
    with Sitting(path := make_project()):
        marks.use_of(path)
        before = len(list(Path("/dev/fd").iterdir()))
        for _ in range(20):
            marks.use_of(path)
        assert len(list(Path("/dev/fd").iterdir())) <= before + 2


def test_a_copy_never_takes_the_place_of_a_file():
    with (
        Database.open(path := make_project(), PROJECT) as database,
        pytest.raises(RedraftError, match="exists"),
    ):
        database.copy_to(path.with_suffix(".csv"))
