import csv

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from core.statistics.correlation import correlation
from core.statistics.prediction import Confusion, coverage, delta_avg, mae, mean_of, outcomes, rmse
from tests.support.corpora import corpus


def test_worked_spearman():
    found = correlation(np.array([3.2, 1, 5, 2.7, 4]), np.array([5.0, 1, 4, 2, 3]), np.arange(5))
    assert found.value == pytest.approx(0.7)


def test_worked_delta_avg():
    worth = np.repeat([4.0, 2.0], 500)
    assert delta_avg(-np.arange(1000.0), worth) == pytest.approx(0.7709, abs=5e-5)


def test_a_perfect_ranking_of_wmt12():
    with corpus("data/wmt12-qe/test.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        effort = np.array([float(row["effort"]) for row in rows])
    assert delta_avg(effort, effort) == pytest.approx(0.9533, abs=5e-5)


@pytest.mark.parametrize("count", [4, 5, 11, 64, 101])
def test_delta_avg_is_its_definition(count):
    predicted, actual = np.random.default_rng(count).random((2, count))
    ranked = actual[np.argsort(-predicted)]
    deltas = [
        np.mean([ranked[: k * (count // n)].mean() for k in range(1, n)]) - actual.mean()
        for n in range(2, count // 2 + 1)
    ]
    assert delta_avg(predicted, actual) == pytest.approx(np.mean(deltas))
    assert delta_avg(1 - predicted, 1 - actual, higher_is_better=False) == pytest.approx(np.mean(deltas))


def test_a_constant_gains_nothing_from_sorted_rows():
    assert delta_avg(np.ones(20), -np.arange(20.0)) == pytest.approx(0)
    assert delta_avg(np.arange(3.0), np.arange(3.0)) is None


@pytest.mark.parametrize("seed", range(5))
def test_against_scikit_learn(seed):
    actual, noise = np.random.default_rng(seed).random((2, 60))
    predicted = (actual + noise) / 2
    assert mae(predicted, actual) == pytest.approx(metrics.mean_absolute_error(actual, predicted))
    assert rmse(predicted, actual) == pytest.approx(metrics.mean_squared_error(actual, predicted) ** 0.5)
    true, said = actual > 0.6, predicted > 0.5
    found = confusion(said, true)
    assert (found.precision, found.recall, found.f1) == pytest.approx(
        metrics.precision_recall_fscore_support(true, said, average="binary")[:3]
    )
    assert found.accuracy == pytest.approx(metrics.accuracy_score(true, said))
    assert confusion(said, true).mcc == pytest.approx(metrics.matthews_corrcoef(true, said))


def confusion(said, true):
    return Confusion(*outcomes(said, true).sum(axis=0))


def test_what_cannot_be_measured_is_none():
    silent = confusion([0, 0, 0], [1, 0, 0])
    assert (silent.precision, silent.recall, silent.f1, silent.mcc) == (None, 0, 0, 0)
    assert confusion([1, 0], [0, 0]).mcc is None


def test_coverage_includes_the_ends():
    assert coverage([0, 0, 0, 2], [1, 1, 1, 3], [0, 1, 0.5, 1]) == 0.75


def test_an_interval_is_students_and_repeated_rows_do_not_narrow_it():
    values = np.random.default_rng(1).normal(size=200)
    found = mean_of(np.tile(values, 5), np.tile(np.arange(200), 5))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(expected, abs=0.015)
    assert mean_of(values[:5], np.arange(5)).low is None
