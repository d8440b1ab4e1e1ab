"""Training a quality estimator."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import Cancelled, RedraftError
from core.estimation.cases import IndicatorFamily
from core.estimation.trained.model_file import check_destination
from core.estimation.trained.signallers import ENCODER, ENGINE, available_signallers
from core.estimation.trained.training import TrainingOptions
from core.files.names import MODEL_SUFFIX
from core.localising import tr
from core.progress import Progress
from core.research.estimators.data import Learnable, offer_of, read_examples
from core.research.estimators.table import HTER
from core.research.estimators.training import train_model
from core.research.estimators.wording import label_title
from core.results.result import Result
from core.tables.numbers import as_number
from ui.research.data.learning_dialog import LearningDialog
from ui.widgets.boxes import FilesBox, line_box
from ui.widgets.builders import STRETCH, check_box, choice, label, offer_choices, row
from ui.widgets.dialog import form
from ui.widgets.jobs import run_job
from ui.widgets.questions import may_replace

_TITLE = tr("Train a Model")
_ABOUT = tr(
    "The model learns to predict a label, such as HTER or editing time, from the source and the MT alone, "
    "and which words will be edited. Keep some data apart, to evaluate it on. The model can reveal words "
    "from the data, so share it only with people who may see that text."
)
_FAMILIES = {
    IndicatorFamily.COMPLEXITY: tr("Complexity"),
    IndicatorFamily.FLUENCY: tr("Fluency"),
    IndicatorFamily.ADEQUACY: tr("Adequacy"),
    IndicatorFamily.CONFIDENCE: tr("Confidence"),
}
_ENDS = {tr("Found from the data"): None, tr("Higher is more work"): True, tr("Lower is more work"): False}


class TrainDialog(LearningDialog[tuple[Learnable, list[str]]]):
    result_title = tr("Trained Model")

    def __init__(self, parent: QWidget, opened: Path | None, home: Path) -> None:
        super().__init__(parent, _TITLE, opened, MODEL_SUFFIX)
        self._home = home
        self.more = FilesBox(tr("More data"))
        self.threshold = line_box(tr("Threshold"), tr("The median"))
        self.end = choice(tr("Which end is more work"), _ENDS)
        self.families = {family: check_box(_FAMILIES[family], True) for family in IndicatorFamily}
        self.engine = choice(tr("Engine"), {})
        self.encoder, self.confidence = check_box("", False), check_box("", False)
        fields = form(
            (tr("&More data"), self.more),
            (tr("&Label to predict"), self.target),
            (tr("T&hreshold"), self.threshold),
            (tr("D&irection"), self.end),
            (tr("Indicators"), row(*self.families.values(), STRETCH, spacing=14)),
            (tr("Consult an &engine"), self.engine),
            (tr("Also learn from"), row(self.encoder, self.confidence, STRETCH, spacing=14)),
            (tr("&Save as"), self.model),
        )
        self.lay_out(label(_ABOUT, "muted", wrap=True), self.data, fields, action=tr("Train"), width=760)
        self._offer_aids([], None)
        self.look_at_data()

    def submit(self) -> None:
        first, choices = self.data.chosen(needs_pair=True)
        path, name = self.model.path(""), self.target.currentData()
        if name is None and self.worker.busy:
            raise RedraftError("The data are still being read.")
        families = [family for family, box in self.families.items() if box.isChecked()]
        if not families:
            raise RedraftError("Tick at least one family of indicators.")
        options = TrainingOptions(
            families, threshold=self._threshold(), higher_is_worse=self.end.currentData()
        )
        signallers = [self.engine.currentData()] if self.engine.currentData() else []
        if self.encoder.isChecked():
            signallers.append(ENCODER)
        paths, with_confidence = [first, *self.more.files()], self.confidence.isChecked()
        check_destination(path)
        if not may_replace(self, _TITLE, path):
            raise Cancelled

        def job(progress: Progress) -> Result:
            examples = read_examples(paths, choices, name or HTER, progress, with_confidence=with_confidence)
            return train_model(path, examples, options, signallers, self._home, progress)

        self.learned = run_job(self, tr("Training"), job)

    def reader(self) -> Callable[[Progress], tuple[Learnable, list[str]]]:
        path, choices = self.data.chosen(needs_pair=True)

        def read(progress: Progress) -> tuple[Learnable, list[str]]:
            offer = offer_of(path, choices, progress)
            return offer, available_signallers(self._home, offer.languages)

        return read

    def offer(self, found: tuple[Learnable, list[str]]) -> None:
        offer, signallers = found
        problem = tr("These data have no finished post-edits, times or ratings to learn from.")
        self.offer_targets({name: tr(label_title(name)) for name in offer.labels}, problem)
        self._offer_aids(signallers, offer.confidence)

    def follow_target(self) -> None:
        example = tr("a value such as 30%") if self.wanted == HTER else tr("a number")
        advice = tr("The median divides less work from more, unless you type {example}", example=example)
        self.threshold.setPlaceholderText(advice)

    def _threshold(self) -> float | None:
        if not (typed := self.threshold.text().strip()):
            return None
        if (number := as_number(typed.removesuffix("%").strip())) is None:
            raise RedraftError("The threshold must be a number, not “{typed}”.", typed=typed)
        return number / 100 if typed.endswith("%") else number

    def _offer_aids(self, signallers: list[str], confidence: str | None) -> None:
        engines = [(name.removeprefix(ENGINE), name) for name in signallers if name != ENCODER]
        none = tr("None") if engines else tr("None is installed for these languages")
        offer_choices(self.engine, [(none, None), *engines], self.engine.currentData())
        self.engine.setEnabled(bool(engines))
        for box, is_there in (self.encoder, ENCODER in signallers), (self.confidence, bool(confidence)):
            box.setEnabled(is_there)
            box.setChecked(box.isChecked() and is_there)
        if ENCODER in signallers:
            self.encoder.setText(tr("The multilingual e&ncoder"))
        else:
            self.encoder.setText(tr("The multilingual e&ncoder (not installed)"))
        heading = (confidence or "")[:24].replace("&", "&&")
        self.confidence.setText(tr("The table’s &confidence, “{heading}”", heading=heading))
        self.confidence.setVisible(bool(confidence))
