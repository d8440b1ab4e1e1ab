"""The task-oriented metric on public data: python -m tests.benchmarks.task_metric [--write]

--write first fits the two shipped metrics again, and saves them in resources/metrics.
"""

import csv
import sys
from dataclasses import replace
from time import process_time

import numpy as np
from scipy.optimize import nnls
from scipy.stats import spearmanr

from core.metrics.metric import signed
from core.metrics.profiles import EFFORT
from core.metrics.task import defaults
from core.metrics.task.files import write_metric
from core.metrics.task.variables import TEXT, group_of
from core.metrics.task.weights import Weights
from core.progress import Progress
from core.research.data.samples.choices import TableChoices
from core.research.data.samples.loading import read_samples
from core.research.task_metric import regression
from core.research.task_metric.fitting import FitOptions, fit_weights
from core.results.phrases import with_interval
from core.statistics.correlation import correlation
from core.statistics.resampling import lead
from core.text.languages import language, language_pair
from core.text.tokens import count_words
from tests.support.corpora import MLQE_PAIRS, corpus, mlqe_rows

SEEDS = range(1, 11)
# Faults whatever the language. With any sign allowed, a fit learns that padding the MT improves it.
FAULTS = (
    *("fluency_repeated_pairs", "fluency_stutters", "fluency_unpaired", "quality_length_gap"),
    *("quality_copied", "quality_numbers", "quality_marks", "quality_repetition"),
)


def rho(one, other):
    return spearmanr(one, other).statistic


def rounded(weights):
    def digits(numbers):
        return {name: float(f"{number:.5g}") for name, number in numbers.items()}

    numbers = {key: digits(getattr(weights, key)) for key in ("weights", "means", "deviations")}
    return replace(weights, intercept=round(weights.intercept, 5), **numbers)


def effort_weights(fit):
    texts = [row.mt for row in fit.samples.rows], [row.post_edit for row in fit.samples.rows]
    blank = replace(
        fit.weights,
        meaning="the seconds for each MT word that a typical editor of that study would take",
        data="the post-editing times of Scarton et al., IWSLT 2019 (carolscarton/iwslt2019; en → es, "
        "five editors, 1,047 segments)",
    )
    columns = defaults.effort_columns(*texts, Progress())
    return regression.fitted(blank, columns, fit.actual, fit.segments, 1), columns


def estimate_weights():
    """Fits each MT's HTER within its pair, and as the fall from the MT to its post-edit."""
    levels, tables, goals, hters = [], [], [], []
    for pair in MLQE_PAIRS:
        rows = mlqe_rows(f"{pair}.train")
        sources, hter = [row["src"] for row in rows], np.array([float(row["hter"]) for row in rows])
        both = (
            defaults.estimate_columns(sources, [row[side] for row in rows], Progress())
            for side in ("mt", "pe")
        )
        mt, post_edit = (np.column_stack([columns[name] for name in FAULTS]) for columns in both)
        levels.append(mt)
        hters.append(hter)
        tables += mt - mt.mean(axis=0), mt - post_edit
        goals += hter - hter.mean(), hter
    slopes, level = nnls(np.vstack(tables), np.concatenate(goals))[0], np.vstack(levels)
    return Weights(
        target="hter",
        meaning="a rough guess at HTER, from faults that show without a reference",
        data="the train splits of MLQE-PE (sheffieldnlp/mlqe-pe; en-de, en-zh, et-en and ro-en, "
        "28,000 segments)",
        signature=signed("target:hter", "fit:nnls"),
        intercept=float(np.mean(hters) - level.mean(axis=0) @ slopes),
        weights=dict(zip(FAULTS, slopes.tolist(), strict=True)),
        means=dict(zip(FAULTS, level.mean(axis=0).tolist(), strict=True)),
        deviations=dict(zip(FAULTS, level.std(axis=0).tolist(), strict=True)),
    )


def iwslt(fit):
    """The variables were chosen on the even segments. The odd ones confirm them."""
    odd = np.array([int(row.item) % 2 == 1 for row in fit.samples.rows])
    actual, segments, chrf = fit.actual, fit.segments, fit.baselines["chrf", "post_edit"]
    single = correlation(-chrf, actual, segments)
    print(f"chrF: {with_interval(single)}; on the odd segments {rho(-chrf[odd], actual[odd]):.3f}")
    sets = {
        "the variables of effort_score": (effort_weights(fit)[1], 0.68),
        "text": ({n: v for n, v in fit.columns.items() if group_of(n) in TEXT}, 0.68),
        "text, editor": ({n: v for n, v in fit.columns.items() if group_of(n) in (*TEXT, "editor")}, 0.68),
        "text, editor, keys": ({n: v for n, v in fit.columns.items() if group_of(n) != "ratings"}, 0.73),
        "all": (fit.columns, 0.73),
    }
    missed = False
    for name, (columns, goal) in sets.items():
        scores = [regression.out_of_fold(fit.weights, columns, actual, segments, seed) for seed in SEEDS]
        found, spread = correlation(scores[0], actual, segments), [rho(one, actual) for one in scores]
        even = regression.fitted(
            fit.weights, regression.rows_of(columns, ~odd), actual[~odd], segments[~odd], 1
        )
        held = correlation(even.scores(regression.rows_of(columns, odd)), actual[odd], segments[odd])
        held_lead = lead(held, correlation(-chrf[odd], actual[odd], segments[odd]))
        missed |= found.value < goal
        print(
            f"{name}: {with_interval(found)}, lead {with_interval(lead(found, single))}; "
            f"{len(SEEDS)} seeds {min(spread):.4f} to {max(spread):.4f}; odd segments out of fold "
            f"{rho(scores[0][odd], actual[odd]):.3f}, and fitted on the even ones alone {held.value:.3f}, "
            f"lead {with_interval(held_lead)}{'; MISSED' * (found.value < goal)}"
        )
    rows, start = fit.samples.rows, process_time()
    scores = defaults.effort_scores(
        [r.mt for r in rows], [r.post_edit for r in rows], language("es"), Progress()
    )
    each_ms = (process_time() - start) / len(rows) * 1000
    own_words = [row.time_s / count_words(row.mt) for row in rows]
    print(
        f"effort_score as shipped, on its own data: {rho(scores, actual):.3f}, "
        f"or {rho(scores, own_words):.3f} with Redraft's word count; {each_ms:.2f} ms a segment"
    )
    return missed


def divemt():
    with corpus("data/divemt-warmup/warmup.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["mt_text"]]
    texts = [(row["mt_text"], row["tgt_text"]) for row in rows]
    pace = np.array([float(row["time_s"]) / count_words(row["mt_text"]) for row in rows])
    hter = np.array([EFFORT.score([EFFORT.edits(*pair)]).rate for pair in texts])
    # None of its languages is written without spaces, so one stands for all.
    scores = np.array(defaults.effort_scores(*zip(*texts, strict=True), language("it"), Progress()))
    sources = np.array([row["src_text"] for row in rows])
    ours, theirs = (correlation(one, pace, sources) for one in (scores, hter))
    print(
        f"DivEMT, {len(rows)} post-edits of {len(set(sources))} sentences: "
        f"effort_score {with_interval(ours)}, "
        f"HTER {with_interval(theirs)}, lead {with_interval(lead(ours, theirs))}"
    )
    for column in "lang_id", "subject_id":
        keys = np.array([row[column] for row in rows])
        each = {
            key: [rho(one[keys == key], pace[keys == key]) for one in (scores, hter)]
            for key in sorted(set(keys))
        }
        ahead, means = sum(one > other for one, other in each.values()), np.mean(list(each.values()), axis=0)
        listed = [f"{key} {one:.2f}/{other:.2f}" for key, (one, other) in each.items() if column == "lang_id"]
        print(
            f"  by {column}: mean {means[0]:.3f}/{means[1]:.3f}, ahead in {ahead} of {len(each)}",
            *listed,
            sep="; ",
        )


def mlqe():
    for name in MLQE_PAIRS:
        rows, pair = mlqe_rows(f"{name}.dev"), language_pair(*name.split("-"))
        sources, hter = [row["src"] for row in rows], np.array([float(row["hter"]) for row in rows])
        mt, post_edit = (
            np.array(defaults.estimated_effort(sources, [row[side] for row in rows], pair, Progress()))
            for side in ("mt", "pe")
        )
        fall, true_fall = (mt - post_edit)[hter > 0], hter[hter > 0]
        print(
            f"estimated_effort, {name} dev: Spearman with HTER {rho(mt, hter):.2f}. "
            f"On {len(fall)} corrected MTs it falls in {np.mean(fall > 0):.0%} and rises in "
            f"{np.mean(fall < 0):.0%}; mean fall {fall.mean():.4f} against a true {true_fall.mean():.2f}; "
            f"Spearman of the two falls {rho(fall, true_fall):.2f}"
        )


def main():
    samples = read_samples(corpus("data/iwslt2019-pe/all.tsv"), TableChoices(), Progress())
    fit = fit_weights(samples, FitOptions(), Progress())
    if "--write" in sys.argv:
        for name, weights in (
            ("effort_score", effort_weights(fit)[0]),
            ("estimated_effort", estimate_weights()),
        ):
            defaults.SHIPPED[name].unlink(missing_ok=True)
            write_metric(defaults.SHIPPED[name], rounded(weights))
        defaults.shipped.cache_clear()
    missed = iwslt(fit)
    divemt()
    mlqe()
    sys.exit(missed)


if __name__ == "__main__":
    main()
