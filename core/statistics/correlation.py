"""Correlations, with intervals from resampling whole groups of rows."""

from collections.abc import Callable

import numpy as np

from ..localising import translatable
from .estimate import Estimate
from .resampling import DIGITS, RESAMPLES, percentile_estimate, resampled_counts, widened

COEFFICIENTS = {
    "pearson": translatable("Pearson’s r"),
    "spearman": translatable("Spearman’s ρ"),
    "kendall": translatable("Kendall’s τ-b"),
}
FEWEST_SYSTEMS = 5  # for an interval


def correlation(
    x: np.ndarray,
    y: np.ndarray,
    groups: np.ndarray,
    coefficient: str = "spearman",
    resamples: int = RESAMPLES,
    seed: int = 1,
) -> Estimate | None:
    """Over the rows that have both values; None for fewer than three, or if either is constant.

    ``groups`` labels the rows. With the same rows and seed, two estimates' ``draws`` are paired.
    """
    both = ~(np.isnan(x) | np.isnan(y))
    x, y = np.round(x[both], DIGITS), np.round(y[both], DIGITS)
    if len(x) < 3 or not np.ptp(x) or not np.ptp(y):
        return None
    labels, members = np.unique(groups[both], return_inverse=True)
    weighted = _WEIGHTED[coefficient](x, y)
    batches = resampled_counts(len(labels), resamples, seed, len(x))
    draws = [weighted(np.ascontiguousarray(counts.T)[members]) for counts in batches]
    value = weighted(np.ones((len(x), 1)))[0]
    return percentile_estimate(value, widened(value, np.concatenate([[], *draws]), len(labels))).within(-1, 1)


def correlation_of_systems(x: np.ndarray, y: np.ndarray, coefficient: str, seed: int = 1) -> Estimate | None:
    """A column for each system: the first row has its values, and the others those of resampled segments.

    The systems are resampled too, so the interval extends to other systems as well as to other segments.
    """
    x, y, systems = np.round(x, DIGITS), np.round(y, DIGITS), x.shape[1]
    found = correlation(x[0], y[0], np.arange(systems), coefficient, 0)
    if found is None or systems < FEWEST_SYSTEMS or len(x) == 1:
        return found
    drawn = np.random.default_rng(seed).integers(systems, size=(len(x) - 1, systems))
    both = (np.take_along_axis(values[1:], drawn, axis=1) for values in (x, y))
    own, other = (_comparable(values, coefficient) for values in both)
    products = (np.einsum("ij,ij->i", *pair) for pair in ((own, other), (own, own), (other, other)))
    return percentile_estimate(found.value, _normalised(*products))


def _comparable(rows: np.ndarray, coefficient: str) -> np.ndarray:
    """Each coefficient is the cosine of two such rows."""
    from scipy.stats import rankdata

    if coefficient == "kendall":
        first, second = np.triu_indices(rows.shape[1], 1)
        return np.asarray(np.sign(rows[:, first] - rows[:, second]))
    values = rankdata(rows, axis=1) if coefficient == "spearman" else rows
    return np.asarray(values - values.mean(axis=1, keepdims=True))


# From weights, a row for each value and a column for each resample, to a coefficient a resample.
# Weighting rows, rather than repeating them, lets all resamples share one sorting. Products go through
# einsum, since BLAS's threads make many small ones a hundred times slower on a busy machine.
_Weighted = Callable[[np.ndarray], np.ndarray]


def _pearson(x: np.ndarray, y: np.ndarray) -> _Weighted:
    x, y = (x - x.mean()) / x.std(), (y - y.mean()) / y.std()
    terms = np.array([np.ones(len(x)), x, y, x * x, y * y, x * y])

    def weighted(weights: np.ndarray) -> np.ndarray:
        sums = np.einsum("ki,ji->kj", terms, weights.T.copy())
        mean_x, mean_y, xx, yy, xy = sums[1:] / sums[0]
        return _normalised(xy - mean_x * mean_y, xx - mean_x**2, yy - mean_y**2)

    return weighted


def _spearman(x: np.ndarray, y: np.ndarray) -> _Weighted:
    by_x, by_y = _Ties(x), _Ties(y)

    def weighted(weights: np.ndarray) -> np.ndarray:
        (rank_x, spread_x), (rank_y, spread_y) = by_x.ranks(weights), by_y.ranks(weights)
        return _normalised(np.einsum("ij,ij,ij->j", weights, rank_x, rank_y), spread_x, spread_y)

    return weighted


def _kendall(x: np.ndarray, y: np.ndarray) -> _Weighted:
    """Exact for the data. A resample's value is to first order, which saves counting its pairs anew."""
    by_x, by_y = _Ties(x).codes, _Ties(y).codes
    net = _net_concordances(by_x, by_y)
    untied_x, untied_y = (len(x) - np.bincount(codes)[codes] for codes in (by_x, by_y))
    pairs = np.sqrt(float(untied_x.sum()) * untied_y.sum())
    tau = net.sum() / pairs
    influences = 2 * net / pairs - tau * (untied_x / untied_x.sum() + untied_y / untied_y.sum())
    return lambda weights: tau + np.einsum("i,ij->j", influences, weights - 1)


def _net_concordances(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each row's concordant partners less its discordant ones, met at the highest bit in which y differs."""
    net, span = np.zeros(len(x)), x.max() + 1
    for bit in range(int(y.max()).bit_length()):
        starts, is_high = (y >> bit + 1) * span, (y >> bit & 1).astype(bool)
        for own, sign in (is_high, 1), (~is_high, -1):
            others, start = np.sort((starts + x)[~own]), starts[own]
            below = others.searchsorted(start + x[own]) - others.searchsorted(start)
            above = others.searchsorted(start + span) - others.searchsorted(start + x[own], "right")
            net[own] += sign * (below - above)
    return net


class _Ties:
    def __init__(self, values: np.ndarray) -> None:
        from scipy.sparse import csr_array

        self.codes = np.unique(values, return_inverse=True)[1]
        self._members = csr_array((np.ones(len(values)), (self.codes, np.arange(len(values)))))

    def ranks(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's mid-rank less the mean rank, and their weighted sum of squares."""
        tied = self._members @ weights
        up_to = tied.cumsum(axis=0)
        ranks = up_to - (tied + up_to[-1]) / 2
        return ranks[self.codes], np.einsum("ij,ij,ij->j", tied, ranks, ranks)


def _normalised(covariance: np.ndarray, spread_x: np.ndarray, spread_y: np.ndarray) -> np.ndarray:
    varies = np.minimum(spread_x, spread_y) > 10**-DIGITS
    return np.asarray(covariance / np.sqrt(np.where(varies, spread_x * spread_y, np.nan))).clip(-1, 1)


_WEIGHTED = {"pearson": _pearson, "spearman": _spearman, "kendall": _kendall}
