from pathlib import Path

from core.estimation.cases import IndicatorFamily
from core.estimation.trained.model_file import load_estimator
from tests.support.edited_table import edited_table
from tests.support.projects import make_project
from ui.research.estimators.evaluate import EvaluateDialog
from ui.research.estimators.train import TrainDialog
from ui.results.dialogs import ResultDialog


def training(qtbot, parent, rows):
    dialog = TrainDialog(parent, None, Path("home"))
    dialog.data.open(edited_table("t.csv", rows))
    assert "languages" in dialog.problem.text()
    dialog.data.source.set_code("en")
    dialog.data.target.set_code("de")
    dialog.data.changed.emit()
    qtbot.waitUntil(lambda: dialog.target.count() > 0, timeout=30_000)
    return dialog


def test_train_evaluate_and_predict(qtbot, parent, monkeypatch):
    dialog = training(qtbot, parent, 60)
    assert [dialog.target.itemData(n) for n in range(dialog.target.count())] == [
        "hter",
        "keystrokes",
        "stars",
    ]
    dialog.families[IndicatorFamily.FLUENCY].setChecked(False)
    dialog.confidence.setChecked(True)
    dialog.threshold.setText("25 %")
    dialog.action_button.click()
    estimator = load_estimator(Path("t.redraft-model"))
    assert estimator.scale.threshold == 0.25
    assert {*estimator.indicators.values()} == {*IndicatorFamily} - {IndicatorFamily.FLUENCY}

    shown = []

    def run(result_dialog):
        qtbot.waitUntil(lambda: result_dialog.view.result is not None, timeout=30_000)
        shown.append(
            (
                [one.name for one in result_dialog.view.result.sections],
                result_dialog.view.warnings.text(),
            )
        )
        result_dialog.reject()

    monkeypatch.setattr(ResultDialog, "run", run)
    dialog = EvaluateDialog(parent, make_project(), Path("home"))
    dialog.action_button.click()
    assert "no finished post-edits" in dialog.problem.text()
    dialog.predict_button.click()
    assert shown.pop()[0] == ["segments", "documents"]
    dialog.data.open(Path("t.csv"))
    dialog.action_button.click()
    sections, warnings = shown.pop()
    assert {"accuracy", "families", "indicators", "segments"} <= set(sections)
    assert "60 of these 60 rows" in warnings

    dialog = EvaluateDialog(parent, make_project(pair=("en", "fr"), name="jardin"), Path("home"))
    dialog.predict_button.click()
    assert "the model is for en → de" in dialog.problem.text()


def test_too_few_rows(qtbot, parent):
    dialog = training(qtbot, parent, 8)
    dialog.action_button.click()
    assert "too few rows" in dialog.problem.text()
    assert not Path("t.redraft-model").exists()
