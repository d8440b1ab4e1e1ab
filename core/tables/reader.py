"""Other people's tables, column by column."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

from core.errors import RedraftError
from core.files.disk import read_bytes
from core.grouping import grouped
from core.localising import tr
from core.progress import Progress
from core.tables.measures import COUNTS
from core.tables.numbers import EITHER_WAY, Notation, given, names_summary
from core.tables.roles import OTHER_UNITS, Layout, Roles
from core.tables.sheets import Cell, Row, Sheet, header_key, is_blank
from core.tables.table import read_table
from core.text.tokens import nfc

_LARGEST = 1e12
_PREVIEW_ROWS = 8
_WHOLE = (*COUNTS, "mt_words", "mt_chars")


class TablePreview(NamedTuple):
    header: list[str]
    rows: list[Row]
    roles: Roles
    recognised_as: str | None

    @classmethod
    def of(cls, sheet: Sheet, roles: Roles, layout: Layout | None) -> "TablePreview":
        header = names_in(sheet)
        rows = islice((cells for _, cells in sheet.body() if not is_blank(cells)), _PREVIEW_ROWS)
        first: list[Row] = [dict(zip(header, cells, strict=False)) for cells in rows]
        return cls(list(dict.fromkeys(filter(None, header))), first, roles, layout.name if layout else None)


def names_in(sheet: Sheet) -> list[str]:
    return [name.strip() for name in sheet.header]


def best_sheets(path: Path, encoding: str | None, known: set[str], progress: Progress) -> list[Sheet]:
    """Those with the header that has most of the ``known`` keys."""

    def score(row: list[str]) -> int:
        """Known names count most, and a title is narrower than its table."""
        filled = sum(bool(cell.strip()) for cell in row)
        return 0 if filled < 2 else filled + 1000 * len(known.intersection(map(header_key, row)))

    table = read_table(read_bytes(path), path, encoding, score, tr("header with several columns"), progress)
    best = max(table.sheets, key=lambda sheet: score(sheet.header))
    others = [sheet.name for sheet in table.sheets if sheet.header != best.header]
    for name in (*table.sheets_passed_over, *others):
        progress.warn(tr("{path}: the sheet “{name}” was not read.", path=path, name=name))
    return [sheet for sheet in table.sheets if sheet.header == best.header]


def listed_columns(header: Sequence[str]) -> str:
    return ", ".join(f"“{name[:30]}”" for name in header[:40] if name)


def refuse_absent(path: Path, header: Sequence[str], chosen: Roles) -> None:
    keys = set(map(header_key, header))
    if absent := [name for names in chosen.values() for name in names if header_key(name) not in keys]:
        raise RedraftError(
            "{path}: has no column “{absent}”. Its columns are {listed_columns}.",
            path=path,
            absent=absent[0],
            listed_columns=listed_columns(header),
        )


class Cells:
    def __init__(self, path: Path, sheets: list[Sheet], progress: Progress) -> None:
        self._path, self._progress = path, progress
        self.header = names_in(sheets[0])
        self._places = grouped(range(len(self.header)), lambda place: header_key(self.header[place]))
        self._rows = [
            (f", sheet “{sheet.name}”, row {index + 1}" if sheet.name else f", row {index + 1}", cells)
            for sheet in sheets
            for index, cells in sheet.body()
            if not is_blank(cells)
        ]
        times = Counter(cells[0] for _, cells in self._rows)
        while self._rows and names_summary(name := self._rows[-1][1][0]) and times[name] == 1:
            progress.warn(
                tr("{path}{rows}: was left out, as a row of totals.", path=path, rows=self._rows.pop()[0])
            )

    def __len__(self) -> int:
        return len(self._rows)

    def texts(self, name: str) -> list[str]:
        """Empty ones if there is no such column."""
        places = self._places.get(header_key(name), [])
        if len(places) > 1:  # such as TER and ter
            places = [place for place in places if self.header[place] == name]
            if len(places) != 1:
                raise RedraftError(
                    "{path}: has two columns “{name}”. Rename one.", path=self._path, name=name
                )
        return [cells[places[0]].strip() if places else "" for _, cells in self._rows]

    def keep(self, name: str, wanted: Callable[[str], bool]) -> None:
        """The rows whose cell in that column is wanted, if the table has the column."""
        if header_key(name) in self._places:
            self._rows = list(compress(self._rows, map(wanted, self.texts(name))))

    def attribute(self, name: str) -> list[Cell]:
        """Numbers if the whole column is numbers that can be read only one way."""
        texts = [given(text) for text in self._alike(name)]
        filled = list(filter(None, set(texts)))
        notation = Notation(filled, None)
        if all(notation.is_number(text) and not notation.is_in_doubt(text) for text in filled):
            return [None if text is None else notation.number(text) for text in texts]
        return [*texts]

    def names(self, names: Sequence[str], *, needed: bool, are_ids: bool) -> list[Cell]:
        """Those of several columns are joined. Ids are taken as they are spelled."""
        columns = [self.texts(name) if are_ids else self._alike(name) for name in names]
        for name, texts in zip(names, columns, strict=True):
            if needed and "" in texts:
                raise RedraftError(
                    "{path}{rows}: has no “{name}”.",
                    path=self._path,
                    rows=self._rows[texts.index("")][0],
                    name=name,
                )
        varying = [texts for texts in columns[:-1] if len(set(texts)) > 1] + columns[-1:]
        joined = map(" ".join, zip(*varying, strict=True))
        return [*joined] if needed else [given(name) for name in joined]

    def _alike(self, name: str) -> list[str]:
        """Names that differ only in case, width or a full stop take their commonest spelling."""
        texts, usual = [nfc(text) for text in self.texts(name)], dict[str, str]()
        for text, _ in Counter(texts).most_common():
            if (spelling := usual.setdefault(_folded(text), text)) != text:
                self._progress.warn(
                    tr(
                        "{path}: “{text}” under “{name}” was taken for “{spelling}”.",
                        path=self._path,
                        text=text,
                        name=name,
                        spelling=spelling,
                    )
                )
        return [usual[_folded(text)] for text in texts]

    def numbers(self, role: str, name: str, table_mark: str | None) -> list[float | None]:
        texts = self.texts(name)
        notation = Notation(texts, table_mark, whole=role in _WHOLE, large="_ms" in role)
        divisor = OTHER_UNITS[role][1] if role in OTHER_UNITS else 1

        def read(text: str) -> float | None:
            if given(text) is None:
                return None
            number = notation.number(text)
            if number is None or (text.endswith("%") and not role.startswith("hter")):
                cause = tr("is not a number")
            elif not (-_LARGEST if role == "rating" else 0) <= number < _LARGEST:
                cause = tr("is negative") if number < 0 else tr("is too large")
            elif notation.is_in_doubt(text):
                cause = tr(EITHER_WAY)
            else:
                scale = 100 if text.endswith("%") else divisor
                return number if scale == 1 else number / scale
            raise RedraftError(
                "{path}{rows}: “{text}” under “{name}” {cause}.",
                path=self._path,
                rows=self._rows[texts.index(text)][0],
                text=text[:40],
                name=name,
                cause=cause,
            )

        numbers = {text: read(text) for text in dict.fromkeys(texts)}
        return [numbers[text] for text in texts]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")
