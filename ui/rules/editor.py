"""The dialog in which a project's rules are written."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from core.engines.catalogue import Catalogue
from core.errors import RedraftError
from core.localising import tr
from core.project.open_project import OpenProject
from core.project.rules import example_rules, use_rules
from core.rules.rule import POST, Rule, check_rules
from core.rules.storage import read_rules_file, stored_rules, write_rules_file
from ui.rules.form import RuleForm
from ui.rules.preview import RulePreview
from ui.widgets.boxes import hint
from ui.widgets.builders import STRETCH, button, row
from ui.widgets.fields import choose_files, choose_new_file
from ui.widgets.jobs import run_job
from ui.widgets.list_editor import ListEditor
from ui.widgets.paged_dialog import CarefulDialog

_EMPTY = tr("A rule finds and replaces text: in the MT before you see it, or in the source for the engine.")


class RulesDialog(CarefulDialog):
    def __init__(self, parent: QWidget, project: OpenProject, catalogue: Catalogue) -> None:
        super().__init__(parent, tr("Rules"))
        self._project, self._catalogue = project, catalogue
        self.changed_segments = 0
        self.fields, self.preview = RuleForm(), RulePreview(project)
        self.fields.add_below(self.preview)
        self.rules = ListEditor(
            tr("Rules"), self.fields, _EMPTY, tr("&Add Rule"), lambda: [Rule("", POST, "", "")]
        )
        self.rules.changed.connect(self._show_preview)
        self.rules.load(project.read(stored_rules))
        jobs: dict[str, Callable[[], None]] = {
            tr("Add from Fi&le…"): self._add_from_file,
            tr("Sa&ve as File…"): self._save,
        }
        if examples := example_rules(project.languages.source):
            jobs[tr("Add Forum &Examples")] = partial(self._add, examples)
        jobs[tr("&Impact…")] = self._show_impact
        buttons = (button(text, partial(self.attempt, job)) for text, job in jobs.items())
        advice = hint(tr("Rules run in this order, and only on segments that nobody has worked on."))
        self.lay_out(self.rules, row(*buttons, STRETCH), advice, action=tr("Apply"), width=900)
        self.resize(1040, 640)
        self.finished.connect(self.preview.stop)
        self.rules.setFocus()
        self.mark_kept()

    def contents(self) -> list[Rule]:
        """Without one that was added and left empty."""
        return [rule for rule in self.rules.values() if rule.find or rule.replace or rule.name]

    def submit(self) -> None:
        self.changed_segments, _ = run_job(
            self, tr("Applying"), partial(use_rules, self._project.database, self.contents())
        )

    def _show_preview(self) -> None:
        self.preview.follow(self.rules.values()[: self.rules.list.currentRow() + 1])

    def _add(self, new: Sequence[Rule]) -> None:
        """One with a name that is there already takes its place."""
        own = self.contents()
        names = {rule.name for rule in own}
        replacing = {rule.name: rule for rule in new}
        kept = [replacing.get(rule.name, rule) for rule in own]
        self.rules.load([*kept, *(rule for rule in new if rule.name not in names)], len(own))

    def _add_from_file(self) -> None:
        for path in choose_files(self, tr("Add Rules"), f"{tr('Rules')} (*.toml)", self._project.path.parent):
            self._add(read_rules_file(path))

    def _save(self) -> None:
        check_rules(self.contents())
        proposed = self._project.path.absolute().with_name("rules.toml")
        if path := choose_new_file(self, tr("Save Rules"), str(proposed)):
            write_rules_file(path, self.contents())

    def _show_impact(self) -> None:
        from ui.rules.impact import show_impact

        if not (rules := self.contents()):
            raise RedraftError("There is no rule to measure yet.")
        check_rules(rules)
        show_impact(self, self._project.path, rules, self._catalogue)
