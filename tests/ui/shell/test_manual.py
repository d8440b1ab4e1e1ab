from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl

from ui.shell import manual


@pytest.fixture
def window(qtbot):
    made = manual.ManualWindow()
    made.resize(1120, 700)
    qtbot.addWidget(made)
    with qtbot.waitActive(made):
        made.show()
    return made


def title(window):
    return window.pages.toPlainText().partition("\n")[0]


def test_a_link_leads_to_its_heading_and_back(window):
    assert (title(window), window.back.isEnabled()) == ("Your first job", False)
    window.pages.anchorClicked.emit(QUrl("editing.md#recording-and-pausing"))
    assert title(window) == window.contents.currentItem().text() == "Editing"
    assert window.pages.verticalScrollBar().value() > 0
    window.back.click()
    assert title(window) == window.contents.currentItem().text() == "Your first job"


def test_no_page_is_wider_than_the_window(window):
    for row in range(window.contents.count()):
        window.contents.setCurrentRow(row)
        assert window.pages.horizontalScrollBar().maximum() == 0, title(window)


def test_a_search_leads_to_the_glossary(window, qtbot):
    qtbot.keyClicks(window.query, "hter")
    qtbot.keyClick(window.query, Qt.Key.Key_Return)
    assert title(window) == "Glossary"


def test_another_file_is_left_to_the_system(window, monkeypatch):
    opened = []
    monkeypatch.setattr(manual.QDesktopServices, "openUrl", opened.append)
    window.pages.anchorClicked.emit(QUrl("../../resources/demo/city-bike.txt"))
    assert (title(window), Path(opened[0].toLocalFile()).is_file()) == ("Your first job", True)
