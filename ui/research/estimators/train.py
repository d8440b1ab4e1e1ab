"""Training a quality estimator."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from core.errors import Cancelled, RedraftError
from core.estimation.cases import IndicatorFamily
from core.estimation.trained.model_file import check_destination
from core.estimation.trained.signallers import ENCODER, ENGINE, available_signallers
from core.estimation.trained.training import TrainingOptions
from core.files.names import MODEL_SUFFIX
from core.localising import tr
from core.progress import Progress
from core.research.data.samples.choices import TableChoices
from core.research.estimators.data import Learnable, offer_of, read_examples
from core.research.estimators.table import HTER
from core.research.estimators.training import train_model
from core.research.estimators.wording import label_title
from core.results.result import Result
from core.tables.numbers import as_number
from ui.research.estimators.train_data import EstimateDataField
from ui.results.dialogs import show_result
from ui.widgets.boxes import FilesBox
from ui.widgets.builders import STRETCH, check_box, choice, label, named, row
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import PathField
from ui.widgets.jobs import Worker, run_job
from ui.widgets.questions import may_replace

_TITLE = tr("Train a Model")
_ABOUT = tr(
    "Learns to predict a label from the source and the MT alone, and which words will be edited. Keep some "
    "data apart, to evaluate the model on. Share a model only with people who may see that text."
)
_FAMILIES = {
    IndicatorFamily.COMPLEXITY: tr("Complexity"),
    IndicatorFamily.FLUENCY: tr("Fluency"),
    IndicatorFamily.ADEQUACY: tr("Adequacy"),
    IndicatorFamily.CONFIDENCE: tr("Confidence"),
}
_ENDS = {tr("Found from the data"): None, tr("Higher is more work"): True, tr("Lower is more work"): False}


class TrainDialog(Dialog):
    def __init__(self, parent: QWidget, opened: Path | None, home: Path) -> None:
        super().__init__(parent, _TITLE)
        self._home = home
        self._wanted: str | None = None  # the chosen label outlasts reading the data again
        self.trained: tuple[Result, list[str]] | None = None
        self.data, self.more = EstimateDataField(opened, with_languages=True), FilesBox(tr("More data"))
        self.label = choice(tr("Label"), {})
        self.threshold = named(QLineEdit(placeholderText=tr("The median")), tr("Threshold"))
        self.end = choice(tr("Which end is more work"), _ENDS)
        self.families = {family: check_box(_FAMILIES[family], True) for family in IndicatorFamily}
        self.engine = choice(tr("Engine"), {})
        self.encoder, self.confidence = check_box("", False), check_box("", False)
        self.model = PathField(tr("Save the model as"))
        fields = form(
            (tr("&More data"), self.more),
            (tr("&Label"), self.label),
            (tr("T&hreshold"), self.threshold),
            (tr("D&irection"), self.end),
            (tr("Families"), row(*self.families.values(), STRETCH, spacing=14)),
            (tr("&Engine"), self.engine),
            (tr("Also"), row(self.encoder, self.confidence, STRETCH, spacing=14)),
            (tr("&Save as"), self.model),
        )
        self.lay_out(label(_ABOUT, "muted", wrap=True), self.data, fields, action=tr("Train"), width=760)
        self.worker = Worker(self)
        self.worker.failed.connect(self._offer_nothing)
        self.finished.connect(self.worker.stop)
        self.label.currentIndexChanged.connect(self._note_label)
        self.data.changed.connect(self._look_at_data)
        self._offer_aids([], None)
        self.label.setPlaceholderText(tr("Choose the data first"))
        if opened:
            self._look_at_data()

    def submit(self) -> None:
        (first, choices), path, name = self.data.chosen(), self.model.path(""), self.label.currentData()
        if name is None and self.worker.busy:
            raise RedraftError("The data are still being read.")
        families = [family for family, box in self.families.items() if box.isChecked()]
        if not families:
            raise RedraftError("Tick at least one family of indicators.")
        options = TrainingOptions(
            families, threshold=self._threshold(), higher_is_worse=self.end.currentData()
        )
        signallers = [
            *filter(None, [self.engine.currentData()]),
            *([ENCODER] if self.encoder.isChecked() else []),
        ]
        paths, with_confidence = [first, *map(Path, self.more.paths)], self.confidence.isChecked()
        check_destination(path)
        if not may_replace(self, _TITLE, path):
            raise Cancelled

        def job(progress: Progress) -> Result:
            examples = read_examples(paths, choices, name or HTER, progress, with_confidence=with_confidence)
            return train_model(path, examples, options, signallers, self._home, progress)

        self.trained = run_job(self, tr("Training"), job)

    def _threshold(self) -> float | None:
        if not (typed := self.threshold.text().strip()):
            return None
        if (number := as_number(typed.removesuffix("%").strip())) is None:
            raise RedraftError("The threshold must be a number, not “{typed}”.", typed=typed)
        return number / 100 if typed.endswith("%") else number

    def _note_label(self) -> None:
        self._wanted = self.label.currentData() or self._wanted
        self.threshold.setPlaceholderText(
            tr("Between less and more work: the median, or a value such as 30%")
            if self._wanted == HTER
            else tr("Between less and more work: the median")
        )

    def _look_at_data(self) -> None:
        if self.data.path and not self.model.edit.isModified():
            self.model.edit.setText(str(self.data.path.absolute().with_suffix(MODEL_SUFFIX)))
        self.worker.drop()
        self._offer_nothing("")
        if self.attempt(lambda: self.worker.submit(partial(self._look, *self.data.chosen()), self._offer)):
            self.label.setPlaceholderText(tr("Reading the data…"))

    def _look(self, path: Path, choices: TableChoices, progress: Progress) -> tuple[Learnable, list[str]]:
        """Runs off the GUI thread."""
        offer = offer_of(path, choices, progress)
        return offer, available_signallers(self._home, offer.languages)

    def _offer(self, found: tuple[Learnable, list[str]]) -> None:
        (offer, signallers), wanted = found, self._wanted
        for name in offer.labels:
            self.label.addItem(tr(label_title(name)), name)
        self.label.setCurrentIndex(max(self.label.findData(wanted), 0))
        self._offer_aids(signallers, offer.confidence)
        if not offer.labels:
            self._offer_nothing(tr("These data have no finished post-edits, times or ratings to learn from."))

    def _offer_nothing(self, problem: str) -> None:
        self.label.clear()
        self.label.setPlaceholderText(tr("None"))
        self.show_problem(problem)

    def _offer_aids(self, signallers: list[str], confidence: str | None) -> None:
        engines, chosen = [name for name in signallers if name != ENCODER], self.engine.currentData()
        self.engine.clear()
        self.engine.addItem(tr("None") if engines else tr("None is installed for these languages"))
        for name in engines:
            self.engine.addItem(name.removeprefix(ENGINE), name)
        self.engine.setCurrentIndex(max(self.engine.findData(chosen), 0))
        self.engine.setEnabled(bool(engines))
        for box, is_there in (self.encoder, ENCODER in signallers), (self.confidence, bool(confidence)):
            box.setEnabled(is_there)
            box.setChecked(box.isChecked() and is_there)
        self.encoder.setText(
            tr("The multilingual e&ncoder")
            if ENCODER in signallers
            else tr("The multilingual e&ncoder (not installed)")
        )
        heading = (confidence or "")[:24].replace("&", "&&")
        self.confidence.setText(tr("The table’s &confidence, “{heading}”", heading=heading))
        self.confidence.setVisible(bool(confidence))


def train_estimator(parent: QWidget, opened: Path | None, home: Path) -> None:
    dialog = TrainDialog(parent, opened, home)
    if dialog.run() and dialog.trained:
        show_result(parent, tr("Trained Model"), *dialog.trained, dialog.data.folder)
