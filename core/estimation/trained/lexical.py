"""Sparse lexical features: a weight for each word, ending or pair of words that was met twice."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .hash_table import Floats, HashTable, Indexes, Keys, joined
from .texts import TokenArrays

_LEAST_COUNT = 2


class Features(NamedTuple):
    rows: Indexes
    keys: Keys
    strengths: Floats
    size: int

    @classmethod
    def of_words(cls, *kinds: Keys) -> "Features":
        size = len(kinds[0])
        keys = np.concatenate([joined(keys, number) for number, keys in enumerate(kinds)])
        return cls(np.tile(np.arange(size), len(kinds)), keys, np.ones(len(keys)), size)

    @classmethod
    def of_segments(cls, texts: TokenArrays) -> "Features":
        endings = joined(texts.shifted(texts.endings, -1), texts.endings)
        words = cls.of_words(texts.words, texts.stems, texts.endings, endings)
        rows = texts.owners[words.rows]
        return cls(rows, words.keys, 1 / np.sqrt(texts.sizes[rows]), len(texts.sizes))


@dataclass(frozen=True)
class LexicalWeights:
    table: HashTable

    @classmethod
    def learn(cls, features: Features, truth: Floats, penalty: float) -> "LexicalWeights":
        """Ridge regression on the rows whose truth is known."""
        from scipy.sparse import csr_matrix
        from scipy.sparse.linalg import lsqr

        known = ~np.isnan(truth)
        used = known[features.rows]
        keys, columns, counts = np.unique(features.keys[used], return_inverse=True, return_counts=True)
        kept = counts >= _LEAST_COUNT
        if not kept.any():
            return cls(HashTable.of(keys[kept], np.zeros(0)))
        entries = features.strengths[used], (features.rows[used], columns)
        matrix = csr_matrix(entries, shape=(features.size, len(keys)))[np.flatnonzero(known)][:, kept]
        centred = truth[known] - truth[known].mean()
        found = lsqr(matrix, centred, damp=penalty**0.5, atol=1e-4, btol=1e-4, iter_lim=60)[0]
        return cls(HashTable.of(keys[kept], found))

    def score(self, features: Features) -> Floats:
        """Without an intercept: that of the other folds would give away the mean of this one."""
        weights = self.table[features.keys] * features.strengths
        return np.bincount(features.rows, weights, features.size).astype(np.float64)
