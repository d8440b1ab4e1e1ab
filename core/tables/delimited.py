"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, islice
from pathlib import Path
from typing import TextIO

from ..errors import RedraftError
from ..files.disk import MAX_FILE_BYTES
from ..files.lines import split_lines
from .sheets import HEADER_SEARCH_ROWS, Cell, HeaderScore, Sheet, SheetRow, find_header, is_blank

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}

# A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)?([eE][-+]?[0-9]+)?")
_FIELD = re.compile(r'"(?:[^"]|"")*+"(?=[\t\r\n]|$)|[^\t\r\n]+')

csv.field_size_limit(MAX_FILE_BYTES)


def read_sheet(text: str, path: Path, score: HeaderScore | None) -> tuple[Sheet, str] | None:
    """The table and its delimiter: the one that brings out the wanted header, or else the evenest grid."""
    order = sorted(DELIMITERS, key=lambda delimiter: delimiter != usual_delimiter(path))
    starts = {delimiter: _first_rows(text, delimiter) for delimiter in order}
    points = {one: find_header(rows, score)[0] if score else _evenness(rows) for one, rows in starts.items()}
    best = max(points.values())
    if not best:
        return None
    refusals = []
    for delimiter in (one for one in order if points[one] == best):
        try:
            rows = parse(text, path, delimiter)
            is_found, header_index = find_header(rows, score)
            if not is_found:  # the first look is lenient about quotation marks and stray line ends
                continue
            sheet = Sheet("", rows, header_index)
            sheet.refuse_excess(path)
            _refuse_wide_rows(sheet, path, delimiter)
        except RedraftError as refusal:
            refusals.append(refusal)
        else:
            return sheet, delimiter
    if refusals:
        raise refusals[0]
    return None


def usual_delimiter(path: Path) -> str:
    return "," if path.suffix.lower() == ".csv" else "\t"


def parse(text: str, path: Path, delimiter: str) -> list[SheetRow]:
    if not is_quoted(text, delimiter):
        rows = [line.split("\t") if line else [] for line in split_lines(text)]
    else:
        reader = _reader(text, delimiter, strict=True)
        rows = []
        try:
            rows.extend(reader)
        except csv.Error as error:
            raise RedraftError(
                "{path}, row {number}: a quotation mark is unclosed or out of place ({error}).",
                path=path,
                number=len(rows) + 1,
                error=error,
            ) from error
    if usual_delimiter(path) == "\t" or "'" not in text:
        return rows
    return [[cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row] for row in rows]


def is_quoted(text: str, delimiter: str) -> bool:
    return delimiter != "\t" or _is_quoted_tsv(text)


def is_spaced(text: str, delimiter: str) -> bool:
    """People who type a space after each delimiter type it in the header too."""
    lines = islice(io.StringIO(text, newline=""), HEADER_SEARCH_ROWS)
    first = next((line for line in lines if delimiter in line), "")
    return '"' not in first and first.count(delimiter) == first.count(delimiter + " ") > 0


def looks_like_formula(cell: str) -> bool:
    return bool(_FORMULA.match(cell)) and not _NEGATIVE_NUMBER.fullmatch(cell)


def needs_quotes(cell: str, delimiter: str, *, for_spreadsheets: bool) -> bool:
    # In many locales a spreadsheet splits CSV at semicolons, which could put a formula first in a cell.
    special = '"\r\n\t,;' if for_spreadsheets else '"\r\n'
    return delimiter in cell or any(character in cell for character in special)


def in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def write_rows(
    file: TextIO, rows: Iterable[Sequence[Cell]], delimiter: str, *, for_spreadsheets: bool
) -> None:
    end = "\r\n" if for_spreadsheets else "\n"
    for row in rows:
        file.write(delimiter.join(_spelled(cell, delimiter, for_spreadsheets) for cell in row) + end)


def as_text(cell: Cell) -> str:
    return "" if cell is None else str(cell).upper() if isinstance(cell, bool) else str(cell)


def _spelled(cell: Cell, delimiter: str, for_spreadsheets: bool) -> str:
    if not isinstance(cell, str):
        return as_text(cell)
    if for_spreadsheets and looks_like_formula(cell):
        cell = "'" + cell
    return in_quotes(cell) if needs_quotes(cell, delimiter, for_spreadsheets=for_spreadsheets) else cell


def _reader(text: str, delimiter: str, *, strict: bool) -> Iterator[SheetRow]:
    lines, spaced = io.StringIO(text, newline=""), is_spaced(text, delimiter)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced, strict=strict)


def _first_rows(text: str, delimiter: str) -> list[SheetRow]:
    return list(islice(_reader(text[:1_000_000], delimiter, strict=False), HEADER_SEARCH_ROWS))


def _evenness(rows: list[SheetRow]) -> int:
    """How many rows have the commonest width. A single column is the last resort."""
    widths = Counter(len(row) for row in rows if not is_blank(row))
    return next((times + 1 if width > 1 else 1 for width, times in widths.most_common(1)), 0)


def _is_quoted_tsv(text: str) -> bool:
    """Spreadsheets quote TSV fields. Research data does not, and its quotation marks are text."""
    if '"' not in text:
        return False
    quoted, bare, stray = [], [], 0
    for field in _FIELD.findall(text):
        if field[0] != '"':
            bare.append(field)
        elif len(field) > 1 and field[-1] == '"' and '"' not in field[1:-1].replace('""', ""):
            quoted.append(field)
        else:
            stray += 1
    # Doubled marks come from a writer that quotes, even if someone has since edited a row by hand.
    if sum('""' in field[1:-1] for field in quoted) >= max(stray, 1):
        return True
    if stray or any('"' in field for field in bare):
        return False
    lines = list(dropwhile(lambda line: "\t" not in line, filter(None, split_lines(text))))
    if not lines or lines[0].startswith('"'):
        return True  # even the header is quoted
    if any(mark in field for field in quoted for mark in "\t\r\n"):
        # If the lines make an even grid as they stand, these are stray marks in different cells.
        return len({line.count("\t") for line in lines}) > 1
    commas_are_quoted = not any("," in field for field in bare)
    return all(field == '""' or ("," in field and commas_are_quoted) for field in quoted)


def _refuse_wide_rows(sheet: Sheet, path: Path, delimiter: str) -> None:
    width = len(sheet.header)
    for index, row in sheet.body():
        if len(row) > width and not is_blank(row[width:]):
            raise RedraftError(
                "{path}, row {number}: has {cells} cells where the header has {width}. Text that holds "
                "{delimiters} must stand in quotation marks.",
                path=path,
                number=index + 1,
                cells=len(row),
                width=width,
                delimiters=DELIMITERS[delimiter],
            )
