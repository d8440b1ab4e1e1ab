"""The commands on a project's rules."""

from dataclasses import replace
from functools import partial

from core.errors import RedraftError
from core.localising import tr, tr_n
from core.project.rules import use_rules
from core.rules.storage import stored_rules
from ui.project.workspace import Workspace
from ui.rules.editor import RulesDialog
from ui.rules.learned import LearnedDialog
from ui.widgets.jobs import run_job


def edit_rules(workspace: Workspace) -> None:
    dialog = RulesDialog(workspace, workspace.project, workspace.catalogue)
    if dialog.run():
        _after_rules(workspace, dialog.changed_segments)


def review_learned_rules(workspace: Workspace) -> None:
    project = workspace.project
    workspace.rule_offers.close()
    try:
        offers, _ = run_job(workspace, tr("Learning"), workspace.rule_offers.find_offers)
        if not offers:
            raise RedraftError(
                "There are no suggested rules yet. They come from corrections that you make again and again."
            )
        dialog = LearnedDialog(workspace, offers, project.languages)
        if dialog.run():
            declined = [replace(rule, enabled=False) for rule in dialog.declined_rules]
            rules = [*project.read(stored_rules), *dialog.accepted_rules, *declined]
            changed, _ = run_job(workspace, tr("Applying"), partial(use_rules, project.database, rules))
            _after_rules(workspace, changed)
    finally:
        workspace.rule_offers.start()


def _after_rules(workspace: Workspace, changed: int) -> None:
    workspace.reload()
    workspace.controller.hint(
        tr_n("The rules changed {count:,} segment.", "The rules changed {count:,} segments.", changed)
    )


def measure_impact(workspace: Workspace) -> None:
    from ui.rules.impact import show_impact

    if not (rules := workspace.project.read(stored_rules)):
        raise RedraftError("This project has no rules yet. Write them under Machine Translation → Rules.")
    show_impact(workspace, workspace.path, rules, workspace.catalogue)
