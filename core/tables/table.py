"""Reading and writing a table in whichever format its extension names."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from core.errors import RedraftError
from core.files.decoding import Languages, decode
from core.localising import tr
from core.progress import Progress
from core.tables import delimited, xlsx
from core.tables.sheets import Cell, HeaderScore, Sheet

READABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx")
WRITABLE_FORMATS = ("csv", "tsv", "xlsx", "json")


class Table(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Iterable[dict[str, Cell]]

    def cells(self) -> Iterable[Sequence[Cell]]:
        return ([row.get(column) for column in self.columns] for row in self.rows)


@dataclass
class TableFile:
    sheets: list[Sheet]
    sheets_passed_over: list[str]
    layout: dict[str, Any]
    description: str


def is_table(path: Path) -> bool:
    return path.suffix.lower() in READABLE_SUFFIXES


def read_table(
    data: bytes,
    path: Path,
    encoding: str | None,
    score: HeaderScore | None,
    wanted: str,
    progress: Progress,
    languages: Languages = (),
) -> TableFile:
    """``wanted`` describes the header that ``score`` looks for, for the refusal if it is not there."""
    table = _read(data, path, encoding, score, progress, languages)
    if table is None:
        names = ", ".join(f"“{name[:30]}”" for name in column_names(data, path, encoding, languages)[:15])
        raise RedraftError(
            tr("{path}: has no {wanted}. Its columns are {names}.", path=path, wanted=wanted, names=names)
            if names
            else tr("{path}: is empty.", path=path)
        )
    return table


def column_names(data: bytes, path: Path, encoding: str | None, languages: Languages = ()) -> list[str]:
    """The cells of the first row that is as wide as the table."""
    table = _read(data, path, encoding, None, None, languages)
    return [name.strip() for name in table.sheets[0].header] if table else []


def _read(
    data: bytes,
    path: Path,
    encoding: str | None,
    score: HeaderScore | None,
    progress: Progress | None,
    languages: Languages,
) -> TableFile | None:
    if path.suffix.lower() == ".xlsx":
        sheets, passed_over = xlsx.read_sheets(data, path, score)
        return TableFile(sheets, passed_over, {}, "Excel workbook") if sheets else None
    text, encoding = decode(data, path, encoding, progress, languages)
    found = delimited.read_sheet(text, path, score)
    if found is None:
        return None
    sheet, delimiter = found
    description = f"{encoding} table, separated by {delimited.DELIMITERS[delimiter]}"
    return TableFile([sheet], [], {"encoding": encoding, "delimiter": delimiter}, description)


def write_table(path: Path, file_format: str, table: Table) -> None:
    if file_format == "xlsx":
        xlsx.write_rows(path, table.name, table.columns, table.cells())
    elif file_format == "csv":
        delimited.write_rows(path, chain([table.columns], table.cells()), ",", for_spreadsheets=True)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            (write_json if file_format == "json" else write_tsv)(file, table)


def write_tsv(file: TextIO, table: Table) -> None:
    file.writelines(
        delimited.spell_row(row, "\t", for_spreadsheets=False)
        for row in chain([table.columns], table.cells())
    )


def write_json(file: TextIO, table: Table) -> None:
    file.write("[")
    for index, row in enumerate(table.rows):
        record = json.dumps({column: row.get(column) for column in table.columns}, ensure_ascii=False)
        file.write(f"{',' if index else ''}\n{record}")
    file.write("\n]\n")
