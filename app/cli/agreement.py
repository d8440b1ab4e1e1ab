"""Agreement between the raters of a table."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from app.cli.analyses import ResultOutput, ResultTable, analysing
from app.cli.options import Encoding
from core.tables.table import is_table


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
        Literal["nominal", "ordinal", "interval"] | None,
        Option(help="Of measurement. Default: nominal for labels, ordinal for points, otherwise interval."),
    ] = None,
    encoding: Encoding = None,
    output: ResultOutput = None,
    table: ResultTable = None,
) -> None:
    """Measure how well raters agree: uniform, Cohen's and Fleiss' kappa, and Krippendorff's alpha."""
    from core.research.judgements.agreement.raters import rater_agreement

    # An option takes one word, so the other columns after --raters arrive beside the table.
    path = Path(words.pop(-1 if is_table(Path(words[-1])) and not is_table(Path(words[0])) else 0))
    with analysing(output, table) as run:
        run.result = rater_agreement(
            path, [*raters, *words], run.progress, points=points, level=level, encoding=encoding
        )
    if output:  # a table does not say what was assumed of the scale
        print(*run.result.statements, sep="\n", file=sys.stderr)
