import numpy as np
import pytest

from core.metrics.task.weights import Weights
from core.research.task_metric import regression

BLANK = Weights(weights={})
SEGMENTS = np.arange(300) // 3


def noise(seed, size=300):
    return np.random.default_rng(seed).normal(size=size)


@pytest.mark.parametrize("transform", ["none", "log"])
def test_planted_weights_are_found_on_their_own_scale(transform):
    columns = {"keys": 50 + 10 * noise(1), "bleu_reference": noise(2) / 10, "mt_words": np.ones(300)}
    total = 1 + 0.02 * columns["keys"] - 3 * columns["bleu_reference"] + noise(3) / 1000
    target = np.exp(total) if transform == "log" else total
    found = regression.fitted(Weights(weights={}, transform=transform), columns, target, SEGMENTS, 1)
    assert found.weights == pytest.approx({"keys": 0.02, "bleu_reference": -3}, rel=0.01)
    assert found.intercept == pytest.approx(1, abs=0.01)
    assert found.standardised("keys") == pytest.approx(0.02 * columns["keys"].std(), rel=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_a_row_s_score_owes_nothing_to_the_rest_of_its_fold(seed):
    columns = {"keys": noise(1), "ter_reference": noise(2)}
    columns["ter_reference"][::3] = np.nan
    target, folds = columns["keys"] + noise(3), regression.folds_of(SEGMENTS, seed)
    assert (folds.reshape(-1, 3) == folds[::3, None]).all()
    before = regression.out_of_fold(BLANK, columns, target, SEGMENTS, seed)

    own = folds == folds[0]
    others = own & (np.arange(300) > 0)
    changed = {name: np.where(others, values * 50 + 9, values) for name, values in columns.items()}
    after = regression.out_of_fold(BLANK, changed, np.where(own, 100 * noise(4), target), SEGMENTS, seed)
    assert after[0] == pytest.approx(before[0])
    assert not np.allclose(after[~own], before[~own])


def test_a_segment_cannot_be_learnt_by_heart():
    columns = {f"rating:{n}": noise(n, 100)[SEGMENTS] for n in range(90)}
    target = noise(99, 100)[SEGMENTS]
    by_segment, by_row = (
        np.corrcoef(regression.out_of_fold(BLANK, columns, target, groups, 1), target)[0, 1]
        for groups in (SEGMENTS, np.arange(300))
    )
    assert by_segment < 0.25 < 0.6 < by_row


def test_missing_values():
    nan = np.nan
    columns = {"keys": np.array([1, nan, 1, nan]), "time": np.array([2, 2, nan, nan])}
    found = Weights(weights={"keys": 10, "time": 1}, means={"keys": 3}).scores(columns)
    np.testing.assert_equal(found, [12, 32, nan, nan])


def test_a_stranger_is_an_average_editor():
    columns = {"editor=a": np.array([1.0, 0, 0]), "editor=b": np.array([0.0, 1, 0]), "keys": np.zeros(3)}
    weights = {"editor=a": 4, "editor=b": 8, "keys": 1}
    fitted = Weights(weights=weights, means={"editor=a": 0.5, "editor=b": 0.5})
    assert fitted.scores(columns).tolist() == [4, 8, 6]
    assert Weights(weights=weights).scores(columns).tolist() == [4, 8, 0]
