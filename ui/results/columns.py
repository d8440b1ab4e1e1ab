"""Saying which column of another tool's table holds what."""

from functools import partial
from math import ceil
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from core.errors import RedraftError
from core.localising import tr
from core.progress import Progress
from core.research.data.effort_columns import KEY_ROLES, ROLES
from core.research.data.effort_table import read_effort_table
from core.research.data.study_data import StudyData
from core.tables.reader import TablePreview
from core.tables.roles import Roles
from ui.widgets.builders import STRETCH, choice, column, label, row
from ui.widgets.dialog import Dialog, form
from ui.widgets.jobs import run_job
from ui.widgets.tick_list import TickList
from ui.widgets.value_table import ValueTable


def with_recognition(preview: TablePreview, text: str) -> str:
    tool = preview.recognised_as
    return " ".join([tr("Recognised as {tool}.", tool=tool), text]) if tool else text


class ColumnsDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, preview: TablePreview) -> None:
        super().__init__(parent, tr("Columns of {file}", file=path.name))
        self._path = path
        self._options: dict[str, list[tuple[str, ...]]] = {}
        self.choosers = {role: self._chooser(role, preview) for role in ROLES if role != "attribute"}
        self.attributes = TickList(tr("&Attributes of participants"))
        self.attributes.offer({name: name for name in preview.header}, preview.roles.get("attribute", ()))
        self.attributes.setFixedSize(170, 250)
        table = ValueTable(tr("First rows"))
        table.values.shown = lambda _, value: str(value or "")
        table.show_rows(preview.rows, preview.header)
        table.setMinimumHeight(170)
        advice = tr("Choose the column for each thing that the table holds, minding its unit.")
        fields = [(tr(ROLES[role]), chooser) for role, chooser in self.choosers.items()]
        rows = ceil(len(fields) / (2 if self.is_narrow else 3))
        forms = (form(*fields[start : start + rows]) for start in range(0, len(fields), rows))
        self.lay_out(
            label(with_recognition(preview, advice), wrap=True),
            table,
            row(*forms, column(self.attributes.captioned(), STRETCH), spacing=18),
            action=tr("Analyse"),
            width=1310,
        )

    def roles(self) -> Roles:
        roles = {role: self._options[role][chooser.currentIndex()] for role, chooser in self.choosers.items()}
        return roles | {"attribute": tuple(self.attributes.ticked())}

    def submit(self) -> None:
        """Reads the table here, so that a refusal comes while the columns can be changed."""
        roles = self.roles()
        for role in KEY_ROLES:
            if self.choosers[role].currentIndex() < 0:
                raise RedraftError("Choose the column for “{role}”, or choose (none).", role=tr(ROLES[role]))
        if not (roles["source_words"] or roles["source"]):
            one, other = tr(ROLES["source_words"]), tr(ROLES["source"])
            raise RedraftError("Choose the column for “{one}” or “{other}”.", one=one, other=other)
        self._data, self._warnings = run_job(
            self, tr("Reading"), partial(read_effort_table, self._path, None, roles)
        )

    def loaded(self, progress: Progress) -> StudyData:
        progress.warnings += self._warnings
        return self._data

    def _chooser(self, role: str, preview: TablePreview) -> QComboBox:
        found = preview.roles.get(role, ())
        options = list(dict.fromkeys([(), *((name,) for name in preview.header), found]))
        made = choice(tr(ROLES[role]), {})
        made.addItems([" + ".join(names) or tr("(none)") for names in options])
        made.setCurrentIndex(options.index(found) if found or role not in KEY_ROLES else -1)
        made.setPlaceholderText(tr("Choose…"))
        made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        made.setMinimumContentsLength(11)
        self._options[role] = options
        return made
