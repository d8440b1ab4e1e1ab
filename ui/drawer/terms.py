from core.memory.terms import StoredTerm, delete_term, read_terms, replace_termbase
from core.progress import Progress, counted
from core.project.listings import terms_table
from core.text.tagged import escape
from ui.dialogs.fields import save_table
from ui.dialogs.terms import TermDialog
from ui.drawer.base import Tab
from ui.editor.controller import EditorController
from ui.list_table import ListColumn, ListTable
from ui.rich_text import markup_html, muted_html, term_html
from ui.widgets import ask, button


class TermsTab(Tab):
    title = "Terms"

    def __init__(self, controller: EditorController) -> None:
        super().__init__(controller)
        self.words, languages = self.field("Filter the terms"), self.project.languages
        columns: list[ListColumn[StoredTerm]] = [
            ListColumn("Source", lambda one: markup_html(escape(one.term.source), languages.source)),
            ListColumn("Target", lambda one: term_html(one.term)),
            ListColumn("Note", lambda one: muted_html(one.term.note)),
            ListColumn("Termbase", lambda one: muted_html(one.termbase), "A termbase.tbx"),
        ]
        self.table = ListTable("Terms", columns)
        self.lay_out(
            self.words, self.status, button("Add…", lambda: self._edit(None)), button("Export…", self._export)
        )
        self.words.setMinimumWidth(280)
        self.table.chosen.connect(self._edit)
        self.table.removal_wanted.connect(self._delete)

    def open(self, selected: str) -> None:
        self.words.setText(selected)
        self.words.setFocus()
        self.words.selectAll()
        self.refresh()

    def refresh(self) -> None:
        wanted, project = self.words.text().strip().casefold(), self.project

        def find(_: Progress) -> list[StoredTerm]:
            return [one for one in project.read(read_terms) if wanted in "\n".join(one.term[:2]).casefold()]

        def show(terms: list[StoredTerm]) -> None:
            self.table.show_rows(terms, keep_place=True)
            self.status.setText(counted(len(terms), "term") + ". Enter edits one." * bool(terms))

        self.load(find, show)

    def _edit(self, stored: StoredTerm | None) -> None:
        if TermDialog(self, self.project, stored and stored.term, stored and stored.id).run():
            self._changed()

    def _delete(self, stored: StoredTerm) -> None:
        whole = f"Remove All of {stored.termbase.replace('&', '&&')}"
        answer = ask(
            self,
            "Delete Term",
            f"Delete “{stored.term.source}” → “{stored.term.target}”?",
            "Delete",
            whole,
            "Cancel",
        )
        if answer == "Delete":
            self.controller.attempt(lambda: self.project.write(delete_term, stored.id))
        elif answer == whole:
            self.controller.attempt(lambda: self.project.write(replace_termbase, stored.termbase, []))
        self._changed()

    def _changed(self) -> None:
        self.controller.aids.start()
        self.refresh()

    def _export(self) -> None:
        self.controller.attempt(lambda: save_table(self, self.project.path, self.project.read(terms_table)))
