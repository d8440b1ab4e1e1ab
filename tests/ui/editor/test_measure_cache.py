"""The window's figures follow the log, and never show a part as if it were the whole."""

import pytest
from PySide6.QtWidgets import QWidget

from core.effort.cache import update
from core.errors import StorageError
from core.store.database import Database
from tests.support.projects import make_project
from tests.support.sitting import Sitting
from ui.editor.background import measure_cache
from ui.editor.background.measure_cache import CacheUpdater
from ui.report.page import ReportPage

ROWS = [("One.", "Eins zwei", "Eins drei"), ("Two.", "Vier", "Vier"), ("Three.", "Fünf sechs", "")]


@pytest.fixture
def sitting():
    with Sitting(make_project(ROWS, ("source", "mt", "pe"))) as sitting:
        yield sitting


@pytest.fixture
def keeper(qtbot, sitting):
    qtbot.addWidget(parent := QWidget())
    keeper = CacheUpdater(parent, sitting.project)
    yield keeper
    keeper.stop()


def settle(qtbot, keeper):
    qtbot.waitUntil(lambda: not keeper.busy, timeout=60_000)


def test_no_total_shows_until_every_segment_is_in(qtbot, keeper, monkeypatch):
    monkeypatch.setattr(update, "SEGMENTS_AN_UPDATE", 1)
    seen = []
    keeper.updated.connect(lambda: seen.append(keeper.summary and keeper.summary.row()["hter"]))
    keeper.start()
    settle(qtbot, keeper)
    assert seen == [None, None, 1 / 3]
    assert [keeper.hter(key) for key in (1, 2, 3)] == [1 / 2, 0, None]


def test_figures_go_when_they_cannot_be_updated_and_come_back_right(qtbot, sitting, keeper, monkeypatch):
    def full_disk(*_):
        raise StorageError("The disk is full.")

    keeper.start()
    settle(qtbot, keeper)
    sitting.enter(3)
    sitting.confirm()
    with monkeypatch.context() as patch:
        patch.setattr(measure_cache, "write_batch", full_disk)
        keeper.catch_up()
        settle(qtbot, keeper)
    assert (keeper.summary, keeper.hter(1)) == (None, None)
    keeper.catch_up()
    settle(qtbot, keeper)
    assert (keeper.summary.row()["hter"], keeper.hter(3)) == (1 / 5, 0)


def test_it_stands_back_while_a_job_writes(qtbot, sitting, keeper, monkeypatch):
    failures, looks, is_written = [], [], Database.is_being_written.fget
    monkeypatch.setattr(
        Database, "is_being_written", property(lambda one: looks.append(1) or is_written(one))
    )
    keeper.failed.connect(failures.append)
    with sitting.project.database.write():
        keeper.start()
        qtbot.waitUntil(lambda: len(looks) > 2 or bool(failures), timeout=60_000)
    settle(qtbot, keeper)
    assert (failures, keeper.summary.row()["hter"]) == ([], 1 / 3)


def test_the_page_shows_the_latest_work_and_measures_again_on_request(qtbot, sitting, keeper):
    qtbot.addWidget(page := ReportPage(sitting.project, keeper))

    def hter_after(action):
        action()
        qtbot.waitUntil(lambda: not (keeper.busy or page.worker.busy), timeout=60_000)
        return page.cards[1][1].text()

    keeper.start()
    assert hter_after(page.refresh) == "33.3%"
    sitting.enter(3)
    sitting.confirm()
    assert hter_after(page.refresh) == "20.0%"
    with sitting.project.database.write() as connection:
        connection.exec_driver_sql(
            """UPDATE summary_state SET totals = replace(totals, '"cost":1', '"cost":4')"""
        )
    assert hter_after(page.refresh) == "80.0%"
    assert hter_after(page.again.click) == "20.0%"
    page.worker.stop()
