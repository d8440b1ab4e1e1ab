import numpy as np
import pytest
from scipy import stats

from core.statistics.clustered import ClusteredMeans, Observation
from core.statistics.expected_wins import expected_wins, rank_ranges
from tests.benchmarks.judgements import Design, interval_coverage


def test_with_one_judge_it_is_the_paired_t_test():
    first, second = np.random.default_rng(1).normal(size=(2, 12))
    means = ClusteredMeans(
        [
            Observation(name, item, "J", None, value)
            for name, own in enumerate((first, second))
            for item, value in enumerate(own)
        ]
    )
    assert means.mean(0)[1:3] == pytest.approx(stats.ttest_1samp(first, 0).confidence_interval())
    paired = stats.ttest_rel(first, second)
    assert means.difference(0, 1)[1:4] == pytest.approx((*paired.confidence_interval(), paired.pvalue))


def test_judges_who_differ_and_segments_that_do_not_give_the_t_test_over_judges():
    levels = [1.0, 2.0, 4.0, 4.5]
    means = ClusteredMeans(
        [
            Observation("A", item, judge, None, level)
            for judge, level in enumerate(levels)
            for item in range(500)
        ]
    )
    assert means.mean("A")[1:3] == pytest.approx(stats.ttest_1samp(levels, 0).confidence_interval(), rel=0.01)


@pytest.mark.parametrize(
    "observations",
    [
        [Observation("A", item, judge, None, item) for item in range(4) for judge in "JKL"],
        [Observation("A", item, judge, None, 0.1) for item in range(9) for judge in "JKL"],
        [Observation(name, item, name, None, item) for item in range(9) for name in "AB"],
    ],
    ids=["four segments", "no variation", "a judge for each system"],
)
def test_too_little_gives_no_interval(observations):
    assert ClusteredMeans(observations).mean("A")[1:4] == (None, None, None)


def test_intervals_cover_about_95_percent():
    assert all(0.91 <= share <= 0.98 for share in interval_coverage(Design(4, 20), 300))


def test_a_mean_from_two_judges_is_not_too_confident():
    assert interval_coverage(Design(2, 40), 600)[0] >= 0.93


def test_intervals_are_not_too_narrow_with_few_editors():
    assert min(interval_coverage(Design(6, 60, judges_an_item=2, editors=4), 200)) >= 0.93


def test_expected_wins_ignore_systems_never_beaten_or_lost_to():
    wins = np.array([[0, 3, 1, 0], [1, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]])
    assert expected_wins(wins) == pytest.approx([(3 / 4 + 1 / 2) / 2, 1 / 4, 1 / 2, np.nan], nan_ok=True)


def test_rank_ranges_widen_when_the_judges_are_split():
    items, judges = np.tile(np.arange(50), 5), np.repeat(np.arange(5), 50)
    by_judge, by_item = (judges >= 3).astype(int), (items >= 45).astype(int)
    assert rank_ranges(by_judge, 1 - by_judge, items, judges, 2, 1) == [(1, 2), (1, 2)]
    assert rank_ranges(by_item, 1 - by_item, items, judges, 2, 1) == [(1, 1), (2, 2)]
