"""Agreement between the raters of a table."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from app.cli.options import Encoding, Json, TableOutput
from app.cli.output import give_table, print_result, reporting

if TYPE_CHECKING:
    from core.tables.sheets import Row


class MeasurementLevel(StrEnum):
    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    INTERVAL = "interval"


def agreement(
    table: Annotated[
        list[str],
        Argument(metavar="TABLE", help="CSV, TSV or XLSX, with a row an item and a column a rater."),
    ],
    raters: Annotated[list[str], Option(metavar="COLUMN...", help="The raters' columns, two or more.")],
    points: Annotated[
        int | None,
        Option(
            min=2, metavar="N", help="Of the scale, for uniform chance. Default: judged from the ratings."
        ),
    ] = None,
    level: Annotated[
        MeasurementLevel | None,
        Option(help="Of measurement. Default: nominal for labels, ordinal for points, otherwise interval."),
    ] = None,
    encoding: Encoding = None,
    output: TableOutput = None,
    as_json: Json = False,
) -> None:
    """Measure how well raters agree: uniform, Cohen's and Fleiss' kappa, and Krippendorff's alpha."""
    from core.research.judgements.agreement.raters import rater_agreement
    from core.tables.table import is_table

    # An option takes one word, so the other columns after --raters arrive beside the table.
    path = Path(table.pop(-1 if is_table(Path(table[-1])) and not is_table(Path(table[0])) else 0))
    with reporting() as progress:
        found = rater_agreement(
            path,
            [*raters, *table],
            progress,
            points=points,
            level=level.value if level else None,
            encoding=encoding,
        )
    if output:
        give_table(as_json, output, found.table(), ())
        print(*found.statements, sep="\n", file=sys.stderr)
    else:
        grids = _grid(found.coefficient_columns, found.coefficients), _grid(found.pair_columns, found.pairs)
        print_result(as_json, found.document(), "\n\n".join((*grids, "\n".join(found.statements))))


def _grid(columns: list[str], rows: list["Row"]) -> str:
    """Names to the left and numbers to the right, whatever the terminal's width."""
    from core.research.judgements.agreement.coefficients import shown_cell, title_of

    lines = [[title_of(column) for column in columns]]
    lines += [[shown_cell(column, row.get(column)) for column in columns] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    pads = [str.ljust if isinstance(rows[0].get(column), str) else str.rjust for column in columns]
    return "\n".join(
        "  ".join(pad(cell, width) for pad, cell, width in zip(pads, line, widths, strict=True))
        for line in lines
    )
