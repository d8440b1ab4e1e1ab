"""Faults are planted in a real window's process, since a test runner catches errors in its own way."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from sqlalchemy import create_engine, text

from core import error_log
from core.error_log import ErrorLog, account_of
from core.processes.parent import run_apart
from tests.faults.inside import ROOT, environment, play
from tests.support.clients import translate
from tests.support.projects import EN_DE, make_project, pick, problems, report, write
from ui.shell import error_watch
from ui.shell.error_dialog import ErrorDialog
from ui.widgets.jobs import Worker

SECRET = "Zanzibar"
ROWS = [(f"{SECRET} one. {SECRET} two.", f"{SECRET} eins"), (f"{SECRET} three", f"{SECRET} drei")]
LOG = Path("home/logs/errors.log")


def fail(*_, **__):
    kept = SECRET
    raise ValueError(kept)


class Broken(QWidget):
    paints = 0

    def paintEvent(self, event):
        painter = QPainter(self)
        self.paints += 1
        self.update()
        raise ZeroDivisionError(SECRET, painter)


def dialogs():
    return [one for one in QApplication.topLevelWidgets() if isinstance(one, ErrorDialog) and one.isVisible()]


def read_and_close(hand, kind):
    yield dialogs
    (dialog,) = dialogs()
    details = dialog.details.toPlainText()
    assert kind in details, details
    assert SECRET not in details
    assert hand.controller.recorder.visit is None
    dialog.reject()
    hand.window.activateWindow()
    yield lambda: not hand.window.findChild(ErrorDialog) and hand.is_ready()
    assert hand.controller.recorder.visit or hand.controller.session.segment.finished


def once(owner, name, *, after=False):
    """The next call fails, before its work or after it."""
    real = getattr(owner, name)

    def failing(*arguments, **options):
        delattr(owner, name)
        if after:
            real(*arguments, **options)
        raise KeyError(SECRET)

    setattr(owner, name, failing)


def in_every_kind_of_place(hand):
    error_watch.LULL_S, error_watch.MOST_IN_A_MINUTE = 0.05, 100
    yield hand.is_ready
    worker = Worker(hand.window)
    for start, kind in (
        (lambda: QTimer.singleShot(0, lambda: fail()), "ValueError"),
        (lambda: worker.submit(lambda _: Path(f"{SECRET}.docx").read_bytes(), print), "Error ENOENT"),
        (
            lambda: worker.submit(lambda job: run_apart(int, SECRET, progress=job), print),
            "core/processes/child.py",
        ),
        (lambda: threading.Thread(target=fail, name=SECRET).start(), "threading.py"),
    ):
        start()
        yield from read_and_close(hand, kind)
        hand.type("a")
    hand.deliver()
    once(hand.editor.grey, "clear")  # which the handler of Escape calls
    hand.editor.grey.units = ["x"]
    hand.press("Esc")
    yield from read_and_close(hand, "ui/editor/target_editor.py")

    broken = Broken(hand.window)
    broken.show()
    yield from read_and_close(hand, "ZeroDivisionError")
    painted = broken.paints
    hand.type("b")
    yield lambda: broken.paints > max(painted + 20, 100)
    yield 0.3
    assert not dialogs()
    broken.hide()
    print(broken.paints)

    # A progress dialog, say, that closes by itself takes its children with it.
    (modal := QDialog(hand.window, modal=True)).show()
    QTimer.singleShot(0, lambda: [][0])
    yield dialogs
    assert dialogs()[0].parent() is modal
    modal.deleteLater()
    yield lambda: dialogs() and dialogs()[0].parent() is hand.window


def test_each_error_shows_once_and_the_log_holds_no_text():
    path = make_project(ROWS, name=SECRET)
    done = play(in_every_kind_of_place, path)
    log = LOG.read_text(encoding="utf-8")
    assert log.count("ZeroDivisionError") == len(done.stdout.strip())  # the 1st time, the 10th, the 100th…
    for private in SECRET, str(ROOT), str(Path.cwd()), sys.prefix:
        assert private not in log + done.stderr
    assert pick(report(path)[0], "target keystrokes") == (f"aaaab{SECRET} eins", 5)


def typing_on(hand):
    yield hand.is_ready
    QTimer.singleShot(0, lambda: fail())
    hand.type("a")
    yield dialogs
    (dialog,) = dialogs()
    dialog.activateWindow()  # as some desktops do unasked
    yield dialog.isActiveWindow
    hand.type("b ")
    for key, typed in (Qt.Key.Key_Space, " "), (Qt.Key.Key_Return, "\r"), (Qt.Key.Key_C, "c"):
        QApplication.postEvent(dialog, QKeyEvent(QEvent.Type.KeyPress, key, Qt.NoModifier, typed))
    yield lambda: "c" in hand.editor.markup and hand.is_ready()
    assert dialogs()
    assert hand.controller.recorder.visit
    dialog.activateWindow()
    yield dialog.isActiveWindow
    assert hand.controller.recorder.visit is None


def test_keys_neither_dismiss_the_dialog_nor_get_lost():
    path = make_project(ROWS)
    play(typing_on, path)
    assert pick(report(path)[0], "target keystrokes") == (f"ab  c{SECRET} eins", 5)


def in_the_middle_of_edits(hand):
    error_watch.LULL_S, error_watch.MOST_IN_A_MINUTE = 0.05, 100
    yield hand.is_ready
    controller, session = hand.controller, hand.controller.session
    for _ in range(2):  # a change that is taken back is told of each time
        once(session, "edit")
        hand.type("Xa")
        yield dialogs
        assert dialogs()[0].undone.isVisible()
        yield from read_and_close(hand, "KeyError")
    once(session.history, "follow")  # committed, but the session does not know it
    hand.type("bc")
    yield from read_and_close(hand, "KeyError")
    assert hand.editor.markup == f"aabc{SECRET} eins"

    once(session, "go_to")  # joined in the file alone
    hand.press("Ctrl+J")
    yield from read_and_close(hand, "KeyError")
    assert [one.target for one in controller.page.model.segments] == [f"aabc{SECRET} eins {SECRET} drei"]
    hand.type("d")
    once(session, "copy_source", after=True)  # stored, but not shown
    hand.press("Ctrl+Shift+S")
    yield from read_and_close(hand, "KeyError")
    assert hand.editor.markup == session.segment.source
    hand.press("Ctrl+Z")
    yield lambda: hand.editor.markup.startswith("d")


def test_after_an_error_in_an_edit_the_screen_shows_what_is_stored(redraft):
    source = write("in.txt", f"{SECRET} one. {SECRET} two.")
    redraft("new", path := Path("p.redraft"), source, *EN_DE)
    translate(redraft, path, {1: f"{SECRET} eins", 2: f"{SECRET} drei"})
    play(in_the_middle_of_edits, path)
    assert ([row["target"] for row in report(path)], problems(path)) == (
        [f"daabc{SECRET} eins {SECRET} drei"],
        [],
    )


def crashing(hand):
    yield hand.is_ready
    hand.type("a")
    yield lambda: hand.editor.markup.startswith("a")
    os.kill(os.getpid(), signal.SIGSEGV)


def after_the_crash(hand):
    yield from read_and_close(hand, "Segmentation fault")


def test_a_hard_crash_is_logged_and_told_of_at_the_next_start():
    path = make_project(ROWS)
    play(crashing, path, code=-signal.SIGSEGV, under=["sh", "-c", 'ulimit -c 0; exec "$@"', "sh"])
    play(after_the_crash, path)
    log = LOG.read_text(encoding="utf-8")
    assert (log.count("A crash"), "tests/faults/test_unexpected.py" in log, str(ROOT) in log) == (
        1,
        True,
        False,
    )
    assert report(path)[0]["target"] == f"a{SECRET} eins"


def test_a_command_gives_one_message_and_the_log():
    planted = f"import main, core.project.verifying as v; v.verify_project = lambda *_, **__: int('{SECRET}')"
    command = [sys.executable, "-c", f"{planted}; main.run()", "verify", make_project(ROWS)]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (70, 1)
    assert str(LOG.absolute()) in done.stderr
    log = LOG.read_text(encoding="utf-8")
    assert "app/cli/projects.py" in log
    assert SECRET not in log + done.stderr


def test_sql_notes_groups_and_generated_code_give_no_text_away():
    engine, caught = create_engine("sqlite://"), []
    with engine.connect() as connection:
        for attempt in (
            lambda: connection.execute(text(f"SELECT :text FROM {SECRET}"), {"text": SECRET}),
            lambda: exec(compile(f"def {SECRET}(): 1 / 0\n{SECRET}()", f"/{SECRET}/{SECRET}.py", "exec"), {}),
            lambda: compile(f"{SECRET} {SECRET}", SECRET, "exec"),
        ):
            try:
                attempt()
            except Exception as error:
                error.add_note(f'  File "{ROOT}/{SECRET}.py", line 1, in {SECRET}')
                caught.append(error)
    engine.dispose()
    account = account_of(ExceptionGroup(SECRET, caught))
    assert SECRET not in account
    for kept in (
        "sqlite3.OperationalError 1",
        "sqlalchemy/engine/base.py",
        "SyntaxError",
    ):
        assert kept in account


def test_the_log_rotates_and_may_be_unwritable(monkeypatch):
    monkeypatch.setattr(error_log, "LARGEST_BYTES", 1000)
    log = ErrorLog(Path("home"))
    assert all(log.write(f"error {number}") for number in range(20))
    sizes = [file.stat().st_size for file in log.path.parent.iterdir()]
    assert (len(sizes), max(sizes) < 1400, "error 19" in log.path.read_text()) == (2, True, True)
    assert not ErrorLog(log.path).write("error")
