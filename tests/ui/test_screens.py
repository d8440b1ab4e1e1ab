"""The rules that hold on every screen."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
)

from tests.support.window import screen_rules as rules
from tests.support.window.tour import TOURS, Tour
from ui.theme import DARK, LIGHT, readable
from ui.widgets.builders import button, column, named, row
from ui.widgets.dialog import Dialog, form

LAPTOP = QSize(1350, 700)  # 1366x768, less a panel and the window's frame
DOUBLED = QSize(952, 480)  # 1920x1080 at 200%, likewise


@pytest.fixture(autouse=True)
def _text_as_large_as_at_launch(qapp):
    font = qapp.font()
    qapp.setFont(readable(font))
    yield
    qapp.setFont(font)


def test_the_font_is_the_tests_own_or_the_one_asked_for(qapp, pytestconfig):
    assert QFontInfo(qapp.font()).family() == (pytestconfig.getoption("--font") or "DejaVu Sans")


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_fits_a_laptop_and_works_by_keyboard(user, monkeypatch, tour):
    monkeypatch.setattr(Dialog, "room", lambda _: LAPTOP)
    faults = {}

    def look(name, shown):
        faults[name] = list(rules.faults(shown, LAPTOP))

    getattr(Tour(user, look), tour)()
    assert faults
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("tour", ["without_a_project", "editing", "research", "as_a_researcher"])
def test_at_double_scale_dialogs_fit_and_never_scroll_sideways(user, monkeypatch, tour):
    monkeypatch.setattr(Dialog, "room", lambda _: DOUBLED)
    fits = {}

    def look(name, shown):
        if isinstance(shown, Dialog):
            sideways = shown.area and shown.area.horizontalScrollBar().maximum()
            fits[name] = not sideways and shown.size().expandedTo(DOUBLED) == DOUBLED

    getattr(Tour(user, look), tour)()
    assert fits
    assert [name for name in fits if not fits[name]] == []


def test_no_menu_has_a_mnemonic_twice(user):
    menus = [user.window.menuBar(), *user.window.findChildren(QMenu)]
    for menu in menus:
        assert rules.clashes_among([one.text() for one in menu.actions()]) == []


def test_the_rules_find_each_fault(user):
    dialog, unreachable = QDialog(user.window), QPushButton("&Stop")
    dialog.setLayout(column(QPushButton("&Save"), unreachable, QLineEdit(), named(QPlainTextEdit(), "Notes")))
    unreachable.setFocusPolicy(unreachable.focusPolicy().ClickFocus)
    dialog.resize(1400, 300)
    assert set(rules.faults(show(user, dialog), LAPTOP)) == {
        "takes 1400x300",
        "QLineEdit “” has no accessible name",
        "QPlainTextEdit “Notes” traps Tab",
        "Tab does not reach QPushButton “Stop”",
        "Alt+S is shared by ['&Save', '&Stop']",
    }


class Form(Dialog):
    def __init__(self, parent, rows):
        super().__init__(parent, "Form")
        self.fields, self.pressed = [QLineEdit() for _ in range(rows)], []
        self.extra = button("Extra", lambda: self.pressed.append("extra"))
        self.rows = form(*((f"Field {n}", row(field)) for n, field in enumerate(self.fields)))
        self.lay_out(self.rows, self.extra, action="Save", width=1000)

    def submit(self):
        self.pressed.append("save")


def show(user, dialog):
    dialog.show()
    user.qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)
    return dialog


def is_on_view(widget):
    return widget.visibleRegion().boundingRect().height() == widget.height()


@pytest.mark.parametrize("grows_later", [False, True])
def test_on_a_small_screen_tab_brings_every_field_into_view(user, monkeypatch, grows_later):
    monkeypatch.setattr(Dialog, "room", lambda _: DOUBLED)
    dialog = Form(user.window, 20)
    for number in range(2, 20):
        dialog.rows.setRowVisible(number, not grows_later)
    show(user, dialog)
    assert bool(dialog.findChild(QScrollArea)) != grows_later
    for number in range(2, 20):
        dialog.rows.setRowVisible(number, True)
    user.qtbot.waitUntil(lambda: dialog.findChild(QScrollArea) and is_on_view(dialog.fields[0]))
    user.qtbot.waitUntil(lambda: dialog.size() == DOUBLED)
    for control in [*dialog.fields, dialog.extra]:
        assert control.hasFocus()
        assert is_on_view(control)
        assert is_on_view(dialog.action_button)
        user.press("Tab")
    user.press("PgUp", "PgUp", "PgUp")
    assert is_on_view(dialog.fields[0])


@pytest.mark.parametrize(("tabs", "pressed"), [(0, ["save"]), (1, ["extra"]), (2, []), (3, ["save"])])
def test_enter_presses_the_button_in_focus_so_cancel_saves_nothing(user, tabs, pressed):
    dialog = show(user, Form(user.window, 1))
    user.press(*["Tab"] * tabs, "Return")
    assert (dialog.pressed, dialog.isVisible()) == (pressed, pressed == ["extra"])


def test_enter_presses_a_button_in_the_drawer(user):
    user.open()
    user.command("terms")
    user.press("Tab")
    titles = []
    user.in_dialogs(lambda: user.press("Return"), lambda dialog: titles.append(dialog.windowTitle()))
    assert titles == ["Add Term"]


def luminance(colour):
    """As WCAG 2 defines it."""
    values = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
    red, green, blue = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in values)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_the_contrast_of_wcag_level_aa(theme):
    grounds = "window", "base", "hover", "current"
    pairs = [(ink, ground) for ink in ("text", "muted", "accent", "deleted") for ground in grounds]
    pairs += [(ink, f"{ink}_fill") for ink in ("inserted", "deleted", "replaced", "shifted")]
    for pair in [*pairs, ("on_accent", "accent")]:
        darker, lighter = sorted(luminance(getattr(theme, name)) for name in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
