import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.engines import process as module
from core.engines.interface import EngineError
from core.engines.process import EngineProcess
from core.errors import Cancelled
from core.files.disk import RESOURCES
from core.processes import parent

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def opened(catalogue, name):
    engine = catalogue.find(name)
    return closing(EngineProcess(catalogue.folder(name), engine, engine.pair, spare_cores=1))


@pytest.fixture
def process(t5):
    with opened(t5, "t5") as process:
        yield process


@pytest.fixture
def sent(monkeypatch):
    """Set when a request is on its way."""
    event, write = threading.Event(), parent.write_message
    monkeypatch.setattr(parent, "write_message", lambda *arguments: (event.set(), write(*arguments)))
    return event


def works(process):
    return [one.text for one in process.translate(["The house is old."])] == ["Das Haus ist alt."]


def stopped(process):
    assert works(process)
    os.kill(process.pid, signal.SIGSTOP)
    return process.pid


def living(group):
    listed = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True)
    rows = map(str.split, listed.stdout.splitlines())
    return sum(int(own) == group and not state.startswith("Z") for own, state in rows)


def soon(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def test_one_process_starts_when_asked_and_answers_every_kind_of_request(process):
    assert process.pid is None
    assert works(process)
    pid = process.pid
    assert process.complete("The house is old.", "Das Haus i") == "st alt."
    assert "Haus" in process.alternatives("The house is old.", "Das ")
    right, wrong = process.score([("Water", "Wasser"), ("Water", "Katze")])
    assert right > wrong
    assert process.translate([]) == []
    assert process.pid == pid
    process.close()
    assert not living(pid)


def test_odd_segments_keep_questions_and_answers_in_step(process):
    odd = ["\n", "\r\n\u2028", "\0", "\ud800", '"]}', "\x1a", "-" * 100 + " " * 100_000]
    assert [one.text for one in process.translate(odd)] == odd
    pid = process.pid
    assert works(process)
    assert process.pid == pid


def test_a_crash_during_a_request_is_reported_once(process, sent):
    pid = stopped(process)
    sent.clear()
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(process.translate, ["Water"])
        assert sent.wait(30)
        os.kill(pid, signal.SIGKILL)
        with pytest.raises(EngineError, match="“t5” failed: it stopped unexpectedly"):
            asked.result()
    assert works(process)


def test_a_crash_between_requests_costs_nothing(process):
    assert works(process)
    os.kill(process.pid, signal.SIGKILL)
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    assert works(process)


def test_a_hang_is_ended_even_if_the_request_fills_the_pipe(process, monkeypatch):
    pid = stopped(process)
    with monkeypatch.context() as patch:
        patch.setattr(module, "PATIENCE_SECONDS", 0.1)
        patch.setattr(module, "_SECONDS_A_CHARACTER", 0)
        with pytest.raises(EngineError, match="gave no answer"):
            process.translate(["Water"] * 50_000)
    assert not living(pid)
    assert works(process)


def test_an_interrupted_request_leaves_no_answer_for_the_next(process, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert works(process)
    with monkeypatch.context() as patch:
        patch.setattr(parent._Link, "receive", interrupt)
        with pytest.raises(KeyboardInterrupt):
            process.translate(["Water"])
    assert works(process)


@pytest.mark.parametrize(
    ("name", "content"),
    [("model/model.bin", None), ("model/model.bin", 5000), ("source.spm", 100), ("engine.json", 10)],
)
def test_a_missing_or_cut_file_is_reported_until_it_is_back(t5, process, name, content):
    path = t5.folder("t5") / name
    aside = path.rename("aside")
    if content:
        path.write_bytes(aside.read_bytes()[:content])
    with pytest.raises(EngineError, match=r"“t5” could not start: .*missing or damaged.*add it again"):
        process.translate(["Water"])
    assert process.pid is None
    aside.replace(path)
    assert works(process)


def test_a_python_that_has_gone_is_reported(process, monkeypatch):
    monkeypatch.setattr(sys, "executable", "./gone")
    with pytest.raises(EngineError, match="could not start"):
        process.translate(["Water"])


def test_closing_from_another_thread_cancels(process, sent):
    pid = stopped(process)
    sent.clear()
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(process.translate, ["Water"])
        assert sent.wait(30)
        process.close()
        with pytest.raises(Cancelled):
            asked.result()
    with pytest.raises(Cancelled):
        process.translate(["Water"])
    assert process.pid is None
    assert not living(pid)


def test_closing_ends_apertiums_own_processes(apertium):
    with opened(apertium, "rules") as process, ThreadPoolExecutor() as pool:
        process.translate([])
        pid = process.pid
        asked = pool.submit(process.translate, [f"The red car has {n} doors." for n in range(2000)])
        assert soon(lambda: living(pid) > 3)
        process.close()
        with pytest.raises(Cancelled):
            asked.result()
    assert soon(lambda: not living(pid))


def test_a_missing_capability_is_reported_and_the_engine_goes_on(apertium):
    with opened(apertium, "rules") as process:
        with pytest.raises(EngineError, match=r"“rules”.*cannot continue a translation\.$"):
            process.complete("The car", "El ")
        assert process.translate(["The red car"]) == [("El coche rojo", None, None)]


def test_the_engine_ends_with_a_program_that_never_closed_it(t5):
    script = """
import os, pathlib
from core.engines.catalogue import read_manifest
from core.engines.process import EngineProcess
folder = pathlib.Path(os.environ["FOLDER"])
engine = read_manifest(folder)
process = EngineProcess(folder, engine, engine.pair)
process.translate([])
print(process.pid, flush=True)
os._exit(0)
"""
    environment = os.environ | {"FOLDER": str(t5.folder("t5")), "PYTHONPATH": str(RESOURCES.parent)}
    pid = int(subprocess.check_output([sys.executable, "-c", script], env=environment))
    assert soon(lambda: not living(pid))
