from PySide6.QtWidgets import QWidget

from ui.commands import MENUS, SUGGESTION_KEYS, shortcut_text
from ui.dialogs.base import Dialog, form
from ui.widgets import STRETCH, column, label, row


class ShortcutsDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keyboard Shortcuts")
        sides = column(), column()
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
                side.addWidget(label(_plain(menu), "heading"))
                side.addLayout(form(*rows))
                side.addSpacing(8)
        self.lay_out(row(*(column(side, STRETCH) for side in sides), spacing=40), action=None)


def _plain(title: str) -> str:
    return title.replace("&", "").removesuffix("…")
