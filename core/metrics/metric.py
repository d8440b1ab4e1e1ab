"""What all metrics share: statistics of each segment, whose sums give any set of segments its score."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from .. import __version__
from ..localising import tr
from ..progress import Progress

Numbers = NDArray[np.float64]
Pair = tuple[str, Sequence[str]]  # a hypothesis and its references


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
        pairs = list(zip(hypotheses, references, strict=True))
        rows = progress.track(tr("Scoring {title}", title=self.title), self._rows(pairs, progress))
        return np.array(list(rows), float).reshape(len(hypotheses), self.width)

    def scores_and_statistics(self, pairs: Sequence[Pair], progress: Progress) -> tuple[Numbers, Numbers]:
        """NaN without references, which come as tuples. An MT that several people edited is scored once."""
        distinct: dict[Pair, int] = {}
        places = [distinct.setdefault(pair, len(distinct)) if pair[1] else -1 for pair in pairs]
        found = self.statistics([text for text, _ in distinct], [own for _, own in distinct], progress)
        scores = np.append(self.segment_scores(found), np.nan)
        return scores[places], np.vstack((found, np.full(self.width, np.nan)))[places]

    @abstractmethod
    def _rows(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Sequence[float]]: ...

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
