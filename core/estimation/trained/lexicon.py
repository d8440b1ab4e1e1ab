"""Which stems translate which: IBM model 1 in both directions, with a preference for the diagonal."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .hash_table import Floats, HashTable, Indexes, Keys, joined, require_counts
from .texts import TokenArrays

_REACH = 48  # source tokens that a target token may come from, so that long texts cost linear time
_ROUNDS = 4
_TENSION = 3.0
_UNALIGNED = 0.002
_SMOOTHING = 0.5  # keeps a stem that was seen once from claiming its whole sentence
_LEAST_KEPT = 0.01
_LIKELY = 0.1


class Links(NamedTuple):
    """The pairs of tokens that might translate each other."""

    source: Indexes
    target: Indexes
    nearness: Floats
    keys: Keys

    @classmethod
    def between(cls, source: TokenArrays, target: TokenArrays) -> "Links":
        sizes = source.sizes[target.owners]
        widths = np.minimum(sizes, _REACH)
        firsts = np.clip((target.places * sizes).astype(np.intp) - _REACH // 2, 0, sizes - widths)
        targets = np.repeat(np.arange(len(widths)), widths)
        offsets = source.starts[target.owners] + firsts - (np.cumsum(widths) - widths)
        sources = np.arange(len(targets)) + offsets[targets]
        nearness = np.exp(-_TENSION * np.abs(source.places[sources] - target.places[targets]))
        return cls(sources, targets, nearness, joined(source.stems[sources], target.stems[targets]))


@dataclass(frozen=True)
class Lexicon:
    forward: HashTable  # the chance of a target stem, given a source stem
    backward: HashTable
    translations: HashTable  # how many likely ones a source stem has

    def __post_init__(self) -> None:
        require_counts(self.forward, self.backward, self.translations)

    @classmethod
    def learn(cls, source: TokenArrays, target: TokenArrays) -> "Lexicon":
        links = Links.between(source, target)
        keys, pairs = np.unique(links.keys, return_inverse=True)
        sources, targets = np.zeros((2, len(keys)), np.uint64)
        sources[pairs], targets[pairs] = source.stems[links.source], target.stems[links.target]
        forward = _chances(pairs, sources, links.target, links.nearness)
        backward = _chances(pairs, targets, links.source, links.nearness)
        return cls(
            HashTable.of(keys[forward >= _LEAST_KEPT], forward[forward >= _LEAST_KEPT]),
            HashTable.of(keys[backward >= _LEAST_KEPT], backward[backward >= _LEAST_KEPT]),
            HashTable.summing(sources[forward >= _LIKELY]),
        )


def _chances(pairs: Indexes, given: Keys, explained: Indexes, nearness: Floats) -> Floats:
    """Expectation maximisation. ``given`` has an entry a pair of stems, and the others an entry a link."""
    stems = np.unique(given, return_inverse=True)[1]
    chances = np.full(len(given), 0.1)
    for _ in range(_ROUNDS):
        weights = chances[pairs] * nearness
        weights /= (np.bincount(explained, weights) + _UNALIGNED)[explained]
        counts = np.bincount(pairs, weights, len(given))
        chances = counts / (np.bincount(stems, counts) + _SMOOTHING)[stems]
    return chances
