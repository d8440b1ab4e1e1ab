"""Choosing a backup, and restoring it to a new file."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.store.safety.backups import backups_folder, backups_of, erase_backups, free_name, restore, shelf_of
from core.store.safety.rotation import Backup
from ui.widgets.builders import STRETCH, button, check_box, label, row, shrinking
from ui.widgets.dialog import Dialog
from ui.widgets.fields import choose_name
from ui.widgets.jobs import run_job
from ui.widgets.list_table import ListColumn, ListTable
from ui.widgets.questions import agrees
from ui.widgets.rich_text import muted_html, text_html


class BackupsDialog(Dialog):
    path: Path  # of the restored file

    def __init__(self, parent: QWidget, file: Path | None, reason: str = "") -> None:
        super().__init__(parent, tr("Restore a Backup"))
        self._file = file
        columns: list[ListColumn[Backup]] = [
            ListColumn(tr("Made"), _made, "0" * 22),
            ListColumn(tr("File"), _file),
            ListColumn(tr("Size"), lambda one: text_html(QLocale().formattedDataSize(one.size, 1)), "0" * 9),
        ]
        self.table = ListTable(tr("Backups"), columns)
        self.table.empty_text = tr("There is no backup yet.")
        self.table.setMinimumHeight(260)
        self.everything = check_box(tr("Show the backups of &all files"), file is None)
        self.everything.setEnabled(file is not None)
        self.everything.toggled.connect(self._fill)
        self._delete = button(tr("&Delete This File’s Backups…"), lambda: self.attempt(self._erase))
        advice = tr("A backup is restored to a new file, so nothing is written over.")
        place = tr("Backups are kept in {folder}.", folder=backups_folder())
        self.lay_out(
            *[shrinking(label(reason, "error", wrap=True))] if reason else [],
            label(advice, wrap=True),
            self.table,
            row(self.everything, STRETCH, self._delete),
            shrinking(label(place, "muted", wrap=True)),
            action=tr("&Restore…"),
            width=720,
        )
        self.table.chosen.connect(self.action_button.click)
        self._fill()
        self.table.setFocus()

    def submit(self) -> None:
        backup = self._chosen()
        self.path = choose_name(self, tr("Restore As"), free_name(backup.original, tr("restored")))
        run_job(self, tr("Restoring"), lambda _: restore(backup, self.path))

    def _fill(self) -> None:
        self.table.show_rows(backups_of(None if self.everything.isChecked() else self._file))
        for one in self.action_button, self._delete:
            one.setEnabled(bool(self.table.rows))

    def _erase(self) -> None:
        file = self._chosen().original
        question = tr("Delete every backup of {file}? This cannot be undone.", file=file)
        if agrees(self, self.windowTitle(), question, tr("Delete"), problem=True):
            erase_backups([shelf_of(self._chosen())])
            self._fill()

    def _chosen(self) -> Backup:
        if self.table.current is None:
            raise RedraftError("Choose a backup.")
        return self.table.current


def _made(backup: Backup) -> str:
    moment = datetime.fromtimestamp(backup.made_at).astimezone().strftime("%Y-%m-%d %H:%M:%S")
    return "<br>".join(
        [text_html(moment), *([muted_html(tr("before an upgrade"))] if backup.before_upgrade else [])]
    )


def _file(backup: Backup) -> str:
    lines = [text_html(backup.original.name), muted_html(str(backup.original.parent))]
    if expires_at := shelf_of(backup).expires_at():
        day = f"{datetime.fromtimestamp(expires_at).astimezone():%Y-%m-%d}"
        lines.append(muted_html(tr("This file is gone, so its backups will be deleted on {day}.", day=day)))
    return "<br>".join(lines)
