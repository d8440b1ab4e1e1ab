from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from core.localising import tr
from ui.commands import shortcut_text
from ui.editor.grid.filters import EFFORTS, STATES, Filter
from ui.widgets.builders import STRETCH, choice, label, named, row

_TYPING_BREAK_MS = 150


class FilterBar(QWidget):
    changed = Signal(object)  # a Filter
    next_wanted = Signal()
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.state = choice(tr("Show"), {tr(name): name for name in STATES})
        self.effort = choice(tr("Order by expected effort"), {tr(name): name for name in EFFORTS})
        self.effort.setToolTip(tr("Sort or filter by the share of words that you may have to edit."))
        self.document = choice(tr("Document"), {})
        self.document.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.document.setMinimumContentsLength(14)
        self.search = named(QLineEdit(clearButtonEnabled=True), tr("Search"))
        self.search.setMinimumWidth(120)
        self.search.setMaximumWidth(300)
        self.search.setPlaceholderText(tr("Search text or #number ({keys})", keys=shortcut_text("find")))
        self._count = label(role="muted")
        layout = row(self.state, self.effort, self.document, self.search, self._count, STRETCH)
        layout.setStretchFactor(self.search, 9)
        self.setLayout(layout)

        self._timer = QTimer(self, singleShot=True, interval=_TYPING_BREAK_MS)
        self._timer.timeout.connect(self._announce)
        self.search.textChanged.connect(lambda: self._timer.start())
        self.search.returnPressed.connect(self._go_to_next)
        for box in self.state, self.effort, self.document:
            box.activated.connect(self._announce)
            box.setMinimumWidth(100)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, typing goes on in the target

    def set_documents(self, names: list[str]) -> None:
        self.document.clear()
        self.document.addItem(tr("All documents"))
        for name in names:
            self.document.addItem(name, name)
        self.document.setVisible(len(names) > 1)

    def offer_efforts(self, offered: bool) -> None:
        self.effort.setVisible(offered)
        if self.effort.currentIndex() and not offered:
            self.effort.setCurrentIndex(0)
            self._announce()

    def show_count(self, matching: int, wanted: Filter) -> None:
        self._count.setText("" if wanted == Filter() else tr("{matching:,} found", matching=matching))

    def show_searching(self) -> None:
        self._count.setText(tr("Searching…"))

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def clear(self) -> None:
        self.state.setCurrentIndex(0)
        self.effort.setCurrentIndex(0)
        self.document.setCurrentIndex(0)
        self.search.clear()
        self._announce()

    def end_search(self) -> None:
        if self.search.text():
            self.search.clear()
            self._announce()
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end_search()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.left.emit()

    def _announce(self) -> None:
        self._timer.stop()
        state, document, effort = (box.currentData() for box in (self.state, self.document, self.effort))
        self.changed.emit(Filter(state, document, self.search.text(), effort))

    def _go_to_next(self) -> None:
        self._announce()
        self.next_wanted.emit()
        self.left.emit()
