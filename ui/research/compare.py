"""Choosing the engines to compare, and how."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QSizePolicy, QTabWidget, QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.samples import Samples
from core.progress import Progress
from core.research.compare.comparing import USUAL_METRICS, ComparisonPlan, compare
from core.research.compare.lineup import REFERENCES, outputs_of
from ui.research.data.data_field import DataField
from ui.research.data.dialog import ChoosingDialog
from ui.research.data.files_field import TextFilesField
from ui.widgets.builders import STRETCH, choice, column, frame, named, row
from ui.widgets.dialog import form
from ui.widgets.tick_list import TickList


class CompareDialog(ChoosingDialog):
    def __init__(self, parent: QWidget, opened: Path | None) -> None:
        super().__init__(parent, tr("Compare Engines"), USUAL_METRICS)
        self.data, self.files = DataField(opened), TextFilesField()
        self.tabs = named(QTabWidget(), tr("Kind of data"))
        self.tabs.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for field, title in (self.data, tr("&Project, study or table")), (self.files, tr("Te&xt files")):
            self.tabs.addTab(frame(column(field, STRETCH, margin=10), "clear"), title)
        self.engines = TickList(tr("&Engines"))
        self.references = choice(tr("References"), {tr(title): kind for kind, title in REFERENCES.items()})
        self.baseline, self.first, self.second = (
            choice(tr("Test against"), {tr("Each other"): None}),
            choice(tr("Show"), {tr("The best"): None}),
            choice(tr("Beside"), {tr("The worst"): None}),
        )
        for chooser in self.baseline, self.first, self.second:
            chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        settings = form(
            (tr("&References"), self.references),
            (tr("Test &against"), self.baseline),
            (tr("&Show"), self.first),
            (tr("&Beside"), self.second),
            (tr("TER prof&ile"), self.profile),
        )
        lists = row(self.engines.captioned(), self.metrics.captioned(), column(settings, STRETCH), spacing=18)
        self.lay_out(self.tabs, self.status, lists, action=tr("Compare"), width=860)
        self.resize(900, 620)
        for changed in self.data.changed, self.files.changed, self.tabs.currentChanged:
            changed.connect(self.reload)
        self.engines.itemChanged.connect(self._offer_ticked)
        self.data.setFocus()
        self.reload()

    @property
    def _field(self) -> DataField | TextFilesField:
        return self.files if self.tabs.currentIndex() else self.data

    def loader(self) -> Callable[[Progress], Samples]:
        return self._field.loader()

    def offer(self, samples: Samples | None) -> None:
        names = {name: name for name in outputs_of(samples)} if samples else {}
        self.engines.offer(names, names)
        self._offer_ticked()

    def submit(self) -> None:
        samples, engines = self.loaded(), self.engines.ticked()
        if len(engines) < 2 <= self.engines.count():
            raise RedraftError("Tick two engines or more.")
        between = self.first.currentData(), self.second.currentData()
        plan = ComparisonPlan(
            (), engines, self.references.currentData(), self.baseline.currentData(), between
        )
        self.show_result(
            lambda metrics, *rest: compare(samples, replace(plan, metrics=metrics), *rest), self._field.folder
        )

    def _offer_ticked(self) -> None:
        for chooser in self.baseline, self.first, self.second:
            chosen = chooser.currentData()
            chooser.model().removeRows(1, chooser.count() - 1)
            for name in self.engines.ticked():
                chooser.addItem(name, name)
            chooser.setCurrentIndex(max(0, chooser.findData(chosen)))
