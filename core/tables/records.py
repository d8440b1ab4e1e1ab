"""Other people's tables, row by row."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from core.errors import RedraftError
from core.localising import tr
from core.progress import Progress
from core.tables.numbers import EITHER_WAY, Notation, decimal_mark, given, names_summary
from core.tables.sheets import Sheet, header_key, is_blank
from core.text.tokens import nfc


def column_key(name: str) -> str:
    return header_key(name).replace(" ", "")


class _Columns(NamedTuple):
    header: Sequence[str]
    places: Mapping[str, int]
    notations: Mapping[str, Notation]


class Record:
    """One row, by the roles of its cells. A role that the table lacks reads as empty."""

    def __init__(self, where: str, cells: Sequence[str], columns: _Columns):
        self.where, self._cells = where, cells
        self._header, self._places, self._notations = columns

    @property
    def first(self) -> tuple[int, str]:
        """The first cell that holds anything, after its place."""
        return next((place, cell) for place, cell in enumerate(self._cells) if cell.strip())

    def has(self, role: str) -> bool:
        return role in self._places

    def text(self, role: str) -> str:
        return self._cells[self._places[role]] if role in self._places else ""

    def name(self, role: str) -> str | None:
        return given(self.text(role))

    def needed(self, role: str) -> str:
        """As it stands: NA may be someone's initials."""
        if not (text := nfc(self.text(role).strip())):
            raise RedraftError("{where}: has no “{title}”.", where=self.where, title=self._title(role))
        return text

    def number(self, role: str) -> float | None:
        if (text := self.name(role)) is None:
            return None
        if not self.has_number(role):
            raise self.refusal(role, tr("is not a number"))
        if self._notations[role].is_in_doubt(text):
            raise self.refusal(role, tr(EITHER_WAY))
        return self._notations[role].number(text)

    def has_number(self, role: str) -> bool:
        return self._notations[role].is_number(self.name(role) or "")

    def refusal(self, role: str, cause: str) -> RedraftError:
        return RedraftError(
            "{where}: “{text}” under “{title}” {cause}.",
            where=self.where,
            text=self.text(role)[:40],
            title=self._title(role),
            cause=cause,
        )

    def _title(self, role: str) -> str:
        return self._header[self._places[role]].strip() if role in self._places else role


def without_summaries(rows: list[Record], progress: Progress) -> list[Record]:
    """A name that the data use too, such as a judge's initials SD, marks no summary."""
    end = len(rows)
    while end and names_summary(rows[end - 1].first[1]):
        end -= 1
    times = Counter(row.first for row in rows) if end < len(rows) else Counter()
    summaries = [row for row in rows[end:] if times[row.first] == 1]
    for row in summaries:
        progress.warn(tr("{where}: was left out, as a summary of the rows above it.", where=row.where))
    return rows[:end] + [row for row in rows[end:] if times[row.first] > 1]


def records(
    path: Path,
    sheet: Sheet,
    roles: Mapping[str, Sequence[str]],
    numeric: Collection[str],
    whole: Collection[str] = (),
) -> Iterator[Record]:
    """``roles`` gives the column keys that each may have, the likeliest first.

    The ``numeric`` ones may be read as numbers, of which some are ``whole``.
    """
    where = f"{path}, sheet “{sheet.name}”" if sheet.name else str(path)
    keys = list(map(column_key, sheet.header))
    places = {}
    for role, names in roles.items():
        if name := next((name for name in names if name in keys), None):
            places[role] = keys.index(name)
            if keys.count(name) > 1:
                raise RedraftError(
                    "{where}: has two columns “{header}”. Rename one.",
                    where=where,
                    header=sheet.header[places[role]],
                )
    body = [(index, cells) for index, cells in sheet.body() if not is_blank(cells)]
    texts = {role: [*{cells[places[role]] for _, cells in body}] for role in numeric if role in places}
    mark = decimal_mark(text for own in texts.values() for text in own)
    notations = {role: Notation(own, mark, whole=role in whole) for role, own in texts.items()}
    columns = _Columns(sheet.header, places, notations)
    for index, cells in body:
        yield Record(f"{where}, row {index + 1}", cells, columns)
