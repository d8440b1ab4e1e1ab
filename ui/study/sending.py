"""Showing a participant what their file holds, and saving the copy to send."""

from PySide6.QtWidgets import QTabWidget, QWidget

from core.files.names import PACKAGE_SUFFIX
from core.localising import tr, tr_as
from core.study.participating import Participation
from core.study.returning import contents, return_path
from ui.widgets.builders import label, shrinking, tell
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import PathField
from ui.widgets.jobs import run_job
from ui.widgets.value_table import ValueTable

_TITLES = {
    "id": "#",
    "translation": tr("Translation"),
    "erased": tr("Erased"),
    "keys": tr("Keys"),
    "clicks": tr("Clicks"),
    "task": tr("Task"),
    "about": tr("About"),
    "answer": tr_as("noun", "Answer"),
}


class SendDialog(Dialog):
    def __init__(self, parent: QWidget, project: Participation) -> None:
        super().__init__(parent, tr("Send Back"))
        self._project = project
        held, _ = run_job(
            parent, tr("Reading"), lambda _: project.read(contents, project.manifest, project.finished)
        )
        self.tabs = QTabWidget(documentMode=True)
        for title, rows, columns in (
            (tr("Translations"), held.translations, ("id", "translation", "erased", "keys", "clicks")),
            (tr("Answers"), held.answers, ("task", "about", "answer")),
        ):
            if rows:
                table = ValueTable(title)
                table.show_rows(rows, columns, _TITLES.__getitem__, columns[1:3])
                self.tabs.addTab(table, title)
        self.file = PathField(tr("File to send"))
        self.file.edit.setText(str(return_path(project.path)))
        said = [held.statement]
        if project.part:
            said.append(tr("You have not finished yet. You can go on, and send another file later."))
        statement, file = shrinking(label(" ".join(said), wrap=True)), form((tr("&File to send"), self.file))
        self.lay_out(statement, self.tabs, file, action=tr("Save"), width=860)
        self.resize(860, 560)

    def submit(self) -> None:
        path = self.file.path(PACKAGE_SUFFIX)
        run_job(self, tr("Saving"), lambda _: self._project.database.copy_to(path))
        advice = tr("Send this file to the researcher, by mail or as agreed:\n\n{path}", path=path)
        tell(self, tr("Saved"), advice)
