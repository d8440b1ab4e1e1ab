"""Reading a table that has a row for each item and a column for each rater."""

from collections.abc import Hashable, Sequence
from itertools import product
from pathlib import Path

from ...errors import RedraftError
from ...files.disk import read_bytes
from ...localising import tr
from ...progress import Progress
from ...statistics.agreement import Level
from ...tables.cells import Cells
from ...tables.data_sets import JUDGEMENTS
from ...tables.headers import Reading
from ...tables.reader import read_cells
from ...tables.roles import TableOptions
from ...tables.sheets import header_key
from ...tables.table import column_names

_ROLES = ("value", "item", "source")
_RATINGS = Reading(JUDGEMENTS, _ROLES, several=_ROLES, needs=[("value",)])

Answers = dict[str, dict[Hashable, float]]  # by rater and row


def table_columns(path: Path) -> list[str]:
    if names := [name for name in column_names(read_bytes(path), path, None) if name]:
        return names
    raise RedraftError("{path}: is empty.", path=path)


def read_ratings(path: Path, raters: Sequence[str], encoding: str | None, progress: Progress) -> list[Cells]:
    if len(set(map(header_key, raters))) < max(2, len(raters)):
        raise RedraftError("Agreement needs the columns of at least two raters, each named once.")
    tables = read_cells(
        path, _RATINGS, TableOptions(encoding=encoding, columns={"value": tuple(raters)}), progress
    )
    if (sheets := sum(len(cells.sheets) for cells in tables)) > 1:
        progress.warn("{path}: the rows of {number} sheets were taken together.", path=path, number=sheets)
    for cells in tables:
        cells.name_left_out()
    return tables


def answers_in(tables: list[Cells], raters: Sequence[str], level: Level | None) -> tuple[Answers, bool]:
    """As numbers, and whether these only stand for labels."""
    rows = [(cells, row) for cells in tables for row in range(len(cells))]
    texts = {rater: [text for cells in tables for text in cells.texts(rater)] for rater in raters}
    has_signs = any("+" in own for own in texts.values())  # otherwise a dash marks an empty cell
    read = {
        rater: [answer for cells in tables for answer in cells.numbers_or_labels("value", rater)]
        for rater in raters
    }
    given: dict[tuple[str, int], float | str] = {}
    for index, rater in product(range(len(rows)), raters):
        answer = "-" if has_signs and texts[rater][index] == "-" else read[rater][index]
        if answer is not None:
            given[rater, index] = answer.casefold() if isinstance(answer, str) else answer
    labels = [place for place, answer in given.items() if isinstance(answer, str)]
    if labels and level != "nominal" and (level or len(labels) < len(given)):
        rater, index = labels[0]
        cells, row = rows[index]
        raise cells.refusal(row, rater, tr("is not a number. Correct it, or choose the nominal level"))
    codes = {answer: code for code, answer in enumerate(dict.fromkeys(given.values()))}
    answers: Answers = {rater: {} for rater in raters}
    for (rater, index), answer in given.items():
        answers[rater][index] = codes[answer] if labels else float(answer)
    return answers, bool(labels)
