"""Every command, defined once. Menus, shortcuts and the shortcut help all come from here."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow

from core.editing.events import Key


class Needs(IntEnum):
    """Each level includes those before it."""

    NOTHING = 0
    PROJECT = 1
    EDITING_PAGE = 2
    TARGET = 3  # not paused, and able to save


class Command(NamedTuple):
    name: str
    title: str
    keys: tuple[str, ...] = ()
    needs: Needs = Needs.NOTHING
    checkable: bool = False
    counts_as: Key = Key.COMMAND


SUGGESTION_KEYS = 9

# No key is Ctrl+Alt+letter or a bare Enter: those belong to AltGr and to input methods.
# None stands for a separator, and "A/B" for a submenu.
MENUS: dict[str, list[Command | None]] = {
    "&File": [
        Command("new", "&New Project…", ("Ctrl+N",)),
        Command("open", "&Open…", ("Ctrl+O",)),
        Command("demo", "Open the &Demo"),
        Command("close", "&Close Project", ("Ctrl+W",), Needs.PROJECT),
        None,
        Command("add", "&Add Files…", (), Needs.PROJECT),
        Command("apply", "Apply a Reviewed &Table…", (), Needs.PROJECT),
        Command("export_translation", "&Export Translation…", ("Ctrl+Shift+E",), Needs.PROJECT),
        Command("export_report", "Export &Report…", ("Ctrl+Shift+R",), Needs.PROJECT),
        None,
        Command("settings", "&Settings…", ("Ctrl+,",)),
        Command("quit", "&Quit", ("Ctrl+Q",)),
    ],
    "&Edit": [
        Command("undo", "&Undo", ("Ctrl+Z",), Needs.TARGET, counts_as=Key.UNDO),
        Command("redo", "&Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), Needs.TARGET, counts_as=Key.UNDO),
        None,
        Command("cut", "Cu&t", ("Ctrl+X",), Needs.TARGET, counts_as=Key.CLIPBOARD),
        Command("copy", "&Copy", ("Ctrl+C",), Needs.TARGET, counts_as=Key.CLIPBOARD),
        Command("paste", "&Paste", ("Ctrl+V",), Needs.TARGET, counts_as=Key.CLIPBOARD),
        Command(
            "line_break",
            "Insert &Line Break",
            ("Shift+Enter", "Shift+Return"),
            Needs.TARGET,
            counts_as=Key.SPACE,
        ),
        Command(
            "no_break_space",
            "Insert &No-Break Space",
            ("Ctrl+Shift+Space",),
            Needs.TARGET,
            counts_as=Key.SPACE,
        ),
        None,
        Command("find", "&Find", ("Ctrl+F",), Needs.TARGET),
    ],
    "&Segment": [
        Command(
            "confirm", "&Confirm and Go to Next Unconfirmed", ("Ctrl+Enter", "Ctrl+Return"), Needs.TARGET
        ),
        Command("next", "&Next Segment", ("Ctrl+Down",), Needs.TARGET),
        Command("previous", "&Previous Segment", ("Ctrl+Up",), Needs.TARGET),
        None,
        Command("copy_source", "Copy &Source", ("Ctrl+Shift+S",), Needs.TARGET),
        Command("insert_tag", "Insert Next Missing &Tag", ("F9",), Needs.TARGET),
        *(
            Command(
                f"suggestion_{number}",
                f"&Apply Suggestion/Suggestion &{number}",
                (f"Ctrl+{number}",),
                Needs.TARGET,
            )
            for number in range(1, SUGGESTION_KEYS + 1)
        ),
        None,
        Command("pause", "Pause the C&lock", ("Ctrl+P",), Needs.EDITING_PAGE, checkable=True),
        Command("recording", "&Record Keys and Time", checkable=True),
    ],
    "&Tools": [
        Command("memories", "Translation &Memories…"),
        Command("score", "&Score Files…"),
        Command("verify", "&Verify Project", (), Needs.PROJECT),
    ],
    "&View": [
        Command("report", "&Report", ("Ctrl+R",), Needs.PROJECT, checkable=True),
        Command("live_measures", "&Live Measures", ("Ctrl+L",), checkable=True),
        None,
        Command("theme_system", "&System Theme", checkable=True),
        Command("theme_light", "L&ight Theme", checkable=True),
        Command("theme_dark", "&Dark Theme", checkable=True),
    ],
    "&Help": [Command("shortcuts", "&Keyboard Shortcuts", ("F1",)), Command("about", "&About Redraft")],
}
COMMANDS = {command.name: command for menu in MENUS.values() for command in menu if command}


def shortcut_text(name: str) -> str:
    return " or ".join(dict.fromkeys(_native(keys) for keys in COMMANDS[name].keys))


def _native(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")


class Commands:
    """The window's actions. What they do is bound by whichever page is open."""

    def __init__(self, window: QMainWindow) -> None:
        self.actions: dict[str, QAction] = {}
        self._handlers: dict[str, Callable[[], object]] = {}
        for title, entries in MENUS.items():
            menu = window.menuBar().addMenu(title)
            submenus = {"": menu}
            for command in entries:
                if command is None:
                    menu.addSeparator()
                    continue
                submenu, _, text = command.title.rpartition("/")
                if submenu not in submenus:
                    submenus[submenu] = menu.addMenu(submenu)
                submenus[submenu].addAction(self._action(window, command, text))
        self._shortcuts = {keys for action in self.actions.values() for keys in action.shortcuts()}

    def bind(self, handlers: Mapping[str, Callable[[], object]]) -> None:
        self._handlers.update(handlers)

    def unbind(self, names: Iterable[str]) -> None:
        for name in names:
            del self._handlers[name]

    def allow(self, level: Needs) -> None:
        for name, action in self.actions.items():
            action.setEnabled(COMMANDS[name].needs <= level)

    def owns(self, event: QKeyEvent) -> bool:
        combination = event.keyCombination()
        modifiers = combination.keyboardModifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return QKeySequence(QKeyCombination(modifiers, combination.key())) in self._shortcuts

    def _action(self, window: QMainWindow, command: Command, text: str) -> QAction:
        action = self.actions[command.name] = QAction(text, window, checkable=command.checkable)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys])
        action.setObjectName(command.name)
        # A key held a moment too long must not confirm segments that nobody has read.
        action.setAutoRepeat(command.name != "confirm" and not command.checkable)
        action.triggered.connect(lambda: self._handlers[command.name]())
        return action
