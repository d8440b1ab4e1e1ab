import numpy as np
import pytest
from scipy import stats

from core.statistics.crossed.break_even import find_crossing
from core.statistics.crossed.design import CrossedDesign
from core.statistics.crossed.paired import holm, paired_test
from core.statistics.crossed.rates import compare_rates
from tests.benchmarks.coverage import WORLDS, false_findings, gain_coverage
from tests.support.simulated import World, simulate

NO_NOISE = {"participant_by_condition": 0, "segment_by_condition": 0, "chance": 0}


def test_holm_equals_statsmodels():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.6]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.6])
    assert holm([0.7, 0.6]) == [1, 1]
    assert holm([]) == []


def test_the_adjusted_ratio_equals_the_poisson_regression_of_statsmodels():
    p, i = np.divmod(np.arange(40), 8)
    words, seconds = 5.0 + (i * 7) % 11, 20.0 + (p * 37 + i * i * 13 + p * i * 5) % 90
    treated = (p * p * i + p + i * i // 3) % 5 < 2
    plain, adjusted = compare_rates(CrossedDesign(p, i, treated), seconds, words, 1)
    assert adjusted.value == pytest.approx(0.9971692208055706)
    paces = [seconds[side].sum() / words[side].sum() for side in (treated, ~treated)]
    assert plain.value == pytest.approx(paces[0] / paces[1])


def test_where_everyone_has_the_same_texts_it_is_the_ordinary_paired_test():
    seconds = np.random.default_rng(1).lognormal(3, 0.5, (7, 10))
    people, items = np.indices(seconds.shape).reshape(2, -1)
    test = paired_test(CrossedDesign(people, items, items >= 5), seconds.ravel(), np.ones(70))
    first, second = np.log(seconds[:, :5].sum(1)), np.log(seconds[:, 5:].sum(1))
    expected = stats.ttest_rel(second, first)
    assert (test.t, test.ratio.p, test.df) == pytest.approx((expected.statistic, expected.pvalue, 6))
    assert np.log(test.ratio[1:3]) == pytest.approx(expected.confidence_interval())
    assert test.effect_size == pytest.approx((second - first).mean() / (second - first).std(ddof=1))


def test_in_a_two_by_two_square_it_is_the_crossover_test():
    """That compares the two orders' differences between the texts, as independent samples."""
    study = simulate(World(), 7, 3)
    totals = study.seconds.reshape(7, 2, 30).sum(axis=2)
    differences = np.log(totals[:, 1] / totals[:, 0])
    expected = stats.ttest_ind(differences[0::2], differences[1::2])
    test = paired_test(*study.first_two()[:3])
    assert (test.t, test.ratio.p, test.df) == pytest.approx((expected.statistic, expected.pvalue, 5))


@pytest.mark.parametrize("participants", [4, 5])
def test_a_harder_text_is_neither_an_effect_nor_noise(participants):
    layout, seconds, words, _ = simulate(World(), participants, 4).first_two()
    harder = seconds * np.where(layout.items < 30, 3, 1)
    before, after = (paired_test(layout, one, words) for one in (seconds, harder))
    assert (after.t, *after.ratio) == pytest.approx((before.t, *before.ratio))
    before, after = (compare_rates(layout, one, words, 1)[1] for one in (seconds, harder))
    assert after.value == pytest.approx(before.value, rel=0.05)
    assert after.high / after.low < 1.25 * before.high / before.low


def test_an_uneven_allocation_widens_the_plain_interval_to_the_truth():
    world = World(text=0, participant_by_condition=0.01, segment_by_condition=0, chance=0.02)
    layout, seconds, words, _ = simulate(world, 5, 1).first_two()
    plain, adjusted = compare_rates(layout, seconds * np.where(layout.items < 30, 3, 1), words, 1)
    assert adjusted.value == pytest.approx(0.75, abs=0.02)
    assert abs(plain.value - 0.75) > 0.05
    assert plain.low < 0.75 < plain.high


def test_the_seed_decides_the_interval_and_the_order_of_rows_does_not():
    layout, seconds, words, _ = simulate(World(), 6, 5).first_two()
    backwards = CrossedDesign(layout.participants[::-1], layout.items[::-1], layout.treated[::-1])
    first = compare_rates(layout, seconds, words, 7)[0]
    assert compare_rates(backwards, seconds[::-1], words[::-1], 7)[0] == pytest.approx(first)
    other = compare_rates(layout, seconds, words, 8)[0]
    assert other != first
    assert other.cells == pytest.approx(first.cells, rel=0.03)


@pytest.mark.parametrize(
    ("world", "participants"), [(World(), 3), (World(conditions=4), 4), (World(**NO_NOISE), 8)]
)
def test_too_little_data_gives_no_interval_and_no_test(world, participants):
    layout, seconds, words, _ = simulate(world, participants, 1).first_two()
    plain, adjusted = compare_rates(layout, seconds, words, 1)
    assert (plain.low, plain.high, adjusted, paired_test(layout, seconds, words)) == (None,) * 4


@pytest.mark.parametrize(("world", "participants"), [("All effects", 4), ("Gain differs by participant", 12)])
def test_intervals_cover_about_95_per_cent(world, participants):
    plain, adjusted, _ = gain_coverage(WORLDS[world], participants, 200)
    assert 0.91 <= plain <= 0.99
    assert 0.91 <= adjusted <= 0.99


def test_about_5_per_cent_of_tests_find_what_is_not_there():
    assert 0.02 <= false_findings(World(), 6, 300) <= 0.08


def test_hard_segments_do_not_lower_the_break_even_point():
    """Hard ones have a higher HTER and take longer in both conditions, so the baseline's line rises too."""
    people, items = np.divmod(np.arange(6 * 40), 40)
    treated, hter = (people + items // 20) % 2 == 1, (items % 20) / 19
    scratch = 4 + 4 * hter
    seconds = np.where(treated, 2 + 8 * hter, scratch) * 10 * (1 + people / 4)
    crossing = find_crossing(CrossedDesign(people, items, treated), seconds, np.full(240, 10.0), hter, 1)
    assert crossing.at.value == pytest.approx(0.5, abs=0.005)
    assert crossing.at.low < 0.5 < crossing.at.high
