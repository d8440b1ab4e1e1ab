"""How often the intervals of comparisons and correlations hold the truth, and the tests beside sacrebleu."""

import numpy as np
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest

from core.metrics.catalogue import Options, make_metric
from core.progress import Progress
from core.statistics.correlation import COEFFICIENTS, correlation, correlation_of_systems
from core.statistics.resampling import resampled_counts
from core.statistics.systems import randomised_p, system_scores
from core.text.languages import language
from tests.support.corpora import corpus

RUNS, EDITORS, RHO = 400, 5, 0.6
TRUTHS = {"pearson": RHO, "spearman": 6 / np.pi * np.arcsin(RHO / 2), "kendall": 2 / np.pi * np.arcsin(RHO)}


def covered(estimates, truth):
    given = [one for one in estimates if one and one.low is not None]
    return f"{np.mean([one.low <= truth <= one.high for one in given]):.1%} of {len(given)}"


def correlated(chance, *shape):
    return np.moveaxis(chance.multivariate_normal([0, 0], [[1, RHO], [RHO, 1]], shape), -1, 0)


def by_segment(chance, segments):
    """Half of all variance is the segment's."""
    groups, found = np.repeat(np.arange(segments), EDITORS), {name: [] for name in COEFFICIENTS}
    for run in range(RUNS):
        x, y = correlated(chance, segments)[:, groups] + correlated(chance, len(groups))
        for name, own in found.items():
            own.append(correlation(x, y, groups, name, seed=run))
    return {name: covered(own, TRUTHS[name]) for name, own in found.items()}


def by_system(chance, systems, segments=100):
    """A segment's noise has twice the deviation of the systems."""
    found = {name: [] for name in COEFFICIENTS}
    counts = np.vstack([np.ones(segments), *resampled_counts(segments, 1000, 1)])
    for run in range(RUNS):
        values = correlated(chance, 1, systems) + 2 * correlated(chance, segments, systems)
        x, y = np.einsum("rs,vsk->vrk", counts, values)
        for name, own in found.items():
            own.append(correlation_of_systems(x, y, name, run))
    return {name: covered(own, TRUTHS[name]) for name, own in found.items()}


def engines(chance):
    references, *systems = (
        corpus(f"data/meteor-example/{name}").read_text("utf-8").splitlines()
        for name in ("reference", "system1.hyp", "system2.hyp")
    )
    for name, peer in ("bleu", BLEU()), ("chrf", CHRF()):
        metric = make_metric(name, Options(language("en")))
        rows = np.array(
            [metric.statistics(own, [[one] for one in references], Progress()) for own in systems]
        )
        for lines in 200, len(references):
            named = [(str(number), own[:lines]) for number, own in enumerate(systems)]
            tested, resampled = (
                [*PairedTest(named, {name: peer}, [references[:lines]], kind)()[1].values()][1]
                for kind in ("ar", "bs")
            )
            (p,) = randomised_p(rows[:, :lines], metric.score, [(0, 1)], 1, lambda: None)
            own = system_scores(rows[:, :lines], metric.score, 1)[0]
            print(
                f"{name}, {lines} lines: {own.value * 100:.2f} ± {(own.high - own.low) * 50:.2f}, p {p:.4f}; "
                f"sacrebleu {resampled[0].score:.2f} ± {resampled[0].ci:.2f}, p {tested[1].p_value:.4f}"
            )
        for segments in 10, 30, 100:
            drawn = (rows[:1, chance.integers(len(references), size=segments)] for _ in range(RUNS))
            estimates = [system_scores(own, metric.score, run)[0] for run, own in enumerate(drawn)]
            truth = metric.score(rows[0].sum(axis=0))
            print(f"{name}, {segments} segments: covered {covered(estimates, truth)}")


def main():
    chance = np.random.default_rng(1)
    for segments in 10, 30, 100:
        print(f"{segments} segments: {by_segment(chance, segments)}")
    for systems in 5, 8, 13:
        print(f"{systems} systems: {by_system(chance, systems)}")
    engines(chance)


if __name__ == "__main__":
    main()
