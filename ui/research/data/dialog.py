"""What the dialogs that compare engines and judge metrics share."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.metrics.catalogue import METRICS, TEXT_METRICS, Options
from core.metrics.profiles import PROFILES, find_profile
from core.metrics.samples import Samples
from core.progress import Progress
from core.research.data.samples.targets import TrackedMeasure
from core.results.result import Result
from ui.research.data.data_field import DataField
from ui.results.dialogs import show_result
from ui.widgets.boxes import CheckList, hint
from ui.widgets.builders import choice
from ui.widgets.dialog import Dialog
from ui.widgets.jobs import Worker, run_job


def target_titles(targets: Mapping[str, TrackedMeasure]) -> dict[str, str]:
    """As the result names them."""
    return {name: target.title[0].upper() + target.title[1:] for name, target in targets.items()}


class ChoosingDialog(Dialog):
    """Reads its data in the background to offer what they hold, and stays open behind its result."""

    stays_open = True

    def __init__(self, parent: QWidget, title: str, opened: Path | None, usual: tuple[str, ...]) -> None:
        """The ``usual`` metrics come first, and are ticked."""
        super().__init__(parent, title)
        self.data = DataField(opened)
        self.data.changed.connect(self.reload)
        self.samples: Samples | None = None
        self._warnings: list[str] = []
        self.status = hint()
        self.metrics = CheckList(tr("&Metrics"))
        self.metrics.offer_anew({name: METRICS[name] for name in (*usual, *TEXT_METRICS)}, usual)
        self.profile = choice(tr("TER profile"), {name: name for name in PROFILES})
        self.worker = Worker(self)
        self.worker.failed.connect(self.status.setText)
        self.finished.connect(self.worker.stop)

    def loader(self) -> Callable[[Progress], Samples]:
        return self.data.loader()

    def offer(self, samples: Samples | None) -> None:
        """Fills the controls that depend on the data."""
        raise NotImplementedError

    def reload(self) -> None:
        self.worker.drop()
        self.show_problem("")
        self.samples = None
        self.offer(None)
        try:
            load = self.loader()
        except RedraftError as refusal:
            self.status.setText(str(refusal))
        else:
            self.status.setText(tr("Reading…"))
            self.worker.submit(lambda progress: (load(progress), progress.warnings), self._take)

    def loaded(self) -> Samples:
        if self.samples is None:
            self.worker.drop()
            self.status.clear()
            self._take(run_job(self, tr("Reading"), self.loader()))
        assert self.samples
        return self.samples

    def show_result(self, job: Callable[[list[str], Options, Progress], Result], folder: Path) -> None:
        """``job`` gets the ticked metrics."""
        options = Options(self.loaded().target_language, find_profile(self.profile.currentData()))
        metrics, warnings = self.metrics.ticked_from_top(), self._warnings
        result, more = run_job(self, self.windowTitle(), lambda progress: job(metrics, options, progress))
        show_result(self, result.title, result, warnings + more, folder)

    def _take(self, loaded: tuple[Samples, list[str]]) -> None:
        self.samples, self._warnings = loaded
        rows = self.samples.rows
        self.status.setText(
            tr(
                "Segments: {segments:,}; with a reference: {references:,}; with a post-edit: {post_edits:,}.",
                segments=len({row.item for row in rows}),
                references=len({row.item for row in rows if row.references}),
                post_edits=len({row.item for row in rows if row.post_edit is not None}),
            )
        )
        self.offer(self.samples)
