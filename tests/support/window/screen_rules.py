"""What every screen must keep to. Each rule yields the faults that it finds."""

from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QKeySequenceEdit,
    QLabel,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QRadioButton,
    QSlider,
    QTabBar,
    QTextEdit,
    QWidget,
)

from ui.judging.base import AnswerForm
from ui.widgets.dialog import Dialog

_CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QKeySequenceEdit,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTextEdit,
)


def faults(shown, room):
    yield from too_large(shown, room)
    for rule in unnamed, out_of_reach, clashing:
        yield from rule(shown)


def too_large(shown, room):
    least = shown.minimumSizeHint().expandedTo(shown.minimumSize())
    size = shown.size() if isinstance(shown, QDialog) else least
    if size.width() > room.width() or size.height() > room.height():
        yield f"takes {size.width()}x{size.height()}"
    if isinstance(shown, Dialog) and shown.area:
        yield "has to scroll"


def unnamed(shown):
    for control in _controls(shown):
        if not _name(control):
            yield f"{_title(control)} has no accessible name"


def out_of_reach(shown):
    """In the main window, Tab belongs to the text, and commands lead elsewhere."""
    if not isinstance(shown, QDialog):
        return
    start, reached, controls = QApplication.focusWidget(), set(), _controls(shown)
    if not start:
        yield "nothing has the focus"
        return
    for _ in range(2 * len(controls) + 4):
        QWidget.focusNextChild(shown)
        reached.add(focused := QApplication.focusWidget())
        if _keeps_tab(focused):
            yield f"{_title(focused)} traps Tab"
    start.setFocus()
    forms = _visible(shown, AnswerForm)  # whose buttons stand for keys, and name them
    for control in controls:
        if any(form.parentWidget().isAncestorOf(control) for form in forms) or "(Esc)" in _name(control):
            continue
        by_arrows = isinstance(control, QRadioButton) and not control.isChecked()
        if control.isEnabled() and control not in reached and not by_arrows:
            yield f"Tab does not reach {_title(control)}"


def clashing(shown):
    texts = [one.text() for one in _visible(shown, QAbstractButton)]
    texts += [one.text() for one in _visible(shown, QLabel) if one.buddy()]
    for bar in _visible(shown, QTabBar):
        texts += [bar.tabText(index) for index in range(bar.count()) if bar.isTabVisible(index)]
    if isinstance(shown, QMainWindow):
        texts += [menu.text() for menu in shown.menuBar().actions() if menu.isVisible()]
    yield from clashes_among(texts)
    for one in _visible(shown, QLabel):
        if not one.buddy() and one.textFormat() != Qt.TextFormat.RichText and _mnemonic(one.text()):
            yield f"“{one.text()}” shows its ampersand"


def clashes_among(texts):
    by_key = defaultdict(list)
    for text in filter(_mnemonic, texts):
        by_key[_mnemonic(text)].append(text)
    return [f"{key} is shared by {sharing}" for key, sharing in by_key.items() if len(sharing) > 1]


def _mnemonic(text):
    return QKeySequence.mnemonic(text.replace("& ", "")).toString()


def _keeps_tab(widget):
    if isinstance(widget, QAbstractItemView):
        return widget.tabKeyNavigation()
    return isinstance(widget, QTextEdit | QPlainTextEdit) and not (
        widget.tabChangesFocus() or widget.isReadOnly()
    )


def _visible(shown, kind):
    return [one for one in shown.findChildren(kind) if one.isVisible() and one.window() is shown]


def _controls(shown):
    """Without their own parts, such as a table's header."""
    return [one for one in _visible(shown, QWidget) if isinstance(one, _CONTROLS) and not _is_part(one)]


def _is_part(widget):
    while widget := widget.parentWidget():
        if isinstance(widget, (*_CONTROLS, QTabBar)):
            return True
    return False


def _name(control):
    if isinstance(control, QComboBox):  # on Linux, Qt gives its value for a name, and relies on its label
        labels = control.window().findChildren(QLabel)
        return control.accessibleName() or next((one.text() for one in labels if one.buddy() is control), "")
    return control.accessibleName() or QAccessible.queryAccessibleInterface(control).text(
        QAccessible.Text.Name
    )


def _title(control):
    return f"{type(control).__name__} “{_name(control)}”"
