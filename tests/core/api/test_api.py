"""The Python interface gives what the command line gives."""

import json
import pickle
import re
import sys
from pathlib import Path

import numpy
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import CHRF

from core import api
from core.manual import FOLDER
from tests.support.edited_table import edited_table
from tests.support.projects import EN_DE, GARDEN, make_project, write, write_table
from tests.support.sitting import Sitting
from tests.support.timed_table import timed_table

LANGUAGES = {"source_language": "en", "target_language": "de"}
EFFORT = ("participant", "item", "condition", "time_s", "source_words")


def engines_table():
    rows = [(f"s{n}", f"a b c {n} e", f"a x y {n} {n % 3}", f"a b c {n} {n % 2}") for n in range(25)]
    return write_table("engines.csv", ("source", "mt1", "mt2", "ref"), rows)


def ratings_table():
    return write_table("ratings.csv", ("anna", "ben"), [(1, 1), (2, 2), (3, 3), (4, 5)] * 3)


def effort_table(name="effort.csv"):
    """Post-editing takes half the time."""
    work = [(person, item, (person + item) % 2) for person in range(4) for item in range(12)]
    rows = [(f"P{p}", i, ("ht", "pe")[has_mt], (20, 10)[has_mt], 10) for p, i, has_mt in work]
    return write_table(name, EFFORT, rows)


def same(rows, printed):
    """Down to the types, which pandas and pickle see."""
    assert rows
    assert json.loads(json.dumps(rows)) == printed
    assert {type(cell) for row in rows for cell in row.values()} <= {str, int, float, bool, type(None)}
    assert pandas.DataFrame(rows).shape == (len(printed), len(printed[0]))


@pytest.mark.parametrize("table", ["segments", "summary", "engines", "visits", "events", "divemt"])
def test_a_report_has_the_commands_rows(redraft, table):
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type(" Danke.", 300)
        sitting.confirm()
    same(api.report(path, table), redraft.json("report", path, "--table", table))


def test_a_reports_options_reach_it(redraft):
    path = make_project([(*row, "Gießen Sie.") for row in GARDEN], ("source", "mt", "pe"))
    rows = api.report(
        str(path), metrics="bleu", profile="tercom", idle_limit=9, pauses=numpy.array([500]), text=False
    )
    options = "--metric", "bleu", "--profile", "tercom", "--idle-limit", 9, "--pause", 500, "--no-text"
    same(rows, redraft.json("report", path, *options))


def test_a_project_is_made_and_delivered():
    write_table(
        "a.csv", ("source", "DeepL", "Final"), [("Dig here", "hier tief graben", "Bitte hier tief graben")]
    )
    made = api.create("a.redraft", "a.csv", columns={"mt": "DeepL", "pe": "Final"}, **LANGUAGES)
    assert (made["segments"], api.report("a.redraft")[0]["hter"]) == (1, 1 / 4)
    assert api.export("a.redraft", "a.txt")["segments"] == 1
    assert Path("a.txt").read_text(encoding="utf-8") == "Bitte hier tief graben\n"


def test_a_warning_points_at_the_callers_line():
    write_table("a.csv", ("source", "mt", "Remarks"), [("Dig", "Grab", "none")])
    with pytest.warns(api.RedraftWarning, match="Remarks") as caught:
        api.create("a.redraft", ["a.csv"], encoding="utf-8", **LANGUAGES)
    assert caught[0].filename == __file__


@settings(max_examples=20)
@given(st.lists(st.tuples(*[st.text("ab ü.", min_size=1).filter(str.strip)] * 3), min_size=1, max_size=4))
def test_lists_score_as_files_do_and_as_in_sacrebleu(segments):
    texts = list(zip(*segments, strict=True))
    files = [write(f"{number}.txt", "\n".join(lines) + "\n") for number, lines in enumerate(texts)]
    options = {"language": "de", "metrics": ["chrf", "ter"], "encoding": "utf-8"}
    assert api.score(*texts, **options, by_segment=True) == api.score(*files, **options, by_segment=True)
    expected = CHRF().corpus_score(texts[0], texts[1:]).score / 100
    assert api.score(*map(pandas.Series, texts), **options)[0]["score"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "make", "options", "command", "table"),
    [
        ("analyse_study", effort_table, {"baseline": "ht"}, "study report --baseline ht", "segments"),
        ("compare", engines_table, LANGUAGES | {"seed": 4}, "compare --from en --to de --seed 4", "scores"),
        (
            "correlate",
            lambda: timed_table("timed.csv"),
            LANGUAGES | {"metrics": "ter", "targets": "time"},
            "metric correlate --from en --to de --metric ter --target time",
            "correlations",
        ),
        (
            "agreement",
            ratings_table,
            {"raters": ["anna", "ben"]},
            "agreement --raters anna ben",
            "coefficients",
        ),
    ],
)
def test_an_analysis_has_the_commands_tables_and_sentences(redraft, function, make, options, command, table):
    analysis = getattr(api, function)(data := make(), **options)
    same(analysis, redraft.json(*command.split(), data, "--table", table))
    for name in analysis.table_names:
        assert analysis.table(name) == redraft.json(*command.split(), data, "--table", name)
    assert analysis.statements[0] in (printed := redraft(*command.split(), data).out)
    assert analysis.methods in printed


def test_an_analysis_is_saved_but_never_over_its_data():
    analysis = api.analyse_study(data := effort_table(), "gains", baseline="ht")
    assert analysis[0]["change"] == pytest.approx(1)
    analysis.save("page.html")
    assert "<svg" in Path("page.html").read_text(encoding="utf-8")
    analysis.save("gains.json")
    assert json.loads(Path("gains.json").read_text(encoding="utf-8")) == analysis
    before = data.read_bytes()
    with pytest.raises(api.RedraftError, match=r"effort\.csv"):
        analysis.save(data)
    assert data.read_bytes() == before
    assert pickle.loads(pickle.dumps(analysis)) == list(analysis)


@pytest.mark.filterwarnings("ignore::core.api.RedraftWarning")
def test_an_estimator_is_trained_and_used_as_by_the_commands(redraft):
    data, new = edited_table("train.csv"), edited_table("new.csv", 30, seed=2)
    families = api.train("a.model", data, seed=3, **LANGUAGES)
    same(
        families,
        redraft.json("estimate", "train", "b.model", data, *EN_DE, "--seed", 3, "--table", "families"),
    )
    same(api.predict("a.model", new), redraft.json("estimate", "predict", "b.model", new))
    errors = api.evaluate("a.model", [new])
    same(errors, redraft.json("estimate", "evaluate", "b.model", new, "--table", errors.table_names[0]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: api.report("none.redraft"), "none.redraft"),
        (lambda: api.report(make_project(), "divemt", profile="wmt"), "own definitions"),
        (lambda: api.create(make_project(), "garden.csv"), "garden.redraft"),
        (lambda: api.export(make_project(), "garden.redraft", format="tmx"), "garden.redraft"),
        (lambda: api.report(make_project(), pauses=[0.5]), "whole milliseconds"),
        (lambda: api.create("a.redraft", []), "at least one file"),
        (lambda: api.train("a.model", Path().glob("*.none")), "at least one file"),
        (lambda: api.score(pandas.DataFrame({"mt": ["a"]}), ["a"], language="de"), "a single column"),
        (lambda: api.score({"a", "b"}, ["a", "b"], language="de"), "in their order"),
        (lambda: api.score([str(write("a.txt", "a"))], ["a.txt"], language="de"), "not files"),
        (lambda: api.score(["a"], language="de"), "at least one reference"),
        (lambda: api.score(["a"], "ref.txt", language="de"), "all as files or all as lists"),
        (lambda: api.score(["a", "b"], ["a"], language="de"), "have 2, 1"),
        (lambda: api.score(["a", float("nan")], ["a", "b"], language="de"), "Segment 2 is not a text"),
        (lambda: api.score(["a"], [["a"]], language="de"), "Segment 1 is not a text"),
        (lambda: api.compare(engines_table(), "none", **LANGUAGES), "Choose from scores"),
        (lambda: api.compare(engines_table(), references="some", **LANGUAGES), "some"),
        (lambda: api.compare(engines_table(), seed=-1, **LANGUAGES), "seed"),
        (lambda: api.correlate(timed_table("t.csv"), coefficient="tau", **LANGUAGES), "tau"),
        (lambda: api.agreement(ratings_table(), ["anna", "ben"], level="ratio"), "ratio"),
        (lambda: api.agreement(ratings_table(), "anna"), "two raters"),
        (lambda: api.train("garden.redraft", make_project()), "garden.redraft"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(api.RedraftError, match=re.escape(cause)):
        call()


def test_the_manual_names_every_function_and_each_has_its_help():
    page = (FOLDER / "research/python.md").read_text(encoding="utf-8")
    functions = {name for name in api.__all__ if name.islower()}
    assert set(re.findall(r"^\| `(\w+)\(", page, re.MULTILINE)) == functions
    assert all(getattr(api, name).__doc__ for name in api.__all__)


@pytest.mark.filterwarnings("ignore::core.api.RedraftWarning")
def test_the_manuals_examples_run(monkeypatch):
    monkeypatch.setitem(sys.modules, "redraft", api)
    engines_table(), ratings_table(), timed_table("post-edits.csv", 60)
    effort_table().rename("bike.csv")
    make_project(name="job")
    made = {}
    for page in FOLDER / "research/python.md", FOLDER.parent / "README.md":
        for example in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
            exec(example.replace("bike.redraft-study", "bike.csv"), made)
    assert list(made["segments"]["hter"]) == [0, pytest.approx(1 / 6)]
    assert (len(made["effort"]), len(made["predictions"]), len(made["rows"])) == (48, 2, len(GARDEN))
