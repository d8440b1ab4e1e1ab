"""Agreement between the raters of a table."""

import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli.analyses import ResultOutput, ResultTable, give_result
from app.cli.options import Encoding, Json


class MeasurementLevel(StrEnum):
    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    INTERVAL = "interval"


def agreement(
    words: Annotated[
        list[str],
        Argument(metavar="TABLE", help="CSV, TSV, XLSX or JSON, with a row an item and a column a rater."),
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
    output: ResultOutput = None,
    table: ResultTable = None,
    as_json: Json = False,
) -> None:
    """Measure how well raters agree: uniform, Cohen's and Fleiss' kappa, and Krippendorff's alpha."""
    from core.research.judgements.agreement.raters import rater_agreement
    from core.tables.table import is_table

    # An option takes one word, so the other columns after --raters arrive beside the table.
    path = Path(words.pop(-1 if is_table(Path(words[-1])) and not is_table(Path(words[0])) else 0))
    job = partial(
        rater_agreement,
        path,
        [*raters, *words],
        points=points,
        level=level.value if level else None,
        encoding=encoding,
    )
    result = give_result(job, output, table, as_json)
    if output:  # a table does not say what was assumed of the scale
        print(
            *(line for section in result.sections for line in section.statements), sep="\n", file=sys.stderr
        )
