"""Fuzzes every reader: python -m tests.fuzzing. It needs Linux, and exits with 1 if it finds a fault."""

import argparse
import gc
import random
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

from tests.fuzzing import uses
from tests.fuzzing.mutations import mutated
from tests.fuzzing.seeds import public_samples, seeds
from tests.fuzzing.shapes import SHAPES
from tests.fuzzing.trials import outcomes

# These take many times as long as reading does, so they get fewer mutants.
_SLOWER = {
    uses.project: 40,
    uses.design: 4,
    uses.analysed: 8,
    uses.review: 10,
    uses.model: 4,
    uses.weights: 2,
}
_FEWER_OF_SAMPLES = 10
_MOST_GROWTH = 9  # for four times the size: linear work grows 4 times, and quadratic work 16 times
_NOISE_SECONDS, _NOISE_MEGABYTES = 0.05, 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutants", type=int, default=400, help="of each seed file")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a part of the names of the files, uses or shapes to try")
    parser.add_argument("--short", action="store_true", help="no public samples, and no comparing of times")
    parser.add_argument("--keep", type=Path, help="a folder for the files that show a fault")
    options = parser.parse_args()
    keep = options.keep and options.keep.absolute()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        faults = Counter()
        for name, content, fault in [*_mutants(options), *_shapes(options)]:
            faults[fault[:50]] += 1
            if faults[fault[:50]] <= 2:
                print(f"FAULT {name}: {fault}")
                if keep:
                    keep.mkdir(exist_ok=True)
                    (keep / name).write_bytes(content)
    print(f"{faults.total()} faults")
    return bool(faults)


def _mutants(options):
    planned = [(path, use, options.mutants / _SLOWER.get(use, 1)) for path, use in seeds()]
    for path, use, _ in planned:
        if options.only in f"{use.__name__} {path}" and (use is not uses.project or path.stem == "eva"):
            use(path)  # A seed must be sound. This also imports, once, what the children need.
    if not options.short:
        planned += [(path, use, options.mutants / _FEWER_OF_SAMPLES) for path, use in public_samples()]
    gc.freeze()
    tried, refused = Counter(), Counter()
    for path, use, count in (one for one in planned if options.only in f"{one[1].__name__} {one[0]}"):
        chance, original = random.Random(f"{options.seed} {use.__name__} {path}"), path.read_bytes()
        contents = [mutated(original, path.name, chance) for _ in range(round(count))]
        for number, outcome in enumerate(outcomes(use, Path(f"mutant{path.suffix}"), contents)):
            tried[use.__name__] += 1
            refused[use.__name__] += outcome.refusal is not None
            if outcome.fault:
                yield f"{use.__name__}-{number}-{path}", contents[number], outcome.fault
    for name, count in tried.items():
        print(f"{name}: {count:,} mutants, {refused[name]:,} refused")
    print(f"{tried.total():,} mutants in all, {refused.total():,} refused")


def _shapes(options):
    for shape in (one for one in SHAPES if options.only in f"shape {one.name}"):
        found = []
        for size in [shape.size] if options.short or shape.refusal else [shape.size, shape.size * 4]:
            path = shape.make(size)
            found += outcomes(shape.use, path, [path.read_bytes()])
        print(
            f"{shape.name}: "
            + ", then ".join(f"{one.seconds:.2f} s, {one.megabytes:.0f} MB" for one in found)
        )
        if fault := _fault_of(shape, found[0], found[-1]):
            yield f"{shape.name}{path.suffix}", path.read_bytes(), f"{shape.name} {fault}"


def _fault_of(shape, small, large):
    if small.fault or large.fault:
        return small.fault or large.fault
    if shape.refusal:
        return (
            None
            if shape.refusal in (small.refusal or "")
            else f"is not refused as it should be: {small.refusal}"
        )
    if small.refusal or large.refusal:
        return f"is refused: {small.refusal or large.refusal}"
    if large.seconds > _MOST_GROWTH * max(small.seconds, _NOISE_SECONDS):
        return "takes more than linear time"
    if large.megabytes > _MOST_GROWTH * max(small.megabytes, _NOISE_MEGABYTES):
        return "takes more than linear memory"
    return None


if __name__ == "__main__":
    sys.exit(main())
