"""The coefficients that suit a kind of answer, as rows: of all judges together, and of two."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from core.results.display import shown
from core.statistics import agreement
from core.statistics.agreement import LEVELS, Kappa, Level, Units
from core.tables.sheets import Cell, Row

MOST_JUDGES_PAIRED = 60
COEFFICIENT_COLUMNS = ["coefficient", "name", "value", "observed", "chance", "items"]
PAIR_COEFFICIENTS = {
    "observed": "Observed agreement",
    "kappa_uniform": "Kappa, uniform chance",
    "cohen": "Cohen's kappa",
    "cohen_linear": "Cohen's kappa, linear weights",
    "cohen_quadratic": "Cohen's kappa, quadratic weights",
    "pearson": "Pearson's r",
}
PAIR_COLUMNS = ["items", *PAIR_COEFFICIENTS]
TITLES = {
    "name": "Coefficient",
    "kappa_uniform": "Uniform kappa",
    "cohen": "Cohen's kappa",
    "cohen_linear": "Linear",
    "cohen_quadratic": "Quadratic",
    "pearson": "Pearson's r",
}
FORMATS: dict[str, Callable[[float], str]] = dict.fromkeys(
    ("value", "chance", *PAIR_COEFFICIENTS), lambda number: f"{round(number, 3) + 0:.3f}"
)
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
    row: Row = dict.fromkeys(PAIR_COLUMNS) | {"items": len(first)}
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


def title_of(column: str) -> str:
    return TITLES.get(column, column.capitalize())


def shown_cell(column: str, value: Cell) -> str:
    return FORMATS[column](value) if isinstance(value, float) else shown(column, value)


def filled(columns: list[str], rows: list[Row]) -> list[str]:
    """The columns that hold anything."""
    return [column for column in columns if any(row.get(column) is not None for row in rows)]


def pair_statements(rows: list[Row], judges: int, fewest: int) -> list[str]:
    statements = (
        ["“Linear” and “Quadratic” are Cohen's kappa with those weights."]
        if filled(["cohen_linear"], rows)
        else []
    )
    if len(filled(PAIR_COLUMNS, rows)) < 2 or any(
        row[column] is None for column in filled(PAIR_COLUMNS, rows) for row in rows
    ):
        statements.append(
            f"A coefficient is empty where there are fewer than {fewest} items, where the answers do not "
            "vary, or where it does not suit the kind of answer."
        )
    if judges > MOST_JUDGES_PAIRED:
        statements.append(f"Only the {MOST_JUDGES_PAIRED} judges with the most answers are paired.")
    return statements
