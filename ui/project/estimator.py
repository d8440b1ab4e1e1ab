"""Choosing the trained model that a project's estimates draw on."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.estimation.forecasts.trained import use_model
from core.localising import tr
from core.project.open_project import OpenProject
from ui.widgets.boxes import FileBox, hint
from ui.widgets.dialog import Dialog, form
from ui.widgets.jobs import run_job


class UsingDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, home: Path) -> None:
        super().__init__(parent, tr("Use a Trained Model"))
        self._project, self._home = project, home
        self.file = FileBox(tr("Model"), tr("Empty: the built-in one alone"))
        self.file.edit.setText(project.settings.estimator or "")
        advice = tr(
            "A model for this language pair sharpens the estimates. They go on learning from your work."
        )
        self.lay_out(form((tr("&Model"), self.file)), hint(advice), action=tr("Save"), width=620)

    def submit(self) -> None:
        model = Path(self.file.path()) if self.file.path() else None
        run_job(self, tr("Loading"), lambda _: use_model(self._project.database, model, self._home))
