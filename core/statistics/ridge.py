"""Ridge regression for many penalties or sets of columns, all from one matrix of products."""

from collections.abc import Sequence

import numpy as np


class Ridge:
    def __init__(self, table: np.ndarray, goal: np.ndarray, *, per_row: bool = False) -> None:
        """With ``per_row`` a penalty is set against the mean squared error, and otherwise against the sum."""
        self.means, self._mean = table.mean(axis=0), goal.mean()
        centred, rows = table - self.means, len(goal) if per_row else 1
        self._products, self._with_goal = centred.T @ centred / rows, centred.T @ goal / rows

    def path(
        self, penalties: Sequence[float] | np.ndarray, scale: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Slopes and intercepts, a column for each penalty. A larger ``scale`` shrinks a variable less."""
        scale = np.ones(len(self.means)) if scale is None else scale
        sizes, axes = np.linalg.eigh(self._products * np.outer(scale, scale))
        along = axes.T @ (self._with_goal * scale)
        slopes = scale[:, None] * (axes @ (along[:, None] / (sizes[:, None] + penalties)))
        return slopes, self._mean - self.means @ slopes

    def predict(self, rows: np.ndarray, chosen: list[int], penalty: float) -> np.ndarray:
        """From the ``chosen`` columns alone."""
        weights = np.zeros(len(self.means))
        products = self._products[np.ix_(chosen, chosen)] + penalty * np.eye(len(chosen))
        weights[chosen] = np.linalg.solve(products, self._with_goal[chosen])
        return np.asarray(rows @ weights - self.means @ weights + self._mean)

    def order(self, penalty: float) -> list[int]:
        """Each next column is the one that explains most of what the earlier ones left."""
        left = list(range(len(self.means)))
        products, with_goal, order = self._products + penalty * np.eye(len(left)), self._with_goal, []
        while left:
            best = left.pop(int(np.argmax(with_goal[left] ** 2 / products.diagonal()[left])))
            shares = products[best] / products[best, best]
            with_goal = with_goal - shares * with_goal[best]
            products = products - np.outer(shares, products[best])
            order.append(best)
        return order
