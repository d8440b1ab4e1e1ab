"""Setting up, searching, editing and exporting memories: the open project's, or a memory file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from core.errors import RedraftError
from core.formats.document import ReadOptions
from core.formats.sheets import Cell
from core.memory.concordance import Entry, Phrase
from core.memory.units import OWN, SHARED
from core.progress import Progress, counted
from core.project.importing import add_to_project
from core.project.inputs import MEMORY_SUFFIX, Inputs
from core.project.memories import (
    concordance_in_file,
    configure_memory,
    export_memory,
    import_into_memory,
    memories_table,
    remove_memory,
    search_file,
)
from core.store.database import Database
from ui.dialogs.base import Dialog, form
from ui.dialogs.entries import EntryDialog, entry_columns
from ui.dialogs.fields import LanguageField, PathField, choose_files, choose_new_file, number_box
from ui.jobs import run_job
from ui.list_table import ListTable
from ui.value_table import ValueTable
from ui.widgets import STRETCH, ask, button, choice, frame, label, named, row, shrinking
from ui.workspace import Workspace

_IMPORTABLE = "Memories and bilingual files (*.tmx *.csv *.tsv *.xlsx *.xlf *.*xliff *.po)"
_LOWEST_MATCH, _MATCHES_LISTED = 50, 50


class MemoriesDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace | None) -> None:
        super().__init__(parent, "Translation Memories")
        self._workspace = workspace
        self.memory = choice(
            "Memory", {"This project’s memories": str(workspace.project.path)} if workspace else {}
        )
        self.memory.setPlaceholderText("Open or create a memory file")
        self.outcome = shrinking(label(role="muted", wrap=True))
        self.contents = ValueTable("Memories")
        self.contents.setFixedHeight(140)
        self.penalty = number_box("Penalty", 0, 0, 50, "%")
        self.writable = QCheckBox("&Writable")
        self.query = named(QLineEdit(placeholderText="Words or a source sentence, then Enter"), "Search")
        self.mode = choice(
            "What to search for", {"Entries with these words": False, "Matches for this source": True}
        )
        self.matches, self._phrase = ValueTable("Matches"), Phrase("")
        self.entries = ListTable("Entries", entry_columns(None, lambda: self._phrase))
        self.matches.hide()

        def command(text: str, work: Callable[[], None]) -> QPushButton:
            return button(text, partial(self.attempt, work))

        self._needs_memory = (
            command("&Import or Attach…", self._import),
            command("&Export as TMX…", self._export),
            self.query,
        )
        self._remove = command("&Remove", self._remove_memory)
        self._of_project = frame(row(label("Penalty"), self.penalty, self.writable, self._remove))
        chooser = row(self.memory, command("&Open File…", self._open), command("&New File…", self._create))
        chooser.setStretch(0, 1)
        actions = row(*self._needs_memory[:2], STRETCH, self._of_project)
        search = row(self.query, self.mode)
        self.lay_out(
            chooser,
            self.contents,
            actions,
            search,
            self.entries,
            self.matches,
            self.outcome,
            action=None,
            width=800,
        )
        self.resize(880, 620)
        self.query.returnPressed.connect(partial(self.attempt, self._search))
        self.memory.currentIndexChanged.connect(lambda: self.attempt(self._describe))
        self.contents.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.penalty.editingFinished.connect(lambda: self.attempt(self._configure))
        self.writable.clicked.connect(lambda: self.attempt(self._configure))
        for signal in self.entries.chosen, self.entries.removal_wanted:
            signal.connect(lambda entry: self.attempt(partial(self._edit, entry)))
        self.attempt(self._describe)

    @property
    def _path(self) -> Path:
        return Path(self.memory.currentData())

    @property
    def _open_workspace(self) -> Workspace | None:
        """If the project's memories are the ones on view."""
        return self._workspace if self.memory.currentIndex() == 0 else None

    @property
    def _chosen(self) -> dict[str, Cell]:
        rows = self.contents.values.rows
        return rows[max(0, self.contents.currentIndex().row())] if rows else {}

    def _describe(self) -> None:
        is_open, row = self.memory.currentIndex() >= 0, self.contents.currentIndex().row()
        for one in self._needs_memory:
            one.setEnabled(is_open)
        self._of_project.setVisible(self._open_workspace is not None)
        self.matches.show_rows([], ())
        self.entries.show_rows([])
        rows = list(memories_table(self._path).rows) if is_open else []
        columns = ("memory", "kind", "units", *("penalty", "read_only") * bool(self._open_workspace), "path")
        self.contents.show_rows(
            rows, columns, lambda name: name.replace("_", "-").capitalize(), ("memory", "path")
        )
        self.contents.selectRow(max(0, min(row, len(rows) - 1)))

    def _show_chosen(self) -> None:
        chosen = self._chosen
        self.penalty.setValue(int(chosen.get("penalty") or 0))
        self.writable.setChecked(not chosen.get("read_only"))
        for one in self.writable, self._remove:
            one.setEnabled(chosen.get("kind") != OWN)

    def _configure(self) -> None:
        chosen, penalty, writable = self._chosen, self.penalty.value(), self.writable.isChecked()
        if (penalty, not writable) == (chosen["penalty"], chosen["read_only"]):
            return
        question = (
            f"All that this project has confirmed and will confirm goes into {chosen['memory']}, "
            "where other projects see it."
        )
        if (
            writable
            and chosen["read_only"]
            and chosen["kind"] == SHARED
            and ask(self, "Writable Memory", question, "Write to It", "Cancel") == "Cancel"
        ):
            self._show_chosen()
            return
        chosen["penalty"] = penalty  # or losing the focus to the progress dialog would start this again
        self._change(partial(configure_memory, penalty=penalty, writable=writable))

    def _remove_memory(self) -> None:
        question = f"Take {self._chosen['memory']} out of this project? Its own file stays as it is."
        if ask(self, "Remove Memory", question, "Remove", "Cancel") == "Remove":
            self._change(remove_memory)

    def _change(self, change: Callable[[Database, str, Progress], None]) -> None:
        if workspace := self._open_workspace:
            try:
                _, warnings = run_job(
                    self, "Saving", partial(change, workspace.project.database, str(self._chosen["memory"]))
                )
                self.outcome.setText("\n".join(warnings))
            finally:
                workspace.reload()
                self._describe()

    def _edit(self, entry: Entry) -> None:
        workspace = self._open_workspace
        if EntryDialog(self, self._path, workspace.project if workspace else None, entry).run():
            self._describe()
            self._search()
            if self._workspace:
                self._workspace.controller.offers.find()

    def _select(self, path: Path) -> None:
        memories_table(path)  # refuses a file that is no memory
        self.memory.addItem(path.name, str(path))
        self.memory.setCurrentIndex(self.memory.count() - 1)

    def _open(self) -> None:
        for path in choose_files(self, "Open a Memory File", f"Redraft memories (*{MEMORY_SUFFIX})"):
            self._select(path)

    def _create(self) -> None:
        dialog = _NewMemoryDialog(self)
        if dialog.run():
            self._select(dialog.location.path(MEMORY_SUFFIX))

    def _import(self) -> None:
        workspace = self._open_workspace
        kinds = _IMPORTABLE.replace(")", f" *{MEMORY_SUFFIX})") if workspace else _IMPORTABLE
        if not (files := choose_files(self, "Import", kinds, several=True)):
            return
        if workspace:
            job = partial(add_to_project, workspace.project.database, Inputs(memories=files))
            added, warnings = run_job(self, "Importing", job)
            units = added.memory_units
            workspace.reload()
        else:
            units, warnings = run_job(
                self, "Importing", partial(import_into_memory, self._path, files, ReadOptions())
            )
        self.outcome.setText("\n".join([f"Added {counted(units, 'unit')}.", *warnings]))
        self._describe()

    def _export(self) -> None:
        if output := choose_new_file(self, "Export as TMX", str(self._path.with_suffix(".tmx"))):
            units, warnings = run_job(self, "Exporting", partial(export_memory, self._path, output))
            self.outcome.setText("\n".join([f"Wrote {counted(units, 'unit')} to {output}.", *warnings[:5]]))

    def _search(self) -> None:
        self.matches.setVisible(self.mode.currentData())
        self.entries.setVisible(not self.mode.currentData())
        if self.mode.currentData():
            self._list_matches()
            return
        self._phrase = Phrase(self.query.text())
        entries, warnings = run_job(self, "Searching", partial(concordance_in_file, self._path, self._phrase))
        self.entries.show_rows(entries)
        self.outcome.setText(
            "\n".join(["Enter on an entry edits or deletes it." if entries else "No entry.", *warnings])
        )

    def _list_matches(self) -> None:
        job = partial(search_file, self._path, self.query.text(), _LOWEST_MATCH, _MATCHES_LISTED)
        found, warnings = run_job(self, "Searching", job)
        rows: list[dict[str, Cell]] = [
            {"match": one.match, "source": one.matched_source, "target": one.text, "memory": one.provider}
            for one in found
        ]
        self.matches.show_rows(
            rows, ("match", "source", "target", "memory"), str.capitalize, ("source", "target")
        )
        self.outcome.setText(
            "\n".join([*[f"No match of {_LOWEST_MATCH}% or more."] * (not found), *warnings])
        )


class _NewMemoryDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New Memory File")
        self.source, self.target = LanguageField("Source language"), LanguageField("Target language")
        self.location = PathField("Memory file")
        self.location.edit.setText(str(Path.home() / f"Memory{MEMORY_SUFFIX}"))
        fields = form(("&From", self.source), ("&To", self.target), ("&Save as", self.location))
        self.lay_out(fields, STRETCH, action="Create")

    def submit(self) -> None:
        options, path = (
            ReadOptions(self.source.language(), self.target.language()),
            self.location.path(MEMORY_SUFFIX),
        )
        if not options.source_language or not options.target_language:
            raise RedraftError("Choose the source and the target language.")
        if path.exists():
            raise RedraftError(f"{path}: already exists. Choose another name.")
        run_job(self, "Creating", partial(import_into_memory, path, [], options))
