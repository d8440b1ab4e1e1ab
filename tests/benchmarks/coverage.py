"""How often the 95% intervals hold the true value, in simulated studies."""

import sys
import time
from dataclasses import replace

import numpy as np

from core.progress import Progress
from core.research.study_report import analyse
from core.statistics.crossed.bootstrap import draws
from core.statistics.crossed.break_even import find_crossing
from core.statistics.crossed.paired import paired_test
from core.statistics.crossed.rates import compare_rates
from tests.support.simulated import World, simulate

PARTICIPANTS = (4, 6, 12, 24)
RESAMPLES = 250  # they estimate a variance, for which this is ample
WORLDS = {
    "All effects": World(),
    "No interactions": World(participant_by_condition=0, segment_by_condition=0, chance=0.7),
    "Gain differs by participant": World(participant_by_condition=0.25),
    "Gain differs by segment": World(participant_by_condition=0.03, segment_by_condition=0.45),
    "Three conditions": World(conditions=3),
    "Three conditions, 12 short texts": World(conditions=3, short_texts=12),
    "Half stop early": World(unfinished=0.5),
    "Between participants": World(between=True),
}


def holds(ratio, truth):
    return np.nan if ratio is None or ratio.low is None else ratio.low <= truth <= ratio.high


def percentiles_hold(layout, seconds, words, truth, seed):
    """The textbook interval, from resampling both participants and segments of the data as they are."""
    people, items = next(draws(seed, RESAMPLES, len(layout.paired), layout.items.max() + 1))
    weights = people[:, layout.participants] * items[:, layout.items]
    with np.errstate(all="ignore"):
        paces = [
            (weights @ (seconds * side)) / (weights @ (words * side))
            for side in (layout.treated, ~layout.treated)
        ]
    low, high = np.nanpercentile(paces[0] / paces[1], [2.5, 97.5])
    return low <= truth <= high


def gain_coverage(world, participants, studies, seed=0):
    """Of the plain change, the adjusted one and plain percentiles, among studies that got an interval."""
    found = []
    for number in range(studies):
        layout, seconds, words, _ = simulate(world, participants, [seed, participants, number]).first_two()
        plain, adjusted = compare_rates(layout, seconds, words, number, RESAMPLES)
        textbook = percentiles_hold(layout, seconds, words, world.time_ratio, number)
        found.append([holds(plain, world.time_ratio), holds(adjusted, world.time_ratio), textbook])
    return np.nanmean(np.array(found, float), axis=0)


def false_findings(world, participants, studies, seed=0):
    """The share of paired tests with p below 0.05, where the conditions do not differ on any segment."""
    world = replace(world, time_ratio=1, segment_by_condition=0)
    layouts = (simulate(world, participants, [seed, participants, n]).first_two()[:3] for n in range(studies))
    found = [test.ratio.p < 0.05 for one in layouts if (test := paired_test(*one))]
    return np.mean(found) if found else np.nan


def break_even_coverage(participants, studies, seed=0):
    """An open end holds whatever lies beyond it. Studies whose lines do not cross give no interval."""
    world, found = World(break_even=0.45), []
    for number in range(studies):
        study = simulate(world, participants, [seed, participants, number])
        crossing = find_crossing(*study.first_two(), number, RESAMPLES)
        if crossing.at is not None:
            found.append((crossing.at.low or 0) <= world.break_even <= (crossing.at.high or np.inf))
    return np.mean(found), len(found) / studies


def main(studies):
    analyse(simulate(World(), 4, 1).data(), Progress())  # loads the libraries
    for size in 5, 50:
        data = simulate(World(conditions=3, segments=1000, break_even=0.45), size, 1).data()
        start = time.process_time()
        analyse(data, Progress())
        print(f"{size} participants x 1,000 segments: {time.process_time() - start:.1f} s of CPU")
    print(f"{studies:,} studies a cell. Per cent, for {PARTICIPANTS} participants.")
    print("Coverage: plain change / adjusted change / percentile bootstrap; then false findings of the test.")
    for seed, (name, world) in enumerate(WORLDS.items()):
        cells = (gain_coverage(world, size, studies, seed) for size in PARTICIPANTS)
        covered = " | ".join(" / ".join(f"{100 * share:.1f}" for share in cell) for cell in cells)
        wrong = ", ".join(f"{100 * false_findings(world, size, studies, seed):.1f}" for size in PARTICIPANTS)
        print(f"| {name} | {covered} | {wrong} |", flush=True)
    cells = (break_even_coverage(size, studies) for size in PARTICIPANTS)
    print(
        "Break-even HTER:",
        ", ".join(f"{100 * held:.1f} (of {crossed:.0%} that cross)" for held, crossed in cells),
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
