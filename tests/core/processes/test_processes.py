import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from core.errors import Cancelled, RedraftError, StorageError
from core.processes import parent as processes
from core.processes.parent import Child, ProcessError, run_apart
from core.progress import Progress
from tests.support import child_jobs
from tests.support.child_jobs import has_ended

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
def child():
    child = Child("The counter", "tests.support.child_jobs:Counter", 10)
    yield child
    child.close()


def test_a_job_runs_elsewhere_with_its_steps_and_warnings():
    steps = []
    progress = Progress(steps.append)
    pid, total, has_qt = run_apart(child_jobs.add, 2, 3, progress=progress)
    assert (total, has_qt, progress.warnings) == (5, False, ["Careful \udcff"])
    assert "Adding" in steps
    assert pid != os.getpid()
    assert has_ended(pid)


def test_refusals_and_bugs_keep_their_kind_and_the_object_lives_on(child):
    assert child.ask("add", 1) == 11
    with pytest.raises(StorageError, match=r"^a\.redraft: is full\.$"):
        child.ask("fail", StorageError("a.redraft: is full."))
    with pytest.raises(KeyError) as bug:
        child.ask("fail", KeyError(3))
    assert "in fail" in bug.value.__notes__[0]
    assert child.ask("add", 1) == 12


def test_a_cancelled_job_tidies_up_and_the_next_request_is_not_cancelled(child, tmp_path):
    def stop(message):
        if message == "Drafting":
            raise Cancelled

    with pytest.raises(Cancelled):
        child.ask("draft_for_ever", tmp_path / "out.txt", progress=Progress(stop))
    assert not list(tmp_path.iterdir())
    assert child.ask("add", 1, progress=Progress()) == 11


def test_a_death_is_a_plain_error_and_the_next_request_starts_afresh(child):
    child.ask("add", 5)
    with pytest.raises(RedraftError, match=r"^The counter failed: it stopped unexpectedly\.$"):
        child.ask("die")
    assert child.ask("add", 1) == 11


@posix
def test_a_hang_ends_with_a_kill_even_if_the_request_fills_the_pipe(child):
    child.ask("add", 0)
    os.kill(pid := child.pid, signal.SIGSTOP)
    with pytest.raises(ProcessError, match="gave no answer"):
        child.ask("fail", bytes(1_000_000), patience=0.2)
    assert has_ended(pid)


def test_closing_from_another_thread_cancels(child):
    child.ask("add", 0)
    threading.Timer(0.1, child.close).start()
    for _ in range(2):
        with pytest.raises(Cancelled):
            child.ask("hang")


def test_it_outlives_the_thread_that_first_asked(child):
    thread = threading.Thread(target=child.ask, args=("add", 1))
    thread.start()
    thread.join()
    time.sleep(0.1)
    assert child.ask("add", 1) == 12


@posix
def test_it_has_a_low_priority_and_imports_nothing_from_the_current_folder(child, tmp_path, monkeypatch):
    (tmp_path / "queue.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(processes, "NICENESS", lower := min(19, os.nice(0) + 1))
    child.ask("add", 0)
    assert os.getpriority(os.PRIO_PROCESS, child.pid) == lower


@posix
@pytest.mark.parametrize("method", ["hang", "hold_the_interpreter"][: 1 + (sys.platform == "linux")])
def test_it_ends_when_its_parent_is_killed(method):
    code = f"from tests.support.child_jobs import be_parent; be_parent({method!r}, {processes.NICENESS})"
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", code], cwd=root, stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        parent.kill()
    assert has_ended(pid)
