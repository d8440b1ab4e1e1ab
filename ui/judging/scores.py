"""Forms that are answered with digits: a scale or a choice, a score from 0 to 100, and ranks."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton, QSlider, QStyle

from core.judging.answers import HIGHEST_DIRECT
from core.localising import tr
from ui.judging.base import AnswerForm, Asked, text_label
from ui.widgets.builders import STRETCH, button, column, frame, label, named, restyle, row, shrinking


class ChoiceForm(AnswerForm):
    """A scale gives the number of its point, and a question the words of its choice."""

    keys = tr("Press the number of your answer, or click it.")

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked)
        self._options = list(asked.shown.choices or asked.task.labels)
        rows = []
        for number, text in enumerate(self._options, 1):
            key = button(str(number), partial(self.take_digit, number), "key", focus=False)
            shown = tr("{text}  (your answer so far)", text=text) if asked.earlier in (number, text) else text
            rows.append(row(named(key, f"{number}: {text}"), shrinking(label(shown, wrap=True)), spacing=12))
        self.setLayout(column(*rows, spacing=6))

    def take_digit(self, digit: int) -> None:
        if 1 <= digit <= len(self._options):
            self.answered.emit(self._options[digit - 1] if self.asked.shown.choices else digit)


class DirectForm(AnswerForm):
    keys = tr("Type a number or click on the line, then press Enter.")

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked)
        self._value: int | None = None
        self._typed = ""
        self._slider = named(_Line(Qt.Orientation.Horizontal), tr("Score"))
        self._slider.setRange(0, HIGHEST_DIRECT)
        self._slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._slider.sliderMoved.connect(self._point)
        self._figure = label(role="figure")
        self._figure.setMinimumWidth(56)
        self._done = button(tr("Answer"), self.take_enter, "primary", focus=False)
        line = row(label(tr("0, worst"), "muted"), self._slider, label(tr("100, best"), "muted"), spacing=12)
        self.setLayout(column(line, row(STRETCH, self._figure, self._done, STRETCH), spacing=10))
        self._show(asked.earlier if isinstance(asked.earlier, int) else None)

    def take_digit(self, digit: int) -> None:
        longer = f"{self._typed}{digit}"
        self._typed = longer if int(longer) <= HIGHEST_DIRECT else str(digit)
        self._show(int(self._typed))

    def take_enter(self) -> None:
        if self._value is not None:
            self.answered.emit(self._value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace:
            self._typed = self._typed[:-1]
            self._show(int(self._typed) if self._typed else None)
        else:
            super().keyPressEvent(event)

    def _point(self, value: int) -> None:
        self._typed = ""
        self._show(value)

    def _show(self, value: int | None) -> None:
        self._value = value
        self._slider.setValue(value or 0)
        restyle(self._slider, "empty" if value is None else "score")
        self._figure.setText("–" if value is None else str(value))
        self._done.setEnabled(value is not None)


class _Line(QSlider):
    """Its handle goes where the pointer is, and shows only once there is a score."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        position = round(event.position().x()) - handle // 2
        self.sliderMoved.emit(
            QStyle.sliderValueFromPosition(0, self.maximum(), position, self.width() - handle)
        )


class RankingForm(AnswerForm):
    shows_translation = True
    keys = tr("Press a number to rank the framed translation; ↑ and ↓ choose another. Then press Enter.")

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked)
        count = len(asked.shown.translations)
        earlier = asked.earlier if isinstance(asked.earlier, list) else []
        self._ranks = [rank for rank in earlier if isinstance(rank, int)] or [0] * count
        self._current = 0
        self._buttons = [[self._key(place, rank) for rank in range(1, count + 1)] for place in range(count)]
        self._cards = []
        for text, keys in zip(asked.shown.translations, self._buttons, strict=True):
            shown = text_label(text, asked.languages.target)
            self._cards.append(frame(row(shown, row(*keys, spacing=3), margin=10, spacing=12)))
        self._done = button(tr("Answer"), self.take_enter, "primary", focus=False)
        self.setLayout(column(*self._cards, row(STRETCH, self._done), spacing=6))
        self._show()

    @property
    def holds_work(self) -> bool:
        return any(self._ranks)

    def take_digit(self, digit: int) -> None:
        if 1 <= digit <= len(self._ranks):
            self._rank(self._current, digit)

    def take_enter(self) -> None:
        if all(self._ranks):
            self.answered.emit(list(self._ranks))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._current = (self._current + (1 if event.key() == Qt.Key.Key_Down else -1)) % len(self._ranks)
            self._show()
        else:
            super().keyPressEvent(event)

    def _key(self, place: int, rank: int) -> QPushButton:
        key = button(str(rank), partial(self._rank, place, rank), "key", focus=False)
        return named(key, tr("Rank {rank} for translation {number}", rank=rank, number=place + 1))

    def _rank(self, place: int, rank: int) -> None:
        self._ranks[place] = rank
        self._current = min(place + 1, len(self._ranks) - 1)
        self._show()

    def _show(self) -> None:
        for place, (card, buttons) in enumerate(zip(self._cards, self._buttons, strict=True)):
            restyle(card, "marked" if place == self._current else "card")
            for rank, one in enumerate(buttons, 1):
                restyle(one, "chosen" if rank == self._ranks[place] else "key")
        self._done.setEnabled(all(self._ranks))
        self.moved_to.emit(self._cards[self._current])
