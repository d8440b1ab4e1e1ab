from core.memory.concordance import Entry, Phrase
from core.progress import Progress
from core.text.tagged import readable
from ui.dialogs.entries import EntryDialog, entry_columns
from ui.drawer.base import Tab
from ui.editor.controller import EditorController
from ui.list_table import ListTable
from ui.widgets import choice


class ConcordanceTab(Tab):
    title = "Concordance"

    def __init__(self, controller: EditorController) -> None:
        super().__init__(controller)
        self._phrase = Phrase("")
        self.words = self.field("Words to look for in the memories")
        self.side = choice("Where", {"Source and target": "both", "Source": "source", "Target": "target"})
        self.table = ListTable("Entries", entry_columns(self.project.languages, lambda: self._phrase))
        self.lay_out(self.words, self.side, self.status)
        self.words.setMinimumWidth(280)
        self.table.copied = lambda entry: readable(entry.target)
        self.words.returnPressed.connect(self.refresh)
        self.side.activated.connect(self.refresh)
        self.table.chosen.connect(self._edit)
        self.table.removal_wanted.connect(self._edit)

    def open(self, selected: str) -> None:
        if selected:
            self.words.setText(selected)
        self.words.setFocus()
        self.words.selectAll()
        self.refresh()

    def refresh(self) -> None:
        phrase, project = Phrase(self.words.text(), self.side.currentData()), self.project

        def search(progress: Progress) -> tuple[list[Entry], list[str]]:
            return project.read(project.memories.concordance, phrase, progress), progress.warnings

        def show(found: tuple[list[Entry], list[str]]) -> None:
            (entries, warnings), self._phrase = found, phrase
            self.table.show_rows(entries)
            count = f"The best {len(entries)}" if len(entries) == phrase.limit else f"{len(entries)} found"
            self.status.setText(" ".join(warnings) or count + ". Enter opens one." * bool(entries))

        self.load(search, show)

    def _edit(self, entry: Entry) -> None:
        if EntryDialog(self, self.project.path, self.project, entry).run():
            self.refresh()
            self.controller.offers.find()
