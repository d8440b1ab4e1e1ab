from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from core.errors import Cancelled, RedraftError
from core.metrics.profiles import PROFILES
from core.project.opened import OpenProject
from core.store.settings import ProjectSettings
from ui.dialogs.base import Dialog, form
from ui.dialogs.fields import number_box
from ui.jobs import run_job
from ui.preferences import Preferences
from ui.widgets import STRETCH, ask, check_box, choice, label, row

_PROFILE_NOTES = {
    "effort": "every script; case and punctuation count",
    "tercom": "as sacrebleu by default",
    "tercom-n": "normalised, as in PET",
    "wmt": "as tercom, capped at 100%",
}


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, preferences: Preferences, project: OpenProject | None) -> None:
        super().__init__(parent, "Settings")
        self._preferences, self._project = preferences, project
        self.editor = QLineEdit(preferences.editor, maxLength=60)
        self._recording = check_box("&Record keys and time", preferences.recording)
        self._live = check_box("Show &live measures", preferences.live_measures)
        fields = form(("Your &name", self.editor), ("", self._recording), ("", self._live))
        fields.insertRow(0, label("You", "heading"))
        if project:
            fields.addRow(label())
            fields.addRow(label("This project", "heading"))
            for caption, field in self._project_fields(project.settings):
                fields.addRow(caption, field)
        self.lay_out(fields, STRETCH, action="Save")

    def submit(self) -> None:
        old, name = self._preferences.editor, self.editor.text().strip()
        if not name:
            raise RedraftError("Give a name or a pseudonym to record your work under.")
        if project := self._project:
            settings = self._project_settings(project.settings)
            if name != old and project.has_work_by(old) and self._is_same_person(old, name):
                project.rename_editor(old, name)
                self._preferences.editor = name
            run_job(self, "Saving settings", partial(project.save_settings, settings))
        self._preferences.editor = name
        self._preferences.recording, self._preferences.live_measures = (
            self._recording.isChecked(),
            self._live.isChecked(),
        )

    def _is_same_person(self, old: str, new: str) -> bool:
        question = f"This project has work recorded as “{old}”. Is “{new}” the same person?"
        answer = ask(self, "Your Name", question, "Same Person: Rename", "Someone Else", "Cancel")
        if answer == "Cancel":
            raise Cancelled
        return answer != "Someone Else"

    def _project_fields(self, settings: ProjectSettings) -> list[tuple[str, QWidget | QLayout]]:
        self._prefill_tm = check_box("from a TM match of at least", settings.prefill_match is not None)
        self.prefill_match = number_box(
            "Lowest match that pre-fills", settings.prefill_match or 100, 30, 100, "%"
        )
        self.prefill_match.setEnabled(self._prefill_tm.isChecked())
        self._prefill_tm.toggled.connect(self.prefill_match.setEnabled)
        self._prefill_mt = check_box("otherwise from the &MT", settings.prefill_mt)
        self._propagate = check_box("Propagate a confirmed target to its repetitions", settings.propagate)
        self._lowest = number_box("Lowest match shown", settings.lowest_match, 30, 100, "%")
        self.profile = choice(
            "TER profile", {f"{name}: {_PROFILE_NOTES[name]}": name for name in PROFILES}, settings.profile
        )
        self._idle = number_box("Idle limit", round(settings.idle_limit_s), 1, 86_400, " s")
        self._pauses = QLineEdit(
            " ".join(map(str, settings.extra_pause_ms or ())), placeholderText="In ms, besides 300 and 1000"
        )
        return [
            ("Pre-fill", row(self._prefill_tm, self.prefill_match, STRETCH)),
            ("", self._prefill_mt),
            ("", self._propagate),
            ("Show matches from", row(self._lowest, STRETCH)),
            ("&TER profile", self.profile),
            ("Idle after", row(self._idle, label("without input"), STRETCH)),
            ("More &pause thresholds", self._pauses),
        ]

    def _project_settings(self, settings: ProjectSettings) -> ProjectSettings:
        pauses = self._pauses.text().replace(",", " ").split()
        if not all(pause.isdecimal() and int(pause) > 0 for pause in pauses):
            raise RedraftError("Pause thresholds are whole milliseconds, such as 500 2000.")
        return replace(
            settings,
            prefill_match=self.prefill_match.value() if self._prefill_tm.isChecked() else None,
            prefill_mt=self._prefill_mt.isChecked(),
            propagate=self._propagate.isChecked(),
            lowest_match=self._lowest.value(),
            profile=self.profile.currentData(),
            idle_limit_s=self._idle.value(),
            extra_pause_ms=list(map(int, pauses)),
        )
