import random
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.errors import Cancelled, RedraftError
from core.estimation.cases import Case, IndicatorFamily, PredictedWord
from core.estimation.trained.training import TrainingOptions, train_estimator
from core.estimation.words import word_spans
from core.progress import Progress
from core.text.languages import language_pair
from tests.support.toy_language import MISTRANSLATED, WORDS, Oracle, cases, examples, rows, train

TRAINING, UNSEEN = rows(200), rows(300, seed=2)


@cache
def model():
    return train(examples(TRAINING))


def values(estimator, some, signallers=()):
    return np.array([one.label.value for one in estimator.predict(cases(some), signallers)])


def pearson(estimator, some, signallers=()):
    return np.corrcoef(values(estimator, some, signallers), [row.label for row in some])[0, 1]


def relabelled(some, label):
    return [row._replace(label=label(row), post_edit=None) for row in some]


def test_it_finds_the_engines_faults_in_unseen_segments():
    assert pearson(model(), UNSEEN) > 0.9
    case = Case("fill water tank slowly again", "füllen Wasser Panzer slowly erneut")
    (prediction,) = model().predict([case])
    assert [case.mt[start:end] for start, end in prediction.doubtful] == ["Panzer", "slowly"]
    assert prediction.label.value == pytest.approx(2 / 5, abs=0.08)
    assert prediction.risk > 0.9


def test_given_spans_take_the_mean_risk_of_their_words():
    case = Case("water tank lid", "Wasser Panzer Deckel")
    ((good, bad, both, space),) = model().word_risks([case], [[(0, 6), (7, 13), (0, 13), (6, 7)]])
    assert good < model().word_threshold <= bad
    assert (both, space) == (pytest.approx((good + bad) / 2), 0)


@pytest.mark.parametrize(
    "family", [IndicatorFamily.COMPLEXITY, IndicatorFamily.FLUENCY, IndicatorFamily.ADEQUACY]
)
def test_a_family_works_alone_and_sees_only_its_own_side(family):
    estimator = train(examples(TRAINING), TrainingOptions([family]))
    assert set(estimator.indicators.values()) == {family}
    assert pearson(estimator, UNSEEN) > 0.45
    source, mt = "water tank lid cup", "Wasser Panzer Deckel Tasse"
    asked = [Case(source, mt), Case("milk door", mt), Case(source, "rot rot rot rot")]
    first, other_source, other_mt = (one.label.value for one in estimator.predict(asked))
    assert (first == pytest.approx(other_source)) == (family == IndicatorFamily.FLUENCY)
    assert (first == pytest.approx(other_mt)) == (family == IndicatorFamily.COMPLEXITY)


def test_scripts_without_spaces():
    signs = {word: chr(0x4E00 + n) for n, word in enumerate([*WORDS.values(), *MISTRANSLATED.values()])}

    def chinese(row):
        mt, good = (
            "".join(signs.get(one, "の") for one in text.split()) for text in (row.case.mt, row.post_edit)
        )
        return row._replace(case=row.case._replace(mt=mt), post_edit=good)

    estimator = train(examples(map(chinese, TRAINING), pair=language_pair("en", "zh")))
    assert pearson(estimator, list(map(chinese, UNSEEN))) > 0.9


def test_labels_that_are_noise_cannot_be_learned_from_copies_of_their_rows():
    chance = random.Random(3)
    noise = [
        row._replace(
            label=chance.random(),
            words=[PredictedWord(span, chance.random() < 0.3) for span in word_spans(row.case.mt)],
        )
        for row in rows(150)
    ]
    _, matrix = train_estimator(examples(noise * 3), TrainingOptions(), (), Progress())
    assert np.corrcoef(matrix.refit(matrix.indicators), matrix.labels)[0, 1] < 0.2
    for column in matrix.values.T:
        assert abs(np.corrcoef(column, matrix.labels)[0, 1]) < 0.3


def test_a_skewed_label_has_honest_intervals_and_an_unbiased_document():
    chance = random.Random(4)

    def seconds(row):
        return (1 + 10 * row.label) * chance.lognormvariate(0, 0.9)

    estimator = train(examples(relabelled(rows(900), seconds), "seconds_per_word"))
    unseen = relabelled(rows(2000, seed=5), seconds)
    predictions = estimator.predict(cases(unseen))
    value, low, high = np.array([one.label for one in predictions]).T
    truth = np.array([row.label for row in unseen])
    assert 0.76 < np.mean((low <= truth) & (truth <= high)) < 0.84
    assert np.mean(high - value) > 1.5 * np.mean(value - low)
    assert np.mean([one.risk for one in predictions]) == pytest.approx(0.5, abs=0.05)
    words = [len(row.case.source.split()) for row in unseen]
    whole = estimator.document(cases(unseen), predictions)
    assert whole.value == pytest.approx(np.average(truth, weights=words), rel=0.08)
    # Independent errors would all but vanish over 2,000 segments.
    assert whole.high - whole.low > 0.3 * truth.std()


def test_keystrokes_add_up_over_a_document():
    estimator = train(examples(relabelled(TRAINING, lambda row: 3 * len(row.case.mt)), "keystrokes"))
    total = estimator.document(cases(UNSEEN), estimator.predict(cases(UNSEEN)))
    assert total.value == pytest.approx(sum(3 * len(row.case.mt) for row in UNSEEN), rel=0.02)


def test_a_ratings_risk_is_that_of_a_low_value():
    estimator = train(examples(relabelled(TRAINING, lambda row: 5 - 4 * row.label), "adequacy"))
    assert not estimator.scale.higher_is_worse
    predictions = estimator.predict(cases(UNSEEN))
    assert np.corrcoef([one.risk for one in predictions], [row.label for row in UNSEEN])[0, 1] > 0.7
    assert not any(one.doubtful for one in predictions)
    with pytest.raises(RedraftError, match="does not judge words"):
        estimator.word_risks([], [])


def test_the_post_edits_show_which_way_an_unknown_label_runs():
    assert train(examples(TRAINING[:40], "cost")).scale.higher_is_worse


def test_a_case_without_the_confidence_gets_the_estimate_of_a_model_without_it():
    chance = random.Random(6)
    noisy = relabelled(rows(400), lambda row: row.label + chance.random())
    sure = [row._replace(case=row.case._replace(confidence=-row.label)) for row in noisy]
    estimator, plain = train(examples(sure[:200])), train(examples(noisy[:200]))
    assert pearson(estimator, sure[200:]) > 0.95
    assert (
        pearson(train(examples(sure[:200]), TrainingOptions([IndicatorFamily.CONFIDENCE])), sure[200:]) > 0.95
    )
    progress = Progress()
    _, lacking = estimator.predict([sure[300].case, noisy[301].case], (), progress)
    assert lacking.label == pytest.approx(plain.predict([noisy[301].case])[0].label)
    assert progress.warnings == [
        "1 segment had no confidence score from the engine, so the estimate does without."
    ]


def test_a_signallers_word_indicators_reach_words_and_segments():
    chance = random.Random(7)
    tagged = []
    for row in rows(260):
        words = [PredictedWord(span, chance.random() < 0.3) for span in word_spans(row.case.mt)]
        tagged.append(row._replace(words=words, label=np.mean([word.is_bad for word in words])))
    oracle = Oracle({row.case: [word.span for word in row.words if word.is_bad] for row in tagged})
    estimator = train(examples(tagged[:200]), TrainingOptions([IndicatorFamily.CONFIDENCE]), [oracle])
    assert estimator.needs == ["engine:oracle"]
    assert pearson(estimator, tagged[200:], [oracle]) > 0.95
    predictions = estimator.predict(cases(tagged[200:]), [oracle])
    right = [
        one.doubtful == oracle.bad_words[row.case] for one, row in zip(predictions, tagged[200:], strict=True)
    ]
    assert np.mean(right) > 0.85
    with pytest.raises(RedraftError, match="trained with “engine:oracle”"):
        estimator.predict(cases(tagged))
    oracle.version, progress = "2", Progress()
    estimator.predict(cases(tagged[:1]), [oracle], progress)
    assert "another version" in progress.warnings[0]


@pytest.mark.parametrize(
    ("some", "options", "message"),
    [
        (TRAINING[:29] * 2, {}, "toy.tsv: too few rows .* 29 different segments, .* at least 30"),
        (relabelled(TRAINING, lambda _: None), {}, "too few rows .* 0 different segments"),
        (relabelled(TRAINING, lambda _: 0.5), {}, "is 0.5 in every row"),
        (relabelled(TRAINING, lambda row: row.label * 1e40), {}, "too large"),
        (
            TRAINING[:40],
            {"families": [IndicatorFamily.CONFIDENCE]},
            r"families \(confidence\) have no indicator",
        ),
        (TRAINING[:40], {"threshold": 30}, "threshold 30 puts every row in one class"),
    ],
)
def test_refusals(some, options, message):
    with pytest.raises(RedraftError, match=message):
        train(examples(some), TrainingOptions(**options))


def test_one_edited_row_among_empty_and_unlabelled_ones_still_trains():
    some = [row._replace(label=0.0, post_edit=row.case.mt) for row in TRAINING[:30]]
    some += [TRAINING[30]._replace(case=Case("", ""), label=1.0), TRAINING[31]._replace(label=None)]
    progress = Progress()
    estimator = train(examples(some), progress=progress)
    assert (estimator.rows, estimator.word_threshold) == (31, None)
    assert "will mark no words" in progress.warnings[0]
    assert values(estimator, UNSEEN).mean() < 0.1


def test_training_can_be_cancelled():
    def stop(message):
        if "part 2" in message:
            raise Cancelled

    with pytest.raises(Cancelled):
        train(examples(TRAINING), progress=Progress(stop))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(max_size=40), st.text(max_size=40))
@example("", "")
@example("water " * 3000, "Panzer " * 500)
def test_any_text_gets_a_sound_estimate_whatever_it_is_asked_with(source, mt):
    case = Case(source, mt)
    (alone,), (_, together, _) = (
        model().predict([case]),
        model().predict([UNSEEN[0].case, case, Case("", "")]),
    )
    assert 0 <= alone.label.low <= alone.label.value <= alone.label.high <= 1
    assert 0 <= alone.risk <= 1
    assert together.label == pytest.approx(alone.label, abs=1e-5)
    assert all(mt[start:end] for start, end in alone.doubtful)
