"""Reading a table that has a row for each item and a column for each rater."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from core.errors import RedraftError
from core.files.disk import read_bytes
from core.localising import tr
from core.progress import Progress
from core.statistics.agreement import Level
from core.tables.records import Record, column_key, records, without_summaries
from core.tables.table import column_names, read_table
from core.text.tokens import nfc

Answers = dict[str, dict[Hashable, float]]  # by rater and row


def table_columns(path: Path) -> list[str]:
    if names := [name for name in column_names(read_bytes(path), path, None) if name]:
        return names
    raise RedraftError("{path}: is empty.", path=path)


def read_ratings(path: Path, raters: Sequence[str], encoding: str | None, progress: Progress) -> list[Record]:
    keys = set(map(column_key, raters))
    if len(keys) < max(2, len(raters)):
        raise RedraftError("Agreement needs the columns of at least two raters, each named once.")

    def score(header: list[str]) -> int:
        return keys <= set(map(column_key, header))

    wanted = tr("header with the columns {names}", names=", ".join(f"“{rater}”" for rater in raters))
    table = read_table(read_bytes(path), path, encoding, score, wanted, progress)
    if len(table.sheets) > 1:
        progress.warn(
            tr(
                "{path}: the rows of {number} sheets were taken together.",
                path=path,
                number=len(table.sheets),
            )
        )
    roles = {rater: [column_key(rater)] for rater in raters}
    found = (record for sheet in table.sheets for record in records(path, sheet, roles, raters))
    return without_summaries(list(progress.track(tr("Reading ratings"), found)), progress)


def answers_in(rows: list[Record], raters: Sequence[str], level: Level | None) -> tuple[Answers, bool]:
    """As numbers, and whether these only stand for labels."""
    cells = {
        (rater, index): nfc(row.text(rater).strip()) for index, row in enumerate(rows) for rater in raters
    }
    has_signs = "+" in cells.values()  # otherwise a dash marks an empty cell
    given = {
        (rater, index): _answer(rows[index], rater, text)
        for (rater, index), text in cells.items()
        if rows[index].name(rater) or (has_signs and text == "-")
    }
    labels = [place for place, answer in given.items() if isinstance(answer, str)]
    if labels and level != "nominal" and (level or len(labels) < len(given)):
        rater, index = labels[0]
        raise rows[index].refusal(rater, tr("is not a number. Correct it, or choose the nominal level"))
    codes = {answer: code for code, answer in enumerate(dict.fromkeys(given.values()))}
    answers: Answers = {rater: {} for rater in raters}
    for (rater, index), answer in given.items():
        answers[rater][index] = codes[answer] if labels else float(answer)
    return answers, bool(labels)


def _answer(row: Record, rater: str, text: str) -> float | str:
    number = row.number(rater) if row.has_number(rater) else None
    return text.casefold() if number is None else number
