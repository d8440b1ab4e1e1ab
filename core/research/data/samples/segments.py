"""Which samples are of the same segment, so that folds and resamples keep them together."""

from collections.abc import Sequence

import numpy as np

from core.grouping import coded
from core.metrics.samples import Sample
from core.statistics.crossed.design import linked_groups


def segments_of(rows: Sequence[Sample]) -> np.ndarray:
    """A number for each sample. A source that comes twice, under whatever id, is one segment."""
    if not rows:
        return np.zeros(0, int)
    return linked_groups(coded(row.item for row in rows), coded(row.source or row.mt for row in rows))
