from PySide6.QtCore import Qt

from tests.support.projects import make_project, write
from ui.research.compare import CompareDialog
from ui.research.correlate import CorrelateDialog
from ui.research.data import data_field

LONG = "Wort " * 100


def settle(qtbot, owner):
    qtbot.waitUntil(lambda: not owner.worker.busy, timeout=30_000)


def test_the_engines_of_the_open_project_are_compared(qtbot, user):
    rows = [("One.", f"<b> {LONG}eins", "zwei", "drei", f"<b> {LONG}eins")]
    dialog = CompareDialog(
        user.window, make_project(rows, ("source", "mt1", "mt2", "mt3", "ref"), name="three")
    )
    settle(qtbot, dialog)
    dialog.engines.item(1).setCheckState(Qt.CheckState.Unchecked)
    ticked = dialog.engines.ticked_from_top()

    def read(shown):
        settle(qtbot, shown.view)
        assert [row["engine"] for row in shown.view.page.table.values.rows] == ticked * 3
        assert shown.view.page.table.model().index(0, 2).data() == "100.00"
        shown.view.sections.setCurrentRow(2)
        assert shown.view.page.passages.toPlainText().count(f"<b> {LONG}eins") == 2

    user.in_dialogs(dialog.action_button.click, read)
    dialog.references.setCurrentText("Post-edits")
    dialog.action_button.click()
    assert "has a post-edit" in dialog.problem.text()
    dialog.reject()


def test_metrics_are_judged_on_a_table_whose_columns_are_chosen(qtbot, user, monkeypatch):
    path = write("t.csv", "out,pe,took\na b,a b,1000\na b,a c,2000\na b,c d,9000\n")
    monkeypatch.setattr(data_field, "choose_files", lambda *_: [path])
    dialog = CorrelateDialog(user.window, None)

    def choose(columns):
        columns.action_button.click()
        assert "MT" in columns.problem.text()
        columns.columns.boxes["mt"][0].setCurrentText("out")
        columns.columns.boxes["time_ms"][0].setCurrentText("took")
        columns.action_button.click()

    def read(shown):
        settle(qtbot, shown.view)
        shown.view.sections.setCurrentRow(1)
        assert round(shown.view.page.table.values.rows[0]["spearman"], 9) == 1

    user.in_dialogs(dialog.data.choose_button.click, choose)
    assert "language" in dialog.status.text()
    dialog.data.target.set_code("de")
    user.in_dialogs(dialog.action_button.click, read)
    assert dialog.targets.ticked_from_top() == ["time"]
    dialog.reject()


def test_text_files_are_compared_and_leaving_the_language_keeps_the_ticks(qtbot, user):
    dialog = CompareDialog(user.window, None)
    dialog.tabs.setCurrentIndex(1)
    dialog.outputs.add([write(f"{name}.txt", "eins zwei\n") for name in "abc"])
    dialog.reference_files.add([write("ref.txt", "eins zwei\n")])
    assert "language" in dialog.status.text()
    dialog.language.setEditText("de")
    dialog.language.lineEdit().editingFinished.emit()
    settle(qtbot, dialog)
    for state in Qt.CheckState.Unchecked, Qt.CheckState.Checked:
        dialog.engines.item(0).setCheckState(state)
    dialog.engines.item(1).setCheckState(Qt.CheckState.Unchecked)
    dialog.language.lineEdit().editingFinished.emit()

    def read(shown):
        settle(qtbot, shown.view)
        assert [row["engine"] for row in shown.view.page.table.values.rows] == ["a", "c"] * 3

    user.in_dialogs(dialog.action_button.click, read)
    dialog.reject()


def test_columns_named_by_language_are_shown_and_survive_the_chooser(qtbot, user):
    dialog = CompareDialog(user.window, None)
    dialog.data.open(write("t.csv", "English,mt1,mt2,German\nOne,ein,eins,eine\n"))
    qtbot.keyClicks(dialog.data.target, "de")
    dialog.data.target.lineEdit().editingFinished.emit()
    user.in_dialogs(dialog.data.columns_button.click, lambda columns: columns.action_button.click())
    assert dialog.data.chosen()[1].columns["ref"] == ("German",)
    settle(qtbot, dialog)
    dialog.reject()
