"""The cells that the tables of a rule's impact share, and how they read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from core.metrics.metric import Metric
from core.research.rule_impact.scores import Effect
from core.results.charts import label
from core.results.section import Section
from core.tables.sheets import Row

REFERENCES, POST_EDITS, ESTIMATED = "references", "post_edits", "estimated"
AGAINST = {REFERENCES: "references", POST_EDITS: "post-edits", ESTIMATED: "estimate"}
# The figures are those of docs/task-metric.md.
WEAK_ESTIMATE = (
    "This estimate is very weak: its Spearman correlation with HTER is −0.02 to 0.19 on MLQE-PE. It cannot "
    "tell a right word from a wrong one, so it cannot show that a rule helps. It can flag one that breaks "
    "numbers or repeats words."
)

_LONGEST_NAME = 40  # on screen, so that the figures stay in sight
_TITLES = {"low": "95% from", "high": "to", "unchanged": "Same"}


@dataclass
class Basis:
    """What translations are scored against."""

    name: str
    references: Mapping[int, Sequence[str]]  # by case
    effects: dict[Metric, dict[str, Effect]]  # by rule

    @property
    def metric(self) -> Metric:
        """The one that decides what helped."""
        return next(iter(self.effects))

    @property
    def first(self) -> dict[str, Effect]:
        return self.effects[self.metric]


class _Points(float):
    """A score that is no fraction. It is an ordinary number in files, and is not shown times 100."""


def effect_cells(basis: Basis, metric: Metric, rule: str) -> Row:
    effect, kind = basis.effects[metric][rule], float if metric.is_fraction else _Points
    scores = {"without": effect.without, "with": effect.with_rule, "change": effect.change}
    interval = {"low": effect.low, "high": effect.high}
    return {
        "against": basis.name,
        "metric": metric.name,
        "scored": len(effect.changes),
        "helped": int((effect.verdicts > 0).sum()),
        "hurt": int((effect.verdicts < 0).sum()),
        "unchanged": int((effect.verdicts == 0).sum()),
        **{name: None if value is None else kind(value) for name, value in (scores | interval).items()},
    }


def in_points(metric: Metric, value: float, sign: str = "") -> str:
    return _shown(sign, value if metric.is_fraction else _Points(value))


def _shown(sign: str, value: float) -> str:
    """One rule moves the score of a whole text very little, so a change has more digits."""
    scaled, digits = (value, 4) if isinstance(value, _Points) else (100 * value, 3 if sign else 2)
    return f"{scaled:{sign}.{digits}f}".replace("-", "−") if value else "0"


def table(
    name: str, title: str, columns: list[str], rows: list[Row], shown: list[str], metric: Metric | None
) -> Section:
    formats = dict.fromkeys(("without", "with"), partial(_shown, "")) | dict.fromkeys(
        ("change", "low", "high"), partial(_shown, "+")
    )
    titles = _TITLES | ({"change": f"Δ {metric.title}"} if metric else {})
    names = (str(row["rule"]) for row in rows)
    wording = {"against": AGAINST, "rule": {one: label(one, _LONGEST_NAME) for one in names}}
    return Section(name, title, columns, rows, shown, titles=titles, formats=dict(formats), wording=wording)
