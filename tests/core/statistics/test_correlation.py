from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.statistics.correlation import correlation, correlation_of_systems
from core.statistics.resampling import lead, resampled_counts, widened
from core.statistics.systems import randomised_p, system_scores

SCIPY = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}


def mean(sums):
    return sums[..., 0] / sums[..., 1]


def as_statistics(*systems):
    return np.array([np.column_stack((own, np.ones(len(own)))) for own in systems], float)


def test_the_worked_example():
    scores, judgements = np.array([3.2, 1, 5, 2.7, 4]), np.array([5.0, 1, 4, 2, 3])
    assert correlation(scores, judgements, np.arange(5))[:3] == (pytest.approx(0.7), None, None)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-20, 20)), max_size=40), st.sampled_from([*SCIPY]))
def test_coefficients_equal_scipys_with_ties(pairs, name):
    x, y = np.array([*pairs, (np.nan, 1), (1, np.nan)]).T
    found = correlation(x, y, np.arange(len(x)), name, 0)
    if len(pairs) < 3 or len(set(x[:-2])) == 1 or len(set(y[:-2])) == 1:
        assert found is None
    else:
        assert found.value == pytest.approx(SCIPY[name](x[:-2], y[:-2]).statistic, abs=1e-9)


@pytest.mark.parametrize(("name", "within"), [("pearson", 1e-9), ("spearman", 1e-9), ("kendall", 0.01)])
def test_a_resample_is_that_of_whole_groups(name, within):
    chance, groups = np.random.default_rng(1), np.repeat(np.arange(200), 3)
    x = chance.integers(9, size=600).astype(float)
    y = np.round(x + chance.normal(0, 3, 600))
    found = correlation(x, y, groups, name, 20, 5)
    times = next(resampled_counts(200, 20, 5)).astype(int)[:, groups]
    expected = np.array([SCIPY[name](x.repeat(own), y.repeat(own)).statistic for own in times])
    assert found.draws == pytest.approx(widened(found.value, expected, 200), abs=within)


@pytest.mark.parametrize("name", SCIPY)
def test_five_editors_who_do_the_same_add_no_certainty(name):
    x, noise = np.random.default_rng(2).normal(size=(2, 60))
    once = correlation(x, x + noise, np.arange(60), name)
    five = correlation(x.repeat(5), (x + noise).repeat(5), np.arange(60).repeat(5), name)
    assert five[:3] == pytest.approx(once[:3])


def test_a_lead_is_paired():
    y, shared, own = np.random.default_rng(3).normal(size=(3, 300))
    close, further = (correlation(x, y, np.arange(300)) for x in (y + shared, -(y + shared + 0.5 * own)))
    assert close.low < -further.value  # which only pairing can tell apart
    difference = lead(close, further, (1, -1))
    assert (difference.low > 0, difference.p < 0.05) == (True, True)
    assert lead(close, close).p is None


@pytest.mark.parametrize("name", SCIPY)
def test_systems_are_resampled_too(name):
    x, noise = np.random.default_rng(4).normal(size=(2, 8))
    found = correlation_of_systems(np.tile(x, (201, 1)), np.tile(x + noise, (201, 1)), name, 7)
    drawn = np.random.default_rng(7).integers(8, size=(200, 8))
    assert found.draws == pytest.approx([SCIPY[name](x[one], (x + noise)[one]).statistic for one in drawn])
    assert correlation_of_systems(np.tile(x[:4], (201, 1)), np.tile(noise[:4], (201, 1)), name).low is None


def test_randomisation_approaches_the_exact_test():
    first, second = np.random.default_rng(5).normal(size=(2, 10))
    differences = first + 0.8 - second
    exact = np.mean(
        [abs(differences @ signs) >= abs(differences.sum()) - 1e-9 for signs in product((1, -1), repeat=10)]
    )
    statistics = as_statistics(first + 0.8, second, second)
    assert randomised_p(statistics, mean, [(0, 1), (1, 2)], 1, lambda: None) == [
        pytest.approx(exact, abs=0.015),
        1,
    ]


def test_the_interval_of_a_mean_is_students():
    values = stats.norm.ppf(np.linspace(0.05, 0.95, 12))
    (found,) = system_scores(as_statistics(values), mean, 1)
    assert found[1:3] == pytest.approx((*stats.ttest_1samp(values, 0).confidence_interval(),), abs=0.05)
