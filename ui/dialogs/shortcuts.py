"""Listing the shortcuts, and changing them."""

from html import escape

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QWidget

from ui.commands import COMMANDS, MENUS, SUGGESTION_KEYS, Command, chosen_keys, rebound, shortcut_text
from ui.dialogs.base import Dialog, form
from ui.list_table import ListColumn, ListTable
from ui.rich_text import muted_html
from ui.widgets import STRETCH, button, column, label, named, row

_SIDES = {"&Segment": 0, "&Edit": 1, "&Memory": 1}


class ShortcutsDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keyboard Shortcuts")
        sides = form(), form(), form()
        for menu, commands in MENUS.items():
            rows = []
            for command in (command for command in commands if command and shortcut_text(command.name)):
                keys, (submenu, _, title) = shortcut_text(command.name), command.title.rpartition("/")
                if command.name == "suggestion_1":
                    keys, title = f"{keys} to {SUGGESTION_KEYS}", submenu
                elif command.name.startswith("suggestion_") and command.name not in chosen_keys:
                    continue
                rows.append((_plain(title), label(keys, "muted")))
            rows += [("Complete Term", label("Tab", "muted"))] * (menu == "&Memory")
            rows += [("Take a Word of the Completion", label("Tab", "muted"))] * ("Translation" in menu)
            if rows:
                side = sides[_SIDES.get(menu, 2)]
                side.setVerticalSpacing(5)
                side.addRow(label(_plain(menu), "heading"))
                for title, keys_label in rows:
                    side.addRow(title, keys_label)
        self.lay_out(row(*(column(side, STRETCH) for side in sides), spacing=30), action=None)
        self.setMinimumSize(self.sizeHint())


class RebindingDialog(Dialog):
    """``chosen`` is the result: the keys that differ from the defaults."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Change Shortcuts")
        self.chosen = dict(chosen_keys)
        menus = {command.name: _plain(menu) for menu, own in MENUS.items() for command in own if command}
        columns: list[ListColumn[Command]] = [
            ListColumn("Menu", lambda one: muted_html(menus[one.name]), "Segment"),
            ListColumn("Command", lambda one: escape(_plain(one.title.rpartition("/")[2]))),
            ListColumn(
                "Keys", lambda one: escape(shortcut_text(one.name, self.chosen)), "Ctrl+Y or Ctrl+Shift+Z"
            ),
        ]
        self.table = ListTable("Commands", columns)
        self.keys = named(QKeySequenceEdit(maximumSequenceLength=1), "New keys")
        self._outcome = label("Enter on a command asks for its keys. Delete takes them away.", "muted")
        controls = row(label("New keys"), self.keys, button("&Reset All", self._reset))
        self.lay_out(self.table, controls, self._outcome, action="Save", width=640)
        self.resize(660, 560)
        self.table.show_rows([*COMMANDS.values()])
        self.table.chosen.connect(lambda: self.keys.setFocus())
        self.table.removal_wanted.connect(lambda: self.bind(QKeySequence()))
        self.keys.keySequenceChanged.connect(self._take_keys)

    def bind(self, keys: QKeySequence) -> None:
        if (command := self.table.current) is None:
            return

        def work() -> None:
            self.chosen, loser = rebound(self.chosen, command.name, keys)
            self._outcome.setText(f"Taken from “{_plain(COMMANDS[loser].title)}”." if loser else "")

        self.attempt(work)
        self.table.show_rows(self.table.rows, keep_place=True)

    def _take_keys(self, keys: QKeySequence) -> None:
        if not keys.isEmpty():
            if keys.toString() != "Esc":
                self.bind(keys)
            with QSignalBlocker(self.keys):  # losing the focus would report the same keys again
                self.table.setFocus()
                self.keys.clear()

    def _reset(self) -> None:
        self.chosen = {}
        self.table.show_rows(self.table.rows, keep_place=True)


def _plain(title: str) -> str:
    return title.replace("&", "").removesuffix("…")
