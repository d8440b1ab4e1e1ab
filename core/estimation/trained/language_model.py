"""A trigram model with Witten-Bell smoothing, which needs no tuning however little text there is."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .hash_table import Floats, HashTable, Keys, Mask, joined, require_counts
from .texts import TokenArrays


class TokenLikelihoods(NamedTuple):
    """Each has a value a token."""

    frequency: Floats
    rarity: Floats  # minus the log-probability of the token alone
    surprise: Floats  # the same, after the two tokens before it
    new_bigram: Mask
    new_trigram: Mask


@dataclass(frozen=True)
class LanguageModel:
    unigrams: HashTable
    ngrams: HashTable
    context_counts: HashTable
    context_followers: HashTable  # how many different tokens came next

    def __post_init__(self) -> None:
        require_counts(self.unigrams, self.ngrams, self.context_counts, self.context_followers)

    @classmethod
    def learn(cls, texts: TokenArrays, keys: Keys) -> "LanguageModel":
        contexts = np.concatenate(_contexts(texts, keys))
        ngrams, first, counts = np.unique(
            joined(contexts, np.tile(keys, 2)), return_index=True, return_counts=True
        )
        return cls(
            HashTable.summing(keys),
            HashTable.of(ngrams, counts),
            HashTable.summing(contexts),
            HashTable.summing(contexts[first]),
        )

    def read(self, texts: TokenArrays, keys: Keys) -> TokenLikelihoods:
        count = self.unigrams[keys]
        # Adding one, with one more type that stands for all unknown tokens.
        alone = (count + 1) / (self.unigrams.values.sum(dtype=np.float64) + len(self.unigrams.keys) + 1)
        chance, unseen = alone, []
        for context in _contexts(texts, keys):
            seen = self.ngrams[joined(context, keys)]
            followers = np.maximum(self.context_followers[context], 1)
            chance = (seen + followers * chance) / (self.context_counts[context] + followers)
            unseen.append(seen == 0)
        return TokenLikelihoods(count, -np.log(alone), -np.log(chance), *unseen)


def _contexts(texts: TokenArrays, keys: Keys) -> tuple[Keys, Keys]:
    last = joined(texts.shifted(keys, -1), 1)
    return last, joined(last, texts.shifted(keys, -2))
