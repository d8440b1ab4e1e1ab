"""Ranking systems from comparisons of two (Bojar et al. 2013)."""

import numpy as np

from .resampling import DIGITS, RESAMPLES, times_drawn


def expected_wins(wins: np.ndarray) -> np.ndarray:
    """The mean share of wins against each other system, ties aside. NaN for one that only ever tied.

    ``wins[a, b]`` is how often a beat b.
    """
    decided = wins + wins.T
    shares = np.divide(wins, decided, out=np.zeros(wins.shape), where=decided > 0)
    opponents = (decided > 0).sum(axis=1)
    scores = np.divide(shares.sum(axis=1), opponents, out=np.full(len(wins), np.nan), where=opponents > 0)
    return np.asarray(scores)


def count_wins(
    winners: np.ndarray, losers: np.ndarray, systems: int, weights: np.ndarray | None = None
) -> np.ndarray:
    return np.bincount(winners * systems + losers, weights, systems**2).reshape(systems, systems)


def rank_ranges(
    winners: np.ndarray, losers: np.ndarray, items: np.ndarray, judges: np.ndarray, systems: int, seed: int
) -> list[tuple[int, int]]:
    """Each system's best and worst rank in the middle 95% of resamples of both items and judges."""
    random = np.random.default_rng(seed)
    best, worst = [], []
    for _ in range(RESAMPLES):
        by_item, by_judge = (
            times_drawn(random, groups.max() + 1, 1)[0, groups] for groups in (items, judges)
        )
        wins = count_wins(winners, losers, systems, by_item * by_judge)
        scores = expected_wins(wins).round(DIGITS)[:, None]
        # Systems that are level, or that the resample says nothing about, could stand either way round.
        best.append(1 + (scores < scores.T).sum(axis=1))
        worst.append(systems - (scores > scores.T).sum(axis=1))
    tail = RESAMPLES // 40
    lows, highs = np.sort(best, axis=0)[tail], np.sort(worst, axis=0)[-1 - tail]
    return list(zip(lows.tolist(), highs.tolist(), strict=True))
