"""Choosing the metrics to judge, and what they should track."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.catalogue import TEXT_METRICS
from core.metrics.samples import Samples
from core.research.correlate.report import correlate
from core.research.data.samples.targets import targets_of
from core.statistics.correlation import COEFFICIENTS
from ui.research.data.dialog import ChoosingDialog, target_titles
from ui.widgets.boxes import CheckList
from ui.widgets.builders import STRETCH, choice, column, row
from ui.widgets.dialog import form


class CorrelateDialog(ChoosingDialog):
    def __init__(self, parent: QWidget, opened: Path | None) -> None:
        super().__init__(parent, tr("Judge the Metrics"), opened, TEXT_METRICS)
        self.targets = CheckList(tr("&What they should correlate with"))
        self.coefficient = choice(
            tr("Coefficient"), {tr(title): name for name, title in COEFFICIENTS.items()}, "spearman"
        )
        settings = form((tr("&Rank them by"), self.coefficient), (tr("TER prof&ile"), self.profile))
        lists = row(self.metrics.captioned(), self.targets.captioned(), column(settings, STRETCH), spacing=18)
        self.lay_out(self.data, self.status, lists, action=tr("Correlate"), width=860)
        self.resize(900, 560)
        self.data.setFocus()
        self.reload()

    def offer(self, samples: Samples | None) -> None:
        targets = targets_of(samples) if samples else {}
        self.targets.offer_anew(target_titles(targets), targets)

    def submit(self) -> None:
        samples, targets = self.loaded(), self.targets.ticked_from_top()
        if self.targets.count() and not targets:
            raise RedraftError("Tick something for the metrics to correlate with.")
        job = partial(correlate, samples, target_names=targets, coefficient=self.coefficient.currentData())
        self.show_result(job, self.data.folder)
