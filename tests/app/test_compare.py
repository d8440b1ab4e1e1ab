import csv
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest
from scipy import stats

from core.metrics.catalogue import Options
from core.metrics.profiles import find_profile
from core.progress import Progress
from core.research.compare.side_by_side import mark_differences
from core.research.correlate.report import correlate
from core.research.data.samples.choices import TableChoices
from core.research.data.samples.loading import read_samples
from core.text.tokens import nfc, tokenize
from tests.support.corpora import corpus
from tests.support.projects import write, write_table

WORDS = [f"w{number}" for number in range(40)]


def sentences(count, *error_rates):
    """References, then a system for each rate."""
    chance = Random(1)
    references = [chance.choices(WORDS, k=chance.randint(6, 14)) for _ in range(count)]
    return [
        [" ".join(word if chance.random() >= rate else "x" for word in one) for one in references]
        for rate in (0, *error_rates)
    ]


def files(references, *systems):
    arguments = ["--lang", "en", "--ref", write("ref", "\n".join(references) + "\n")]
    for name, lines in zip("abc", systems, strict=False):
        arguments += "--hyp", write(f"{name}.txt", "\n".join(lines) + "\n")
    return arguments


def rows(found, section):
    return found["sections"][section]["rows"]


def said(found, section):
    return " ".join(found["sections"][section]["statements"])


def test_scores_intervals_and_tests_agree_with_sacrebleu(redraft):
    references, *systems = sentences(120, 0.2, 0.22)
    found = redraft.json("compare", *files(references, *systems), "--metric", "bleu", "--metric", "chrf")
    named, metrics = list(zip("ab", systems, strict=True)), {"bleu": BLEU(), "chrf": CHRF()}
    tested, resampled = (
        [*PairedTest(named, metrics, [references], kind, 3000)()[1].values()][1:] for kind in ("ar", "bs")
    )
    assert [row["p"] for row in rows(found, "tests")] == pytest.approx(
        [one[1].p_value for one in tested], abs=0.03
    )
    for row in rows(found, "scores"):
        theirs = resampled[row["metric"] == "chrf"][row["engine"] == "b"]
        assert row["score"] * 100 == pytest.approx(theirs.score)
        assert (row["high"] - row["low"]) * 50 == pytest.approx(theirs.ci, rel=0.08)


def test_several_pairs_are_corrected_and_the_same_output_is_no_difference(redraft):
    references, good, bad = sentences(30, 0.1, 0.5)
    arguments = *files(references, bad, good, good), "--metric", "ter"
    found = rows(redraft.json("compare", *arguments), "tests")
    assert [(row["engine"], row["against"], row["better"]) for row in found] == [
        ("b", "c", None),
        ("b", "a", "b"),
        ("c", "a", "c"),
    ]
    assert [row["p_holm"] for row in found] == pytest.approx([1, 3 / 10_001, 3 / 10_001])
    against_a = rows(redraft.json("compare", *arguments, "--baseline", "A"), "tests")
    assert [row["p_holm"] for row in against_a] == pytest.approx([2 / 10_001] * 2)


def test_only_shared_segments_count_and_post_edits_are_a_choice(redraft):
    write("t.csv", "mt1,mt2,pe\na b c d,a b x y,a b c d\ne f g h,,e f x y\n")
    arguments = "compare", "t.csv", "--to", "de", "--metric", "ter"
    assert "Choose “post-edits”" in redraft.refusal(*arguments)
    found = redraft.json(*arguments, "--references", "post-edits")
    assert [(row["score"], row["low"], row["segments"]) for row in rows(found, "scores")] == [
        (0, None, 1),
        (0.5, None, 1),
    ]
    for words in (
        "favours the engine that it was made from",
        "1 from “mt1”",
        "“mt2” has 1",
        "needs 10 segments",
    ):
        assert words in said(found, "scores")


def test_the_page_shows_the_largest_difference_whole_and_as_text(redraft):
    long = " ".join(WORDS * 3)
    arguments = files(
        [f"{long} <b> end", "same", "a b"], [f"{long} <b> end", "same", "a b"], ["<i> end", "same", "a c"]
    )
    assert [row["item"] for row in redraft.json("compare", *arguments, "--table", "differences")] == [
        "1",
        "3",
    ]
    redraft("compare", *arguments, "-o", "page.html")
    page = Path("page.html").read_text("utf-8")
    assert f'<span class="replacement">{long}</span>' in page
    assert "<i>" not in page
    assert "is also an input" in redraft.refusal("compare", write("t.csv", "mt1,mt2\n"), "-o", "t.csv")


@given(*[st.text("ab 猫.é\u0301", max_size=20)] * 2)
def test_marking_keeps_both_texts_and_leaves_only_shared_words(first, second):
    marked = mark_differences(first, second)
    assert ["".join(piece.text for piece in pieces) for pieces in marked] == [nfc(first), nfc(second)]
    kept = ["".join("".join(tokenize(text)) for mark, text in pieces if mark == "kept") for pieces in marked]
    assert kept[0] == kept[1]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (("--hyp", "short"), "ref has 2 lines but short has 1"),
        (("--hyp", "a.txt"), "given twice"),
        (("--engine", "a"), "needs two engines"),
        (("--baseline", "z"), "Choose from a, b"),
        (("--between", "a", "--between", "a"), "two different engines"),
        (("--metric", "pos-bleu"), "no part-of-speech tags"),
    ],
)
def test_refusals(redraft, more, cause):
    write("short", "one\n")
    assert cause in redraft.refusal("compare", *files(*sentences(2, 0.1, 0.2)), *more)


def test_the_published_correlations_of_iwslt_pooled_and_by_editor():
    folder = corpus("data/iwslt2019-pe")
    samples = read_samples(folder / "all.tsv", TableChoices(columns={"ref": ()}), Progress())
    options = Options(samples.target_language, find_profile("tercom-n"))
    found = correlate(samples, ["ter", "bleu", "chrf"], options, Progress(), ["time"])
    pooled = {row["metric"]: round(row["spearman"], 3) for row in found.table("time").rows}
    assert [pooled[name] for name in ("chrf", "bleu", "ter", "keys")] == [-0.658, -0.641, 0.644, 0.654]
    with (folder / "spearman.tsv").open(encoding="utf-8") as file:
        theirs = [row for row in csv.DictReader(file, delimiter="\t") if row["target"] == "spw"][:5]
    for name, column in ("bleu", "bleu"), ("chrf", "chrf"), ("keys", "keystrokes/mchar"):
        own = [round(row["spearman"], 3) for row in found.table("editors").rows if row["metric"] == name]
        assert own == [float(row[column]) for row in theirs]


def rated_systems(count, rates):
    """Rated by the share of right words, which WER follows all but exactly."""
    references, *systems = sentences(count, *rates)
    cells = [
        (item, f"s{number}", mt, reference, 1 - mt.split().count("x") / len(mt.split()) + item % 3 / 100)
        for number, lines in enumerate(systems)
        for item, (mt, reference) in enumerate(zip(lines, references, strict=True))
    ]
    return write_table("t.csv", ("item", "system", "mt", "ref", "rating"), cells), references, systems, cells


def test_the_best_metric_by_segment_and_corpus_scores_by_system(redraft):
    path, references, systems, cells = rated_systems(30, (0.1, 0.2, 0.25, 0.3, 0.4, 0.5))
    found = redraft.json("metric", "correlate", path, "--to", "en", "--metric", "bleu", "--metric", "wer")
    assert "by segment, against references: WER tracks it best" in said(found, "best")
    assert rows(found, "best")[0]["p"] < 0.01
    scores = [BLEU().corpus_score(lines, [references]).score for lines in systems]
    ratings = [sum(row[4] for row in cells if row[1] == f"s{number}") for number in range(6)]
    bleu = rows(found, "rating:rating-systems")[0]
    assert (bleu["n"], bleu["pearson"]) == (6, pytest.approx(stats.pearsonr(scores, ratings).statistic))
    assert bleu["pearson_low"] < bleu["pearson"]


def test_the_effort_score_says_where_it_was_fitted(redraft):
    write("t.csv", "mt,pe,time_s\na b,a b,1\na b,a c,4\na b,d c,9\n")
    assert "fitted on" in redraft(
        "metric", "correlate", "t.csv", "--to", "en", "--metric", "wer"
    ).out.replace("\n", " ")


def test_too_little_is_said_plainly(redraft):
    arguments = "metric", "correlate", "t.csv", "--to", "en", "--metric", "bleu", "--metric", "wer"
    rated_systems(3, (0.1, 0.5))
    found = redraft.json(*arguments)
    assert "An interval needs 10 segments, not 3." in said(found, "rating:rating")
    assert "these data have 2" in said(found, "best")
    write("t.csv", "mt,ref,rating\na,a,3\nb,c,3\nd e,d,3\n")
    found = redraft.json(*arguments)
    assert "never varies" in said(found, "rating:rating")
    assert rows(found, "rating:rating")[0]["spearman"] is None
    write("t.csv", "mt,ref\na,a\n")
    assert "no times, keystrokes or ratings" in redraft.refusal(*arguments)
