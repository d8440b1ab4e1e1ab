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
from ui.research.estimators.train_data import EstimateDataField
from ui.results.dialogs import show_result
from ui.widgets.boxes import FileBox
from ui.widgets.builders import button, label
from ui.widgets.dialog import Dialog, form
from ui.widgets.jobs import run_job

_ABOUT = tr(
    "Evaluate compares a model’s predictions with the data’s own labels, beside trivial baselines. Use data "
    "that it was not trained on. Predict needs only the source and the MT."
)

_Work = Callable[[Path, list[Path], TableChoices, Path, Progress], Result]


class EvaluateDialog(Dialog):
    def __init__(self, parent: QWidget, opened: Path | None, home: Path) -> None:
        super().__init__(parent, tr("Evaluate a Model"))
        self._home = home
        self.data = EstimateDataField(opened, with_languages=False)
        self.model = FileBox(tr("Model"), tr("A file from “Train a Model”"))
        self.predict_button = button(tr("&Predict"), partial(self._show, tr("Predictions"), predict_result))
        self.evaluate_button = button(
            tr("&Evaluate"), partial(self._show, tr("Evaluation"), _evaluate), "primary"
        )
        self.evaluate_button.setDefault(True)
        self.lay_out(
            label(_ABOUT, "muted", wrap=True),
            self.data,
            form((tr("&Model"), self.model)),
            action=None,
            buttons=[self.predict_button, self.evaluate_button],
            width=720,
        )
        self.data.changed.connect(self._propose_model)
        # A table's columns need room, which the layout knows only once it has shown them.
        self.data.changed.connect(partial(self.show_problem, ""), Qt.ConnectionType.QueuedConnection)
        self._propose_model()

    def _propose_model(self) -> None:
        if self.data.path and not self.model.path() and (models := models_beside(self.data.path)):
            self.model.edit.setText(str(models[0].absolute()))

    def _show(self, title: str, work: _Work) -> None:
        """The dialog stays open behind the result, so that another model can be tried."""

        def run() -> None:
            path, choices = self.data.chosen()
            if not self.model.path():
                raise RedraftError("Choose the model.")
            job = partial(work, Path(self.model.path()), [path], choices, self._home)
            show_result(self, title, *run_job(self, title, job), self.data.folder)

        self.attempt(run)


def _evaluate(
    model: Path, paths: list[Path], choices: TableChoices, home: Path, progress: Progress
) -> Result:
    return evaluation_result(evaluate_model(model, paths, choices, None, home, progress), show_segments=True)
