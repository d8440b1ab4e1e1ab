import numpy as np

from core.statistics.resampling import FEWEST_GROUPS, resampled_counts


def test_the_draws_are_the_seed_s_whatever_the_size_of_a_batch():
    chance = np.random.default_rng(7)
    expected = [np.bincount(chance.integers(11, size=11), minlength=11) for _ in range(9)]
    for cells in 1, 40, 1000:
        assert np.array_equal(np.vstack([*resampled_counts(11, 9, 7, cells=cells)]), expected)


def test_too_few_groups_are_not_resampled():
    assert not list(resampled_counts(FEWEST_GROUPS - 1, 9, 7))
