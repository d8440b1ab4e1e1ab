from pathlib import Path

import pytest

from tests.support.corpora import corpus
from tests.support.projects import write

RATINGS = "a,b,c\n1,1,1\n2,2,\n3,2,NA\n3,3,3\n,,2\n"


def test_wmt12(redraft):
    found = redraft.json(
        "agreement", corpus("data/wmt12-qe/test.tsv"), "--raters", "score1", "score2", "score3"
    )
    assert [round(pair["cohen"], 4) for pair in found["pairs"]] == [0.2677, 0.4951, 0.1808]
    assert round(found["fleiss"], 4) == 0.3052
    assert found["krippendorff"] == pytest.approx(0.7498297)  # the krippendorff package, ordinal


@pytest.mark.parametrize(
    "words", ["t.csv --raters a b c", "t.csv --raters a --raters b --raters c", "--raters A B C t.csv"]
)
def test_ways_to_name_the_raters(redraft, words):
    write("t.csv", RATINGS)
    found = redraft.json("agreement", *words.split())
    assert found["kappa_uniform"] == pytest.approx((7 / 8 - 1 / 3) / (2 / 3))
    assert [pair["items"] for pair in found["pairs"]] == [4, 2, 2]


def test_the_scale_is_stated_and_can_be_given(redraft):
    command = "agreement", write("t.csv", RATINGS), "--raters", "a", "b"
    assert "taken to have 3 points, from 1 to 3" in redraft(*command).out
    found = redraft.json(*command, "--points", 5, "--level", "interval")
    assert found["kappa_uniform"] == pytest.approx((3 / 4 - 1 / 5) / (4 / 5))
    assert found["krippendorff"] == pytest.approx(1 - 7 * 2 / (2 * 39))
    redraft(*command, "-o", "out.tsv")
    assert "a\tb\tobserved\tObserved agreement\t0.75" in Path("out.tsv").read_text()
    redraft(*command, "-o", "out.html")
    assert "<td>0.625</td>" in Path("out.html").read_text(encoding="utf-8")  # (3/4 - 1/3) / (2/3)


@pytest.mark.parametrize(
    "text", ["a,b\nAll,all\nNone,none \nAll,None\nNone,None\nAll,-\n", "a,b\n+,+\n-,-\n+,-\n-,-\n+,\n"]
)
def test_labels(redraft, text):
    found = redraft.json("agreement", write("t.csv", text), "--raters", "a", "b")
    assert (found["level"], found["items"], found["kappa_uniform"]) == ("nominal", 4, 0.5)
    assert (found["pairs"][0]["cohen"], found["pairs"][0]["cohen_linear"]) == (0.5, None)


def test_a_row_of_totals_is_no_item(redraft):
    outcome = redraft("agreement", write("t.csv", "id,a,b\n1,1,1\n2,2,1\nTotal,3,2\n"), "--raters", "a", "b")
    assert "2 items" in outcome.out
    assert "row 4: was left out" in outcome.err


def test_a_continuous_scale_has_no_count_of_equal_answers(redraft):
    found = redraft.json("agreement", write("t.csv", "a;b\n10,5;10,5\n80;80\n"), "--raters", "a", "b")
    assert (found["level"], found["krippendorff"], found["fleiss"]) == ("interval", 1, None)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (RATINGS, "a", "at least two raters"),
        (RATINGS, "a A b", "each named once"),
        (RATINGS, "a d", "Its columns are “a”, “b”, “c”"),
        (RATINGS, "a b --points 2", "span 3 points"),
        ("a,b\n1,2\n3,4?\n", "a b", "row 3: “4?” under “b” is not a number"),
        ("a,b\nx,y\ny,y\n", "a b --level ordinal", "choose the nominal level"),
        ("a,b\n1,\n,2\n", "a b", "it has none"),
    ],
)
def test_refusals(redraft, text, options, cause):
    assert cause in redraft.refusal("agreement", write("t.csv", text), "--raters", *options.split())
