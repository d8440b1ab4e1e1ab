"""Telling which rows of a table are about the same segment."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...grouping import coded
from ...localising import tr_n
from ...metrics.samples import Sample
from ...progress import Progress
from ...statistics.crossed.design import linked_groups
from ...tables.numbers import given
from ...text.tagged import plain
from ...text.tokens import nfc

_ERROR_MARKS = re.compile("</?v>")


def unmarked(text: str) -> str:
    """Without MQM's marks around an error."""
    return _ERROR_MARKS.sub("", text)


def tell_items_apart(
    path: Path, rows: Sequence[dict[str, Any]], sources: Sequence[object], progress: Progress
) -> None:
    """Documents and jobs may each number their segments from 1. A second source gets another ``item``."""
    numbers: dict[object, dict[str, int]] = defaultdict(dict)
    named = (one for one in set(sources) if one and given(str(one)))
    keys = {one: "".join(nfc(plain(unmarked(str(one)))).split()) for one in named}
    for row, source in zip(rows, sources, strict=True):
        if key := keys.get(source):
            own = numbers[row["item"]]
            if (number := own.setdefault(key, len(own) + 1)) > 1:
                row["item"] = f"{row['item']} ({number})"
    if shared := sum(len(own) > 1 for own in numbers.values()):
        progress.warn(
            tr_n(
                "{path}: rows with different sources share {count:,} id. They were kept apart.",
                "{path}: rows with different sources share {count:,} ids. They were kept apart.",
                shared,
                path=path,
            )
        )


def segments_of(rows: Sequence[Sample]) -> np.ndarray:
    """A number for each sample. A source that comes twice, under whatever id, is one segment."""
    if not rows:
        return np.zeros(0, int)
    return linked_groups(coded(row.item for row in rows), coded(row.source or row.mt for row in rows))
