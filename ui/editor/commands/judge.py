"""Ratings and error spans in an ordinary project."""

from collections.abc import Callable
from functools import partial

from core.localising import tr
from ui.editor.controller import EditorController


class JudgingCommands:
    def __init__(self, controller: EditorController) -> None:
        self._controller, self._project, self._recorder = controller, controller.project, controller.recorder
        self._last_task = "adequacy"
        controller.after_confirming = self._ask

    def handlers(self) -> dict[str, Callable[[], object]]:
        return {"judge": partial(self._controller.attempt, self._judge)}

    def _judge(self) -> None:
        from core.project.judging import candidates_of
        from ui.judging.dialogs import JudgeDialog, rating

        segment = self._controller.session.segment
        if not self._project.read(candidates_of, segment):
            self._controller.hint(tr("This segment has neither MT nor a translation to judge."))
            return
        with rating(self._recorder):
            dialog = JudgeDialog(
                self._controller.page, self._project, self._recorder, segment, self._last_task
            )
            if dialog.run():
                self._last_task = dialog.task.currentData()
                self._controller.hint(tr("The judgement is saved."))

    def _ask(self) -> bool:
        if not (names := self._project.settings.ask):
            return True
        from core.judging.tasks import task_named
        from core.project.judging import items_after
        from ui.judging.dialogs import QuestionsDialog, rating

        segment = self._controller.session.segment
        if items := self._project.read(items_after, names, self._recorder.editor_id, segment):
            with rating(self._recorder):
                QuestionsDialog(self._controller.page, self._project, self._recorder, items, task_named).run()
        return True
