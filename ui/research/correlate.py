"""Choosing the metrics to judge, and what they should track."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.catalogue import TEXT_METRICS
from core.metrics.samples import Samples
from core.progress import Progress
from core.research.correlate.report import correlate
from core.research.data.samples.targets import targets_of
from core.statistics.correlation import COEFFICIENTS
from ui.research.data.data_field import DataField
from ui.research.data.dialog import ChoosingDialog, target_titles
from ui.widgets.builders import STRETCH, choice, column, row
from ui.widgets.dialog import form
from ui.widgets.tick_list import TickList


class CorrelateDialog(ChoosingDialog):
    def __init__(self, parent: QWidget, opened: Path | None) -> None:
        super().__init__(parent, tr("Judge the Metrics"), TEXT_METRICS)
        self.data = DataField(opened)
        self.targets = TickList(tr("&What they should track"))
        self.coefficient = choice(
            tr("Coefficient"), {tr(title): name for name, title in COEFFICIENTS.items()}, "spearman"
        )
        settings = form((tr("&Best by"), self.coefficient), (tr("TER prof&ile"), self.profile))
        lists = row(self.metrics.captioned(), self.targets.captioned(), column(settings, STRETCH), spacing=18)
        self.lay_out(self.data, self.status, lists, action=tr("Correlate"), width=860)
        self.resize(900, 560)
        self.data.changed.connect(self.reload)
        self.data.setFocus()
        self.reload()

    def loader(self) -> Callable[[Progress], Samples]:
        return self.data.loader()

    def offer(self, samples: Samples | None) -> None:
        targets = targets_of(samples) if samples else {}
        self.targets.offer(target_titles(targets), targets)

    def submit(self) -> None:
        samples, targets = self.loaded(), self.targets.ticked()
        if self.targets.count() and not targets:
            raise RedraftError("Tick something for the metrics to track.")
        job = partial(correlate, samples, target_names=targets, coefficient=self.coefficient.currentData())
        self.show_result(job, self.data.folder)
