"""The predicted HTER above which one editor is faster translating afresh."""

import math

from core.estimation.personal.advice import FEWEST_TIMES, break_even, knows_scratch, undecided_hter
from core.estimation.personal.effort import EffortModel
from core.estimation.personal.lessons import MT, SCRATCH
from core.results.section import Section
from core.tables.sheets import Row

_TITLES = {
    "threshold_hter": "Threshold",
    "low": "80% from",
    "high": "to",
    "from_mt": "Timed from MT",
    "from_scratch": "Timed from scratch",
}


def threshold_section(model: EffortModel, is_trusted: bool) -> Section:
    at = break_even(model)
    undecided = None if at is None else undecided_hter(model)
    cells = None if at == math.inf else at, *(undecided or (None, None)), *model.timed[[MT, SCRATCH]].tolist()
    row: Row = dict(zip(_TITLES, cells, strict=True))
    section = Section("threshold", "When to start afresh", list(row), [row], titles=_TITLES)
    section.formats = dict.fromkeys(("threshold_hter", "low", "high"), "{:.0%}".format)
    section.statements = [_in_words(model, at)]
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
