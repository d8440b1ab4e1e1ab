"""Which start is the fastest for this editor, and how long many segments will take."""

import math
from collections.abc import Mapping

import numpy as np

from ...editing.forecast import Interval, Start
from .effort import (
    AFRESH,
    EFFORT_SLOPE,
    PROJECT_DEVIATION,
    USUAL_EFFORT,
    EffortModel,
)
from .lessons import MT, SCRATCH
from .regression import Z_80

FEWEST_TIMES = 5  # from scratch, and from MT, to compare the two
_SURE = 0.8416  # standard deviations at which one start is the faster with a chance of 80%
_CLEAR_HTER_GAP = 0.05
# Of the logarithm of the pace: how far later work strays from earlier, however much of that was seen.
_DRIFT = 0.12


def knows_scratch(model: EffortModel) -> bool:
    return bool(model.timed[[MT, SCRATCH]].min() >= FEWEST_TIMES)


def break_even(model: EffortModel) -> float | None:
    """The predicted HTER above which this editor is faster afresh: 0 for always, infinite for never."""
    slope, afresh = model.time.coefficients[[EFFORT_SLOPE, AFRESH]]
    if not knows_scratch(model) or slope <= 0:
        return None
    effort = USUAL_EFFORT + afresh / slope
    return math.inf if effort >= 1 else float(max(0, effort) ** 2)


def undecided_hter(model: EffortModel) -> tuple[float, float] | None:
    """The 80% interval of the threshold: where neither MT nor a fresh start is clearly faster (Fieller)."""
    saving, found = np.zeros(len(model.time.coefficients)), []
    for hter in np.linspace(0, 1, 201).tolist():
        saving[[EFFORT_SLOPE, AFRESH]] = math.sqrt(hter) - USUAL_EFFORT, -1
        if abs(saving @ model.time.coefficients) <= Z_80 * model.time.doubt(saving):
            found.append(hter)
    return (found[0], found[-1]) if found and knows_scratch(model) else None


def advise(model: EffortModel, rows: Mapping[Start, np.ndarray]) -> Start | None:
    """The start that is clearly better than every other. ``rows`` has one from scratch."""
    texts = [start for start in rows if start != "scratch"]
    if not texts:
        return None
    hter = {start: model.hter(rows[start][None])[0, 0] for start in texts}
    designs = {start: model.time_design(row[None])[0] for start, row in rows.items()}

    def is_faster(one: Start, other: Start) -> bool:
        saving = designs[other] - designs[one]
        return bool(saving @ model.time.coefficients > _SURE * model.time.doubt(saving))

    if knows_scratch(model) and all(is_faster("scratch", start) for start in texts):
        return "scratch"
    if len(texts) == 1:
        return texts[0] if knows_scratch(model) and is_faster(texts[0], "scratch") else None
    lighter, heavier = sorted(texts, key=hter.__getitem__)
    if is_faster(heavier, lighter):
        return heavier
    return (
        lighter if is_faster(lighter, heavier) or hter[heavier] - hter[lighter] >= _CLEAR_HTER_GAP else None
    )


def total_seconds(
    model: EffortModel, rows: np.ndarray, *, times: float | np.ndarray = 1, is_new_job: bool = False
) -> Interval | None:
    """For the rows, each ``times`` over. Their own errors even out; those of the editor's pace do not."""
    if not len(rows):
        return None
    design = model.time_design(rows)
    means = np.exp(design @ model.time.coefficients) * model.mean_factor * times
    shares, total = means / means.sum(), float(means.sum())
    own = math.log1p(math.expm1(model.time.noise**2) * float(shares @ (shares / times)))
    shared = model.time.doubt(shares @ design) ** 2 + _DRIFT**2
    if is_new_job:
        shared += 2 * PROJECT_DEVIATION**2
    middle, reach = total * math.exp(-own / 2), math.exp(Z_80 * math.sqrt(own + shared))
    return middle, middle / reach, middle * reach
