"""Watches this program's own input and focus, and tells the recorder."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QInputEvent, QInputMethodEvent, QKeyEvent, QShortcutEvent
from PySide6.QtWidgets import QApplication, QWidget

from core.editing.clock import BEAT_MS
from core.editing.events import Key, Kind
from core.editing.session import Session
from core.errors import RedraftError
from ui.commands import COMMANDS
from ui.editor.grid.view import SegmentGrid
from ui.foreground import foreground, is_in_front
from ui.widgets.text import keys

_TYPE = QEvent.Type
_CLICKS = {_TYPE.MouseButtonPress, _TYPE.MouseButtonDblClick}
_RECORDED_INPUT = {*_CLICKS, _TYPE.KeyPress, _TYPE.Wheel}
_FOCUS_CHANGES = {_TYPE.WindowStateChange, _TYPE.ApplicationStateChange}
_FOR_THEIR_STAMPS = {_TYPE.KeyRelease, _TYPE.ShortcutOverride, _TYPE.MouseButtonRelease, _TYPE.MouseMove}
_WATCHED = {*_RECORDED_INPUT, *_FOCUS_CHANGES, *_FOR_THEIR_STAMPS, _TYPE.Shortcut, _TYPE.InputMethod}
_TYPING = {Key.LETTER, Key.DIGIT, Key.SPACE, Key.SYMBOL, Key.ERASE}
# A touchpad sends a hundred a second, and all that they need show is that someone is there.
_MS_BETWEEN_WHEEL_EVENTS = 250


class InputMonitor(QObject):
    """Sees each event before its widget does, so a key is in the log before its change."""

    failed = Signal(str)
    visit_begun = Signal()

    def __init__(self, session: Session, grid: SegmentGrid, can_edit: Callable[[], bool]) -> None:
        super().__init__(grid)
        self._session, self._recorder = session, session.recorder
        self._grid, self._editor = grid, grid.editor
        self._can_edit = can_edit
        self._composition = keys.Composition()
        self._last_delivery: tuple[QEvent.Type, int, QWidget | None] | None = None
        self._last_wheel = float("-inf")
        self._timer = QTimer(self, interval=BEAT_MS)
        self._timer.timeout.connect(self._beat)
        self._timer.start()
        self._editor.key_handled.connect(self._release_key)
        foreground.changed.connect(self._note_foreground)

    def start(self) -> None:
        """Not while the page is built, which sends thousands of events. Starting again changes nothing."""
        self._application().installEventFilter(self)
        self._note_focus()

    def stop(self) -> None:
        self._timer.stop()
        self._application().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (kind := event.type()) in _WATCHED:
            try:
                self._observe(watched, event, kind)
            except RedraftError as error:
                self.failed.emit(str(error))
        return False

    def _observe(self, watched: QObject, event: QEvent, kind: QEvent.Type) -> None:
        if isinstance(event, QInputEvent):
            self._recorder.clock.stamp(event.timestamp())
        if kind in _FOCUS_CHANGES:
            self._note_focus()
        elif isinstance(event, QShortcutEvent):
            command = COMMANDS.get(watched.objectName())
            key = command.counts_as if command else Key.COMMAND
            types_nothing = key == Key.SPACE and not self._editor.hasFocus()
            self._note_key(Key.COMMAND if types_nothing else key, event.key().toString())
        elif kind == _TYPE.KeyRelease:
            self._composition.key_released()
        elif not isinstance(watched, QWidget):
            return
        elif isinstance(event, QInputMethodEvent):
            self._note_composition(watched, event)
        elif kind in _RECORDED_INPUT and isinstance(event, QInputEvent):
            self._note_input(watched, event)

    def _note_input(self, watched: QWidget, event: QInputEvent) -> None:
        if self._is_passed_up(watched, event):
            return
        if isinstance(event, QKeyEvent):
            if keys.is_modifier(event):
                return
            if watched is self._editor:
                key, detail = keys.classify(event)
                if key in _TYPING:  # it shows only once its change is committed, so they share a commit
                    self._ensure_visit()
                    self._recorder.hold_key(key, detail)
                else:
                    self._note_key(key, detail)
            else:
                self._recorder.note(Kind.ACTIVITY)
        elif event.type() == _TYPE.Wheel:
            if (now := self._recorder.clock.now()) - self._last_wheel >= _MS_BETWEEN_WHEEL_EVENTS:
                self._last_wheel = now
                self._recorder.note(Kind.WHEEL)
        elif watched is not self._grid.viewport():  # a click on a row belongs to the visit that it starts
            if watched is self._editor.viewport():
                self._ensure_visit()
            self._recorder.note(Kind.CLICK)

    def _note_composition(self, watched: QWidget, event: QInputMethodEvent) -> None:
        if watched is not self._editor:
            if event.commitString() or event.preeditString():
                self._recorder.note(Kind.ACTIVITY)
            return
        if not self._editor.composing:
            self._composition.reset()
        key = self._composition.key_in(event, self._recorder.clock.now())
        if key and not self._editor.finishing_composition:
            self._note_key(*key)

    def _note_key(self, key: Key, detail: str) -> None:
        # After the last confirmation no visit is open, and a key such as Ctrl+Q must not open one.
        if key != Key.COMMAND:
            self._ensure_visit()
        self._recorder.note(Kind.KEY, detail, key)

    def _ensure_visit(self) -> None:
        if self._recorder.visit is None and self._can_edit():
            self._session.ensure_visit()
            self.visit_begun.emit()

    def _note_focus(self) -> None:
        behind = not is_in_front()
        self._recorder.set_away(
            behind or self._grid.window().isMinimized(),
            in_another_window=behind and foreground.is_another_redraft,
        )

    def _note_foreground(self) -> None:
        self._attempt(self._note_focus)

    def _is_passed_up(self, watched: QWidget, event: QInputEvent) -> bool:
        """An event that a widget ignores is delivered again to its parent."""
        parent = None if watched.isWindow() else watched.parentWidget()  # a menu hands keys on by choice
        last, self._last_delivery = self._last_delivery, (event.type(), event.timestamp(), parent)
        return last == (event.type(), event.timestamp(), watched)

    def _beat(self) -> None:
        self._attempt(self._recorder.beat)

    def _release_key(self) -> None:
        self._attempt(self._recorder.release_key)

    def _attempt(self, write: Callable[[], None]) -> None:
        try:
            write()
        except RedraftError as error:
            self.failed.emit(str(error))

    @staticmethod
    def _application() -> QObject:
        application = QApplication.instance()
        assert application
        return application
