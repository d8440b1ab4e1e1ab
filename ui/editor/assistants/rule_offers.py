"""Notices a correction that is made again and again, and offers it as a rule."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer

from core.localising import tr_n
from core.progress import Progress
from core.project.learners_process import LearnersProcess
from ui.editor.controller import EditorController
from ui.widgets.builders import button
from ui.widgets.jobs import Worker

if TYPE_CHECKING:
    from core.rules.learning.learner import LearnedRule

_AFTER_CONFIRMING_MS = 300  # the next segment's suggestions and estimate come first


class RuleOffers(QObject):
    """The offer is a quiet button under the suggestions. Nothing is applied unasked."""

    def __init__(
        self, controller: EditorController, review: Callable[[], None], learners: LearnersProcess
    ) -> None:
        super().__init__(controller)
        self._learners = learners
        self._round = 0
        self.worker = Worker(self)
        self.worker.failed.connect(lambda _: self._show(0))  # asking for the offers tells why
        self.timer = QTimer(self, singleShot=True, interval=_AFTER_CONFIRMING_MS)
        self.timer.timeout.connect(self._count)
        self.button = button("", review, "small")
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        controller.page.suggestions.add_notice(self.button)
        controller.confirmed.connect(lambda _: self.timer.start())
        self._show(0)

    def start(self) -> None:
        """Also after the project has changed."""
        self._learners.join(self)
        self._round += 1
        self.worker.drop()
        self.timer.start()

    def stop(self) -> None:
        """The process stays, since what it has learned takes long to learn again."""
        self.timer.stop()
        self.worker.drop()

    def close(self) -> None:
        self.timer.stop()
        self._learners.leave(self, self.worker.stop)

    def find_offers(self, progress: Progress) -> "list[LearnedRule]":
        """On any thread."""
        offers: list[LearnedRule] | None = None
        while offers is None:
            offers = self._learners.ask("offers", self._round, progress=progress)
        return offers

    def _count(self) -> None:
        self.worker.submit(
            lambda progress: self._learners.ask("count_offers", self._round, progress=progress), self._show
        )

    def _show(self, count: int | None) -> None:
        if count is None:
            self._count()
            return
        self.button.setText(
            tr_n(
                "{count:,} rule suggested by your corrections…",
                "{count:,} rules suggested by your corrections…",
                count,
            )
        )
        self.button.setVisible(bool(count))
