"""One text of a study: its files, its parts and its questions."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractItemView

from core.files.names import unused_name
from core.localising import tr, tr_n
from core.study.design import ComprehensionQuestion, StudyText
from ui.study.design.file_names import UNNAMED_ENGINE
from ui.study.design.questions import ComprehensionDialog
from ui.widgets.boxes import FileBox, NumberBox, above, beside, hint
from ui.widgets.builders import STRETCH, button, check_box, column, row, tooltip
from ui.widgets.cell_table import CellTable
from ui.widgets.dialog import form
from ui.widgets.fields import choose_files
from ui.widgets.list_editor import EntryForm

_PATH = Qt.ItemDataRole.UserRole


class TextForm(EntryForm[StudyText]):
    def __init__(
        self, attach: Callable[[StudyText, Sequence[Path]], StudyText], state: Callable[[StudyText], str]
    ) -> None:
        super().__init__()
        self._attach, self._state = attach, state
        self._questions: list[ComprehensionQuestion] = []
        self.source = FileBox(tr("Source file"))
        self.mt = CellTable(tr("MT files"), (tr("Engine"), tr("File, one segment a line")))
        self.mt.verticalHeader().hide()
        self.mt.horizontalHeader().setStretchLastSection(True)
        self.mt.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.mt.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.mt.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.mt.setMinimumHeight(96)
        self.add_mt = button(tr("Add &MT…"), self._choose_mt)
        self.remove_mt = button(tr("Remove MT"), self._remove_mt)
        self.reference = FileBox(
            tr("Reference file"), tr("Optional: a human translation, one segment a line")
        )
        self.lines = check_box(tr("Take each &line as one segment, even without MT or a reference"), False)
        self.parts = NumberBox(tr("Parts"), 1)
        self.warm_up = NumberBox(tr("Warm-up segments"), 0)
        self.questions = button(tr("Comprehension &Questions…"), self._edit_questions)
        self._question_count = hint()
        naming = tr(
            "Give an engine the same name in every text, since conditions choose MT by it. Type to rename."
        )
        about_parts = tr("Cuts the text into this many parts, each given out as a text of its own.")
        about_warm_up = tr("This many segments at the start of each part are left out of the results.")
        fields = form(
            (tr("Source"), self.source),
            (tr("MT"), row(above(self.mt, naming), column(self.add_mt, self.remove_mt, STRETCH))),
            (tr("Reference"), self.reference),
            (tr("Plain text"), self.lines),
            (tr("Parts"), beside(self.parts, about_parts)),
            (tr("Warm-up"), beside(self.warm_up, about_warm_up)),
            ("", row(self.questions, self._question_count)),
        )
        self.setLayout(column(fields))
        self.setFocusProxy(self.source)
        self.mt.itemChanged.connect(self._follow_renaming)
        for signal in self.source.edit.textChanged, self.reference.edit.textChanged, self.lines.toggled:
            signal.connect(self.changed)
        self.parts.valueChanged.connect(self.changed)
        self.warm_up.valueChanged.connect(self.changed)

    def load(self, entry: StudyText) -> None:
        self.source.edit.setText(entry.source)
        self.reference.edit.setText(entry.reference or "")
        self.lines.setChecked(entry.lines)
        self.parts.load(entry.parts)
        self.warm_up.load(entry.warm_up)
        self._show_questions(entry.questions)
        self._show_mt(entry.mt)

    def value(self) -> StudyText:
        return StudyText(
            self.source.path(),
            self._mt(),
            self.reference.path() or None,
            self.lines.isChecked(),
            self.parts.value(),
            self.warm_up.value(),
            self._questions,
        )

    def summary(self, entry: StudyText) -> str:
        return "\n".join([Path(entry.source).name or tr("No file"), self._state(entry)])

    def _mt(self) -> dict[str, str]:
        files = ((index, self.mt.item(index, 1)) for index in range(self.mt.rowCount()))
        return {self.mt.text(index, 0): item.data(_PATH) for index, item in files if item}

    def _show_mt(self, mt: dict[str, str]) -> None:
        with QSignalBlocker(self.mt):
            self.mt.setRowCount(0)
            for index, (name, path) in enumerate(mt.items()):
                self.mt.put(index, 0, name)
                item = self.mt.put(index, 1, str(Path(*Path(path).parts[-2:])), editable=False)
                item.setData(_PATH, path)
                item.setToolTip(tooltip(path))
        self.mt.setCurrentCell(len(mt) - 1, 0)
        self.remove_mt.setEnabled(bool(mt))
        self.changed.emit()

    def _choose_mt(self) -> None:
        if paths := choose_files(self, tr("Add MT"), folder=Path(self.source.path()).parent, several=True):
            self._show_mt(self._attach(self.value(), paths).mt)

    def _remove_mt(self) -> None:
        self._show_mt(dict(one for n, one in enumerate(self._mt().items()) if n != self.mt.currentRow()))

    def _follow_renaming(self) -> None:
        """Two files under one name would lose one of them."""
        taken: set[str] = set()
        with QSignalBlocker(self.mt):
            for index in sorted(range(self.mt.rowCount()), key=lambda one: one == self.mt.currentRow()):
                taken.add(name := unused_name(self.mt.text(index, 0) or UNNAMED_ENGINE, taken))
                if item := self.mt.item(index, 0):
                    item.setText(name)
        self.changed.emit()

    def _show_questions(self, questions: list[ComprehensionQuestion]) -> None:
        self._questions = questions
        self._question_count.setText(
            tr_n("{count:,} question", "{count:,} questions", len(questions)) if questions else tr("None")
        )

    def _edit_questions(self) -> None:
        dialog = ComprehensionDialog(self, self._questions)
        if dialog.run():
            self._show_questions(dialog.contents())
            self.changed.emit()
