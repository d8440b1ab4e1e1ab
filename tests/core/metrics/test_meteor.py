from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import RedraftError
from core.metrics.catalogue import MeteorOptions, Options, make_metric
from core.metrics.meteor_alignment import EXACT, align
from core.metrics.meteor_tokens import normalised_tokens
from core.metrics.options import STAGES
from core.text.languages import language
from tests.support.metrics import PUBLISHED, against_meteor_15, score


def meteor(hypothesis, *references, code="en", **settings):
    return score("meteor", hypothesis, *references, code=code, meteor=MeteorOptions(**settings))


def thesaurus(*sets):
    return frozenset(frozenset(one.split()) for one in sets)


@pytest.mark.parametrize("stages", [1, 2, 3])
def test_it_comes_close_to_meteor_15_stage_by_stage(stages):
    total, ours, theirs = against_meteor_15(stages)
    assert total == pytest.approx(PUBLISHED[stages - 1], abs=0.005)
    assert np.abs(ours - theirs).mean() < 0.005


def test_every_parameter_by_arithmetic():
    # "the" is exact, "cats" a stem and "slept" exact, in two chunks; "here", "a" and "lot" are left over.
    settings = {"alpha": 0.7, "beta": 2, "gamma": 0.4, "delta": 0.8, "weights": (0.9, 0.5, 0.1)}
    matched = 0.2 * 0.9 + 0.8 * 0.5 + 0.8 * 0.9
    precision, recall = matched / (0.2 + 3 * 0.8), matched / (2 * 0.2 + 3 * 0.8)
    expected = (1 - 0.4 * (2 / 3) ** 2) / (0.3 / precision + 0.7 / recall)
    found = meteor(
        "The cats here slept", "the cat slept a lot", function_words=frozenset(("the", "a")), **settings
    )
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("code", "hypothesis", "reference", "settings", "weight"),
    [
        ("en", "the cats", "the cat", {}, 0.6),
        ("en", "the automobiles", "the car", {}, 0.8),
        ("en", "she bought", "she purchased", {}, 0.8),
        ("en", "the ride", "the car", {"thesaurus": thesaurus("ride car")}, 0.8),
        ("fr", "elle chantait", "elle chante", {}, 0.6),
        ("de", "die Häuser", "die Haus", {}, 0.6),
        ("de", "die Fahrzeuge", "die Wagen", {"thesaurus": thesaurus("fahrzeug wagen")}, 0.8),
        ("ja", "自動車だ", "クルマだ", {"thesaurus": thesaurus("自動車 クルマ")}, 0.8),
    ],
)
def test_stems_and_synonyms_match_at_their_weight(code, hypothesis, reference, settings, weight):
    assert meteor(hypothesis, reference, code=code, **settings) == pytest.approx((1 + weight) / 2)
    assert meteor(hypothesis, reference, code=code, stages=("exact",), **settings) < 0.3


def test_the_best_reference_counts():
    assert meteor("the cats", "a dog", "the cat", "cats and the like") == pytest.approx(0.8)


def test_the_signature_names_the_stages_that_ran_and_the_lists():
    def signature(code, **settings):
        return make_metric("meteor", Options(language(code), meteor=MeteorOptions(**settings))).signature

    assert "|stages:exact+stem+synonym|synonyms:wordnet-3.0|function-words:none|" in signature("en-GB")
    assert "|stages:exact+stem|function" in signature("de")
    assert "|stages:exact|" in signature("ja")
    assert "|stages:exact+synonym|" in signature("ja", thesaurus=thesaurus("a b"))
    assert signature("de", thesaurus=thesaurus("a b")) != signature("de", thesaurus=thesaurus("a c"))
    assert signature("de", function_words=frozenset("a")) != signature("de", function_words=frozenset("b"))
    with pytest.raises(RedraftError, match="needs a thesaurus for de"):
        signature("de", stages=STAGES)


@pytest.mark.parametrize(
    ("base", "text", "tokens"),
    [
        ("en", "It’s a “far-off” U.S. town, Mr. Li.", 'it \'s a " far off " us town , mr. li .'),
        ("fr", "L’eau coûte 1,5 € ?", "l' eau coûte 1,5 € ?"),
        ("hi", "यह किताब है।", "यह किताब है ।"),
    ],
)
def test_tokens_are_normalised(base, text, tokens):
    assert normalised_tokens(text, base) == tokens.split()


@given(*[st.lists(st.sampled_from(["a", "A", "b", "B", "c"]), max_size=10)] * 2)
def test_matches_are_one_to_one_and_no_exact_one_is_lost(hypothesis, reference):
    matches = align(hypothesis, reference, [(1, lambda word: [word.lower()])])
    assert len({i for i, _ in matches.values()}) == len(matches)
    for j, (i, stage) in matches.items():
        assert (hypothesis[i].lower(), hypothesis[i] == reference[j]) == (
            reference[j].lower(),
            stage == EXACT,
        )
    assert (
        sum(stage == EXACT for _, stage in matches.values())
        == (Counter(hypothesis) & Counter(reference)).total()
    )
