"""Tables in JSON: a list of objects, each a row."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TextIO

from ..errors import RedraftError
from ..files.limits import gap_allowance
from .delimited import as_text
from .sheets import Row, Sheet


def parse(text: str, path: Path) -> list[Row]:
    def row_of(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(row := dict(pairs)) < len(pairs):
            raise RedraftError("{path}: an object has the same key twice. Rename one.", path=path)
        return row

    try:
        rows = json.loads(text, object_pairs_hook=row_of)
        if "\\ud" in text or "\\uD" in text:  # JSON can spell half of a character
            json.dumps(rows, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise RedraftError("{path}: is not valid JSON ({error}).", path=path, error=error) from error
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise RedraftError(
            "{path}: is not a table. A table in JSON is a list of objects, one for each row. Redraft writes "
            "one table of an analysis with --table NAME.",
            path=path,
        )
    for number, row in enumerate(rows, 1):
        if not {list, dict}.isdisjoint(map(type, row.values())):
            raise RedraftError(
                "{path}, row {number}: holds a list or an object, where a table has texts and numbers.",
                path=path,
                number=number,
            )
    return rows


def sheet_of(rows: list[Row], path: Path) -> Sheet:
    """The keys are its header."""
    sheet = Sheet("", [list(dict.fromkeys(key for row in rows for key in row))], 0, first_number=0)
    sheet.refuse_excess(path)
    header = sheet.header
    gap_allowance(path).take(sum(len(header) - len(row) for row in rows))
    sheet.rows += [[as_text(row.get(key)) for key in header] for row in rows]
    return sheet


def write_rows(file: TextIO, rows: Iterable[Mapping[str, object]]) -> None:
    file.write("[")
    for index, row in enumerate(rows):
        file.write(f"{',' if index else ''}\n{json.dumps(row, ensure_ascii=False)}")
    file.write("\n]\n")
