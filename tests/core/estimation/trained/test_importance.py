import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from core.estimation.cases import Case, Example, IndicatorFamily
from core.estimation.trained.importance import find_importance, select_forward
from core.estimation.trained.labels import find_scale
from core.estimation.trained.training import Matrix
from core.progress import Progress

ROWS = 150
FOLDS = np.arange(ROWS) % 5


def importance(values, labels, families):
    examples = [Example(Case("a", "b"), str(number), label) for number, label in enumerate(labels)]
    indicators = {f"x{number}": family for number, family in enumerate(families)}
    scale = find_scale("hter", labels, None, True)
    return find_importance(Matrix(examples, indicators, values, labels, FOLDS, scale, 0), Progress())


def test_the_planted_indicators_are_found_and_a_copy_is_not_needed():
    chance = np.random.default_rng(1)
    values = chance.normal(size=(ROWS, 8))
    values[:, 7] = values[:, 5]
    labels = 2 * values[:, 5] - values[:, 1] + chance.normal(0, 0.5, ROWS)
    found = importance(
        values,
        labels,
        [IndicatorFamily.FLUENCY] * 4 + [IndicatorFamily.ADEQUACY] * 2 + [IndicatorFamily.COMPLEXITY] * 2,
    )
    first, second, third = found.indicators[:3]
    assert (first.name, second.name) in (("x5", "x1"), ("x7", "x1"))
    assert found.smallest in (2, 3)
    assert second.loss > 1 > 0.2 > max(first.loss, third.loss)
    assert first.spearman > 0 > second.spearman
    without = {one.family: one.as_good for one in found.trials if one.kind == "without"}
    assert not without["fluency"]
    assert not any(one.as_good for one in found.trials if one.kind in ("alone", "mean"))
    assert found.beats_mean


def test_selecting_among_noise_finds_nothing_in_a_skewed_label():
    chance = np.random.default_rng(2)
    found = importance(
        chance.normal(size=(ROWS, 100)), np.exp(chance.normal(0, 1.5, ROWS)), [IndicatorFamily.FLUENCY] * 100
    )
    assert (found.smallest, found.beats_mean) == (0, False)
    assert max(one.explained for one in found.indicators) < 0.03


def test_the_errors_are_those_of_scikit_learns_ridge():
    chance = np.random.default_rng(3)
    values = chance.normal(size=(ROWS, 4))
    truth = 7 + values @ [1, 4, 0, 2] + chance.normal(0, 0.3, ROWS)
    order, by_size, without = select_forward(values, truth, FOLDS)

    def errors(columns):
        return (
            cross_val_predict(Ridge(10), values[:, columns], truth, cv=PredefinedSplit(FOLDS)) - truth
        ) ** 2

    assert order == [1, 3, 0, 2]
    assert by_size[2] == pytest.approx(errors([1, 3]))
    assert without[1] == pytest.approx(errors([0, 2, 3]).sum())
