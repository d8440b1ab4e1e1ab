"""Saying which column of another tool's table holds what."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.progress import Progress
from core.research.data.effort_columns import KEY_ROLES
from core.research.data.effort_table import read_outside_table
from core.research.data.study_data import StudyData
from core.tables.reader import TablePreview
from core.tables.roles import role_of
from ui.widgets.builders import label
from ui.widgets.column_chooser import ColumnChooser
from ui.widgets.dialog import Dialog
from ui.widgets.jobs import run_job
from ui.widgets.value_table import ValueTable


def with_recognition(preview: TablePreview, text: str) -> str:
    tool = preview.recognised_as
    return " ".join([tr("Recognised as {tool}.", tool=tool), text]) if tool else text


class ColumnsDialog(Dialog):
    def __init__(
        self, parent: QWidget, path: Path, preview: TablePreview, action: str, to_choose: Collection[str] = ()
    ) -> None:
        super().__init__(parent, tr("Columns of {file}", file=path.name))
        table = ValueTable(tr("First rows"))
        table.values.shown = lambda _, value: str(value or "")
        table.show_rows(preview.rows, preview.header)
        table.setMinimumHeight(170)
        self.columns = ColumnChooser(preview.reading, 5 if self.is_narrow else 6)
        advice = tr("Under each heading, choose the column that holds it. For a time, mind the unit.")
        about = label(with_recognition(preview, advice), wrap=True)
        self.lay_out(about, table, self.columns, action=action, width=1100)
        self.columns.show_roles(preview.header, preview.roles, to_choose)


class EffortColumnsDialog(ColumnsDialog):
    def __init__(self, parent: QWidget, path: Path, preview: TablePreview) -> None:
        super().__init__(parent, path, preview, tr("Analyse"), KEY_ROLES)
        self._path = path

    def submit(self) -> None:
        """Reads the table here, so that a refusal comes while the columns can be changed."""
        roles = self.columns.chosen()
        for role in KEY_ROLES:
            if role not in roles:
                raise RedraftError(
                    "Choose the column for “{role}”, or choose None.", role=tr(role_of(role).title)
                )
        if not (roles["source_words"] or roles["source"]):
            raise RedraftError("Choose the column that holds the source, or its number of words.")
        self._data, self._warnings = run_job(
            self, tr("Reading"), partial(read_outside_table, self._path, None, roles)
        )

    def loaded(self, progress: Progress) -> StudyData:
        progress.warnings += self._warnings
        return self._data
