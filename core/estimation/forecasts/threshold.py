"""The predicted HTER above which one editor is faster translating afresh."""

import math

from core.estimation.personal.advice import FEWEST_TIMES, break_even, knows_scratch, undecided_hter
from core.estimation.personal.effort import EffortModel
from core.estimation.personal.lessons import MT, SCRATCH
from core.results.column import Column, interval_columns
from core.results.section import Section

_COLUMNS = [
    *interval_columns(Column("threshold_hter", "Threshold", "{:.0%}".format), low_title="80% from"),
    Column("from_mt", "Timed from MT"),
    Column("from_scratch", "Timed from scratch"),
]


def threshold_section(model: EffortModel, is_trusted: bool) -> Section:
    at = break_even(model)
    undecided = None if at is None else undecided_hter(model)
    section = Section("threshold", "When to start afresh", _COLUMNS, statements=[_in_words(model, at)])
    timed = model.timed[[MT, SCRATCH]].tolist()
    section.add(None if at == math.inf else at, *(undecided or (None, None)), *timed)
    if undecided:
        section.statements.append("From {:.0%} to {:.0%}, neither is clearly faster.".format(*undecided))
    if at is not None and not is_trusted:
        section.statements.append("Do not act on it: the estimates have not shown that they can be trusted.")
    return section


def _in_words(model: EffortModel, at: float | None) -> str:
    if not knows_scratch(model):
        return (
            f"There is no threshold yet. It takes {FEWEST_TIMES} timed segments from MT and {FEWEST_TIMES} "
            "from scratch: from an empty target, or after erasing the whole MT."
        )
    if at is None:
        return "These times do not rise with the predicted HTER, so there is no threshold."
    if math.isinf(at):
        return "By these times, post-editing is faster than translating afresh at any predicted HTER."
    if at == 0:
        return "By these times, translating afresh is faster than post-editing at any predicted HTER."
    return f"By these times, translating afresh is faster above a predicted HTER of about {at:.0%}."
