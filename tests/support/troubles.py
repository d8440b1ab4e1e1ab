"""Ways in which files and disks fail, and what tests need to see the outcome."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from core.rules.rule import POST, Rule
from tests.support.projects import make_project, report

ROOT = Path(__file__).parents[2]
PAGE = 4096
needs_strace = pytest.mark.skipif(not (shutil.which("strace") or os.environ.get("CI")), reason="needs strace")


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def run_python(code, *arguments, under=()):
    command = [*under, sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)


def project_in(folder, *arguments, **options):
    Path(folder).mkdir()
    return make_project(*arguments, **options).rename(Path(folder, "garden.redraft").absolute())


def copy_open_file(path, copy):
    """From another process, since closing a file drops every lock that this one has on it."""
    assert os.spawnlp(os.P_WAIT, "cp", "cp", path, copy) == 0
    return Path(copy).absolute()


def copy_with_log(path, copy):
    """As a kill would leave it."""
    shutil.copy(f"{path}-wal", f"{copy}-wal")
    return copy_open_file(path, copy)


def zero_page(path, number):
    with Path(path).open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def target(path, number=1):
    return report(Path(path))[number - 1]["target"]


@contextmanager
def no_file_beyond(size):
    """Writing past it fails, as on a full disk. This holds for root too."""
    handler, limits = signal.signal(signal.SIGXFSZ, signal.SIG_IGN), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def files_holding(word):
    """Under the test's folder, which Redraft's home is in too."""
    return sorted(
        str(one) for one in Path().rglob("*") if one.is_file() and word.encode() in one.read_bytes()
    )


def wait_for_standby(database):
    eventually(lambda: not database._live.standby.is_due)


def overwrite(database, other):
    """In place, as cp and some sync programs do. Returns once Redraft has noticed."""
    wait_for_standby(database)
    eventually(lambda: database._live.checkpointer._folded == database._live.checkpointer.commits)
    copy_open_file(other, database.path)
    eventually(lambda: database.trouble)


RUNAWAY = Rule("greedy", POST, "(a|aa)+$", "x", regex=True, whole_words=False)
