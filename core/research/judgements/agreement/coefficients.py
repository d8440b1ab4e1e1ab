"""The coefficients that suit a kind of answer, as rows: of all judges together, and of two."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ....results.column import Column, names_of, plain_columns
from ....statistics import agreement
from ....statistics.agreement import LEVELS, Kappa, Level, Units
from ....tables.sheets import Row

MOST_JUDGES_PAIRED = 60


def _three_places(number: float) -> str:
    return f"{round(number, 3) + 0:.3f}"


COEFFICIENT_COLUMNS = [
    Column("coefficient", on_screen=False),
    Column("name", "Coefficient"),
    *plain_columns("value", "observed", "chance", format=_three_places),
    Column("items"),
]
PAIR_COEFFICIENTS = {
    "observed": "Observed agreement",
    "kappa_uniform": "Kappa, uniform chance",
    "cohen": "Cohen's kappa",
    "cohen_linear": "Cohen's kappa, linear weights",
    "cohen_quadratic": "Cohen's kappa, quadratic weights",
    "pearson": "Pearson's r",
}
PAIR_COLUMNS = [
    Column("items"),
    Column("observed", format=_three_places),
    Column("kappa_uniform", "Uniform kappa", _three_places),
    Column("cohen", "Cohen's kappa", _three_places),
    Column("cohen_linear", "Linear", _three_places),
    Column("cohen_quadratic", "Quadratic", _three_places),
    Column("pearson", "Pearson's r", _three_places),
]
NO_VARIATION = "every answer is the same, so a coefficient that takes chance from the answers is undefined"
COEFFICIENTS_IN_WORDS = (
    "Kappa is (observed − chance) / (1 − chance), where observed agreement is the share of equal answers "
    "among all pairs of answers on the same item. Uniform chance is one over the number of possible "
    "answers; Fleiss' kappa (each item weighing the same), Cohen's kappa (plain, or weighted by the linear "
    "or squared distance between points) and Krippendorff's alpha take chance from the answers."
)


class AnswerScale(NamedTuple):
    level: Level
    points: int | None  # None if it is continuous, where equal answers are a coincidence
    compares: bool = False  # 1, 0 and -1 for better, tie and worse


def coefficient_rows(units: Units, scale: AnswerScale) -> list[Row]:
    """Some unit must have two answers."""
    items = len(agreement.pairable(units))
    rows = []
    if scale.points:
        uniform = agreement.uniform_kappa(units, scale.points)
        rows.append(kappa_row("kappa_uniform", f"Kappa, uniform chance 1/{scale.points}", uniform, items))
    if scale.compares:
        rows.append(kappa_row("kappa_wmt", "Kappa, WMT's chance", agreement.wmt_kappa(units), items))
        # Which of two translations comes first is arbitrary, and must not move a coefficient.
        units = [*units, *([-answer for answer in unit] for unit in units)]
    if scale.points:
        rows.append(kappa_row("fleiss", "Fleiss' kappa", agreement.fleiss_kappa(units), items))
    for level in LEVELS[scale.points is None : LEVELS.index(scale.level) + 1]:
        name, alpha = f"Krippendorff's alpha, {level}", agreement.krippendorff_alpha(units, level)
        rows.append({"coefficient": f"alpha_{level}", "name": name, "value": alpha, "items": items})
    return rows


def kappa_row(coefficient: str, name: str, kappa: Kappa, items: int) -> Row:
    return {"coefficient": coefficient, "name": name, "value": kappa.value, **kappa._asdict(), "items": items}


def pair_row(first: np.ndarray, second: np.ndarray, scale: AnswerScale, fewest: int) -> Row:
    """Of two series of answers on the same things."""
    row: Row = dict.fromkeys(names_of(PAIR_COLUMNS)) | {"items": len(first)}
    if len(first) < fewest:
        return row
    if scale.compares:
        first, second = np.concatenate((first, -first)), np.concatenate((second, -second))
    if scale.points:
        cohen = agreement.cohen_kappa(first, second)
        uniform = Kappa(cohen.observed, 1 / scale.points)
        row |= {"observed": cohen.observed, "kappa_uniform": uniform.value, "cohen": cohen.value}
    if scale.level != "nominal":
        row["cohen_linear"] = agreement.linear_kappa(first, second)
        row["cohen_quadratic"] = agreement.quadratic_kappa(first, second)
        row["pearson"] = None if scale.compares else agreement.pearson(first, second)
    return row


def pair_rows(
    answers: Mapping[str, Mapping[Hashable, float]], scale: AnswerScale, fewest: int
) -> Iterator[Row]:
    """Of every two judges who answered on the same things, given each judge's answers by thing."""
    busiest = set(sorted(answers, key=lambda judge: -len(answers[judge]))[:MOST_JUDGES_PAIRED])
    judges = [judge for judge in answers if judge in busiest]
    things = dict.fromkeys(thing for judge in judges for thing in answers[judge])
    places = {thing: place for place, thing in enumerate(things)}
    series = {judge: np.full(len(places), np.nan) for judge in judges}
    for judge, own in series.items():
        own[[places[thing] for thing in answers[judge]]] = list(answers[judge].values())
    answered = {judge: ~np.isnan(own) for judge, own in series.items()}
    for one, other in combinations(judges, 2):
        if (both := answered[one] & answered[other]).any():
            names: Row = {"first": one, "second": other}
            yield names | pair_row(series[one][both], series[other][both], scale, fewest)


def filled_coefficients(pairs: list[Row]) -> list[str]:
    return [name for name in PAIR_COEFFICIENTS if any(pair[name] is not None for pair in pairs)]


def pair_statements(pairs: list[Row], judges: int, fewest: int) -> list[str]:
    statements, filled = [], filled_coefficients(pairs)
    if "cohen_linear" in filled:
        statements.append("“Linear” and “Quadratic” are Cohen's kappa with those weights.")
    if not filled or any(pair[name] is None for name in filled for pair in pairs):
        statements.append(
            f"A coefficient is empty where there are fewer than {fewest} items, where the answers do not "
            "vary, or where it does not suit the kind of answer."
        )
    if judges > MOST_JUDGES_PAIRED:
        statements.append(f"Only the {MOST_JUDGES_PAIRED} judges with the most answers are paired.")
    return statements
