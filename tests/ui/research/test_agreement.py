import csv
from pathlib import Path

from PySide6.QtCore import Qt

from tests.support.projects import write
from ui.research.agreement import AgreementDialog


def test_tick_raters_measure_and_export(qtbot, user):
    dialog = AgreementDialog(user.window)
    dialog.show()
    dialog.open_table(write("t.csv", "id,a,b\n1,1,1\n2,2,2\n3,3,2\n4,3,3\n"))
    for key in Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return:
        qtbot.keyClick(dialog.raters, key)
    assert "at least two raters" in dialog.problem.text()

    def export(exporting):
        exporting.what.setCurrentIndex(exporting.what.findData("coefficients"))
        exporting.action_button.click()

    def read(shown):
        qtbot.waitUntil(lambda: not shown.view.worker.busy, timeout=30_000)
        assert shown.view.page.table.model().index(0, 1).data() == "0.625"  # (3/4 - 1/3) / (2/3)
        shown.view.export_button.click()

    for key in Qt.Key.Key_Down, Qt.Key.Key_Space:
        qtbot.keyClick(dialog.raters, key)
    user.in_dialogs(dialog.action_button.click, read, export)
    rows = csv.DictReader(Path("t coefficients.csv").read_text("utf-8-sig").splitlines())
    assert next(rows)["observed"] == "0.75"
    assert dialog.isVisible()
    dialog.reject()
