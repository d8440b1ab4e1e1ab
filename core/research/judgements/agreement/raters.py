"""Agreement in a table that has a row for each item and a column for each rater."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import RedraftError
from core.progress import Progress, counted
from core.research.data.answers import likely_points
from core.research.data.rater_table import answers_in, read_ratings
from core.research.judgements.agreement.coefficients import (
    COEFFICIENT_COLUMNS,
    NO_VARIATION,
    PAIR_COEFFICIENTS,
    PAIR_COLUMNS,
    AnswerScale,
    coefficient_rows,
    filled,
    pair_rows,
    pair_statements,
)
from core.statistics.agreement import Level, pairable
from core.tables.sheets import Row
from core.tables.table import Table

_FEWEST_ITEMS = 2
_FEW_ITEMS = 10


@dataclass
class RaterAgreement:
    raters: list[str]
    scale: AnswerScale
    items: int  # that at least two rated
    coefficients: list[Row]
    pairs: list[Row]
    statements: list[str]

    def document(self) -> dict[str, object]:
        found = {row["coefficient"]: row for row in self.coefficients}
        values = {name: row["value"] for name, row in found.items()}
        return {
            "kappa_uniform": values.get("kappa_uniform"),
            "fleiss": values.get("fleiss"),
            "krippendorff": values.get(f"alpha_{self.scale.level}"),
            "pairs": self.pairs,
            "observed": found.get("kappa_uniform", {}).get("observed"),
            **{name: values.get(name) for name in ("alpha_nominal", "alpha_ordinal", "alpha_interval")},
            "level": self.scale.level,
            "points": self.scale.points,
            "raters": self.raters,
            "items": self.items,
            "statements": self.statements,
        }

    def table(self) -> Table:
        """A row for each coefficient. Those of all raters together have no ``first`` and ``second``."""
        of_pairs: list[Row] = [
            {"coefficient": column, "name": name, "value": pair[column]}
            | {key: pair[key] for key in ("first", "second", "items")}
            for pair in self.pairs
            for column, name in PAIR_COEFFICIENTS.items()
            if column in self.pair_columns
        ]
        columns = ["first", "second", *COEFFICIENT_COLUMNS]
        return Table("agreement", columns, [*self.coefficients, *of_pairs])

    @property
    def pair_columns(self) -> list[str]:
        return filled(["first", "second", *PAIR_COLUMNS], self.pairs)

    @property
    def coefficient_columns(self) -> list[str]:
        return ["name", "value", *filled(["observed", "chance"], self.coefficients)]


def rater_agreement(
    path: Path,
    raters: Sequence[str],
    progress: Progress,
    *,
    points: int | None = None,
    level: Level | None = None,
    encoding: str | None = None,
) -> RaterAgreement:
    """``points`` and ``level`` describe the scale. What is assumed in their place is stated."""
    answers, are_labels = answers_in(read_ratings(path, raters, encoding, progress), raters, level)
    rows = dict.fromkeys(row for own in answers.values() for row in own)
    units = pairable([own[row] for own in answers.values() if row in own] for row in rows)
    if len(units) < _FEWEST_ITEMS:
        raise RedraftError(
            "{path}: agreement needs {fewest_items} rows with two ratings, and it has {number}.",
            path=path,
            fewest_items=_FEWEST_ITEMS,
            number=len(units) or "none",
        )
    values = {value for own in answers.values() for value in own.values()}
    scale, statements = _scale(path, values, points, "nominal" if are_labels else level)
    coefficients = coefficient_rows(
        units, scale._replace(level="nominal" if scale.level == "nominal" else "interval")
    )
    pairs = list(pair_rows(answers, scale, _FEWEST_ITEMS))
    counts = f"{counted(len(units), 'item')} rated by at least two of {len(raters)} raters"
    missing = len(rows) * len(raters) - sum(map(len, answers.values()))
    statements.insert(
        0, counts + (f", leaving out {counted(missing, 'empty cell')}" if missing else "") + "."
    )
    if len(units) < _FEW_ITEMS:
        statements.append("So few items say little about agreement.")
    if any(row["value"] is None for row in coefficients):
        statements.append(f"Here {NO_VARIATION}.")
    statements += pair_statements(pairs, len(raters), _FEWEST_ITEMS)
    return RaterAgreement(list(raters), scale, len(units), coefficients, pairs, statements)


def _scale(
    path: Path, values: set[float], points: int | None, level: Level | None
) -> tuple[AnswerScale, list[str]]:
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
    return AnswerScale(level, points), [f"{about}. Its level of measurement is taken to be {level}."]
