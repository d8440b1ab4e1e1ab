"""Commands on the whole of an open project. Each loads only when it is asked for."""

from functools import partial
from typing import TYPE_CHECKING

from core.localising import tr, tr_n
from ui.commands import shortcut_text
from ui.project.workspace import Workspace
from ui.widgets.builders import tell
from ui.widgets.jobs import run_job
from ui.widgets.questions import agrees

if TYPE_CHECKING:
    from ui.project.export_dialog import ReportExportDialog, TranslationExportDialog


def export_translation(workspace: Workspace) -> None:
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


def export_report(workspace: Workspace) -> None:
    from ui.project.export_dialog import ReportExportDialog

    _export(workspace, ReportExportDialog(workspace, workspace.project))


def _export(workspace: Workspace, dialog: "ReportExportDialog | TranslationExportDialog") -> bool:
    if done := dialog.run():
        workspace.controller.hint(tr("Exported {path}", path=dialog.path))
    return done


def analyse_matches(workspace: Workspace) -> None:
    from core.project.leverage import analyse
    from ui.project.leverage import MatchAnalysisDialog

    project = workspace.project
    table, warnings = run_job(
        workspace, tr("Analysing"), lambda progress: project.read(analyse, project.path, progress)
    )
    dialog = MatchAnalysisDialog(workspace, project, table)
    dialog.show_problem("\n".join(warnings))
    dialog.run()


def pretranslate(workspace: Workspace) -> None:
    from ui.project.leverage import PretranslationDialog

    dialog, controller = PretranslationDialog(workspace, workspace.project), workspace.controller
    if dialog.run():
        filled = controller.attempt(partial(controller.session.change_many, dialog.events)) or 0
        done = tr_n("Pre-translated {count:,} segment.", "Pre-translated {count:,} segments.", filled)
        undo = tr("{keys} undoes it.", keys=shortcut_text("undo"))
        controller.hint(f"{done} {undo}" if filled else done)
        workspace.restyle()


def choose_checks(workspace: Workspace) -> None:
    from ui.project.checks import ChecksDialog

    ChecksDialog(workspace, workspace.project, workspace.controller.aids.dictionaries).run()
    workspace.reload()


def apply_table(workspace: Workspace) -> None:
    from core.editing.bulk import last_batch
    from core.project.review import DEFAULT_REVIEWER, ChangedSince, apply_review
    from ui.widgets.fields import choose_files

    title = tr("Apply a Reviewed Table")
    for path in choose_files(
        workspace,
        title,
        tr("Segment reports and bilingual tables (*.xlsx *.csv *.tsv *.json)"),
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


def verify(workspace: Workspace) -> None:
    from core.project.verifying import verify_project

    verified, _ = run_job(workspace, tr("Verifying"), partial(verify_project, workspace.project.database))
    tell(workspace, tr("Verify Project"), str(verified), problem=not verified.ok)


def choose_questions(workspace: Workspace) -> None:
    from ui.judging.dialogs import AskingDialog

    if AskingDialog(workspace, workspace.project).run():
        workspace.reload()


def analyse_work(workspace: Workspace) -> None:
    from core.research.data.study_rows import read_results
    from ui.results.dialogs import AnalysisDialog

    AnalysisDialog(workspace, partial(read_results, workspace.path), workspace.path.parent).run()
