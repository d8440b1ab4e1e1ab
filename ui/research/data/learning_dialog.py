"""What the dialogs that fit a metric and train a model share."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from core.localising import tr
from core.progress import Progress
from core.results.result import Result
from ui.research.data.data_field import DataField
from ui.results.dialogs import show_result
from ui.widgets.builders import choice, offer_choices
from ui.widgets.dialog import Dialog
from ui.widgets.fields import PathField
from ui.widgets.jobs import Worker

T = TypeVar("T")


class LearningDialog(Dialog, Generic[T]):
    """Reads its data in the background, to offer what can be predicted from them."""

    result_title: str
    learned: tuple[Result, list[str]]  # with its warnings, once the dialog is accepted

    def __init__(self, parent: QWidget, title: str, opened: Path | None, name_ending: str) -> None:
        """The file that it proposes is named like the data, with ``name_ending``."""
        super().__init__(parent, title)
        self._owner, self._name_ending = parent, name_ending
        self.data, self.model = DataField(opened), PathField(tr("Save as"))
        self.target = choice(tr("What to predict"), {})
        self.target.setPlaceholderText(tr("Choose the data first"))
        self.wanted: str | None = None  # the chosen target outlasts reading the data again
        self.worker = Worker(self)
        self.worker.failed.connect(self._offer_nothing)
        self.finished.connect(self.worker.stop)
        self.target.currentIndexChanged.connect(self._note_target)
        self.data.changed.connect(self.look_at_data)

    def reader(self) -> Callable[[Progress], T]:
        """A job for another thread, whose result goes to ``offer``."""
        raise NotImplementedError

    def offer(self, found: T) -> None:
        raise NotImplementedError

    def follow_target(self) -> None:
        raise NotImplementedError

    def run(self) -> bool:
        if accepted := super().run():
            show_result(self._owner, self.result_title, *self.learned, self.data.folder)
        return accepted

    def look_at_data(self) -> None:
        if path := self.data.path:
            self.model.propose(path.absolute().with_name(path.stem + self._name_ending))
            self.worker.drop()
            self._offer_nothing("")
            if self.attempt(lambda: self.worker.submit(self.reader(), self.offer)):
                self.target.setPlaceholderText(tr("Reading the data…"))

    def offer_targets(self, titles: Mapping[str, str], problem_if_none: str) -> None:
        offer_choices(self.target, ((title, name) for name, title in titles.items()), self.wanted)
        if not titles:
            self._offer_nothing(problem_if_none)

    def _offer_nothing(self, problem: str) -> None:
        self.target.clear()
        self.target.setPlaceholderText(tr("None"))
        self.show_problem(problem)

    def _note_target(self) -> None:
        if target := self.target.currentData():
            self.wanted = target
            self.follow_target()
