"""A table in memory: its rows, the roles of its columns, and its cells as texts, names or numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from itertools import compress
from typing import Self, TypeVar

from ..errors import RedraftError
from ..localising import tr, tr_n
from ..progress import Progress
from ..text.tokens import nfc
from .data_sets import DATA_SETS, REPORT, STUDY_REPORT
from .headers import Reading, find_roles, heading_language, named_as
from .numbers import Notation, as_number, decimal_mark, given, names_summary
from .roles import OTHER_UNITS, Holds, Roles, TableOptions, role_of
from .sheets import Cell, Sheet, SheetRow, header_key, is_blank, listed_columns
from .table import TableFile

T = TypeVar("T")

_LARGEST = 1e12
_MOST_LEFT_OUT_NAMED = 8
_OWN_NAME = re.compile(r"[a-z0-9_]+")


class Cells:
    """The rows under one header. A column that the table lacks reads as empty."""

    def __init__(
        self,
        file: TableFile,
        sheets: list[Sheet],
        reading: Reading,
        options: TableOptions,
        progress: Progress,
    ) -> None:
        self.file, self.path, self.sheets, self.reading = file, file.path, sheets, reading
        self._options, self._progress = options, progress
        self.accounted_for: set[str] = set()  # columns that were read, or have a warning of their own
        self.header = [
            name.strip() if options.has_header else f"#{number}"
            for number, name in enumerate(sheets[0].header, 1)
        ]
        self._places: dict[str, list[int]] = {}
        for place, name in enumerate(self.header):
            self._places.setdefault(header_key(name), []).append(place)
        self.rows = [
            (sheet, index, cells)
            for sheet in sheets
            for index, cells in sheet.body(has_header=options.has_header)
            if reading.keeps_blank_rows or not is_blank(cells)
        ]
        self.assign(options.columns)
        self._leave_out_totals()

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def has_vague_target(self) -> bool:
        """Such as “Translation”, which may be anyone's. One of a pair of languages is not."""
        return "target" in self.guessed and not heading_language(self.column("source"))

    def assign(self, chosen: Roles, without: Collection[str] = ()) -> None:
        """Gives the columns their roles."""
        header = ["" if name in without else name for name in self.header]
        self.chosen, found = chosen, find_roles(header, self.reading, chosen, self._options.languages)
        self.roles, self._rivals, self.guessed, self.data_set = found
        # "No" and "DA" are codes of languages too.
        if numeric := [*filter(self.holds_numbers, self._named_by_language())]:
            self.assign(chosen, {*without, *numeric})

    def checked(self) -> Self:
        """Refuses chosen columns that are not there, and a role that two columns claim."""
        path = self.path
        for name in (name for names in self.chosen.values() for name in names if not self.has(name)):
            if not self._options.has_header:
                raise RedraftError(
                    tr_n(
                        "{path}: has {count:,} column, so the chosen ones do not fit.",
                        "{path}: has {count:,} columns, so the chosen ones do not fit.",
                        len(self.header),
                        path=path,
                    )
                )
            raise RedraftError(
                "{path}: has no column “{name}”. Its columns are {columns}.",
                path=path,
                name=name,
                columns=listed_columns(self.header),
            )
        for role, names in self._rivals.items():
            self.place(names[0])
            self.refuse_rivals(role, names)
        for role, (measure, _) in OTHER_UNITS.items():
            if self.roles.get(role) and self.roles.get(measure):
                raise RedraftError(
                    "{path}: {measure} and {role} are the same measure. Choose a column for only one.",
                    path=path,
                    measure=measure,
                    role=role,
                )
        for needed in self.reading.needs:
            if not any(map(self.column, needed)):
                raise self.lacking(needed[0])
        return self

    def lacking(self, role: str) -> RedraftError:
        return RedraftError(
            "{path}: which column holds the {what}? Give --column {role}=NAME. Its columns are {columns}.",
            path=self.path,
            what="MT" if role == "mt" else role,
            role=role,
            columns=listed_columns(self.header),
        )

    def refuse_rivals(self, role: str, names: Sequence[str]) -> None:
        if len(names) > 1:
            raise RedraftError(
                "{path}: the two columns “{first}” and “{second}” could each be the {role}. Choose one, as "
                "with --column “{role}={first}”, or rename the other.",
                path=self.path,
                first=names[0],
                second=names[1],
                role=role,
            )

    def has(self, name: str) -> bool:
        return bool(name) and header_key(name) in self._places

    def column(self, role: str) -> str:
        """The name of the role's first column, if it has any."""
        return next(iter(self.roles.get(role, ())), "")

    def place(self, name: str) -> int:
        places = self._places[header_key(name)]
        if len(places) > 1:  # such as TER and ter
            places = [place for place in places if self.header[place] == name]
            # A glossary repeats a language's column for its synonyms, and the first has the term.
            if len(places) != 1 and name not in self._named_by_language():
                raise RedraftError("{path}: has two columns “{name}”. Rename one.", path=self.path, name=name)
        return places[0]

    def where(self, row: int) -> str:
        sheet, index, _ = self.rows[row]
        place = f"{self.path}, sheet “{sheet.name}”" if sheet.name else self.path
        return f"{place}, row {index + sheet.first_number}"

    def refusal(self, row: int, name: str, cause: str) -> RedraftError:
        return RedraftError(
            "{where}: “{text}” under “{name}” {cause}.",
            where=self.where(row),
            text=self.rows[row][2][self.place(name)].strip()[:40],
            name=name,
            cause=cause,
        )

    def verbatim(self, name: str) -> list[str]:
        if not self.has(name):
            return [""] * len(self)
        place = self.place(name)
        self.accounted_for.add(self.header[place])
        return [cells[place] for _, _, cells in self.rows]

    def texts(self, name: str) -> list[str]:
        return list(map(str.strip, self.verbatim(name)))

    def given(self, name: str) -> list[str | None]:
        """None for what marks a missing value."""
        return self._converted(name, given)

    def needed(self, name: str) -> list[str]:
        """As they stand: NA may be someone's initials."""
        texts = self._converted(name, nfc)
        if "" in texts:
            raise RedraftError("{where}: has no “{name}”.", where=self.where(texts.index("")), name=name)
        return texts

    def keep(self, name: str, wanted: Callable[[str], bool]) -> None:
        """The rows whose cell in that column is wanted, if the table has the column."""
        if self.has(name):
            self.rows = list(compress(self.rows, self._converted(name, wanted)))

    def names(self, names: Sequence[str], *, needed: bool, are_ids: bool) -> list[Cell]:
        """Those of several columns are joined. Ids are taken as they are spelled."""
        for name in names if needed else ():
            self.needed(name)
        columns = [self.texts(name) if are_ids else self._alike(name) for name in names]
        varying = [texts for texts in columns[:-1] if len(set(texts)) > 1] + columns[-1:]
        joined = map(" ".join, zip(*varying, strict=True))
        return [*joined] if needed else [*map(cache(given), joined)]

    def attribute(self, name: str) -> list[Cell]:
        """Numbers if the whole column is numbers that can be read only one way."""
        texts = [*map(cache(given), self._alike(name))]
        filled = list(filter(None, set(texts)))
        notation = Notation(filled, self.file.decimal_mark)
        if all(notation.is_number(text) and not notation.is_in_doubt(text) for text in filled):
            return [None if text is None else notation.number(text) for text in texts]
        return [*texts]

    def holds_numbers(self, name: str) -> bool:
        """At least one, and nothing else."""
        place = next(place for place in self._places[header_key(name)] if self.header[place] == name)
        texts = set(filter(None, map(given, {cells[place] for _, _, cells in self.rows})))
        return bool(texts) and all(map(Notation((), None).is_number, texts))

    def numbers(self, role: str, name: str) -> list[float | None]:
        """In the unit of the role's measure."""
        lowest = -_LARGEST if role_of(role).holds == Holds.SCORE else 0
        divisor = OTHER_UNITS[role][1] if role in OTHER_UNITS else 1
        notation = self._notation(role, name)

        def read(text: str) -> float | None:
            if given(text) is None:
                return None
            number = notation.number(text)
            if number is None or (text.endswith("%") and not role.startswith("hter")):
                raise self._refusal_of(text, name, tr("is not a number"))
            if not lowest <= number < _LARGEST:
                raise self._refusal_of(text, name, tr("is negative") if number < 0 else tr("is too large"))
            self._refuse_doubt(text, name, notation)
            scale = 100 if text.endswith("%") else divisor
            return number if scale == 1 else number / scale

        return self._converted(name, read)

    def numbers_or_labels(self, role: str, name: str) -> list[float | str | None]:
        notation = self._notation(role, name)

        def read(text: str) -> float | str | None:
            if given(text) is None or not notation.is_number(text):
                return given(text)
            self._refuse_doubt(text, name, notation)
            return notation.number(text)

        return self._converted(name, read)

    def described(self, opening: str, roles: Roles) -> list[str]:
        """For the methods: what was read as what. ``opening`` has a place for the {table}."""
        known = self.data_set
        table = f"{self.path.name}, which has the columns of {known.name}" if known else self.path.name
        taken = "; ".join(f"{role} from “{'” and “'.join(names)}”" for role, names in roles.items() if names)
        note = known.notes.get(self.reading.purpose) if known else None
        return list(filter(None, [f"{opening.format(table=table)}: {taken}.", note]))

    def name_left_out(self) -> None:
        """Warns of the columns that hold something and served for nothing, unless that is as expected."""
        ignored = (named_as(role, self.header) for role, names in self.chosen.items() if not names)
        expected = self.accounted_for.union(self._ordinary(), *self.roles.values(), *ignored)
        left_out = [
            name or f"#{place + 1}"
            for place, name in enumerate(self.header)
            if name not in expected and any(cells[place].strip() for _, _, cells in self.rows)
        ]
        warning = tr_n(
            "{path}: the column {columns} was left out.",
            "{path}: the columns {columns} were left out.",
            len(left_out),
            path=self.path,
            columns=listed_columns(left_out, _MOST_LEFT_OUT_NAMED),
        )
        if left_out and warning not in self._progress.warnings:
            self._progress.warn(warning)

    def _named_by_language(self) -> list[str]:
        return [*filter(heading_language, map(self.column, self.guessed & {"source", "target"}))]

    def _ordinary(self) -> list[str]:
        """The further columns of a known data set, or of one of Redraft's tables."""
        if "signature" in self.header:  # what stands after it, or is named in another style, was added
            return list(filter(_OWN_NAME.fullmatch, self.header[: self.header.index("signature") + 1]))
        for known in DATA_SETS:
            if any(known.roles(purpose, self._places) for purpose in known.purposes):
                is_ours = known in (REPORT, STUDY_REPORT)
                return [name for name in self.header if not is_ours or _OWN_NAME.fullmatch(name)]
        return []

    def _leave_out_totals(self) -> None:
        """Such a row ends its sheet, has no text, and alone begins with its word, such as Total.

        In a table without numbers, that word may itself be the text.
        """
        names = set(self._holding(Holds.TEXT))
        texts = {place for place, name in enumerate(self.header) if name in names}
        has_numbers = bool(self._holding(Holds.COUNT, Holds.AMOUNT, Holds.SCORE))

        @cache
        def times_in(place: int) -> Counter[tuple[str, str]]:
            return Counter((sheet.name, cells[place]) for sheet, _, cells in self.rows)

        def is_total(sheet: Sheet, cells: SheetRow) -> bool:
            first, *others = [place for place, cell in enumerate(cells) if cell.strip()] or [0]
            words = texts.intersection(place for place in others if as_number(cells[place].strip()) is None)
            is_text = bool(words) if has_numbers else not texts.isdisjoint([first, *others])
            return (
                names_summary(cells[first]) and not is_text and times_in(first)[sheet.name, cells[first]] == 1
            )

        totals, ended = set(), None
        for row in reversed(range(len(self))):
            sheet, _, cells = self.rows[row]
            if sheet is not ended and is_total(sheet, cells):
                totals.add(row)
            elif not is_blank(cells):
                ended = sheet
        for row in sorted(totals):
            self._progress.warn("{where}: was left out, as a row of totals.", where=self.where(row))
        if totals:
            self.rows = [kept for row, kept in enumerate(self.rows) if row not in totals]

    def _holding(self, *kinds: Holds) -> list[str]:
        return [name for role, names in self.roles.items() if role_of(role).holds in kinds for name in names]

    @cached_property
    def _decimal_mark(self) -> str | None:
        numeric = self._holding(Holds.COUNT, Holds.AMOUNT, Holds.SCORE)
        return self.file.decimal_mark or decimal_mark(
            text for name in numeric for text in {*self.texts(name)}
        )

    def _notation(self, role: str, name: str) -> Notation:
        whole = role_of(role).holds == Holds.COUNT
        return Notation([*{*self.texts(name)}], self._decimal_mark, whole=whole, large="_ms" in role)

    def _refuse_doubt(self, text: str, name: str, notation: Notation) -> None:
        if notation.is_in_doubt(text):
            cause = tr("may have decimals or thousands. Save it with decimal points and no grouping")
            raise self._refusal_of(text, name, cause)

    def _refusal_of(self, text: str, name: str, cause: str) -> RedraftError:
        return self.refusal(self.texts(name).index(text), name, cause)

    def _converted(self, name: str, convert: Callable[[str], T]) -> list[T]:
        """A text that comes again is converted once."""
        cells = self.verbatim(name)
        values = {cell: convert(cell.strip()) for cell in dict.fromkeys(cells)}
        return list(map(values.__getitem__, cells))

    def _alike(self, name: str) -> list[str]:
        """Names that differ only in case, width or a full stop take their commonest spelling."""
        texts, usual, spellings = self._converted(name, nfc), dict[str, str](), dict[str, str]()
        for text, _ in Counter(texts).most_common():
            folded = unicodedata.normalize("NFKC", text).casefold().rstrip(".")
            spellings[text] = usual.setdefault(folded, text)
            if spellings[text] != text:
                self._progress.warn(
                    "{path}: “{text}” under “{name}” was taken for “{spelling}”.",
                    path=self.path,
                    text=text,
                    name=name,
                    spelling=spellings[text],
                )
        return [spellings[text] for text in texts]
