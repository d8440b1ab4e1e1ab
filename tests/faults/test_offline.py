"""The system tells of every socket that Redraft or a child of it opens, whichever library does it."""

import re
import socket
import sys
from pathlib import Path

from tests.faults.inside import play
from tests.support.projects import GARDEN, make_project, pick, report
from tests.support.troubles import needs_strace, run_python

pytestmark = needs_strace
TRACING = ("strace", "-f", "--seccomp-bpf", "-A", "-o", "trace", "-s", "300", "-e", "trace=%network,execve")


def network_calls():
    return [line for line in Path("trace").read_text().splitlines() if re.search(r"\bAF_(?!UNIX)", line)]


def edit_and_report(hand):
    yield hand.is_ready
    workspace = hand.window.workspace
    yield lambda: hand.editor.markup  # the engine's
    hand.press("Ctrl+G")
    hand.press("Ctrl+A")
    hand.type("Gieß")
    completing = workspace.completion
    yield lambda: completing.process and completing.process.pid and not completing.worker.busy
    for keys in "Ctrl+Return", "F8", "Ctrl+K", "Ctrl+R":
        hand.press(keys)
        hand.deliver()
        yield 0.1
    yield lambda: workspace.showing_report and not (workspace.report.worker.busy or workspace.estimates.busy)
    yield lambda: workspace.estimates.learners.pid


def test_editing_with_an_engine_opens_no_network_connection(t5):
    path = make_project([row[:1] for row in GARDEN[:2]], ("source",), [GARDEN[2]], engines=["t5"])
    play(edit_and_report, path, under=TRACING)
    assert pick(report(path)[0], "target status") == ("Gieß", "confirmed")
    assert Path("trace").read_text().count(f'execve("{sys.executable}"') >= 4  # two engines, and learning
    assert network_calls() == []


def test_reporting_and_exporting_open_no_network_connection():
    make_project([(*row, "Anders.") for row in GARDEN], ("source", "mt", "pe"))
    lines = ["report -o r.html --metric bleu", "report -o r.xlsx", "qa", "export -o out.xlf", "verify"]
    script = f"from tests.faults.killed_jobs import redraft\nfor line in {lines}:\n"
    script += "    redraft(*line.split(), 'garden.redraft')"
    run = run_python(script, under=TRACING)
    assert run.returncode == 0, run.stderr
    assert network_calls() == []
    assert not re.search(r"""(src|href)=["']?(https?:)?//|@import|url\(\W?http""", Path("r.html").read_text())


def test_a_connection_from_a_child_would_be_seen():
    with socket.create_server(("127.0.0.1", 0)) as server:
        child = f"import socket; socket.create_connection({server.getsockname()}).close()"
        parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
        run_python(parent, under=TRACING)
    assert any("connect(" in line for line in network_calls())
