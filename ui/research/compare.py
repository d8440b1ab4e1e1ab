"""Choosing the engines to compare, and how."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QSizePolicy, QTabWidget, QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.samples import Samples
from core.progress import Progress
from core.research.compare.comparing import USUAL_METRICS, ComparisonPlan, compare
from core.research.compare.lineup import REFERENCES, outputs_of
from core.research.data.samples.from_files import read_file_samples
from ui.research.data.dialog import ChoosingDialog
from ui.widgets.boxes import CheckList, FilesBox
from ui.widgets.builders import STRETCH, choice, column, frame, named, offer_choices, row
from ui.widgets.dialog import form
from ui.widgets.fields import LanguageField


class CompareDialog(ChoosingDialog):
    def __init__(self, parent: QWidget, opened: Path | None) -> None:
        super().__init__(parent, tr("Compare Engines"), opened, USUAL_METRICS)
        self.outputs = FilesBox(tr("Engines’ output, one segment a line"))
        self.reference_files = FilesBox(tr("References, one segment a line"))
        self.language = LanguageField(tr("Language of the translations"))
        outputs = form((tr("Engines’ &output"), self.outputs))
        references = form((tr("Re&ferences"), self.reference_files))
        files = column(
            row(outputs, references, spacing=18), row(form((tr("&Language"), self.language)), STRETCH)
        )
        self.tabs = named(QTabWidget(), tr("Kind of data"))
        self.tabs.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for field, title in (self.data, tr("&Project, study or table")), (files, tr("Te&xt files")):
            self.tabs.addTab(frame(column(field, STRETCH, margin=10), "clear"), title)
        self.engines = CheckList(tr("&Engines"))
        self.references = choice(tr("References"), {tr(title): kind for kind, title in REFERENCES.items()})
        self.baseline = choice(tr("Test against"), {tr("Each other"): None})
        self.first = choice(tr("Show segments of"), {tr("The best engine"): None})
        self.second = choice(tr("Beside those of"), {tr("The worst engine"): None})
        for chooser in self.baseline, self.first, self.second:
            chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        settings = form(
            (tr("&References"), self.references),
            (tr("Test &against"), self.baseline),
            (tr("&Show segments of"), self.first),
            (tr("&Beside those of"), self.second),
            (tr("TER prof&ile"), self.profile),
        )
        lists = row(self.engines.captioned(), self.metrics.captioned(), column(settings, STRETCH), spacing=18)
        self.lay_out(self.tabs, self.status, lists, action=tr("Compare"), width=860)
        self.resize(900, 620)
        for changed in self.outputs.changed, self.reference_files.changed, self.language.chosen:
            changed.connect(self.reload)
        self.tabs.currentChanged.connect(self.reload)
        self.engines.changed.connect(self._offer_ticked)
        self.data.setFocus()
        self.reload()

    def loader(self) -> Callable[[Progress], Samples]:
        if not self.tabs.currentIndex():
            return self.data.loader()
        outputs, references = self.outputs.files(), self.reference_files.files()
        if len(outputs) < 2 or not references:
            raise RedraftError(
                "Add the output of two or more engines, and references. Each line is one segment."
            )
        if (language := self.language.language()) is None:
            raise RedraftError("Choose the language of the translations.")
        return partial(read_file_samples, outputs, references, None, language, None)

    def offer(self, samples: Samples | None) -> None:
        names = {name: name for name in outputs_of(samples)} if samples else {}
        self.engines.offer_anew(names, names)
        self._offer_ticked()

    def submit(self) -> None:
        samples, engines = self.loaded(), self.engines.ticked_from_top()
        if len(engines) < 2 <= self.engines.count():
            raise RedraftError("Tick two engines or more.")
        between = self.first.currentData(), self.second.currentData()
        plan = ComparisonPlan(
            (), engines, self.references.currentData(), self.baseline.currentData(), between
        )
        folder = self.outputs.files()[0].parent if self.tabs.currentIndex() else self.data.folder
        self.show_result(lambda names, *rest: compare(samples, replace(plan, metrics=names), *rest), folder)

    def _offer_ticked(self) -> None:
        engines = [(name, name) for name in self.engines.ticked_from_top()]
        for chooser in self.baseline, self.first, self.second:
            offer_choices(chooser, [(chooser.itemText(0), None), *engines], chooser.currentData())
