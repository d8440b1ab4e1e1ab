"""Fitting a task-oriented metric."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QWidget

from core.errors import Cancelled, RedraftError
from core.localising import tr, tr_as
from core.metrics.samples import Samples
from core.metrics.task.files import check_destination, write_metric
from core.metrics.task.variables import GROUPS, TEXT
from core.metrics.task.weights import Weights
from core.progress import Progress
from core.research.data.samples.targets import TIME
from core.research.task_metric.fit_report import fit_result
from core.research.task_metric.fitting import FitOptions, fit_targets, fit_weights
from core.results.result import Result
from ui.research.data.data_field import DataField
from ui.research.data.dialog import target_titles
from ui.results.dialogs import show_result
from ui.widgets.builders import STRETCH, button, check_box, choice, label, row
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import PathField
from ui.widgets.jobs import Worker, run_job
from ui.widgets.questions import may_replace

_TITLE = tr("Fit a Task-Oriented Metric")
_ABOUT = tr(
    "Finds the weights with which the variables best predict the target, and tests them on segments that "
    "they were not fitted on. Variables that the data lack are passed over."
)
_ACROSS = 3


class FitDialog(Dialog):
    def __init__(self, parent: QWidget, opened: Path | None) -> None:
        super().__init__(parent, _TITLE)
        self.result_of_fit: tuple[Result, list[str]] | None = None
        self.data, self.model = DataField(opened), PathField(tr("Save the metric as"))
        self.target = choice(tr_as("of a prediction", "Target"), {})
        self._wanted: str | None = None  # the chosen target outlasts reading the data again
        self.groups = {name: check_box(tr(group.title), True) for name, group in GROUPS.items()}
        grid = QGridLayout()
        for number, box in enumerate(self.groups.values()):
            grid.addWidget(box, *reversed(divmod(number, -(-len(GROUPS) // _ACROSS))))
        presets = row(
            label(tr("Variables")),
            STRETCH,
            button(tr("&All"), partial(self._tick, GROUPS)),
            button(tr("Te&xt Alone"), partial(self._tick, TEXT)),
        )
        self.lay_out(
            label(_ABOUT, "muted", wrap=True),
            self.data,
            form((tr("Tar&get"), self.target)),
            presets,
            grid,
            form((tr("&Save as"), self.model)),
            action=tr("Fit"),
            width=760,
        )
        self.worker = Worker(self)
        self.worker.failed.connect(self._offer_nothing)
        self.finished.connect(self.worker.stop)
        self.target.currentIndexChanged.connect(self._withhold_the_target)
        self.data.changed.connect(self._look_for_targets)
        self.target.setPlaceholderText(tr("Choose the data first"))
        if opened:
            self._look_for_targets()

    def submit(self) -> None:
        load, path = self.data.loader(), self.model.path(".toml")
        use = [name for name, box in self.groups.items() if box.isChecked() and box.isEnabled()]
        if not use:
            raise RedraftError("Tick at least one group of variables.")
        check_destination(path)
        if not may_replace(self, _TITLE, path):
            raise Cancelled
        job = partial(_fit, load, FitOptions(self._wanted, use))
        (weights, result), warnings = run_job(self, tr("Fitting the metric"), job)
        write_metric(path, weights)
        result.sections[0].statements.append(f"The weights were saved in {path}.")  # English
        self.result_of_fit = result, warnings

    def _tick(self, names: Collection[str]) -> None:
        for name, box in self.groups.items():
            box.setChecked(name in names and box.isEnabled())

    def _look_for_targets(self) -> None:
        if self.data.path and not self.model.edit.isModified():
            self.model.edit.setText(
                str(self.data.path.absolute().with_name(f"{self.data.path.stem} metric.toml"))  # English
            )
        self.worker.drop()
        self._offer_nothing("")
        if self.attempt(lambda: self.worker.submit(partial(_targets, self.data.loader()), self._offer)):
            self.target.setPlaceholderText(tr("Reading the data…"))

    def _offer(self, targets: dict[str, str]) -> None:
        for name, title in targets.items():
            self.target.addItem(title, name)
        self.target.setCurrentIndex(max(self.target.findData(self._wanted), 0))
        if not targets:
            self._offer_nothing(tr("These data have no editing times and no ratings to fit a metric to."))

    def _offer_nothing(self, problem: str) -> None:
        self.target.clear()
        self.target.setPlaceholderText(tr("None"))
        self.show_problem(problem)

    def _withhold_the_target(self) -> None:
        if (target := self.target.currentData()) is None:
            return
        self._wanted = target
        for name, withheld in ("time", target == TIME), ("ratings", target != TIME):
            box = self.groups[name]
            if box.isEnabled() == withheld:
                box.setEnabled(not withheld)
                box.setChecked(False)
                group = tr(GROUPS[name].title)
                box.setText(tr("{group} (the target)", group=group) if withheld else group)


def fit_metric(parent: QWidget, opened: Path | None) -> None:
    dialog = FitDialog(parent, opened)
    if dialog.run() and dialog.result_of_fit:
        show_result(parent, tr("Fitted Metric"), *dialog.result_of_fit, dialog.data.folder)


def _targets(load: Callable[[Progress], Samples], progress: Progress) -> dict[str, str]:
    return target_titles(fit_targets(load(progress)))


def _fit(
    load: Callable[[Progress], Samples], options: FitOptions, progress: Progress
) -> tuple[Weights, Result]:
    fit = fit_weights(load(progress), options, progress)
    return fit.weights, fit_result(fit, progress)
