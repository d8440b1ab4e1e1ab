"""Forms for reading and writing: a free answer, a cloze text, and timed reading."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout

from core.localising import tr, tr_as
from ui.judging.base import AnswerForm, Asked, text_card
from ui.widgets.boxes import line_box
from ui.widgets.builders import STRETCH, button, column, label, row

_GAPS_A_ROW = 3


class FreeForm(AnswerForm):
    keys = tr("Type your answer, then press Enter.")

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked)
        self._field = line_box(tr_as("noun", "Answer"))
        self._field.setText(asked.earlier if isinstance(asked.earlier, str) else "")
        self.setFocusProxy(self._field)
        self.setLayout(row(self._field, button(tr("Answer"), self.take_enter, "primary")))

    @property
    def holds_work(self) -> bool:
        return self._field.isModified() and bool(self._field.text().strip())

    def take_enter(self) -> None:
        if answer := self._field.text().strip():
            self.answered.emit(answer)


class ClozeForm(AnswerForm):
    """A gap that is left empty is not restored. Only Skip leaves the item unanswered."""

    shows_translation = True
    keys = tr("Type a word for each gap. Enter goes to the next, and after the last it saves your answer.")

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked)
        first, *rest = asked.shown.around_gaps
        text = first + "".join(f"[ {number} ]{piece}" for number, piece in enumerate(rest, 1))
        self._fields = [line_box(tr("Gap {number}", number=index + 1)) for index in range(len(rest))]
        gaps = QGridLayout()
        gaps.setHorizontalSpacing(16)
        for index, field in enumerate(self._fields):
            gaps.addLayout(row(label(str(index + 1), "muted"), field), *divmod(index, _GAPS_A_ROW))
        self.setFocusProxy(self._fields[0])
        done = row(STRETCH, button(tr("Answer"), self._answer, "primary"))
        self.setLayout(column(text_card(tr("Text"), text, asked.languages.target), gaps, done, spacing=12))

    @property
    def holds_work(self) -> bool:
        return any(field.text() for field in self._fields)

    def take_enter(self) -> None:
        if any(field.hasFocus() for field in self._fields[:-1]):
            self.focusNextChild()
        else:
            self._answer()

    def _answer(self) -> None:
        if any(words := [field.text().strip() for field in self._fields]):
            self.answered.emit(words)


class ReadingForm(AnswerForm):
    shows_translation = True
    keys = tr("Press Space to show the text, and again when you have read it.")

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked)
        self._revealed_at: int | None = None
        self._text = text_card(tr("Text"), asked.shown.translations[0], asked.languages.target)
        self._text.hide()
        self._next = button(tr("Show the Text"), self.take_enter, "primary", focus=False)
        # The button comes first, so that it stays under the pointer.
        self.setLayout(column(row(self._next, STRETCH), self._text, spacing=12))

    def take_enter(self) -> None:
        if self._revealed_at is None:
            self.revealed.emit()
            self._text.show()
            self._next.setText(tr("I Have Read It"))
            self._revealed_at = self.asked.elapsed_ms()
        else:
            self.answered.emit(self.asked.elapsed_ms() - self._revealed_at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.take_enter()
        else:
            super().keyPressEvent(event)
