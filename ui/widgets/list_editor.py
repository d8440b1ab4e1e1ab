"""A list on the left, and a form for its current entry on the right."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QWidget

from core.localising import tr
from ui.widgets.boxes import ChoiceBox
from ui.widgets.builders import button, column, frame, label, named, row, stack

T = TypeVar("T")


class EntryForm(QWidget, Generic[T]):
    changed = Signal()  # at least whenever the summary may have

    def load(self, entry: T) -> None:
        raise NotImplementedError

    def value(self) -> T:
        """Takes whatever is typed. Refusing it is left until the whole is checked."""
        raise NotImplementedError

    def summary(self, entry: T) -> str:
        raise NotImplementedError


class ListEditor(QWidget, Generic[T]):
    changed = Signal()

    def __init__(
        self, name: str, form: EntryForm[T], empty: str, adding: str, new: Callable[[], Iterable[T]]
    ) -> None:
        super().__init__()
        self.form, self.list = form, ChoiceBox(name)
        self._entries: list[T] = []
        self._shown: int | None = None
        self.add_button = button(adding, lambda: self._add_new(new()))
        self.remove_button = named(button(tr("Remove"), self._remove), tr("Remove from: {name}", name=name))
        self._up = named(button(tr("Up"), self._move_up), tr("Move up in: {name}", name=name))
        placeholder = label(empty, "drop", wrap=True)
        placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        placeholder.setMargin(24)
        self._right = stack(placeholder, form)
        left = frame(column(self.add_button, self.list, row(self._up, self.remove_button)))
        left.setFixedWidth(230)
        self.setLayout(row(left, self._right, spacing=16))
        self.setFocusProxy(self.add_button)
        self.list.currentRowChanged.connect(lambda index: self.load(self.values(), index))
        form.changed.connect(self._follow_form)
        self.load([])

    def values(self) -> list[T]:
        return [self.form.value() if n == self._shown else one for n, one in enumerate(self._entries)]

    def load(self, entries: Iterable[T], current: int = 0) -> None:
        self._entries, self._shown = list(entries), None
        if self._entries:
            current = max(0, min(current, len(self._entries) - 1))
            self.form.load(self._entries[current])
            self._shown = current
        with QSignalBlocker(self.list):
            if self.list.count() != len(self._entries):
                self.list.clear()
                self.list.addItems([""] * len(self._entries))
            self.list.setCurrentRow(current)
        self._right.setCurrentIndex(bool(self._entries))
        self.remove_button.setEnabled(bool(self._entries))
        self._up.setEnabled(bool(self._shown))
        self._follow_form()

    def summarise(self) -> None:
        for index, entry in enumerate(self.values()):
            self.list.item(index).setText(self.form.summary(entry))

    def _follow_form(self) -> None:
        if self._shown is not None or not self._entries:  # not while the form is half loaded
            self.summarise()
            self.changed.emit()

    def _add_new(self, entries: Iterable[T]) -> None:
        if added := list(entries):
            self.load([*self.values(), *added], len(self._entries))
            self.form.setFocus(Qt.FocusReason.TabFocusReason)

    def _remove(self) -> None:
        self.load([one for n, one in enumerate(self.values()) if n != self._shown], self.list.currentRow())
        (self.list if self._entries else self.add_button).setFocus()

    def _move_up(self) -> None:
        entries, index = self.values(), self.list.currentRow()
        entries.insert(index - 1, entries.pop(index))
        self.load(entries, index - 1)
