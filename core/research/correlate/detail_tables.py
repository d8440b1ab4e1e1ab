"""What lies behind the correlations, as tables that no section shows."""

from itertools import product

import numpy as np

from core.grouping import grouped
from core.metrics.catalogue import METRICS
from core.metrics.samples import Samples
from core.research.correlate.predictors import POST_EDIT, Predictor
from core.research.data.samples.targets import TrackedMeasure
from core.results.result import signed_table
from core.statistics.correlation import COEFFICIENTS, correlation
from core.tables.sheets import Row
from core.tables.table import Table

_EDITOR_COLUMNS = ("target", "editor", "metric", "against", "n", *COEFFICIENTS)


def editor_table(
    samples: Samples, targets: list[TrackedMeasure], predictors: list[Predictor], signature: str
) -> Table:
    places = grouped(range(len(samples.rows)), lambda place: samples.rows[place].editor)
    rows: list[Row] = []
    for target in targets:
        values = target.values(samples.rows)
        for (editor, own), one in product(places.items(), predictors):
            x, y = one.values[own], values[own]
            if editor and one.name != target.name and (shared := int((~np.isnan(x + y)).sum())):
                found = [correlation(x, y, np.array(own), name, 0) for name in COEFFICIENTS]
                about = target.name, editor, one.name, one.against, shared
                cells = *about, *(estimate and estimate.value for estimate in found)
                rows.append(dict(zip(_EDITOR_COLUMNS, cells, strict=True)))
    return signed_table("editors", rows, signature, _EDITOR_COLUMNS)


def segment_table(
    samples: Samples, targets: list[TrackedMeasure], predictors: list[Predictor], signature: str
) -> Table:
    """A metric against the post-edit has an h before its name, as HTER has."""
    columns = {one.name: one.values(samples.rows) for one in targets}
    columns |= {
        ("h" if one.against == POST_EDIT and one.name in METRICS else "") + one.name: one.values
        for one in predictors
    }
    rows: list[Row] = [
        {"item": sample.item, "system": sample.system, "editor": sample.editor}
        | {
            name: None if np.isnan(values[place]) else float(values[place])
            for name, values in columns.items()
        }
        for place, sample in enumerate(samples.rows)
    ]
    return signed_table("segments", rows, signature)
