import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF, TER

from core.metrics.catalogue import TEXT_METRICS, Options, make_metric
from core.metrics.profiles import PROFILES
from core.progress import Progress
from core.text.languages import language
from tests.support.metrics import GUNMAN, GUNMAN_REFERENCES, score, scores

_PIECES = ["a", "b", "A", "c,", "1.5", "it's", "é", "(d)", "&amp;", "-", "花", "水。"]
texts = st.lists(st.sampled_from(_PIECES), max_size=9).map(" ".join)
letters = st.lists(st.sampled_from("abc"), max_size=7)


@st.composite
def corpora(draw):
    width = draw(st.integers(1, 3))
    rows = draw(st.lists(st.lists(texts, min_size=1 + width, max_size=1 + width), min_size=1, max_size=4))
    return [row[0] for row in rows], [row[1:] for row in rows]


@pytest.mark.parametrize(
    ("name", "options", "peer"),
    [
        ("bleu", {}, lambda each: BLEU(effective_order=each)),
        ("bleu", {"code": "zh"}, lambda each: BLEU(effective_order=each, trg_lang="zh")),
        ("bleu", {"smoothing": "add-one"}, lambda each: BLEU(effective_order=each, smooth_method="add-k")),
        (
            "bleu",
            {"smoothing": "none", "tokens": "space"},
            lambda each: BLEU(effective_order=each, smooth_method="none", tokenize="none"),
        ),
        ("chrf", {}, lambda _: CHRF()),
        ("ter", {"profile": PROFILES["tercom"]}, lambda _: TER()),
    ],
)
@given(corpora())
def test_scores_equal_sacrebleus(name, options, peer, corpus):
    hypotheses, references = corpus
    total, segments = scores(name, hypotheses, references, **options)
    assert 100 * total == pytest.approx(
        peer(False).corpus_score(hypotheses, list(zip(*references, strict=True))).score
    )
    theirs = [peer(True).sentence_score(*pair).score / 100 for pair in zip(*corpus, strict=True)]
    assert segments == pytest.approx(theirs)


def test_nist_equals_nltks():
    """The figures are from NLTK 3.10's corpus_nist."""
    assert score("nist", GUNMAN, *GUNMAN_REFERENCES) == pytest.approx(4.5420596847884145)
    hypotheses, references = (
        [GUNMAN, "the cat sat on the mat"],
        [GUNMAN_REFERENCES, ["the cat is on the mat today"]],
    )
    assert scores("nist", hypotheses, references)[0] == pytest.approx(4.569311219797425)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "wer", "per", "cder"),
    [
        ("a b c d", "a x c d", 1, 1, 1),
        ("d e f g a b c h", "a b c d e f g h", 6, 0, 3),  # a jump to a, to d and to h
        ("a b c x x x x d", "a b c d", 4, 4, 1),  # one jump passes over any number of words
        ("a b", "a b c d", 2, 2, 2),
        ("", "a b", 2, 2, 2),
    ],
)
def test_error_rates_by_arithmetic(hypothesis, reference, wer, per, cder):
    found = [score(name, hypothesis, reference) * len(reference.split()) for name in ("wer", "per", "cder")]
    assert found == pytest.approx([wer, per, cder])


def test_error_rates_take_the_fewest_edits_over_the_mean_length():
    assert [score(name, "a b c", "a b x", "y y y y y") for name in ("wer", "per", "cder")] == [1 / 4] * 3


@given(letters, letters.filter(bool))
def test_cder_follows_its_recursion_and_is_never_above_wer(hypothesis, reference):
    row = [0] + [1] * len(hypothesis)
    for word in reference:
        new = [row[0] + 1]
        for place, own in enumerate(hypothesis):
            new.append(min(row[place] + (own != word), row[place + 1] + 1, new[place] + 1))
        row = [min(cost, min(new) + 1) for cost in new]
    cder, wer, per = (
        score(name, " ".join(hypothesis), " ".join(reference)) for name in ("cder", "wer", "per")
    )
    assert cder == pytest.approx(row[-1] / len(reference))
    assert max(cder, per) <= wer


@pytest.mark.parametrize(
    ("hypothesis", "references", "exponent", "size"),
    [
        ("d e a b c x", ["a b c d e"], 1, 5),
        ("d e a b c x", ["a b c d e"], 2, 13**0.5),
        ("a a a", ["a b"], 1, 1),
        ("a b c d", ["b c d x a b"], 2, 10**0.5),  # the longer run takes b
        ("a b c d", ["a b", "c d"], 1, 2),  # no more hits than the mean length
        (
            "a b c d e",
            ["x a b c", "d e x x"],
            2,
            10**0.5,
        ),  # no run crosses references; the shorter loses a hit
    ],
)
def test_gtm_by_arithmetic(hypothesis, references, exponent, size):
    precision, recall = (
        size / len(hypothesis.split()),
        size / np.mean([len(one.split()) for one in references]),
    )
    expected = 2 * precision * recall / (precision + recall)
    assert score("gtm", hypothesis, *references, gtm_exponent=exponent) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("code", "reference", "near", "far"),
    [
        ("en", "Water the flowers every day.", "Water the flowers every week.", "Nobody came by today."),
        ("fr", "Arrosez l’arbre tous les jours.", "Arrosez l’arbre tous les soirs.", "Personne ne vient."),
        ("de", "Gießen Sie die Blumen täglich.", "Gießen Sie die Blumen selten.", "Niemand kommt heute."),
        ("ja", "毎日花に水をやってください。", "毎週花に水をやってください。", "誰も来ません。"),
        ("zh", "请每天给花浇水。", "请每周给花浇水。", "没有人来。"),
    ],
)
@pytest.mark.parametrize("name", TEXT_METRICS)
def test_each_metric_ranks_in_each_language_with_no_option(name, code, reference, near, far):
    metric = make_metric(name, Options(language(code)))
    _, found = scores(name, [reference, near, far], [[reference]] * 3, code)
    best, middle, worst = (one if metric.higher_is_better else 1 - one for one in found)
    assert best > middle > worst
    assert name == "nist" or best == pytest.approx(1)
    assert metric.signature.endswith(f"|lang:{code}")


@pytest.mark.parametrize("name", TEXT_METRICS)
def test_empty_texts_match_nothing_and_cost_only_what_differs(name):
    metric = make_metric(name, Options(language("de")))
    total, found = scores(name, ["", "ein Wort", ""], [["ein Wort"], [""], [""]], "de")
    assert (total, found) == ((0, [0, 0, 0]) if metric.higher_is_better else (total, [1, 1, 0]))
    assert metric.statistics([], [], Progress()).shape == (0, metric.width)


@pytest.mark.parametrize("name", TEXT_METRICS)
def test_rows_sum_and_resamples_are_scored_at_once(name):
    chance = random.Random(1)
    lines = [" ".join(chance.choices("abcdef", k=chance.randrange(12))) for _ in range(60)]
    hypotheses, references = lines[:20], [lines[20 + n : 21 + n + n % 3] for n in range(20)]
    metric = make_metric(name, Options(language("de"), gtm_exponent=2))
    statistics = metric.statistics(hypotheses, references, Progress())
    sums = np.random.default_rng(1).integers(0, 3, (2, 3, 20)) @ statistics
    together = metric.score(sums)
    for place in product(range(2), range(3)):
        assert together[place] == pytest.approx(float(metric.score(sums[place])))
    if name != "nist":  # whose information depends on all the references
        assert metric.statistics(hypotheses[5:9], references[5:9], Progress()) == pytest.approx(
            statistics[5:9]
        )


def test_a_long_segment_is_scored_whole():
    words = random.Random(1).choices([f"w{number}" for number in range(40)], k=4000)
    reference, hypothesis = " ".join(words), " ".join([*words[:2000], "x", *words[2001:]])
    for name in "ter", "wer", "per", "cder":
        assert score(name, hypothesis, reference) == 1 / 4000
    assert score("gtm", hypothesis, reference, gtm_exponent=2) == pytest.approx(np.hypot(2000, 1999) / 4000)
    assert score("meteor", hypothesis, reference, code="de") == pytest.approx(
        3999 / 4000 * (1 - 0.6 * (2 / 3999) ** 0.2)
    )
