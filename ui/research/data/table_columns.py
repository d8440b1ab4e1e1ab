"""Saying which column of a table of translations holds what."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.research.data.samples.columns import REPEATABLE, ROLES
from core.tables.reader import TablePreview
from core.tables.roles import Roles
from ui.widgets.builders import STRETCH, choice, column, label, row, scrolling, shrinking
from ui.widgets.dialog import Dialog, form

_NOT_USED = tr("(not used)")
_EXAMPLE_LENGTH = 120


def in_words(roles: Roles) -> str:
    taken = (f"{tr(ROLES[role])}: {', '.join(names)}" for role, names in roles.items() if names)
    return "; ".join(taken) or tr("No column was recognised.")


class TableColumnsDialog(Dialog):
    """A line for each column, since several may hold MT, references or ratings."""

    def __init__(self, parent: QWidget, path: Path, preview: TablePreview) -> None:
        super().__init__(parent, tr("Columns of {file}", file=path.name))
        self.roles: Roles = {}
        role_of = {name: role for role, names in preview.roles.items() for name in names}
        options = {_NOT_USED: None} | {tr(title): role for role, title in ROLES.items()}
        self.choosers = {name: choice(name, options, role_of.get(name)) for name in preview.header}
        lines = form()
        for name, chooser in self.choosers.items():
            example = " ".join(next((str(one[name]) for one in preview.rows if one.get(name)), "").split())
            lines.addRow(label(name[:30]), row(chooser, shrinking(label(example[:_EXAMPLE_LENGTH], "muted"))))
        advice = label(
            tr("Say what each column holds. Several may hold MT, references or ratings."), wrap=True
        )
        self.lay_out(advice, scrolling(column(lines, STRETCH)), action=tr("OK"), width=760)
        self.resize(860, 600)

    def submit(self) -> None:
        roles = {
            role: tuple(name for name, chooser in self.choosers.items() if chooser.currentData() == role)
            for role in ROLES
        }
        if not roles["mt"]:
            raise RedraftError("Choose the column that holds the MT.")
        for role, names in roles.items():
            if len(names) > 1 and role not in REPEATABLE:
                raise RedraftError(
                    "Choose “{role}” for only one of “{one}” and “{other}”.",
                    role=tr(ROLES[role]),
                    one=names[0],
                    other=names[1],
                )
        self.roles = roles
