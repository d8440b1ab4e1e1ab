"""Who worked on what in two conditions, and what can therefore be told apart."""

from functools import cached_property

import numpy as np

from .regression import Regression, multiplying_effects


def numbered(labels: np.ndarray) -> np.ndarray:
    """From 0, without gaps."""
    return np.unique(labels, return_inverse=True)[1]


def linked_groups(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """For each row, which set of rows it is joined to by way of shared groups in either grouping."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    offset = one.max() + 1
    size = offset + other.max() + 1
    links = coo_array((np.ones(len(one)), (one, other + offset)), shape=(size, size))
    return numbered(connected_components(links, directed=False)[1][one])


class CrossedDesign:
    """A row is one participant's work on one item, under the baseline or the ``treated`` condition.

    A *cell* is a participant in a condition. A *text* is the items that some cells share and no others have:
    in a Latin square, one of its columns. It is found from the rows, so a table need not name it.
    """

    def __init__(self, participants: np.ndarray, items: np.ndarray, treated: np.ndarray) -> None:
        self.participants, self.items = numbered(participants), numbered(items)
        self.treated = treated
        self.sides = treated.astype(int)
        self.cells = self.participants * 2 + self.sides
        self.item_cells = self.items * 2 + self.sides
        self.paired = self._in_both(self.participants)
        self.within_participants = bool(self.paired[self.participants].mean() >= 0.5)
        self.shares_items = shared = bool(self._in_both(self.items)[self.items].mean() >= 0.5)
        self.texts = linked_groups(self.cells, self.items) if shared else np.zeros_like(self.items)
        self.within_items = bool(shared and self.contrast(self.counted).estimable)
        if not self.within_items:
            self.texts = np.zeros_like(self.items)

    @cached_property
    def counted(self) -> np.ndarray:
        """The participants whose work bears on the difference."""
        return np.flatnonzero(self.paired) if self.within_participants else np.arange(len(self.paired))

    @cached_property
    def smaller_side(self) -> int:
        """How many of those worked in the condition that has fewer."""
        present = np.bincount(self.cells, minlength=2 * len(self.paired)).reshape(-1, 2) > 0
        return int(present[self.counted].sum(axis=0).min())

    def contrast(self, participants: np.ndarray) -> Regression:
        """Of the conditions, over one value for each of these participants, with the texts held constant.

        Within participants that value is their difference between the conditions, and otherwise their level.
        """
        worked = np.zeros((2 * len(self.paired), self.texts.max() + 1))
        worked[self.cells, self.texts] = 1
        baseline, treated = worked[0::2][participants], worked[1::2][participants]
        if self.within_participants:
            return Regression(np.ones(len(participants)), treated - baseline)
        return Regression(treated.any(axis=1), np.where(treated.any(axis=1)[:, None], treated, baseline))

    def effects(self, amounts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row, the factor of its participant and that of its item, fitted beside the conditions'.

        Factors that could not be told from the conditions' are 1.
        """
        everyone = np.zeros_like(self.items)
        people = self.participants if self.within_participants else everyone
        items = self.items if self.within_items else everyone
        _, by_person, by_item = multiplying_effects(amounts, sizes, [self.sides, people, items])
        return by_person[people], by_item[items]

    def _in_both(self, groups: np.ndarray) -> np.ndarray:
        treated = np.bincount(groups, self.sides)
        return np.asarray((treated > 0) & (treated < np.bincount(groups)))
