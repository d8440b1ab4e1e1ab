"""Splitting rows so that what is held out is as new to a model as the next job will be."""

from collections.abc import Sequence

import numpy as np

from ..cases import Example
from .hash_table import Indexes

FOLDS = 5
_LEAST_GROUPS = 2 * FOLDS
_ITEMS_A_RUN = 25


def find_groups(rows: Sequence[Example]) -> Indexes:
    """Documents, where there are enough; else runs of neighbouring items, which tend to share one."""
    documents: dict[str, str | None] = {}
    for row in rows:
        documents.setdefault(row.item, row.document)
    numbers = {name: number for number, name in enumerate(dict.fromkeys(documents.values()))}
    groups = np.array([numbers[name] for name in documents.values()])
    if len(numbers) < _LEAST_GROUPS or np.bincount(groups).max() > len(groups) / FOLDS:
        groups = np.arange(len(groups)) // int(np.clip(len(groups) // (2 * _LEAST_GROUPS), 1, _ITEMS_A_RUN))
    of_item = dict(zip(documents, groups, strict=True))
    return np.array([of_item[row.item] for row in rows], np.intp)


def deal_folds(groups: Indexes, seed: int) -> Indexes:
    """Whole groups, the largest first, each to the fold that has fewest rows."""
    sizes = np.bincount(groups)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    folds, filled = np.zeros(len(sizes), np.intp), np.zeros(FOLDS)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        folds[group] = filled.argmin()
        filled[folds[group]] += sizes[group]
    return folds[groups]
