from PySide6.QtWidgets import QWidget

from ui.commands import MENUS, SUGGESTION_KEYS, shortcut_text
from ui.dialogs.base import Dialog, form
from ui.widgets import STRETCH, column, label, row


class ShortcutsDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keyboard Shortcuts")
        sides = form(), form()
        for menu, commands in MENUS.items():
            rows = []
            for command in (command for command in commands if command and command.keys):
                keys, (submenu, _, title) = shortcut_text(command.name), command.title.rpartition("/")
                if command.name == "suggestion_1":
                    keys, title = f"{keys} to {SUGGESTION_KEYS}", submenu
                elif submenu:
                    continue
                rows.append((_plain(title), label(keys, "muted")))
            if rows:
                side = sides[menu not in ("&Segment", "&Edit")]
                side.addRow(label(_plain(menu), "heading"))
                for title, keys_label in rows:
                    side.addRow(title, keys_label)
        self.lay_out(row(*(column(side, STRETCH) for side in sides), spacing=40), action=None)


def _plain(title: str) -> str:
    return title.replace("&", "").removesuffix("…")
