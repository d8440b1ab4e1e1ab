"""Entries of a memory: their columns in a list, and the dialog that edits one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.localising import tr
from core.memory.concordance import Entry, SoughtPhrase
from core.memory.locating import read_memories
from core.progress import Progress
from core.project.memories import change_entry, open_either
from core.project.open_project import OpenProject
from core.text.languages import Language, LanguagePair
from core.text.tagged import Flat
from ui.widgets.builders import STRETCH, button, label, row, shrinking
from ui.widgets.dialog import Dialog, form
from ui.widgets.fields import text_box
from ui.widgets.jobs import run_job
from ui.widgets.list_table import ListColumn
from ui.widgets.questions import agrees
from ui.widgets.rich_text import markup_html, muted_html


def entry_columns(pair: LanguagePair | None, phrase: Callable[[], SoughtPhrase]) -> list[ListColumn[Entry]]:
    def marked(markup: str, side: str, language: Language | None) -> str:
        flat = Flat(markup)
        spans = phrase().spans(flat.text) if phrase().side in (side, "both") else []
        return markup_html(markup, language, (flat.span(*span) for span in spans))

    return [
        ListColumn(tr("Source"), lambda entry: marked(entry.source, "source", pair.source if pair else None)),
        ListColumn(tr("Target"), lambda entry: marked(entry.target, "target", pair.target if pair else None)),
        ListColumn(tr("Memory"), lambda entry: muted_html(entry.memory), "0" * 18),
    ]


class EntryDialog(Dialog):
    """For an entry of the open project, or else of the memory file at ``path``."""

    def __init__(self, parent: QWidget, path: Path, project: OpenProject | None, entry: Entry) -> None:
        super().__init__(parent, tr("Memory Entry"))
        self._path, self._project, self._entry = path, project, entry
        writable = not project or any(
            one.writable for one in project.read(read_memories) if one.name == entry.memory
        )
        self.source, self.target = text_box(entry.source, writable), text_box(entry.target, writable)
        memory = entry.memory if writable else tr("{memory} (read-only)", memory=entry.memory)
        where = shrinking(label(tr("Memory: {memory}", memory=memory), "muted"))
        delete = button(tr("&Delete Entry"), self._delete)
        fields = form((tr("&Source"), self.source), (tr("&Target"), self.target))
        self.lay_out(fields, row(where, STRETCH, delete), action=tr("Save") if writable else None, width=640)
        delete.setVisible(writable)
        self.target.setFocus()

    def submit(self) -> None:
        texts = self.source.document().toRawText(), self.target.document().toRawText()
        source, target = (text.replace("\u2029", "\n") for text in texts)
        if (source, target) != (self._entry.source, self._entry.target):
            self._change((source, target))

    def _delete(self) -> None:
        sure = agrees(self, tr("Delete Entry"), tr("Delete this entry from the memory?"), tr("Delete"))
        if sure and self.attempt(partial(self._change, None)):
            self.accept()

    def _change(self, texts: tuple[str, str] | None) -> None:
        def change(_progress: Progress) -> None:
            if self._project:
                change_entry(self._project.database, self._entry.memory, self._entry.id, texts)
            else:
                with open_either(self._path, writable=True) as database:
                    change_entry(database, None, self._entry.id, texts)

        run_job(self, tr("Saving"), change)  # a large file is checked first, and a shared one may be busy
