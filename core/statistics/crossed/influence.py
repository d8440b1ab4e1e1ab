"""How much each row moves the fitted effect of the condition, once participants and items are fitted too."""

from typing import NamedTuple

import numpy as np

from .design import CrossedDesign

_ROUNDING = 1e-10


class HiddenVariation(NamedTuple):
    """Fitting hides some of the variation between participants."""

    share_left: float
    df: float


def influence(layout: CrossedDesign, fitted: np.ndarray) -> tuple[np.ndarray, HiddenVariation]:
    """The change of the log ratio for each unit by which a row's amount exceeds the ``fitted`` one.

    What is hidden is worked out for the case that every participant reacts to each condition in their own
    way (after Bell and McCaffrey). Items are swept out first, so matrices have only a row for each cell.
    """
    from scipy.sparse import csr_array

    people, cells = len(layout.paired), 2 * len(layout.paired)
    items = layout.items if layout.within_items else np.zeros_like(layout.items)
    totals = np.bincount(items, fitted)
    shares = np.divide(fitted, totals[items], out=np.zeros(len(items)), where=totals[items] > 0)
    item_means = csr_array((shares, (items, layout.cells)), shape=(len(totals), cells))

    def products(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
        """Of each group's values with each cell's indicator, less its items' means."""
        weighted = values * fitted
        whole = csr_array((weighted, (groups, layout.cells)), shape=(count, cells))
        by_item = csr_array((weighted, (groups, items)), shape=(count, len(totals)))
        return np.asarray((whole - by_item @ item_means).toarray())

    gram = products(np.ones(len(items)), layout.cells, cells)

    def residual_maker(design: np.ndarray) -> np.ndarray:
        sizes, axes = np.linalg.eigh(design.T @ gram @ design)
        real = sizes > _ROUNDING * fitted.sum()
        basis = design @ axes[:, real] / np.sqrt(sizes[real])
        return np.asarray(np.eye(cells) - basis @ (basis.T @ gram))

    treated = np.tile([0.0, 1.0], people)
    others = np.repeat(np.eye(people), 2, axis=0) if layout.within_participants else np.ones((cells, 1))
    contrast = residual_maker(others) @ treated
    own = contrast[layout.cells] - (item_means @ contrast)[items]
    true = gram @ contrast
    seen = products(own, layout.participants, people) @ residual_maker(np.column_stack([treated, others]))
    spread = seen @ seen.T
    with np.errstate(all="ignore"):
        hidden = HiddenVariation(np.trace(spread) / (true @ true), np.trace(spread) ** 2 / (spread**2).sum())
        return own / (contrast @ true), hidden
