"""What the rule that is being written would do in this project."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.localising import tr, tr_n
from core.metrics.differences import Piece
from core.progress import Progress
from core.project.open_project import OpenProject
from core.project.rules import RuleInputs, Tried, read_texts, try_rule
from core.rules.rule import PRE, Rule
from ui.widgets.builders import column, label, restyle, shrinking
from ui.widgets.jobs import Worker
from ui.widgets.list_table import ListColumn, ListTable
from ui.widgets.rich_text import changes_html, muted_html

_TYPING_BREAK_MS = 200


class RulePreview(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._language = project, project.languages.target
        self._rules: Sequence[Rule] = ()
        self._texts: list[RuleInputs] | None = None  # read once, on the worker's thread
        self.statement = shrinking(label(wrap=True))
        columns: list[ListColumn[tuple[int, list[Piece]]]] = [
            ListColumn("#", lambda one: muted_html(str(one[0])), "00000"),
            ListColumn(tr("What it does"), lambda one: changes_html(one[1], self._language)),
        ]
        self.table = ListTable(tr("Preview"), columns)
        self.setLayout(column(self.statement, self.table))
        self.worker = Worker(self)
        self.worker.failed.connect(lambda message: self._say(message, "error"))
        self.timer = QTimer(self, singleShot=True, interval=_TYPING_BREAK_MS)
        self.timer.timeout.connect(self._try)

    def follow(self, rules: Sequence[Rule]) -> None:
        """The last one is shown, after those before it."""
        if rules != self._rules:
            self._rules = rules
            self.worker.drop()
            self._say(tr("Trying…") if rules and rules[-1].find else "", "muted")
            self.timer.start()

    def stop(self) -> None:
        self.timer.stop()
        self.worker.stop()

    def _try(self) -> None:
        if not (self._rules and self._rules[-1].find):
            return
        *earlier, rule = self._rules
        pair = self._project.languages

        def job(progress: Progress) -> Tried:
            self._texts = self._texts or self._project.read(read_texts)
            return try_rule(rule, earlier, self._texts, progress)

        def show(tried: Tried) -> None:
            self._language = pair.source if rule.stage == PRE else pair.target
            count, shown = tried.segments, len(tried.examples)
            said = [tr_n("This rule fits {count:,} segment.", "This rule fits {count:,} segments.", count)]
            if shown < count:
                said.append(tr("These are the first {shown}.", shown=shown))
            if rule.stage == PRE and not self._project.settings.engines:
                said.append(tr("It changes MT only once an engine is in use."))
            self._say(" ".join(said), "")
            self.table.show_rows(tried.examples)

        self.worker.submit(job, show)

    def _say(self, text: str, role: str) -> None:
        self.statement.setText(text)
        restyle(self.statement, role)
        self.table.show_rows([])
