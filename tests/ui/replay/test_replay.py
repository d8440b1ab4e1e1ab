import csv
import random
from contextlib import ExitStack
from pathlib import Path

import pytest
from lxml import etree
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton
from sqlalchemy import insert

from core.editing import log
from core.editing.events import Cause, Event, Key, Kind
from core.editing.replay import replay
from core.effort.settings import MeasureSettings
from core.store import schema
from core.store.database import PROJECT, Database
from core.text.tagged import from_units
from tests.support.logs import random_work
from tests.support.projects import make_project
from tests.support.sitting import Sitting
from ui.replay.dialog import ReplayDialog
from ui.replay.drawing import plot_area
from ui.widgets.text.tagged_document import read_units

K, MT = Qt.Key, "Schneiden Sie die Hecke im Feder."


class Viewer:
    def __init__(self, qtbot, database, assignment_id):
        self.qtbot, self.database = qtbot, database
        self.dialog = ReplayDialog(None, database, assignment_id, MeasureSettings())
        with qtbot.waitActive(self.dialog):
            self.dialog.show()
        self.settle()

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.dialog.worker.busy)

    def press(self, *keys, held=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            self.qtbot.keyClick(QApplication.focusWidget(), key, held)
            self.settle()

    def click(self, text):
        (button,) = [
            one for one in self.dialog.findChildren(QPushButton) if one.text().replace("&", "") == text
        ]
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def choose(self, index):
        self.dialog.scope.setCurrentIndex(index)
        self.dialog.scope.activated.emit(index)
        self.settle()

    @property
    def target(self):
        return from_units(read_units(self.dialog.texts.target.document()))

    def reads(self, names):
        return tuple(getattr(self.dialog.readings, name).text() for name in names.split())


@pytest.fixture
def view(qtbot):
    with ExitStack() as stack:

        def show(path, assignment_id):
            viewer = Viewer(qtbot, stack.enter_context(Database.open(path, PROJECT)), assignment_id)
            stack.callback(viewer.dialog.deleteLater)
            stack.callback(viewer.dialog.reject)
            return viewer

        yield show


@pytest.fixture
def worked():
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(2)
        sitting.time.wait(1900)
        sitting.erase(6)  # 2000 to 2500
        sitting.type("Mai", gap=500)  # to 4000
        sitting.type(".", gap=14_000)
        sitting.confirm(after=2000)  # at 20,000
        sitting.enter(3)
        sitting.time.wait(1000)
        sitting.recorder.note(Kind.KEY, "<b>に", Key.IME)
        sitting.type("!", gap=4000)
    return path


def test_keys_step_play_and_change_the_speed(view, worked):
    before = worked.read_bytes()
    viewer = view(worked, 2)
    player = viewer.dialog.player
    assert (viewer.target, *viewer.reads("clock share key")) == (
        MT,
        "0:00.0 of 0:20.0",
        "Active, in a pause",
        "–",
    )
    viewer.press(K.Key_Right)
    assert (viewer.target, *viewer.reads("clock key")) == (MT, "0:02.0 of 0:20.0", "(erase)")
    viewer.press(K.Key_Right)
    assert viewer.target == MT[:-1]
    assert "line-through" in viewer.reads("change")[0]
    viewer.press(K.Key_Left)
    assert viewer.target == MT
    viewer.press(K.Key_Right, held=Qt.KeyboardModifier.ControlModifier)
    assert player.ms == 18_000
    viewer.press(K.Key_Right)
    (mark,) = viewer.dialog.texts.target.extraSelections()
    assert (mark.cursor.selectedText(), viewer.dialog.texts.target.textCursor().position()) == (".", 31)

    viewer.press(K.Key_Home, K.Key_Up)
    player.play_on(2000)
    assert (player.ms, viewer.target) == (4000, MT[:-6] + "Mai")
    viewer.dialog.controls.shorten.click()
    player.play_on(500)
    assert player.ms == 11_000
    viewer.press(*[K.Key_Up] * 9, K.Key_Space)
    viewer.qtbot.waitUntil(lambda: not player.playing)
    assert (player.speed, player.ms, viewer.dialog.controls.play.text()) == (32, 20_000, "Play")
    assert worked.read_bytes() == before


def test_the_chart_and_the_scrubber_seek(view, worked):
    viewer = view(worked, 2)
    chart, player = viewer.dialog.chart, viewer.dialog.player
    plot = plot_area(chart.size())
    middle = QPoint(round(plot.center().x()), round(plot.bottom()) + 15)
    viewer.qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=middle)
    assert player.ms == pytest.approx(10_000, abs=20)
    player.seek(10_000)
    viewer.press(K.Key_Plus)
    assert chart.view == (5000, 15_000)
    viewer.press(K.Key_End)
    assert chart.view == (10_000, 20_000)
    viewer.qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=middle)
    assert player.ms == pytest.approx(15_000, abs=20)
    viewer.qtbot.mouseClick(viewer.dialog.controls.scrubber, Qt.MouseButton.LeftButton)
    assert player.ms == pytest.approx(10_000, abs=200)
    assert chart.hasFocus()


def test_moving_among_segments_and_sittings(view, worked):
    viewer = view(worked, 1)
    dialog = viewer.dialog
    assert "No visit to this segment" in dialog.chart.accessibleDescription()
    assert (viewer.target, dialog.controls.isEnabled()) == ("Gießen Sie die Rosen jeden Tag.", False)
    viewer.click("Next")
    assert (viewer.target, dialog.controls.isEnabled()) == (MT, True)
    assert dialog.scope.itemText(1).endswith("2 visits, 25.0 s")
    viewer.choose(1)
    viewer.press(K.Key_PageDown, K.Key_Right)
    assert viewer.reads("clock key") == ("0:21.0 of 0:25.0", "<b>に (input method)")
    viewer.choose(0)
    assert (dialog.segment.currentText(), *viewer.reads("clock")) == ("Segment 3", "0:00.0 of 0:05.0")


@pytest.mark.parametrize("seed", range(2))
def test_the_text_on_view_is_the_logs_wherever_one_seeks(view, seed):
    viewer, chance = view(random_work(seed), 1), random.Random(seed)
    player = viewer.dialog.player
    with viewer.database.read() as connection:
        events = [*log.all_events(connection)]
    for scope in range(viewer.dialog.scope.count()):
        viewer.choose(scope)
        for _ in range(60):
            player.seek(chance.uniform(0, player.playback.length_ms))
            player.step(chance.randint(-3, 3))
            last = player.playback.steps[player.index].event
            own = (one for one in events if one.assignment_id == last.assignment_id and one.seq <= last.seq)
            assert viewer.target == replay(own).target
        viewer.dialog.repaint()


def test_direction_follows_the_language(view):
    texts = view(make_project([("Redraft works.", "Redraft עובד.")], pair=("en", "he")), 1).dialog.texts
    directions = [one.document().defaultTextOption().textDirection() for one in (texts.source, texts.target)]
    assert directions == [Qt.LayoutDirection.LeftToRight, Qt.LayoutDirection.RightToLeft]


def test_saving_the_bursts_and_the_chart(view, worked, monkeypatch):
    viewer = view(worked, 2)
    viewer.dialog.threshold.setFocus()
    viewer.dialog.threshold.selectAll()
    viewer.press(K.Key_5, K.Key_0, K.Key_0, K.Key_Return)
    assert viewer.dialog.chart.hasFocus()
    for name in "bursts.csv", "chart.svg", "chart.PNG", "chart.doc":
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, name=name, **__: (name, ""))
        viewer.click("Save Bursts…" if name == "bursts.csv" else "Save Chart…")
    rows = [*csv.DictReader(Path("bursts.csv").read_text(encoding="utf-8-sig").splitlines())]
    assert [row["deleted"] + row["inserted"] for row in rows] == ["Feder.", "M", "a", "i", "."]
    assert rows[0]["signature"].endswith("pauses:500ms")
    assert "5 bursts; 5 pauses of 500 ms or more, lasting 17.5 s" in "".join(
        etree.parse("chart.svg").getroot().itertext()
    )
    assert QImage("chart.PNG").width() == 3600
    assert viewer.dialog.problem.text() == "chart.doc: Redraft saves the chart as .png or .svg."
    assert not Path("chart.doc").exists()


def test_a_damaged_log_is_said_to_be_so(view, worked):
    with Database.open(worked, PROJECT, writable=True) as database, database.write() as connection:
        wrong = Event(2, Kind.CHANGE, Cause.TYPING, batch=900, position=3, removed="?", seq=900)
        connection.execute(insert(schema.events), wrong._asdict())
    viewer = view(worked, 2)
    assert (viewer.dialog.problem.text(), viewer.target) == (
        "Event 900 of the log does not fit the text before it.",
        "",
    )
    viewer.click("Next")
    assert viewer.dialog.problem.isHidden()
