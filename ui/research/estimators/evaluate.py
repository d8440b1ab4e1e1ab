"""Evaluating a trained quality estimator, and predicting with it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.estimation.trained.model_file import models_beside
from core.localising import tr
from core.progress import Progress
from core.research.data.samples.choices import TableChoices
from core.research.estimators.evaluating import evaluate_model
from core.research.estimators.predicting import predict_result
from core.research.estimators.report import evaluation_result
from core.results.result import Result
from ui.research.data.data_field import DataField
from ui.results.dialogs import show_result
from ui.widgets.boxes import FileBox
from ui.widgets.builders import label
from ui.widgets.dialog import Dialog, form
from ui.widgets.jobs import run_job

_ABOUT = tr(
    "Evaluate tests a model’s predictions against the real values in the data, and against simple guesses. "
    "Use data that the model was not trained on. Predict needs only the source and the MT."
)


class EvaluateDialog(Dialog):
    stays_open = True

    def __init__(self, parent: QWidget, opened: Path | None, home: Path) -> None:
        super().__init__(parent, tr("Evaluate a Model"))
        self._home = home
        self.data = DataField(opened, with_languages=False)  # a model brings its own
        self.model = FileBox(tr("Model"), tr("A file from “Train a Model”"))
        self.predict_button = self.attempt_button(tr("&Predict"), self._predict)
        fields = label(_ABOUT, "muted", wrap=True), self.data, form((tr("&Model"), self.model))
        self.lay_out(*fields, action=tr("&Evaluate"), buttons=[self.predict_button], width=720)
        self.data.changed.connect(self._propose_model)
        # A table's columns need room, which the layout knows only once it has shown them.
        self.data.changed.connect(partial(self.show_problem, ""), Qt.ConnectionType.QueuedConnection)
        self._propose_model()

    def _propose_model(self) -> None:
        if self.data.path and not self.model.path() and (models := models_beside(self.data.path)):
            self.model.edit.setText(str(models[0].absolute()))

    def submit(self) -> None:
        model, paths, choices = self._chosen()
        job = partial(evaluate_model, model, paths, choices, None, self._home)
        self._show(tr("Evaluation"), lambda progress: evaluation_result(job(progress), show_segments=True))

    def _predict(self) -> None:
        self._show(tr("Predictions"), partial(predict_result, *self._chosen(), self._home))

    def _chosen(self) -> tuple[Path, list[Path], TableChoices]:
        path, choices = self.data.chosen()
        if not (model := self.model.file()):
            raise RedraftError("Choose the model.")
        return model, [path], choices

    def _show(self, title: str, job: Callable[[Progress], Result]) -> None:
        show_result(self, title, *run_job(self, title, job), self.data.folder)
