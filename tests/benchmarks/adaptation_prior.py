"""Makes the shipped prior again: python -m tests.benchmarks.adaptation_prior"""

import csv
import html
import json
from dataclasses import asdict, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from core.estimation.personal.effort import USUAL_EFFORT, EffortModel, confidence_scores, standard_scores
from core.estimation.personal.indicators import INDICATORS, OF_SOURCE, OF_WORD
from core.estimation.personal.lessons import ROW_WIDTH, SCRATCH, Beginning, Field, Outcome
from core.estimation.personal.prior import PRIOR_FILE, Prior
from core.estimation.personal.regression import Belief, fit_odds
from core.estimation.personal.word_history import WordMemory
from core.metrics.profiles import EFFORT
from tests.support.corpora import MLQE_PAIRS, corpus, mlqe_rows

CREDIT = [
    "HTER and words: the train splits of MLQE-PE (github.com/sheffieldnlp/mlqe-pe).",
    "Time: the post-editors of github.com/carolscarton/iwslt2019.",
    "Differences between editors, and from scratch: DivEMT's warm-up (github.com/gsarti/divemt).",
]
PROJECT_SIZE = 500  # the memory of words starts anew this often, as in a new editor's project
NO_TIMES = dict.fromkeys(("level", "effort", "scratch", *OF_SOURCE), 0) | {"noise": 1, "between_editors": 1}


class Work(NamedTuple):
    beginning: Beginning
    outcome: Outcome
    document: str = ""


class Taught(NamedTuple):
    lessons: np.ndarray
    word_rows: np.ndarray
    changed: np.ndarray
    tokens: list[int]


def work(source, mt, post_edit, seconds=None, confidence=None, document=""):
    hter = EFFORT.score([EFFORT.edits(mt, post_edit)]).rate if mt else None
    beginning = Beginning("mt" if mt else "scratch", source, mt, confidence=confidence)
    return Work(beginning, Outcome(post_edit, hter, seconds), document)


def table(name):
    with corpus(f"data/{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@cache
def timed_editors():
    editors = {}
    for row in table("iwslt2019-pe/all"):
        texts = (html.unescape(html.unescape(row[name])) for name in ("S", "MT", "PE"))
        document = row["file_name"].rpartition("_")[2]
        editors.setdefault(row["ann"], []).append(work(*texts, int(row["time"]) / 1000, document=document))
    return editors


@cache
def warm_up_editors():
    editors = {}
    for row in table("divemt-warmup/warmup"):
        done = work(row["src_text"], row["mt_text"], row["tgt_text"], float(row["time_s"]))
        editors.setdefault(row["subject_id"], []).append(done)
    return [taught(done).lessons for done in editors.values()]


@cache
def train_split(pair):
    rows = mlqe_rows(f"{pair}.train")
    return taught(
        work(row["src"], row["mt"], row["pe"], confidence=float(row["model_score"])) for row in rows
    )


def taught(done):
    lessons, word_rows, changed = [], [], []
    for place, (beginning, outcome, _) in enumerate(done):
        if place % PROJECT_SIZE == 0:
            memory = WordMemory()
        lessons.append(outcome.added_to(beginning.row))
        lessons[-1][Field.MEMORY] = memory.of_segment(beginning.slots)
        if len(beginning.slots):
            word_rows.append(np.hstack([memory.excess(beginning.slots), beginning.word_indicators()]))
            changed.append(beginning.changed_words(outcome.post_edit))
            memory.count(beginning.slots, changed[-1])
    return Taught(np.array(lessons), np.vstack(word_rows), np.concatenate(changed), list(map(len, changed)))


def within(designs, values):
    """Ridge regression with a level for each group: the slopes, the levels and the noise."""
    x, y = (np.concatenate([one - one.mean(axis=0) for one in groups]) for groups in (designs, values))
    slopes = np.linalg.solve(x.T @ x + 0.01 * np.diag((x**2).sum(axis=0)), x.T @ y)
    levels = [np.mean(value - design @ slopes) for design, value in zip(designs, values, strict=True)]
    return slopes, np.array(levels), np.std(y - x @ slopes)


def fit_edits(pairs):
    splits = [train_split(pair) for pair in pairs]
    groups = [split.lessons for split in splits]
    columns = np.vstack(groups)[:, [Field.CONFIDENCE, *range(Field.FIRST_INDICATOR, ROW_WIDTH)]]
    centres, spreads = (named(("confidence", *INDICATORS), one) for one in (columns.mean(0), columns.std(0)))
    prior = Prior(1, CREDIT, centres, spreads, {}, NO_TIMES, {})
    efforts = [np.sqrt(group[:, Field.HTER]) for group in groups]
    scores = [standard_scores(group, prior) for group in groups]
    designs = [
        np.column_stack([own, group[:, Field.MEMORY]]) for own, group in zip(scores, groups, strict=True)
    ]
    slopes, levels, noise = within(designs, efforts)
    designs = [
        np.column_stack([own @ slopes[:-1], confidence_scores(group, prior)])
        for own, group in zip(scores, groups, strict=True)
    ]
    hter = named((*INDICATORS, "memory", "level", "noise"), [*slopes, levels.mean(), noise])
    prior = replace(
        prior, hter=hter | named(("beside_confidence", "confidence"), within(designs, efforts)[0])
    )

    expected = np.concatenate([np.repeat(expected_efforts(prior, one.lessons), one.tokens) for one in splits])
    design = np.column_stack([np.ones(len(expected)), expected, np.vstack([one.word_rows for one in splits])])
    odds = fit_odds(design, np.concatenate([one.changed for one in splits]), [Belief(0, 3)] * design.shape[1])
    return replace(prior, words=named(("level", "effort", "memory", "pair_memory", *OF_WORD), odds))


def expected_efforts(prior, lessons):
    return EffortModel(prior, lessons, len(lessons)).efforts(lessons) - USUAL_EFFORT


def fit_times(prior, editors):
    """``editors`` holds the lessons of each. The warm-up has many editors but only twenty sentences."""

    def design(lessons):
        scores = standard_scores(lessons, prior)[:, : len(OF_SOURCE)]
        return np.column_stack([expected_efforts(prior, lessons), scores])

    slopes, levels, noise = within(
        list(map(design, editors)), [np.log(one[:, Field.SECONDS]) for one in editors]
    )
    others = warm_up_editors()
    (scratch,), other_levels, _ = within(
        [(one[:, [Field.START]] == SCRATCH).astype(float) for one in others],
        [np.log(one[:, Field.SECONDS]) - design(one) @ slopes for one in others],
    )
    between = np.sqrt(np.mean((np.append(levels, other_levels) - levels.mean()) ** 2))
    names = "effort", *OF_SOURCE, "level", "between_editors", "scratch", "noise"
    return replace(prior, seconds=named(names, [*slopes, levels.mean(), between, scratch, noise]))


def named(names, values):
    return {name: round(float(value), 4) for name, value in zip(names, values, strict=True)}


def make_prior():
    return fit_times(fit_edits(MLQE_PAIRS), [taught(done).lessons for done in timed_editors().values()])


if __name__ == "__main__":
    PRIOR_FILE.write_text(json.dumps(asdict(make_prior()), indent=1) + "\n", encoding="utf-8")
