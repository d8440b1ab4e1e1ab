"""Searching, filling and exporting memories: the open project's, or a memory file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from core.errors import RedraftError
from core.formats.document import ReadOptions
from core.formats.sheets import Cell
from core.progress import counted
from core.project.importing import add_to_project
from core.project.inputs import MEMORY_SUFFIX, Inputs
from core.project.memories import describe_memories, export_memory, import_into_memory, search_file
from ui.dialogs.base import Dialog, form
from ui.dialogs.fields import LanguageField, PathField, choose_files, choose_new_file
from ui.jobs import run_job
from ui.value_table import ValueTable
from ui.widgets import STRETCH, button, choice, label, named, row, shrinking
from ui.workspace import Workspace

_IMPORTABLE = "TMX files and tables (*.tmx *.csv *.tsv *.xlsx)"
_LOWEST_MATCH, _MATCHES_LISTED = 50, 50


class MemoriesDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace | None) -> None:
        super().__init__(parent, "Translation Memories")
        self._workspace = workspace
        self.memory = choice(
            "Memory", {"This project’s memories": str(workspace.project.path)} if workspace else {}
        )
        self.memory.setPlaceholderText("Open or create a memory file")
        self.contents, self.outcome = (shrinking(label(role="muted", wrap=True)) for _ in range(2))
        self.query = named(QLineEdit(placeholderText="A source sentence, then Enter"), "Search")
        self.matches = ValueTable("Matches")

        def command(text: str, work: Callable[[], None]) -> QPushButton:
            return button(text, partial(self.attempt, work))

        self._needs_memory = (
            command("&Import…", self._import),
            command("&Export as TMX…", self._export),
            self.query,
        )
        chooser = row(self.memory, command("&Open File…", self._open), command("&New File…", self._create))
        chooser.setStretch(0, 1)
        actions = row(*self._needs_memory[:2], STRETCH)
        self.lay_out(
            chooser, self.contents, actions, self.query, self.matches, self.outcome, action=None, width=760
        )
        self.resize(820, 520)
        self.query.returnPressed.connect(partial(self.attempt, self._search))
        self.memory.currentIndexChanged.connect(lambda: self.attempt(self._describe))
        self.attempt(self._describe)

    @property
    def _path(self) -> Path:
        return Path(self.memory.currentData())

    def _describe(self) -> None:
        for one in self._needs_memory:
            one.setEnabled(self.memory.currentIndex() >= 0)
        self.matches.show_rows([], ())
        self.contents.setText(
            "\n".join(describe_memories(self._path)) if self.memory.currentIndex() >= 0 else ""
        )

    def _select(self, path: Path) -> None:
        describe_memories(path)  # refuses a file that is no memory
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
        workspace = self._workspace if self.memory.currentIndex() == 0 else None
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
