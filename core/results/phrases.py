"""How scores, intervals, p-values and lists of names read in sentences and tables."""

from collections.abc import Iterable

from ..metrics.catalogue import Metric
from ..statistics.estimate import Estimate
from .column import Column, NumberFormat
from .display import decimals

LEVEL = 0.05  # of significance
_MOST_NAMED = 8


class Points(float):
    """A score that is no fraction, in a column that it shares with some. It is not shown times 100."""


def score_cells(metric: Metric, *scores: float | None) -> list[float | None]:
    return [score if score is None or metric.is_fraction else Points(score) for score in scores]


def scale_of(metric: Metric) -> int:
    return 100 if metric.is_fraction else 1


def score_text(metric: Metric, value: float, sign: str = "") -> str:
    return decimals(value * scale_of(metric), 2, sign)


def interval(estimate: Estimate, text: NumberFormat = decimals) -> str:
    """Empty if it has none."""
    if estimate.low is None or estimate.high is None:
        return ""
    return f"95% interval {text(estimate.low)} to {text(estimate.high)}"


def with_interval(estimate: Estimate, text: NumberFormat = decimals) -> str:
    ends = interval(estimate, text)
    return f"{text(estimate.value)} ({ends})" if ends else text(estimate.value)


def p_text(p: float, /) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


P, P_HOLM = Column("p", "p", p_text), Column("p_holm", "p, Holm", p_text)


def p_is(p: float) -> str:
    return f"p {'' if p < 0.001 else '= '}{p_text(p)}"


def in_a_row(names: Iterable[str]) -> str:
    listed = list(names)
    if len(listed) > _MOST_NAMED + 1:
        listed[_MOST_NAMED:] = [f"{len(listed) - _MOST_NAMED:,} others"]
    return " and ".join(filter(None, (", ".join(listed[:-1]), *listed[-1:])))


def quoted(names: Iterable[str]) -> str:
    return in_a_row(name if "“" in name else f"“{name}”" for name in names)
