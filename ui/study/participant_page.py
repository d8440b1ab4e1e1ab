"""A participant's file in the window: consent, then each part in turn, then sending it back."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget

from core.errors import RedraftError
from core.judging.items import store_answer
from core.judging.tasks import CONSENT, Form
from core.localising import tr, tr_as, tr_n
from core.study.participating import Participation
from ui.commands import Commands, Needs, shortcut_text
from ui.judging.settling import Settling
from ui.preferences import Preferences
from ui.study.notice import Notice
from ui.study.part_editor import PartEditor
from ui.study.part_items import PartItems
from ui.study.sending import SendDialog
from ui.widgets.builders import Slot, tell

_NOT_IN_A_STUDY = (
    *("recording", "live_measures", "completion", "estimates", "doubtful_words"),
    *("engines", "memories", "score"),
    *("train_estimator", "evaluate_estimator", "encoder"),
    *("new_study", "analyse_table", "agreement", "compare", "correlate", "fit_metric", "apply_metric"),
)


class ParticipantPage(QStackedWidget):
    def __init__(
        self, project: Participation, commands: Commands, preferences: Preferences, home: Path
    ) -> None:
        super().__init__()
        self.project, self._commands, self._preferences, self._home = project, commands, preferences, home
        self.path, self.title = project.path, f"{project.manifest.title} ({project.manifest.participant})"
        self.work: PartEditor | PartItems | None = None
        self.notices = Slot()
        self.addWidget(self.notices)

    def start(self) -> None:
        self._commands.bind({"send_back": self._send})
        self._introduce()

    def finish(self) -> None:
        self._drop_work()
        self._commands.unbind(["send_back"])
        self.project.close()

    def interrupted(self) -> AbstractContextManager[None]:
        return self.work.interrupted() if self.work and self.currentWidget() is self.work else nullcontext()

    def restyle(self) -> None:
        if isinstance(self.work, PartEditor):
            self.work.restyle()

    def _introduce(self) -> None:
        project, part = self.project, self.project.part
        if part is None:
            thanks = tr(
                "Everything is saved. One step is left: send your work to the researcher, as one file."
            )
            self._show(Notice(tr("Thank you"), [thanks], {tr("See What Is Sent, and Save It…"): self._send}))
        elif part.task == CONSENT.name:
            agree, decline = partial(self._guarded, self._agree), self._commands.actions["close"].trigger
            text = project.items()[0].shown.question or ""
            self._show(
                Notice(
                    project.manifest.title,
                    [text],
                    {tr("I A&gree"): agree, tr("I &Do Not Agree"): decline},
                    deliberate=True,
                )
            )
        else:
            is_questionnaire = part.task and project.manifest.task(part.task).form == Form.QUESTION
            general = "" if is_questionnaire else project.manifest.instructions
            saved = tr(
                "Your work is saved as you go. You can close Redraft at any time, and open this file again "
                "to go on."
            )
            is_begun = any(item.revision for item in project.items()) or not project.entered().isdisjoint(
                segment.assignment_id for segment in project.segments()
            )
            paragraphs = [general, project.rules.instructions, self._explanation(), saved]
            self._show(
                Notice(
                    self._heading(),
                    paragraphs,
                    {tr("Continue") if is_begun else tr("Start"): partial(self._guarded, self._begin)},
                )
            )

    def _heading(self) -> str:
        manifest, part = self.project.manifest, self.project.part
        assert part
        parts = [one for one in manifest.parts if one.task != CONSENT.name]
        if part.task:
            name = tr(manifest.task(part.task).title)
        else:
            name = tr_as("task", "Translate") if self._from_scratch() else tr_as("task", "Edit")
        return tr(
            "Part {number} of {parts}: {name}", number=parts.index(part) + 1, parts=len(parts), name=name
        )

    def _from_scratch(self) -> bool:
        return not any(segment.origin for segment in self.project.segments())

    def _explanation(self) -> str:
        project, rules = self.project, self.project.rules
        if project.part and project.part.task:
            said = [
                tr_n("This part has {count:,} item.", "This part has {count:,} items.", len(project.items())),
                tr("Esc skips one that you cannot answer."),
            ]
        else:
            count = len(project.segments())
            said = [
                tr_n("This part has {count:,} segment.", "This part has {count:,} segments.", count)
                if rules.source
                else tr_n(
                    "This part has {count:,} segment, shown without its source.",
                    "This part has {count:,} segments, shown without their source.",
                    count,
                ),
                tr(
                    "Each appears when its clock starts, and {confirm_key} confirms it.",
                    confirm_key=shortcut_text("confirm"),
                ),
                tr("{previous_key} goes back to an earlier one.", previous_key=shortcut_text("previous"))
                if rules.revisits
                else tr("You cannot go back to it."),
            ]
        return " ".join(
            [*said, tr("{pause_key} stops the clock and hides the text.", pause_key=shortcut_text("pause"))]
        )

    def _agree(self) -> None:
        item = self.project.items()[0]
        self.project.write(store_answer, item, item.shown.choices[0], None)
        self._finish_part()

    def _begin(self) -> None:
        project = self.project
        if project.part and project.part.task:
            self.work = PartItems(project, self._heading())
            self.work.done.connect(self._after_items)
        else:
            self.work = PartEditor(project, self._heading(), self._commands, self._preferences, self._home)
            self.work.allowed_changed.connect(self._allow)
            self.work.put_off.connect(self._take_a_break)
            self.work.controller.all_confirmed.connect(self._after_editing)
        self.addWidget(self.work)
        self._commands.bind(self.work.handlers())
        if isinstance(self.work, PartEditor) and not self.work.ask_what_is_left():
            self._take_a_break()
        elif isinstance(self.work, PartEditor) and all(segment.confirmed for segment in project.segments()):
            self._after_editing()
        else:
            self._go_on(self.work.begin)

    def _take_a_break(self) -> None:
        self._drop_work()
        self._introduce()

    def _go_on(self, begin: Callable[[], None]) -> None:
        assert self.work
        self.setCurrentWidget(self.work)
        self._allow()
        begin()

    def _after_editing(self) -> None:
        assert isinstance(self.work, PartEditor)
        self.work.halt()
        self._offer_finishing(
            tr("All segments are confirmed."), self.work.begin if self.project.rules.revisits else None
        )

    def _after_items(self) -> None:
        assert isinstance(self.work, PartItems)
        self._offer_finishing(
            tr("That was the last item."), self.work.back if self.work.may_go_back else None
        )

    def _offer_finishing(self, statement: str, back: Callable[[], None] | None) -> None:
        finish = partial(self._guarded, self._finish_part)
        if back is None:
            finish()
        else:
            actions = {tr("Finish This Part"): finish, tr("Go &Back"): partial(self._go_on, back)}
            warning = " ".join([statement, tr("Once you finish this part, you cannot return to it.")])
            self._show(Notice(self._heading(), [warning], actions))
        Settling(self.notices.widget or self)

    def _finish_part(self) -> None:
        self._drop_work()
        try:
            self.project.finish_part()
        finally:
            self._introduce()

    def _drop_work(self) -> None:
        if work := self.work:
            self.work = None
            self._commands.unbind(work.handlers())
            if isinstance(work, PartEditor):
                work.finish()
            self.removeWidget(work)
            work.deleteLater()

    def _show(self, notice: Notice) -> None:
        self.setCurrentWidget(self.notices)
        self.notices.put(notice)
        self._allow()

    def _allow(self) -> None:
        own = self.work.allowed() if self.work and self.currentWidget() is self.work else []
        self._commands.allow(Needs.NOTHING, also=["close", "send_back", *own], but=_NOT_IN_A_STUDY)
        self._commands.actions["pause"].setChecked(False)

    def _send(self) -> None:
        with self.interrupted():
            self._guarded(lambda: SendDialog(self, self.project).run())

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except RedraftError as refusal:
            tell(self, "Redraft", str(refusal), problem=True)
