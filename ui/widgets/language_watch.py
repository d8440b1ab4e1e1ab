"""Noticing that another language was chosen."""

from collections.abc import Callable

from ui.widgets.fields import LanguageField


class WatchedLanguage(LanguageField):
    def __init__(self, name: str, changed: Callable[[], object]) -> None:
        """Merely leaving the field is no change, since that would undo the choices that depend on it."""
        super().__init__(name)
        self._known, self._changed = "", changed
        self.activated.connect(self._notice)
        if line := self.lineEdit():
            line.editingFinished.connect(self._notice)

    def put(self, code: str) -> None:
        """Without telling anyone."""
        self.set_code(code)
        self._known = self.currentText()

    def _notice(self) -> None:
        if self.currentText() != self._known:
            self._known = self.currentText()
            self._changed()
