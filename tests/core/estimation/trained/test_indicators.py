import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import matthews_corrcoef

from core.estimation.cases import Case, Example
from core.estimation.trained.calibration import Calibration
from core.estimation.trained.folds import FOLDS, deal_folds, find_groups
from core.estimation.trained.hash_table import joined
from core.estimation.trained.indicators import surface_indicators
from core.estimation.trained.labels import find_scale
from core.estimation.trained.language_model import LanguageModel
from core.estimation.trained.lexicon import Lexicon, Links
from core.estimation.trained.texts import TokenArrays
from core.estimation.trained.word_model import best_threshold
from core.estimation.words import word_spans, word_tags
from tests.support.toy_language import WORDS, rows


@pytest.mark.parametrize(
    ("mt", "post_edit", "bad"),
    [
        ("Fill the the tank.", "Fill the tank.", ["the"]),
        ("Fill tank", "Fill the tank", []),
        ("fill the tank", "Fill the jug", ["fill", "tank"]),
        ("daily empty the tray", "empty the tray daily", ["daily"]),
        ("水を入れる", "湯を入れる", ["水"]),
        (unicodedata.normalize("NFD", "Tür öffnen für"), "Tür schließen für", ["o\u0308ffnen"]),
    ],
)
def test_a_word_is_bad_where_the_post_edit_changed_it(mt, post_edit, bad):
    tags = word_tags(Example(Case("", mt), "1", None, post_edit))
    assert [mt[slice(*span)] for span, is_bad in tags if is_bad] == bad


@settings(derandomize=True, deadline=None)
@given(st.text("ae\u0308\u0301 .水ᄒ\u1161\u11ab\u200b1'", max_size=12))
def test_spans_are_in_order_and_one_a_token(text):
    spans = word_spans(text)
    assert len(spans) == TokenArrays.of([text]).sizes[0]
    ends = [end for span in spans for end in span]
    assert ends == sorted(ends)


def test_surface_indicators_by_hand():
    found = surface_indicators(
        TokenArrays.of(["Add 2 cups, please.", "Stop"]), TokenArrays.of(["Add 3 3 cups Wasser", ""])
    )
    first = {name: values[0] for name, values in found.segments.items()}
    assert first["source_punctuation"] == first["lost_punctuation"] == 2 / 6
    assert first["lost_numbers"] == 1 / 6
    assert first["added_numbers"] == first["mt_repeats"] == 2 / 5
    assert first["copied_words"] == first["copied_names"] == first["mt_stutters"] == 1 / 5
    assert found.segments["length_ratio"] == pytest.approx(np.log([6 / 7, 1 / 2]))


@pytest.mark.parametrize("context", ["", "a", "a b", "c c", "z z"])
def test_the_language_models_chances_sum_to_one(context):
    seen = TokenArrays.of(["a b c", "a b a", "b c c a"])
    asked = TokenArrays.of(f"{context} {word}" for word in ("a", "b", "c", "unknown"))
    surprise = LanguageModel.learn(seen, seen.words).read(asked, asked.words).surprise
    assert np.exp(-surprise[asked.starts + asked.sizes - 1]).sum() == pytest.approx(1)


def test_the_lexicon_finds_translations_in_any_word_order():
    some = rows(150)
    backwards = (" ".join(reversed(row.post_edit.split())) for row in some)
    lexicon = Lexicon.learn(TokenArrays.of(row.case.source for row in some), TokenArrays.of(backwards))
    sources, targets = TokenArrays.of(WORDS).stems, TokenArrays.of(WORDS.values()).stems
    for table in lexicon.forward, lexicon.backward:
        assert list(table[joined(sources[:, None], targets)].argmax(axis=1)) == list(range(len(WORDS)))


def test_links_grow_linearly_with_a_long_text():
    short, long = (TokenArrays.of(["word " * count]) for count in (500, 1000))
    assert len(Links.between(long, long).keys) == 2 * len(Links.between(short, short).keys)


@pytest.mark.parametrize("documents", [1, 3, 12])
def test_an_item_stays_in_one_fold_and_so_does_a_document_among_many(documents):
    some = [row._replace(document=str(int(row.item) % documents)) for row in rows(60)] * 2
    folds = deal_folds(find_groups(some), seed=0)
    assert list(folds[:60]) == list(folds[60:])
    assert len(set(folds)) == FOLDS
    if documents == 12:
        assert len({(row.document, fold) for row, fold in zip(some, folds, strict=True)}) == 12


def test_the_words_threshold_has_the_best_mcc():
    chance = np.random.default_rng(1)
    risks = chance.random(2000)
    bad = (chance.random(2000) < np.where(risks > 0.7, 0.8, 0.1)).astype(float)
    threshold, correlation = best_threshold(risks, bad)
    assert threshold == pytest.approx(0.7, abs=0.03)
    assert correlation == pytest.approx(matthews_corrcoef(bad, risks >= threshold))


def test_intervals_widen_with_the_error_and_documents_share_theirs():
    chance = np.random.default_rng(2)
    scores, documents = chance.uniform(1, 3, 20_000), np.arange(20_000) // 20
    labels = scores + scores * (0.6 * chance.normal(size=1000)[documents] + 0.8 * chance.normal(size=20_000))
    scale = find_scale("rating", labels, None, True)
    calibration = Calibration.learn(scores, labels, scale, documents)
    _, low, high = calibration.ranges(np.array([1.2, 2.8]), scale)
    assert (high - low) / 2 == pytest.approx([1.2816 * 1.2, 1.2816 * 2.8], rel=0.08)
    expected = 1.2816 * 2 * np.sqrt(0.6**2 + 0.8**2 / 20)
    assert calibration.sum_margin(np.full(20, 2.0), np.full(20, 1 / 20)) == pytest.approx(expected, rel=0.08)
