"""Applying a task-oriented metric, and setting its weights by hand."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.localising import tr
from core.metrics.task.defaults import SHIPPED
from core.metrics.task.files import check_weights, read_metric, write_metric
from core.metrics.task.weights import Weights
from core.research.task_metric.apply_report import apply_result
from core.research.task_metric.weights_table import metric_in_words
from ui.research.data.data_field import DataField
from ui.research.task_metric.weights_table import WeightsEditor
from ui.results.dialogs import ResultDialog
from ui.widgets.builders import STRETCH, button, choice, label, row, shrinking
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import choose_files, choose_new_file
from ui.widgets.questions import agrees

_TITLE = tr("Apply a Task-Oriented Metric")
_SHIPPED = {
    tr("Effort score (from MT and post-edit)"): "effort_score",
    tr("Estimated effort (from source and MT)"): "estimated_effort",
}
_NEW = tr("New, set by hand")


class ApplyDialog(Dialog):
    def __init__(self, parent: QWidget, opened: Path | None) -> None:
        super().__init__(parent, _TITLE)
        self.data, self.editor = DataField(opened), WeightsEditor()
        paths = {title: str(SHIPPED[name]) for title, name in _SHIPPED.items()}
        self.metrics = choice(tr("Metric"), paths | {_NEW: ""})
        self._shown, self._unsaved = 0, False
        self._saved = Weights(weights={})
        self.about = shrinking(label(role="muted", wrap=True))
        chooser = row(
            form((tr("&Metric"), self.metrics)),
            button(tr("O&pen…"), partial(self.attempt, self._open)),
            button(tr("&Save As…"), partial(self.attempt, self._save)),
            STRETCH,
        )
        # Not the default button: Enter ends the typing of a weight, and must not apply the old one.
        self.apply_button = button(tr("&Apply"), partial(self.attempt, self._apply), "primary")
        self.lay_out(
            self.data, chooser, self.about, self.editor, action=None, width=820, buttons=[self.apply_button]
        )
        self.resize(940, 640)
        self.editor.changed.connect(partial(self.attempt, self._describe))
        self.editor.refused.connect(self.show_problem)
        self.metrics.activated.connect(lambda: self.attempt(self._choose))
        self._choose()

    def _apply(self) -> None:
        """The dialog stays open behind the scores, so that other weights can be tried."""
        weights, load = self._checked(), self.data.loader()
        ResultDialog(
            self,
            tr("Scores"),
            lambda progress: apply_result(weights, load(progress), progress),
            self.data.folder,
        ).run()

    def reject(self) -> None:
        if self._may_discard():
            super().reject()

    def open_metric(self, path: Path) -> None:
        weights = read_metric(path)
        if (index := self.metrics.findData(str(path))) < 0:
            self.metrics.addItem(path.name, str(path))
            index = self.metrics.count() - 1
        self._show(index, weights)

    def _choose(self) -> None:
        index, path = self.metrics.currentIndex(), self.metrics.currentData()
        self.metrics.setCurrentIndex(self._shown)
        if self._may_discard():
            self._show(index, read_metric(Path(path)) if path else Weights(weights={}))

    def _show(self, index: int, weights: Weights) -> None:
        self.metrics.setCurrentIndex(index)
        self._shown, self._saved = index, weights
        self.editor.show_weights(weights)

    def _describe(self) -> None:
        self._unsaved = True  # also if what was typed is no number
        weights = self.editor.weights()
        self._unsaved = weights != self._saved
        if not weights.weights:
            self.about.setText(tr("Add variables below, and give each a weight."))
        else:
            self.about.setText(
                " ".join(
                    [metric_in_words(weights), *([tr("They are not saved yet.")] if self._unsaved else [])]
                )
            )

    def _checked(self) -> Weights:
        self.editor.table.setFocus()  # ends the typing of a weight, which a shortcut would pass by
        check_weights(weights := self.editor.weights())
        return weights

    def _may_discard(self) -> bool:
        question = tr("The weights have been changed and not saved.")
        return not self._unsaved or agrees(
            self, _TITLE, question, tr("Discard"), otherwise=tr("Keep Editing")
        )

    def _open(self) -> None:
        for path in choose_files(
            self, tr("Open a Metric"), f"{tr('Metrics')} (*.toml *.json)", self.data.folder
        ):
            if self._may_discard():
                self.open_metric(path)

    def _save(self) -> None:
        weights = self._checked()
        if path := choose_new_file(self, tr("Save the Metric"), str(self.data.folder / "metric.toml")):
            write_metric(path, weights)
            self.open_metric(path)
