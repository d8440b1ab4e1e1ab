import json
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.support.projects import write
from ui.research.agreement import AgreementDialog


def test_tick_raters_measure_and_export(qtbot, monkeypatch, parent):
    dialog = AgreementDialog(parent)
    dialog.show()
    dialog.open_table(write("t.csv", "id,a,b\n1,1,1\n2,2,2\n3,3,2\n4,3,3\n"))
    for key in Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return:
        qtbot.keyClick(dialog.raters, key)
    assert "at least two raters" in dialog.problem.text()

    for key in Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return:
        qtbot.keyClick(dialog.raters, key)
    assert dialog.coefficients.model().index(0, 1).data() == "0.625"  # (3/4 - 1/3) / (2/3)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: ("out.json", ""))
    dialog.export_button.click()
    assert json.loads(Path("out.json").read_text())[0]["observed"] == 0.75

    dialog.points.setValue(5)
    assert not dialog.coefficients.model().rowCount()
    assert not dialog.export_button.isEnabled()
