"""Commands on the whole of an open project. Each loads only when it is asked for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from core.errors import RedraftError
from core.progress import counted
from ui.commands import shortcut_text
from ui.jobs import run_job
from ui.widgets import ask, tell
from ui.workspace import Workspace

if TYPE_CHECKING:
    from ui.dialogs.exporting import ReportExportDialog, TranslationExportDialog


def _export_translation(workspace: Workspace) -> None:
    from ui.dialogs.exporting import TranslationExportDialog

    dialog = TranslationExportDialog(workspace, workspace.project, workspace.page.model.segments)
    if not _export(workspace, dialog) and dialog.broken:
        workspace.controller.go_to_id(dialog.broken[0])


def _export_report(workspace: Workspace) -> None:
    from ui.dialogs.exporting import ReportExportDialog

    _export(workspace, ReportExportDialog(workspace, workspace.project))


def _export(workspace: Workspace, dialog: "ReportExportDialog | TranslationExportDialog") -> bool:
    if done := dialog.run():
        workspace.controller.hint(f"Exported {dialog.path}")
    return done


def _analyse(workspace: Workspace) -> None:
    from core.project.analysis import analyse
    from ui.dialogs.leverage import MatchAnalysisDialog

    project = workspace.project
    table, warnings = run_job(
        workspace, "Analysing", lambda progress: project.read(analyse, project.path, progress)
    )
    dialog = MatchAnalysisDialog(workspace, project, table)
    dialog.show_problem("\n".join(warnings))
    dialog.run()


def _pretranslate(workspace: Workspace) -> None:
    from ui.dialogs.leverage import PretranslationDialog

    dialog, controller = PretranslationDialog(workspace, workspace.project), workspace.controller
    if dialog.run():
        filled = controller.attempt(partial(controller.session.change_many, dialog.events)) or 0
        undo = f" {shortcut_text('undo')} undoes it." * bool(filled)
        controller.hint(f"Pre-translated {counted(filled, 'segment')}.{undo}")
        workspace.restyle()


def _choose_checks(workspace: Workspace) -> None:
    from ui.dialogs.checks import ChecksDialog

    ChecksDialog(workspace, workspace.project, workspace.controller.aids.dictionaries).run()
    workspace.reload()


def _apply(workspace: Workspace) -> None:
    from core.project.review import DEFAULT_REVIEWER, ChangedSince, apply_review
    from ui.dialogs.fields import choose_files

    title = "Apply a Reviewed Table"
    for path in choose_files(
        workspace, title, "Segment reports (*.xlsx *.csv *.tsv)", workspace.project.path.parent
    ):
        job = partial(apply_review, workspace.project.database, path, DEFAULT_REVIEWER)
        try:
            applied, warnings = run_job(workspace, title, job)
        except ChangedSince as refusal:
            if (
                ask(workspace, title, str(refusal), "Apply the Other Rows", "Cancel", problem=True)
                == "Cancel"
            ):
                return
            job = partial(job, skip_changed=True)
            applied, warnings = run_job(workspace, title, job)
        workspace.reload()
        answers = [*["Confirm Those Too"] * bool(applied.left_unconfirmed), "OK"]
        if ask(workspace, title, "\n".join([str(applied), *warnings]), *answers) != "OK":
            run_job(workspace, title, partial(job, confirm_unchanged=True))
            workspace.reload()


def _verify(workspace: Workspace) -> None:
    from core.project.verifying import verify_project

    verified, _ = run_job(workspace, "Verifying", partial(verify_project, workspace.project.database))
    tell(workspace, "Verify Project", str(verified), problem=not verified.ok)


def _choose_questions(workspace: Workspace) -> None:
    from ui.judging.dialogs import AskingDialog

    if AskingDialog(workspace, workspace.project).run():
        workspace.reload()


def _analyse_work(workspace: Workspace) -> None:
    from core.study.results import read_results
    from ui.analysis.dialogs import AnalysisDialog

    AnalysisDialog(workspace, partial(read_results, workspace.path), workspace.path.parent).run()


def _edit_rules(workspace: Workspace) -> None:
    from ui.rules.editor import RulesDialog

    dialog = RulesDialog(workspace, workspace.project, workspace.catalogue)
    if dialog.run():
        _after_rules(workspace, dialog.changed_segments)


def _review_learned_rules(workspace: Workspace) -> None:
    from core.project.rules import use_rules
    from core.rules.keeping import stored_rules
    from ui.rules.learned import LearnedDialog

    project = workspace.project
    workspace.learning.stop()
    try:
        offers, _ = run_job(workspace, "Learning", workspace.learning.find_offers)
        if not offers:
            raise RedraftError(
                "No correction has been made often enough yet, and reliably enough, to be a rule."
            )
        dialog = LearnedDialog(workspace, offers, project.languages)
        if dialog.run():
            declined = [replace(rule, enabled=False) for rule in dialog.declined_rules]
            rules = [*project.read(stored_rules), *dialog.accepted_rules, *declined]
            _after_rules(
                workspace, run_job(workspace, "Applying", partial(use_rules, project.database, rules))[0]
            )
    finally:
        workspace.learning.start()


def _after_rules(workspace: Workspace, changed: int) -> None:
    workspace.reload()
    workspace.controller.hint(f"The rules changed {counted(changed, 'segment')}.")


def _show_impact(workspace: Workspace) -> None:
    from core.rules.keeping import stored_rules
    from ui.rules.impact import show_impact

    if not (rules := workspace.project.read(stored_rules)):
        raise RedraftError("This project has no rules yet. Write them under Machine Translation → Rules.")
    show_impact(workspace, workspace.path, rules, workspace.catalogue)


def _show_outlook(workspace: Workspace) -> None:
    from ui.estimation.outlook import show_outlook

    workspace.estimating.stop()  # the dialog may forget what it has learned
    try:
        show_outlook(workspace, workspace.path, workspace.controller.recorder.editor, workspace.home)
    finally:
        workspace.estimating.start()


def _use_estimator(workspace: Workspace) -> None:
    from ui.estimation.using import UsingDialog

    if UsingDialog(workspace, workspace.project, workspace.home).run():
        workspace.reload()


HANDLERS: dict[str, Callable[[Workspace], None]] = {
    "export_translation": _export_translation,
    "export_report": _export_report,
    "apply": _apply,
    "verify": _verify,
    "analyse": _analyse,
    "pretranslate": _pretranslate,
    "checks": _choose_checks,
    "rules": _edit_rules,
    "learned_rules": _review_learned_rules,
    "rule_impact": _show_impact,
    "outlook": _show_outlook,
    "use_estimator": _use_estimator,
    "ask": _choose_questions,
    "analyse_work": _analyse_work,
}
