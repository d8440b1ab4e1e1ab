"""Commands on the whole of an open project. Each loads only when it is asked for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from core.errors import RedraftError
from core.localising import tr, tr_n
from ui.commands import shortcut_text
from ui.project.workspace import Workspace
from ui.widgets.builders import tell
from ui.widgets.jobs import run_job
from ui.widgets.questions import agrees

if TYPE_CHECKING:
    from ui.project.export_dialog import ReportExportDialog, TranslationExportDialog


def _export_translation(workspace: Workspace) -> None:
    from ui.project.export_dialog import TranslationExportDialog

    dialog = TranslationExportDialog(workspace, workspace.project)
    if _export(workspace, dialog):
        return
    if finding := dialog.finding:
        workspace.show_report(False)
        workspace.drawer.show_serious_findings()
        workspace.controller.go_to_id(finding.segment_id, finding.span)
        workspace.page.editor.setFocus()
    elif dialog.broken:
        workspace.controller.go_to_id(dialog.broken[0])


def _export_report(workspace: Workspace) -> None:
    from ui.project.export_dialog import ReportExportDialog

    _export(workspace, ReportExportDialog(workspace, workspace.project))


def _export(workspace: Workspace, dialog: "ReportExportDialog | TranslationExportDialog") -> bool:
    if done := dialog.run():
        workspace.controller.hint(tr("Exported {path}", path=dialog.path))
    return done


def _analyse(workspace: Workspace) -> None:
    from core.project.leverage import analyse
    from ui.project.leverage import MatchAnalysisDialog

    project = workspace.project
    table, warnings = run_job(
        workspace, tr("Analysing"), lambda progress: project.read(analyse, project.path, progress)
    )
    dialog = MatchAnalysisDialog(workspace, project, table)
    dialog.show_problem("\n".join(warnings))
    dialog.run()


def _pretranslate(workspace: Workspace) -> None:
    from ui.project.leverage import PretranslationDialog

    dialog, controller = PretranslationDialog(workspace, workspace.project), workspace.controller
    if dialog.run():
        filled = controller.attempt(partial(controller.session.change_many, dialog.events)) or 0
        done = tr_n("Pre-translated {count:,} segment.", "Pre-translated {count:,} segments.", filled)
        undo = tr("{keys} undoes it.", keys=shortcut_text("undo"))
        controller.hint(f"{done} {undo}" if filled else done)
        workspace.restyle()


def _choose_checks(workspace: Workspace) -> None:
    from ui.project.checks import ChecksDialog

    ChecksDialog(workspace, workspace.project, workspace.controller.aids.dictionaries).run()
    workspace.reload()


def _apply(workspace: Workspace) -> None:
    from core.editing.bulk import last_batch
    from core.project.review import DEFAULT_REVIEWER, ChangedSince, apply_review
    from ui.widgets.fields import choose_files

    title = tr("Apply a Reviewed Table")
    for path in choose_files(
        workspace,
        title,
        tr("Segment reports and bilingual tables (*.xlsx *.csv *.tsv)"),
        workspace.project.path.parent,
    ):
        job = partial(apply_review, workspace.project.database, path, DEFAULT_REVIEWER)
        try:
            applied, warnings = run_job(workspace, title, job)
        except ChangedSince as refusal:
            if not agrees(workspace, title, str(refusal), tr("Apply the Other Rows"), problem=True):
                return
            job = partial(job, skip_changed=True)
            applied, warnings = run_job(workspace, title, job)
        workspace.reload()
        outcome = "\n".join([str(applied), *warnings])
        changed = applied.changed
        if not applied.left_unconfirmed:
            tell(workspace, title, outcome)
        elif agrees(workspace, title, outcome, tr("Confirm Those Too"), otherwise=tr("OK")):
            run_job(workspace, title, partial(job, confirm_unchanged=True))
            workspace.reload()
            changed = True
        if changed:
            workspace.controller.session.offer_to_undo(workspace.project.read(last_batch))
            workspace.controller.hint(tr("{keys} undoes it.", keys=shortcut_text("undo")))


def _verify(workspace: Workspace) -> None:
    from core.project.verifying import verify_project

    verified, _ = run_job(workspace, tr("Verifying"), partial(verify_project, workspace.project.database))
    tell(workspace, tr("Verify Project"), str(verified), problem=not verified.ok)


def _choose_questions(workspace: Workspace) -> None:
    from ui.judging.dialogs import AskingDialog

    if AskingDialog(workspace, workspace.project).run():
        workspace.reload()


def _analyse_work(workspace: Workspace) -> None:
    from core.research.data.study_rows import read_results
    from ui.results.dialogs import AnalysisDialog

    AnalysisDialog(workspace, partial(read_results, workspace.path), workspace.path.parent).run()


def _edit_rules(workspace: Workspace) -> None:
    from ui.rules.editor import RulesDialog

    dialog = RulesDialog(workspace, workspace.project, workspace.catalogue)
    if dialog.run():
        _after_rules(workspace, dialog.changed_segments)


def _review_learned_rules(workspace: Workspace) -> None:
    from core.project.rules import use_rules
    from core.rules.storage import stored_rules
    from ui.rules.learned import LearnedDialog

    project = workspace.project
    workspace.learning.stop()
    try:
        offers, _ = run_job(workspace, tr("Learning"), workspace.learning.find_offers)
        if not offers:
            raise RedraftError(
                "No correction has been made often enough yet, and reliably enough, to be a rule."
            )
        dialog = LearnedDialog(workspace, offers, project.languages)
        if dialog.run():
            declined = [replace(rule, enabled=False) for rule in dialog.declined_rules]
            rules = [*project.read(stored_rules), *dialog.accepted_rules, *declined]
            _after_rules(
                workspace, run_job(workspace, tr("Applying"), partial(use_rules, project.database, rules))[0]
            )
    finally:
        workspace.learning.start()


def _after_rules(workspace: Workspace, changed: int) -> None:
    workspace.reload()
    workspace.controller.hint(
        tr_n("The rules changed {count:,} segment.", "The rules changed {count:,} segments.", changed)
    )


def _show_impact(workspace: Workspace) -> None:
    from core.rules.storage import stored_rules
    from ui.rules.impact import show_impact

    if not (rules := workspace.project.read(stored_rules)):
        raise RedraftError("This project has no rules yet. Write them under Machine Translation → Rules.")
    show_impact(workspace, workspace.path, rules, workspace.catalogue)


def _show_outlook(workspace: Workspace) -> None:
    from ui.project.quote import show_outlook

    workspace.estimating.stop()  # the dialog may forget what it has learned
    try:
        show_outlook(workspace, workspace.path, workspace.controller.recorder.editor, workspace.home)
    finally:
        workspace.estimating.start()


def _use_estimator(workspace: Workspace) -> None:
    from ui.project.estimator import UsingDialog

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
