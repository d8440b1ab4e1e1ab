"""How often the intervals of judgements hold the truth, and how long their analysis takes."""

import time
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from core.research.data.study_data import StudyData
from core.research.study_report import judgement_sections
from core.statistics.clustered import ClusteredMeans, Observation
from core.statistics.expected_wins import rank_ranges


class Design(NamedTuple):
    judges: int
    items: int
    judges_an_item: int | None = None
    editors: int = 0


def ratings(random, design, systems):
    """Around 0 for every system. Judges and segments each have a level and a leaning; editors a level."""
    judges = random.normal(0, 0.4, (design.judges, 1)) + random.normal(0, 0.15, (design.judges, systems))
    items = random.normal(0, 0.5, (design.items, 1)) + random.normal(0, 0.4, (design.items, systems))
    editors = random.normal(0, 0.3, design.editors)
    for item, system in product(range(design.items), range(systems)):
        editor = (item + system) % design.editors if design.editors else None
        quality = items[item, system] + (0 if editor is None else editors[editor])
        for judge in random.permutation(design.judges)[: design.judges_an_item].tolist():
            yield Observation(
                system, item, judge, editor, quality + judges[judge, system] + random.normal(0, 0.6)
            )


def interval_coverage(design, studies):
    """Of a mean and of a difference."""
    random, held = np.random.default_rng(1), []
    for _ in range(studies):
        means = ClusteredMeans(list(ratings(random, design, 2)))
        held.append([one.low <= 0 <= one.high for one in (means.mean(0), means.difference(0, 1))])
    return np.mean(held, axis=0).tolist()


def rank_coverage(design, studies, systems=4, gap=0.05):
    random, held = np.random.default_rng(1), []
    for seed in range(studies):
        scores = {
            (one.item, one.judge, one.group): one.value - gap * one.group
            for one in ratings(random, design, systems)
        }
        matches = [
            (*sorted(pair, key=lambda system: -scores[item, judge, system]), item, judge)
            for item, judge, pair in product(
                range(design.items), range(design.judges), combinations(range(systems), 2)
            )
        ]
        ranges = rank_ranges(*np.array(matches).T, systems, seed)
        held += [best <= rank <= worst for rank, (best, worst) in enumerate(ranges, 1)]
    return np.mean(held)


def seconds_to_analyse(task, rows):
    random = np.random.default_rng(1)
    screens = product(range(10), range(rows // 50), "ABCDE")
    values = random.integers(2 if task == "mqm" else 1, 6, rows) % (2 if task == "mqm" else 6)
    error = {"category": "Other", "severity": "Minor", "start": 0, "end": 9}
    judgements = [
        {"task": task, "judge": f"J{judge}", "item": item, "system": system, "value": value, **error}
        for (judge, item, system), value in zip(screens, values.tolist(), strict=True)
    ]
    start = time.perf_counter()
    judgement_sections(StudyData("", judgements=judgements))
    return time.perf_counter() - start


if __name__ == "__main__":
    for design in (
        Design(2, 40),
        Design(3, 40),
        Design(4, 40),
        Design(10, 40),
        Design(4, 40, 1),
        Design(6, 30, 2, 6),
        Design(8, 100, 2, 8),
    ):
        print(design, "mean {:.1%}, difference {:.1%}".format(*interval_coverage(design, 2000)))
    for design in Design(3, 40), Design(10, 40):
        print(design, f"rank ranges {rank_coverage(design, 100):.1%}")
    for task in "adequacy", "direct", "ranking", "mqm":
        print(task, *(f"{rows:,} rows {seconds_to_analyse(task, rows):.1f} s" for rows in (5000, 50000)))
