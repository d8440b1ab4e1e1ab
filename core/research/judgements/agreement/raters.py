"""Agreement in a table that has a row for each item and a column for each rater."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ....errors import RedraftError
from ....metrics.metric import signed
from ....progress import Progress, counted
from ....results.column import names_of, plain_columns
from ....results.result import Result
from ....results.section import Section
from ....statistics.agreement import Level, pairable
from ....tables.sheets import Row
from ....tables.table import Table
from ...data.answers import likely_points
from ...data.rater_table import answers_in, read_ratings
from .coefficients import (
    COEFFICIENT_COLUMNS,
    COEFFICIENTS_IN_WORDS,
    NO_VARIATION,
    PAIR_COEFFICIENTS,
    PAIR_COLUMNS,
    AnswerScale,
    coefficient_rows,
    filled_coefficients,
    pair_rows,
    pair_statements,
)

_FEWEST_ITEMS = 2
_FEW_ITEMS = 10


class RaterAgreement(Result):
    def document(self) -> dict[str, object]:
        """The figures by name, without sections."""
        return self.about


def rater_agreement(
    path: Path,
    raters: Sequence[str],
    progress: Progress,
    *,
    points: int | None = None,
    level: Level | None = None,
    encoding: str | None = None,
) -> Result:
    """``points`` and ``level`` describe the scale. What is assumed in their place is stated."""
    answers, are_labels = answers_in(read_ratings(path, raters, encoding, progress), raters, level)
    rows = dict.fromkeys(row for own in answers.values() for row in own)
    units = pairable([own[row] for own in answers.values() if row in own] for row in rows)
    if len(units) < _FEWEST_ITEMS:
        raise RedraftError(
            "{path}: agreement needs {fewest} rows with two ratings, and it has {number}.",
            path=path,
            fewest=_FEWEST_ITEMS,
            number=len(units) or "none",
        )
    values = {value for own in answers.values() for value in own.values()}
    scale, about_scale = _scale(path, values, points, "nominal" if are_labels else level)
    coefficients = coefficient_rows(
        units, scale._replace(level="nominal" if scale.level == "nominal" else "interval")
    )
    pairs = list(pair_rows(answers, scale, _FEWEST_ITEMS))
    counts = f"{counted(len(units), 'item')} rated by at least two of {len(raters)} raters"
    if missing := len(rows) * len(raters) - sum(map(len, answers.values())):
        counts += f", leaving out {counted(missing, 'empty cell')}"
    statements = [f"{counts}.", about_scale]
    if len(units) < _FEW_ITEMS:
        statements.append("So few items say little about agreement.")
    if any(row["value"] is None for row in coefficients):
        statements.append(f"Here {NO_VARIATION}.")
    overall = Section("overall", "All raters", COEFFICIENT_COLUMNS, coefficients, statements=statements)
    by_pair = Section("pairs", "Each two raters", plain_columns("first", "second") + PAIR_COLUMNS, pairs)
    by_pair.statements = pair_statements(pairs, len(raters), _FEWEST_ITEMS)
    for section in overall, by_pair:
        section.hide_empty()
    about = {"raters": list(raters), "items": len(units), "statements": statements + by_pair.statements}
    return RaterAgreement(
        path.stem,
        "agreement",
        [overall, by_pair],
        signed(f"level:{scale.level}", f"points:{scale.points or 'none'}"),
        [COEFFICIENTS_IN_WORDS],
        more_tables={"coefficients": partial(_every_coefficient, coefficients, pairs)},
        default_table="coefficients",
        about=_figures(coefficients, pairs, scale) | about,
    )


def _figures(coefficients: list[Row], pairs: list[Row], scale: AnswerScale) -> dict[str, object]:
    values = {row["coefficient"]: row["value"] for row in coefficients}
    return {
        "kappa_uniform": values.get("kappa_uniform"),
        "fleiss": values.get("fleiss"),
        "krippendorff": values.get(f"alpha_{scale.level}"),
        "pairs": pairs,
        "observed": coefficients[0].get("observed"),  # the uniform kappa comes first, if there is one
        **{name: values.get(name) for name in ("alpha_nominal", "alpha_ordinal", "alpha_interval")},
        "level": scale.level,
        "points": scale.points,
    }


def _every_coefficient(coefficients: list[Row], pairs: list[Row]) -> Table:
    """A row for each. Those of all raters together have no ``first`` and ``second``."""
    filled = filled_coefficients(pairs)
    of_pairs: list[Row] = [
        {"coefficient": name, "name": PAIR_COEFFICIENTS[name], "value": pair[name]}
        | {key: pair[key] for key in ("first", "second", "items")}
        for pair in pairs
        for name in filled
    ]
    return Table("agreement", ["first", "second", *names_of(COEFFICIENT_COLUMNS)], coefficients + of_pairs)


def _scale(
    path: Path, values: set[float], points: int | None, level: Level | None
) -> tuple[AnswerScale, str]:
    """With a statement of what it is, or is taken to be."""
    likely = likely_points(values)
    if points:
        spanned = int(max(values) - min(values)) + 1 if likely and level != "nominal" else len(values)
        if spanned > points:
            raise RedraftError(
                "{path}: the ratings span {spanned} points, but the scale is to have {points}.",
                path=path,
                spanned=spanned,
                points=points,
            )
        about = f"The scale has {points} points"
    elif level == "nominal":
        points = len(values)
        about = f"The scale is taken to be the {counted(points, 'answer')} that occur, whatever their case"
    elif likely:
        points = len(likely)
        about = f"The scale is taken to have {counted(points, 'point')}, from {likely[0]} to {likely[-1]}"
    else:
        about = (
            "The scale is taken to be continuous; kappas that count equal answers need its number of points"
        )
    level = level or ("ordinal" if points else "interval")
    return AnswerScale(level, points), f"{about}. Its level of measurement is taken to be {level}."
