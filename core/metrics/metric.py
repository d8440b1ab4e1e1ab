"""What all metrics share: statistics of each segment, whose sums give any set of segments its score."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from core import __version__
from core.localising import tr
from core.progress import Progress

Numbers = NDArray[np.float64]


class Metric(ABC):
    name: str
    title: str
    signature: str
    width: int  # the number of statistics
    higher_is_better = True
    is_fraction = True  # and so shown as a percentage

    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[Sequence[str]], progress: Progress
    ) -> Numbers:
        """A row for each hypothesis, which has one reference or more. The texts are plain."""
        if not all(references):
            raise ValueError("Every hypothesis needs a reference.")
        rows = progress.track(
            tr("Scoring {title}", title=self.title), self._rows(hypotheses, references, progress)
        )
        return np.array(list(rows), float).reshape(len(hypotheses), self.width)

    @abstractmethod
    def _rows(
        self, hypotheses: Sequence[str], references: Sequence[Sequence[str]], progress: Progress
    ) -> Iterator[Sequence[float]]: ...

    @abstractmethod
    def score(self, sums: Numbers) -> Numbers:
        """Of summed rows, which lie along the last axis."""

    def segment_scores(self, statistics: Numbers) -> Numbers:
        return self.score(statistics)

    def details(self, sums: Numbers) -> dict[str, float | list[float]]:
        """The parts of one summed row's score."""
        return {}


def signed(*parts: str) -> str:
    return "|".join((f"redraft:{__version__}", *parts))


def ratio(above: Numbers, below: Numbers) -> Numbers:
    """0 where there is nothing to divide by."""
    return np.asarray(
        np.divide(above, below, out=np.zeros(np.broadcast(above, below).shape), where=below > 0)
    )
