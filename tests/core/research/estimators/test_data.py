import math

import pytest

from core.errors import RedraftError
from core.estimation.cases import PredictedWord
from core.progress import Progress
from core.research.estimators.data import estimate_choices, read_examples
from core.store import schema
from core.store.database import PROJECT, Database
from core.study.collecting import collect
from core.study.design import Condition, Participant
from core.text.languages import language_pair
from tests.support.corpora import corpus, mlqe_rows
from tests.support.projects import make_project, pick, report, write
from tests.support.sitting import Sitting
from tests.support.studies import STUDY, design, make_study, text, work

TABLE = (
    "src,mt,pe,hter,tags,model_score,grade,doc\n"
    "one two,a  x,a b,0.4,OK OK BAD BAD OK,-0.5,-1,first\n"
    "three,c,c,0,OK,-0.1,,first\n"
    "one two,a b c d,a b c,NA,,,2.5,second\n"
)


def read(*paths, label="hter", columns=(), progress=None, pair=("en", "de"), model=None):
    return read_examples(paths, estimate_choices(*pair, None, columns), label, progress or Progress(), model)


def labels(*paths, **more):
    return [row.label for row in read(*paths, **more).rows]


def test_a_tables_own_columns():
    progress = Progress()
    found = read(write("t.csv", TABLE), progress=progress)
    assert [(row.label, row.document, row.case.confidence) for row in found.rows] == [
        (0.4, "first", None),
        (0, "first", None),
    ]
    assert [row.words for row in found.rows] == [
        [PredictedWord((0, 1), False), PredictedWord((3, 4), True)],
        [((0, 1), False)],
    ]
    assert any("confidence=model_score" in note for note in found.notes)
    assert progress.warnings == [
        "t.csv: the column “grade” was left out.",
        "t.csv: left out 1 translation with no source or no hter.",
    ]


def test_other_labels():
    path = write("t.csv", TABLE)
    assert labels(path, columns=["hter="]) == [0.5, 0, 1 / 3]
    assert labels(path, label="Grade") == [-1, 2.5]
    assert labels(path, label=None) == [None] * 3
    assert labels(write("p.csv", "src,mt,HTER\na,b,25\nc,d,1\n")) == [0.25, 0.01]
    timed = write("s.csv", "src,mt,time_ms,keystrokes\none two,x,3000,7\n")
    assert labels(timed, label="seconds_per_word") + labels(timed, label="keystrokes") == [1.5, 7]
    assert labels(write("j.csv", "src,mt,judge,mark\na,b,Ann,1\na,b,Bo,4\n"), label="mark") == [2.5]


def test_one_source_is_one_item_in_all_files_and_rows_keep_their_order():
    other = write("u.csv", "id,src,mt,pe\n1,four,d,d\n2,three,e,e\n1,four,f,f\n")
    rows = read(write("t.csv", TABLE), other, label=None).rows
    assert [row.case.mt for row in rows[3:]] == ["d", "e", "f"]
    items = [row.item for row in rows]
    assert list(map(items.index, items)) == [0, 1, 0, 3, 1, 3]


def test_confidence_is_a_log_probability():
    logs = read(write("t.csv", TABLE), label=None, columns=["confidence=model_score"])
    assert [row.case.confidence for row in logs.rows] == [-0.5, -0.1, None]
    chances = read(write("c.csv", "src,mt,p\na,b,0.5\n"), label=None, columns=["confidence=p"])
    assert chances.rows[0].case.confidence == math.log(0.5)


def test_tags_that_do_not_fit_are_not_used():
    progress = Progress()
    assert read(write("t.csv", "src,mt,pe,tags\na,b c d,b,OK BAD\n"), progress=progress).rows[0].words is None
    assert "does not have an OK or BAD for each word" in progress.warnings[0]


@pytest.mark.parametrize(
    ("content", "more", "message"),
    [
        ("mt,pe\na,b\n", {}, "which column holds the source"),
        ("src,mt\na,b\n", {}, "has no finished post-edits"),
        ("src,mt,pe\na,b,c\n", {"label": "effort"}, "no values of “effort”. It has the label hter"),
        ("src,mt,hter\na,b,much\n", {}, "row 2: “much” under “hter” is not a number"),
        (TABLE, {"label": "mt"}, "holds text"),
        (TABLE, {"columns": ["confidence=grade"]}, "neither probabilities"),
        (TABLE, {"pair": (None, "de")}, "--from"),
    ],
)
def test_refusals(content, more, message):
    with pytest.raises(RedraftError, match=message):
        read(write("t.csv", content), **more)


def test_a_project_gives_the_figures_of_its_report():
    path = make_project()
    with Database.open(path, PROJECT, writable=True) as database, database.write() as connection:
        offered = connection.execute(schema.suggestions.select()).mappings().all()
        connection.execute(
            schema.suggestions.insert(),
            [{**row, "id": row["id"] + 100, "confidence": 0.5} for row in offered],
        )
    with Sitting(path) as sitting:
        sitting.enter(2)
        sitting.type(" so")
        sitting.confirm(after=1700)
    names = "hter seconds_per_word keystrokes"
    assert [labels(path, label=name)[0] for name in names.split()] == [*pick(report(path)[1], names)]
    assert len(labels(path)) == 1
    rows = read(path, label=None).rows
    assert {row.document for row in rows} == {"garden.csv"}
    # The edit started from the earlier suggestion, which had no confidence.
    assert [row.case.confidence for row in rows] == [math.log(0.5), None, math.log(0.5), math.log(0.5)]
    with pytest.raises(RedraftError, match="is from en to de, and the model is for ro → en"):
        read(path, pair=(None, None), model=language_pair("ro", "en"))


def test_mlqe_pe():
    path, published = corpus("data/mlqe-pe/ro-en.dev.tsv"), mlqe_rows("ro-en.dev")
    rows = read(path, pair=(None, None)).rows
    assert [row.label for row in rows] == [float(row["hter"]) for row in published]
    assert [[word.is_bad for word in row.words] for row in rows] == [
        [tag == "BAD" for tag in row["tags"].split()[1::2]] for row in published
    ]
    with pytest.raises(RedraftError, match="the model is for en → de"):
        read(path, pair=(None, None), model=language_pair("en", "de"))


def test_a_study_has_an_example_for_each_editor_under_one_item():
    people = [Participant("Ann"), Participant("Bo")]
    conditions = [Condition("machine", ["Zephyr"], ask=["effort5"])]
    files = make_study(design(texts=[text("garden", warm_up=1)], participants=people, conditions=conditions))
    for name, point in ("Ann", 5), ("Bo", 2):
        work(files[name], answer=lambda *_, point=point: point, words=f" {name}")
    collect(STUDY, list(files.values()), Progress())
    rows = read(STUDY, label="effort5", pair=(None, None)).rows
    first, second = (row for row in rows if "tulips" in row.case.mt)
    assert (first.item, first.label) == (second.item, 3.5)
    assert (first.post_edit, second.post_edit) == (f"{first.case.mt} Ann", f"{first.case.mt} Bo")
    assert len(labels(STUDY, pair=(None, None))) == 4


@pytest.mark.parametrize(
    ("name", "looks_like"),
    [("qe-en-de", None), ("en-de", None), ("my-en-de", None), ("qe-ro-en", "from ro to en")],
)
def test_only_a_pair_of_languages_in_a_tables_name_is_held_against_the_given_ones(name, looks_like):
    progress = Progress()
    read(write(f"{name}.train.tsv", "src\tmt\tpe\tda_z_mean\na\tb\tc\t0.5\n"), progress=progress)
    assert len(progress.warnings) == bool(looks_like)
    assert all(looks_like in warning for warning in progress.warnings)
