"""Faults of the disk and the clock, backups and erasing, as the window shows them."""

import os
import shutil
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from core.editing import clock, recorder
from core.errors import RedraftError
from core.store.safety import checkpoints, marks, notices
from core.store.safety.backups import backups_of
from core.tables.table import Table
from tests.support.projects import GARDEN, make_project, pick, problems, report
from tests.support.sitting import FakeTime, Sitting
from tests.support.studies import STUDY, design, make_study, sql, text
from tests.support.troubles import (
    copy_with_log,
    files_holding,
    no_file_beyond,
    overwrite,
    project_in,
    target,
    zero_page,
)
from tests.support.window.dialogs import answer
from ui.widgets.fields import save_table

MT = GARDEN[0][1]


@pytest.fixture(autouse=True)
def _quick_checkpoints(monkeypatch):
    monkeypatch.setattr(checkpoints, "_TICK_S", 0.01)
    notices.take()


@pytest.fixture
def new(monkeypatch):
    """The name that is given wherever one is asked for."""
    path = Path("new.redraft").absolute()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path.with_suffix("")), ""))
    return path


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(recorder, "Clock", partial(clock.Clock, time := FakeTime()))
    return time


def begin(user, path):
    user.window.open_project(path)
    user.settle()
    return path


def alarm(user):
    user.qtbot.waitUntil(user.page.alarm.isVisible, timeout=20_000)
    return user.page.alarm.message.text()


def notice(user):
    user.qtbot.waitUntil(user.window.notice_bar.isVisible, timeout=20_000)
    return user.window.notice_bar.message.text()


def accept(dialog):
    dialog.action_button.click()


def test_on_a_full_disk_editing_stops_and_goes_on_elsewhere(user, new, time, monkeypatch):
    monkeypatch.setattr(checkpoints.Checkpointer, "_is_due", lambda _: False)
    old = begin(user, make_project())
    user.press("Ctrl+Down")
    user.type("x" * 80)
    time.wait(700)
    user.type("y")
    shown = user.editor.markup
    with no_file_beyond(Path(f"{old}-wal").stat().st_size):  # the copy is smaller
        user.type("lost")
        assert "is full" in alarm(user)
        assert user.editor.markup == shown
        time.wait(9000)
        user.command("save_elsewhere")
        user.settle()
        assert (user.path, user.editor.markup, user.page.alarm.isVisible()) == (new, shown, False)
        assert str(new) in notice(user)
        user.press("Ctrl+End")
        time.wait(300)
        user.type("!")
        user.press("Ctrl+Return")
    assert pick(user.row(2), "target status time_s") == (f"{shown}!", "confirmed", 1.0)
    assert (target(old, 2), problems(old), problems(new)) == (shown, [], [])


def turn_read_only(folder, monkeypatch):
    """As the system answers. A test of the store uses real permissions, which do not bind root."""
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != folder and access(path, mode))


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [(lambda folder, _: shutil.rmtree(folder), "moved, renamed or deleted"), (turn_read_only, "read-only")],
)
def test_a_lost_folder_is_told_of_before_the_next_key(user, new, time, monkeypatch, mishap, cause):
    old = begin(user, project_in("job"))
    time.wait(400)
    user.type("a")
    mishap(old.parent, monkeypatch)
    assert cause in alarm(user)
    time.wait(9000)
    user.type("lost")
    user.command("save_elsewhere")
    user.settle()
    user.press("Ctrl+End")
    user.type("b")
    assert (user.path, pick(user.row(), "target time_s keystrokes")) == (new, (f"a{MT}b", 0.4, 2))
    assert problems(new) == []


def test_a_participant_saves_elsewhere_and_is_collected(user, new, redraft):
    user.window.open_project(file := make_study(design(texts=[text("garden")]))["Ann"])
    user.press("Return")
    user.type("ZEBRA")
    file.unlink()
    user.qtbot.waitUntil(lambda: bool(user.window.database.trouble))
    user.type("lost")
    assert "moved, renamed or deleted" in user.window.opened.work.page.alarm.message.text()
    user.command("save_elsewhere")
    user.window.close_project()
    redraft("study", "collect", STUDY, new.with_suffix(file.suffix))
    assert sql(STUDY, "SELECT target FROM assignments WHERE target LIKE '%ZEBRA%'") == [("ZEBRA",)]


def test_editing_goes_on_in_a_folder_that_comes_back(user):
    path = begin(user, project_in("job"))
    path.parent.rename("away")
    alarm(user)
    Path("away").rename("job")
    user.qtbot.waitUntil(lambda: not user.window.database.trouble)
    user.page.retry_wanted.emit()
    user.type("a")
    assert (user.page.alarm.isVisible(), target(path)) == (False, f"a{MT}")


def test_closing_after_the_folder_has_gone_leaves_a_backup_that_opening_offers(user, new):
    path = begin(user, project_in("job"))
    user.type("a")
    shutil.rmtree(path.parent)
    alarm(user)
    user.press("Ctrl+W")
    user.in_dialogs(partial(user.window.start_page.project_chosen.emit, path), accept)
    assert (user.path, user.editor.markup) == (new, f"a{MT}")


def test_saving_elsewhere_writes_over_nothing(user, new):
    old, before = begin(user, make_project()), make_project(name="new").read_bytes()
    user.command("save_elsewhere", answer("OK", "already exists"))
    user.type("a")
    assert (user.path, target(old), new.read_bytes()) == (old, f"a{MT}", before)


def test_a_copy_is_whole_and_the_work_stays_in_the_original(user, new):
    old = begin(user, make_project())
    user.type("a")
    user.command("save_copy")
    assert str(new) in notice(user)
    user.type("b")
    assert (target(old), target(new), problems(new)) == (f"ab{MT}", f"a{MT}", [])


def test_an_older_backup_is_restored_beside_the_project(user, new):
    def choose_the_older(dialog):
        dialog.table.selectRow(1)
        accept(dialog)

    old = make_project()
    for digit in "12":
        with Sitting(old) as sitting:
            sitting.type(digit)
    begin(user, old)
    user.command("restore", choose_the_older)
    assert (user.path, user.editor.markup, target(old)) == (new, f"{MT}1", f"{MT}12")


def test_a_damaged_file_is_left_alone_and_its_backup_is_offered(user, new):
    with Sitting(path := make_project()) as sitting:
        sitting.type("1")
    zero_page(path, 3)
    before = path.read_bytes()
    user.in_dialogs(partial(user.window.run, partial(user.window.open_project, path)), accept)
    assert (user.path, user.editor.markup, path.read_bytes()) == (new, f"{MT}1", before)


def test_a_file_from_another_computer_opens_only_on_the_users_word(user, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(marks, "this_machine", lambda: "laptop")
        patch.setattr(checkpoints.Checkpointer, "_is_due", lambda _: False)
        with Sitting(path := make_project()) as sitting:
            sitting.type("1")
            synced = copy_with_log(path, "synced.redraft")
    opening, before = partial(user.window.run, partial(user.window.open_project, synced)), synced.read_bytes()
    user.in_dialogs(opening, answer("Cancel", "open on another computer"))
    assert (user.window.opened, synced.read_bytes()) == (None, before)
    user.in_dialogs(opening, answer("Open Anyway"))
    assert user.editor.markup == f"{MT}1"


def test_a_copy_that_was_taken_in_use_says_so(user):
    with Sitting(path := make_project()):
        copy = copy_with_log(path, "copy.redraft")
    begin(user, copy)
    assert "may lack the latest work" in notice(user)


def test_erasing_the_log_asks_first_and_keeps_the_work(user):
    path = begin(user, make_project())
    user.compose(commit="ZEBRA")
    user.press("Ctrl+Return", "Ctrl+Up", "Home", *["Del"] * 5)
    user.type("Gut: ")
    user.press("Ctrl+Return", "Ctrl+W")
    begin(user, path)
    user.command("erase_log", answer("Cancel", "cannot be undone"))
    assert len(files_holding("ZEBRA")) > len(backups_of(path)) > 0
    before = [pick(row, "target status hter") for row in report(path)]
    user.command("erase_log", answer("Erase"))
    user.settle()
    assert "is erased" in notice(user)
    assert [pick(row, "target status hter") for row in report(path)] == before
    user.press("Ctrl+W")
    assert (files_holding("ZEBRA"), report(path)[0]["keystrokes"], problems(path)) == ([], None, [])


def test_sleep_is_not_work(user, time):
    begin(user, make_project())
    time.wait(500)
    user.type("a")
    time.sleep(20_000)  # too short to pass for idling
    time.wait(300)
    user.type("b")
    user.press("Ctrl+Return")
    assert pick(user.row(), "time_s paused_s idle_s pauses_1000") == (0.8, 20, 0, 0)


@pytest.mark.parametrize("hours", [-30, 30])
def test_setting_the_clock_changes_no_time(user, time, monkeypatch, hours):
    class Reset(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(hours=hours)

    begin(user, make_project())
    time.wait(500)
    monkeypatch.setattr(clock, "datetime", Reset)
    for _ in range(2):
        time.wait(250)
        user.press("Ctrl+Return")
    first, second, *_ = user.table("visits")
    starts = [datetime.fromisoformat(one["started_at"]) for one in (first, second)]
    assert (first["length_s"], second["length_s"]) == (0.75, 0.25)
    assert (starts[1] - starts[0]).total_seconds() == 0.75


def test_work_is_rescued_after_another_program_writes_over_the_file(user, new, monkeypatch):
    monkeypatch.setattr(checkpoints, "_PAUSE_S", 0)
    other, old = make_project(GARDEN[1:], name="other"), begin(user, make_project())
    user.type("a")
    user.press("Ctrl+Return")
    user.type("b")
    user.settle()
    overwrite(user.window.database, other)
    assert "puts all that you see in a new file" in alarm(user)
    user.press("Ctrl+R", "Ctrl+R")
    user.command("export_translation", answer("OK", "written over it"))
    assert user.editor.markup == f"b{GARDEN[1][1]}"
    user.command("quit", answer("Cancel", "has replaced garden.redraft"))
    assert user.window.isVisible()
    user.command("close", answer("Save Elsewhere…"))
    assert [pick(row, "target keystrokes") for row in report(new)][:2] == [
        (f"a{MT}", 1),
        (f"b{GARDEN[1][1]}", 1),
    ]
    assert (user.window.opened, problems(new), old.read_bytes()) == (None, [], other.read_bytes())


def test_deleting_a_project_takes_its_backups_and_leaves_those_of_its_copy(user):
    with Sitting(path := make_project()) as sitting:
        sitting.project.database.copy_to(copy := Path("copy.redraft").absolute())
        sitting.type("ZEBRA")
    with Sitting(copy) as sitting:
        sitting.type("1")
    begin(user, path)
    user.command("delete_project", answer("Cancel", "cannot be undone"))
    assert target(path) == f"{MT}ZEBRA"
    user.command("delete_project", answer("Delete"))
    assert (files_holding("ZEBRA"), list(Path().glob("*garden.redraft*"))) == ([], [])
    assert ([one.original for one in backups_of(None)], user.window.preferences.recent) == ([copy], [])


def test_no_export_from_the_window_replaces_an_input(user, monkeypatch):
    def name_the_memory(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData(".csv"))
        dialog.location.edit.setText(str(memory))
        accept(dialog)
        assert "was made from" in dialog.problem.text()

    user.open(memory=[("Rake", "Harke")])
    before = (memory := Path("memory.csv").absolute()).read_bytes()
    for command in "export_translation", "export_report":
        user.command(command, name_the_memory)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(memory), ""))
    with pytest.raises(RedraftError, match="was made from"):
        save_table(user.page, user.path, Table("terms", ["source"], []))
    assert memory.read_bytes() == before
