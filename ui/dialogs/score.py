from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.formats.sheets import Cell
from core.metrics.profiles import PROFILES
from core.project.scoring import score_ter
from ui.dialogs.base import Dialog, form
from ui.dialogs.fields import LanguageField, choose_files
from ui.jobs import run_job
from ui.value_table import ValueTable
from ui.widgets import STRETCH, button, choice, label, row, shrinking


class ScoreDialog(Dialog):
    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, "Score Files")
        self.files: dict[str, list[Path]] = {"Translations": [], "References": []}
        self._names = {
            role: shrinking(label("One segment a line, or a table", "muted")) for role in self.files
        }
        self.language = LanguageField("Language", language)
        self._profile = choice("TER profile", {name: name for name in PROFILES})
        self.result_text = shrinking(label(wrap=True))
        self._segments = ValueTable("TER by segment", sortable=True)
        choosers = [
            (role, row(self._names[role], button("Choose…", partial(self._choose, role))))
            for role in self.files
        ]
        fields = form(*choosers, ("&Language", self.language), ("TER &profile", self._profile))
        score = button("Score", partial(self.attempt, self.score), "primary")
        self.lay_out(fields, row(score, STRETCH), self.result_text, self._segments, action=None, width=620)

    def score(self) -> None:
        language, (hypotheses, references) = self.language.language(), self.files.values()
        if not (language and hypotheses and references):
            raise RedraftError("Choose the translations, the references and their language.")
        job = partial(score_ter, hypotheses[0], references, language, PROFILES[self._profile.currentData()])
        scored, warnings = run_job(self, "Scoring", job)
        self.result_text.setText("\n".join([str(scored), *warnings]))
        rows: list[dict[str, Cell]] = [
            {"line": number, "ter": rate} for number, rate in enumerate(scored.segments, 1)
        ]
        self._segments.show_rows(rows, ("line", "ter"), {"line": "Line", "ter": "TER"}.__getitem__)

    def _choose(self, role: str) -> None:
        if paths := choose_files(self, role, several=role == "References"):
            self.files[role] = paths
            self._names[role].setText(", ".join(path.name for path in paths))
