"""Glossaries in CSV, TSV and XLSX."""

import re
from itertools import chain, repeat
from pathlib import Path

from core.errors import RedraftError
from core.files import read_bytes
from core.formats.columns import Columns
from core.formats.document import ReadOptions, Term
from core.formats.limits import refuse_many_pairs
from core.formats.sheets import Row, header_key
from core.formats.tables import read_table
from core.formats.tbx import forbids
from core.localising import tr, tr_n
from core.progress import Progress

_SYNONYMS = {"source term": "source", "term": "source", "target term": "target", "translation": "target"}
_NOTES = {"note", "notes", "comment", "comments", "definition", "description"}
_STATUSES = {"status", "usage", "approved"}
_FORBIDDEN = {"forbidden", "deprecated", "do not use"}
_YES = re.compile(r"y|yes|true|x|1|ja|wahr|oui|vrai|s[ií]", re.IGNORECASE)
_NO = re.compile(r"|n|no|false|0|nein|falsch|non|faux", re.IGNORECASE)


def read_terms(path: Path, options: ReadOptions, progress: Progress) -> list[Term]:
    columns = Columns(options)

    def roles(header: Row) -> dict[str, list[int]]:
        found = columns.roles(header)
        if options.columns or (found["source"] and found["target"]):
            return found
        return columns.roles([_SYNONYMS.get(header_key(name), name) for name in header])

    def score(header: Row) -> int:
        found = roles(header)
        return bool(found["source"] and found["target"])

    wanted = tr(
        "header that names a source and a target column, as “source” and “target” or by their languages"
    )
    table = read_table(
        read_bytes(path), path, options.encoding, score if columns.has_header else None, wanted, progress
    )
    terms, incomplete = [], 0
    for sheet in table.sheets:
        found, keys = roles(sheet.header), list(map(header_key, sheet.header)) * columns.has_header
        if not score(sheet.header):
            raise RedraftError(tr("{path}: the chosen columns do not give a source and a target.", path=path))
        # Synonyms stand in further columns under the same heading.
        firsts = found["source"][0], found["target"][0]
        sides = [[n for n, key in enumerate(keys) if key == keys[first]] or [first] for first in firsts]
        for number, row in sheet.body(has_header=columns.has_header):
            source, target = ("|".join(row[index] for index in own_columns) for own_columns in sides)
            cells = dict(zip(keys, map(str.strip, row), strict=False))
            own = _row_terms(source, target, cells, tr("{path}, row {number}", path=path, number=number + 1))
            incomplete += not own and bool(_split(source) or _split(target))
            terms += own
    if not terms:
        raise RedraftError(tr("{path}: holds no terms.", path=path))
    if incomplete:
        progress.warn(
            tr_n(
                "{path}: {count:,} row skipped for lacking a term or its translation.",
                "{path}: {count:,} rows skipped for lacking a term or its translation.",
                incomplete,
                path=path,
            )
        )
    return terms


def _row_terms(source: str, target: str, cells: dict[str, str], where: str) -> list[Term]:
    """A "forbidden" cell is a yes or no about the row's target, or lists translations to avoid."""
    note = "\n".join(cell for key, cell in cells.items() if key in _NOTES and cell)
    statuses = next((cell for key, cell in cells.items() if key in _STATUSES), "").split("|")
    mark = next((cell for key, cell in cells.items() if key in _FORBIDDEN), "")
    is_refused = bool(_YES.fullmatch(mark) or (cells.get("approved") and _NO.fullmatch(cells["approved"])))
    targets = [
        (text, is_refused or forbids(status))
        for text, status in zip(_split(target), chain(statuses, repeat(statuses[-1])), strict=False)
    ]
    if not (_YES.fullmatch(mark) or _NO.fullmatch(mark)):
        targets += [(text, True) for text in _split(mark)]
    sources = _split(source) or [""]
    refuse_many_pairs(len(sources), len(targets), where)
    return [
        Term(one, text, forbidden, note) for one in sources for text, forbidden in targets if one or forbidden
    ]


def _split(cell: str) -> list[str]:
    return [" ".join(piece.split()) for piece in cell.split("|") if piece.strip()]
