import zipfile
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from app.cli import main
from core.estimation.trained.model_file import load_estimator, save_estimator
from tests.support import tiny_marian
from tests.support.edited_table import HEADER, edited_rows, edited_table
from tests.support.projects import EN_DE, make_project, write_table


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    with pytest.raises(SystemExit, match="0"):
        main(["estimate", "train", str(folder / "m"), str(edited_table(folder / "train.csv")), *EN_DE])
    return folder / "m"


def column(rows, name):
    return np.array([row[HEADER.index(name) if isinstance(row, tuple) else name] for row in rows])


def test_the_figures_are_those_of_the_predictions(redraft, model):
    rows, training = edited_rows(60, seed=2), edited_rows()
    data = write_table("new.csv", HEADER, rows)
    found, predicted = (redraft.json("estimate", command, model, data) for command in ("evaluate", "predict"))
    actual, values = column(rows, "hter"), column(predicted, "prediction")
    true, said = actual > np.median(column(training, "hter")), column(predicted, "class") == "more_work"
    tags = [
        (word != right, marked != word)
        for row, own in zip(rows, predicted, strict=True)
        for word, right, marked in zip(row[3].split(), row[4].split(), own["marked"].split(), strict=True)
    ]
    expected = {
        "mae": metrics.mean_absolute_error(actual, values),
        "rmse": metrics.mean_squared_error(actual, values) ** 0.5,
        "pearson": stats.pearsonr(actual, values)[0],
        "spearman": stats.spearmanr(actual, values.round(12))[0],
        "precision": metrics.precision_score(true, said),
        "recall": metrics.recall_score(true, said),
        "f1": metrics.f1_score(true, said),
        "coverage": np.mean((column(predicted, "low") <= actual) & (actual <= column(predicted, "high"))),
        "overlap": 0,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    # TER may explain a few of the replaced words by shifts.
    assert found["word_mcc"] == pytest.approx(metrics.matthews_corrcoef(*zip(*tags, strict=True)), abs=0.08)
    assert min(found["pearson"], found["word_mcc"]) > 0.8
    assert found["delta_avg"] > 0.1
    assert found["intervals"]["mae"][0] < found["mae"] < found["intervals"]["mae"][1]
    assert found["baseline"]["mae"] == pytest.approx(np.abs(actual - column(training, "hter").mean()).mean())
    assert [found["baseline"][name] for name in ("pearson", "delta_avg", "word_mcc")] == [None, 0, 0]
    assert found["median"]["mae"] == pytest.approx(
        np.abs(actual - np.median(column(training, "hter"))).mean()
    )
    lengths = [[len(row[2].split()) for row in some] for some in (training, rows)]
    line = np.polyval(np.polyfit(lengths[0], column(training, "hter"), 1), lengths[1])
    assert found["length"]["mae"] == pytest.approx(np.abs(line - actual).mean())
    assert column(predicted, "rank").tolist() == stats.rankdata(values, "min").tolist()

    documents = redraft.json("estimate", "evaluate", model, data, "--table", "documents")
    assert column(documents, "document").tolist() == ["d0", "d1", "d2", "d3"]
    assert documents[0]["actual"] == pytest.approx(np.average(actual[:15], weights=lengths[1][:15]))
    errors = column(documents, "prediction") - column(documents, "actual")
    assert found["document_mae"] == pytest.approx(np.abs(errors).mean())


def test_training_rows_are_noticed(redraft, model):
    known = [(*row[:2], row[2].upper(), *row[3:]) for row in edited_rows(7)]
    outcome = redraft("estimate", "evaluate", model, write_table("t.csv", HEADER, known + edited_rows(20, 2)))
    assert "trained on the sources of 7 of these 27 rows" in outcome.err
    assert "Which indicators matter" in outcome.out
    assert "7 of these 27 rows" in redraft("estimate", "predict", model, "t.csv").err


def test_a_project_needs_no_label(redraft, model):
    project = make_project([row[2:4] for row in edited_rows(5, seed=3)])
    rows = redraft.json("estimate", "predict", model, project)
    assert column(rows, "id").tolist() == [1, 2, 3, 4, 5]
    assert all(row["low"] <= row["prediction"] <= row["high"] for row in rows)
    [document] = redraft.json("estimate", "predict", model, project, "--table", "documents")
    assert (document["document"], document["segments"]) == ("garden.csv", 5)
    assert "no finished post-edits" in redraft.refusal("estimate", "evaluate", model, project)
    french = make_project(pair=("en", "fr"), name="jardin")
    assert "is from en to fr, and the model is for en → de" in redraft.refusal(
        "estimate", "predict", model, french
    )


def test_a_rating_falls_with_work_and_confidence_is_found_again(redraft):
    options = "--label", "stars", "--column", "confidence=model_score", "--family", "confidence"
    trained = redraft.json(
        "estimate", "train", "m", edited_table("t.csv"), *EN_DE, *options, "--threshold", 3
    )
    assert (trained["threshold"], trained["smallest_set"]) == (3, ["engine_confidence"])
    data = edited_table("new.csv", 40, seed=2)
    rows = redraft.json("estimate", "predict", "m", data)
    best, worst = (end(rows, key=lambda row: row["prediction"]) for end in (max, min))
    assert (best["rank"], best["class"], worst["class"]) == (1, "less_work", "more_work")
    found = redraft.json("estimate", "evaluate", "m", data)
    assert found["pearson"] > 0.85
    assert found["delta_avg"] > 0.4


def test_the_page_keeps_text_as_text(redraft, model):
    rows = [(row[0], "<b>$x^$", *row[2:]) for row in edited_rows(12, seed=2)]
    data = write_table("t.csv", HEADER, rows)
    redraft("estimate", "evaluate", model, data, "-o", "e.html")
    assert Path("e.html").read_text(encoding="utf-8").count("<svg") >= 4
    redraft("estimate", "predict", model, data, "-o", "p.html")
    assert "&lt;b&gt;$x^$" in Path("p.html").read_text(encoding="utf-8")


def test_one_row_has_no_correlation(redraft, model):
    found = redraft.json("estimate", "evaluate", model, edited_table("t.csv", 1, seed=2))
    assert [found[name] for name in ("rows", "pearson", "delta_avg", "intervals")] == [1, None, None, {}]


def test_a_model_without_its_record_or_with_a_damaged_one(redraft, model):
    save_estimator(Path("bare"), load_estimator(model))
    found = redraft.json("estimate", "evaluate", "bare", data := edited_table("t.csv", 12))
    assert (found["rows"], found["overlap"], found["smallest_set"]) == (12, None, None)
    with zipfile.ZipFile("bare", "a") as archive:
        archive.writestr("training.json", '{"name": 1}')
    assert "record of its training is damaged" in redraft.refusal("estimate", "evaluate", "bare", data)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("m", "few.csv"), "too few rows"),
        (("m", "same.csv"), "constant label"),
        (("few.csv", "t.csv"), "exists and is not a model"),
        (("m", "t.csv", "t.csv"), "given twice"),
        (("m", "t.csv", "--family", "charm"), "no family “charm”"),
        (("m", "t.csv", "--threshold", "30"), "every row in one class"),
        (("m", "t.csv", "--threshold", "nan"), "every row in one class"),
        (("m", "t.csv", "--engine", "absent"), "absent"),
        (("m.html", "t.csv", "-o", "m.html"), "the model's own file"),
    ],
)
def test_refusals(redraft, arguments, message):
    edited_table("t.csv"), edited_table("few.csv", 5)
    write_table("same.csv", HEADER[:6], [(*row[:5], 0.5) for row in edited_rows()])
    assert message in redraft.refusal("estimate", "train", *arguments, *EN_DE)


def test_a_model_needs_the_engine_that_it_was_trained_with(redraft):
    redraft("engine", "add", tiny_marian.hub_marian(Path("marian").absolute()), *EN_DE, "--name", "tiny")
    trained = redraft.json("estimate", "train", "m", edited_table("t.csv", 40), *EN_DE, "--engine", "tiny")
    assert trained["needs"] == ["engine:tiny"]
    assert len(redraft.json("estimate", "predict", "m", "t.csv")) == 40
    redraft("engine", "remove", "tiny")
    assert "tiny" in redraft.refusal("estimate", "predict", "m", "t.csv")


def test_a_lead_in_hter_is_given_in_points(redraft, model):
    found = redraft.json("estimate", "evaluate", model, write_table("new.csv", HEADER, edited_rows(60, 2)))
    lead = min(found[constant]["mae"] for constant in ("baseline", "median")) - found["mae"]
    assert (
        f"better, by {100 * lead:.1f} points (95% interval" in found["sections"]["accuracy"]["statements"][0]
    )
