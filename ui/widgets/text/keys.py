"""What kind of key Qt has delivered to the target."""

import sys
import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence

from core.editing.events import Key, typed_key
from core.text.tokens import graphemes
from ui.commands import COMMANDS, chosen_keys, is_shortcut

_K, _M, _STANDARD = Qt.Key, Qt.KeyboardModifier, QKeySequence.StandardKey

_MODIFIERS = {
    *(_K.Key_Shift, _K.Key_Control, _K.Key_Alt, _K.Key_AltGr, _K.Key_Meta, _K.Key_Super_L, _K.Key_Super_R),
    *(_K.Key_Hyper_L, _K.Key_Hyper_R, _K.Key_CapsLock, _K.Key_NumLock, _K.Key_ScrollLock, _K.Key_Mode_switch),
    *(_K.Key_Multi_key, _K.Key_unknown, 0),
}
_COMMANDING = (_M.ControlModifier | _M.AltModifier | _M.MetaModifier).value
# AltGr arrives as Ctrl+Alt on Windows, and its part is played by Option on macOS.
_ALT_GR = {"win32": (_M.ControlModifier | _M.AltModifier).value, "darwin": _M.AltModifier.value}
_DEAD_KEYS = range(_K.Key_Dead_Grave, _K.Key_Dead_Longsolidusoverlay + 1)
_NAVIGATION = {
    *(_K.Key_Left, _K.Key_Right, _K.Key_Up, _K.Key_Down, _K.Key_Home, _K.Key_End),
    *(_K.Key_PageUp, _K.Key_PageDown, _K.Key_Tab, _K.Key_Backtab),
}
_ERASING = {_K.Key_Backspace, _K.Key_Delete}
_STANDARD_COMMANDS = {
    "undo": _STANDARD.Undo,
    "redo": _STANDARD.Redo,
    "cut": _STANDARD.Cut,
    "copy": _STANDARD.Copy,
    "paste": _STANDARD.Paste,
}
_DEAD_ACCENTS = set("´`^¨~ˆ˜¸ˇ˘˙˚˝˛¯°'\"·")
# For one key, IBus may clear the preedit, commit it and show the next, as three events in this order.
_CLEARS, _COMMITS, _SHOWS = range(3)
_SAME_KEY_MS = 20


def typed_text(event: QKeyEvent) -> str:
    """What the key types: nothing for a shortcut, though Qt gives Alt+N the text "n"."""
    held = event.modifiers().value & _COMMANDING
    text = event.text()
    if not text or unicodedata.category(text[0]) == "Cc":
        return ""
    # Persian layouts type their joiners with Ctrl+Shift.
    return (
        text if not held or held == _ALT_GR.get(sys.platform) or unicodedata.category(text[0]) == "Cf" else ""
    )


def is_modifier(event: QKeyEvent) -> bool:
    return not event.text() and (event.key() in _MODIFIERS or event.key() in _DEAD_KEYS)


def standard_command(event: QKeyEvent) -> str | None:
    """The command that this system's other keys mean, such as Shift+Ins, unless it was given new keys."""
    name = None if is_shortcut(event) else _standard_name(event)
    return None if name in chosen_keys else name


def is_for_qt(event: QKeyEvent) -> bool:
    """Whether it moves the caret, selects or erases.

    Qt binds more, such as Ctrl+K and Ctrl+D on X11, which would change the text without a keystroke.
    """
    if is_shortcut(event) or _standard_name(event):
        return False
    return event.key() in _NAVIGATION or event.key() in _ERASING or event.matches(_STANDARD.SelectAll)


def classify(event: QKeyEvent) -> tuple[Key, str]:
    """The kind of key, and the text that it types or else its name."""
    if text := typed_text(event):
        return typed_key(text), text
    name = QKeySequence(event.keyCombination()).toString()
    if command := standard_command(event):
        return COMMANDS[command].counts_as, name
    if not is_for_qt(event) or event.matches(_STANDARD.SelectAll):
        return Key.COMMAND, name
    return Key.ERASE if event.key() in _ERASING else Key.NAVIGATION, name


def _standard_name(event: QKeyEvent) -> str | None:
    return next((name for name, standard in _STANDARD_COMMANDS.items() if event.matches(standard)), None)


class Composition:
    """Counts the steps of an input method, and tells them from a dead key's letter, which arrives alike."""

    def __init__(self) -> None:
        self._composing = False
        self._phase, self._moment = _SHOWS, 0.0

    def key_in(self, event: QInputMethodEvent, now: float) -> tuple[Key, str] | None:
        preedit, commit = event.preeditString(), event.commitString()
        was_composing = self._composing
        # macOS and IBus show a waiting accent as preedit; X11 shows nothing.
        self._composing = bool(preedit) and (was_composing or preedit not in _DEAD_ACCENTS)
        phase = _SHOWS if preedit else _COMMITS if commit else _CLEARS
        same_key = self._phase < phase and now - self._moment < _SAME_KEY_MS
        in_composition = was_composing or self._composing or same_key
        self._phase, self._moment = phase if in_composition else _SHOWS, now
        if same_key:
            return None
        if in_composition or len(graphemes(commit)) > 1:  # the latter is a word picked whole from a list
            return Key.IME, commit or preedit
        return (typed_key(commit), commit) if commit else None

    def key_released(self) -> None:
        self._phase = _SHOWS

    def reset(self) -> None:
        self._composing = False
