"""What an estimator reads in a table beyond its samples: HTER, word tags, confidence and documents."""

import math
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from core.errors import RedraftError
from core.estimation.cases import PredictedWord
from core.localising import tr, tr_n
from core.metrics.samples import Sample, Samples
from core.progress import Progress
from core.research.data.samples import columns
from core.research.data.samples.choices import TableChoices
from core.research.data.samples.from_table import known_languages, samples_in
from core.tables.numbers import Notation, given
from core.tables.reader import Cells, best_sheets, listed_columns, refuse_absent
from core.tables.roles import Roles
from core.tables.sheets import header_key
from core.text.languages import Language, LanguagePair

HTER = "hter"
FURTHER_ROLES = (HTER, "tags", "document", "confidence")
_USUAL = {
    HTER: ("hter",),
    "tags": ("tags",),
    "document": ("document", "doc", "doc id", "file name"),
    "confidence": ("model score", "confidence"),
}
_TAGS = {"OK": False, "BAD": True}
_HIGHEST_MEAN_HTER = 3  # of fractions


class Further(NamedTuple):
    hter: float | None = None
    words: list[PredictedWord] | None = None
    document: str | None = None
    confidence: float | None = None


class EstimateTable:
    def __init__(
        self, path: Path, choices: TableChoices, progress: Progress, with_confidence: bool = False
    ) -> None:
        self._path, self._progress, self._with_confidence = path, progress, with_confidence
        known = columns.known_keys(choices.columns)
        self._cells = Cells(path, best_sheets(path, choices.encoding, known, progress), progress)
        refuse_absent(path, self._cells.header, choices.columns)
        self._chosen = {role: names for role, names in choices.columns.items() if role in FURTHER_ROLES}
        for role, names in self._chosen.items():
            if len(names) > 1:
                raise RedraftError(
                    "{path}: “{names}” and “{other_names}” cannot both be the {role}.",
                    path=path,
                    names=names[0],
                    other_names=names[1],
                    role=role,
                )
        others: Roles = {role: names for role, names in choices.columns.items() if role not in FURTHER_ROLES}
        self._choices = replace(choices, columns=others)
        self._roles, self._layout = columns.find_roles(self._cells.header, others)

    @property
    def languages(self) -> tuple[Language | None, Language | None]:
        """Those of a data set that is known."""
        return known_languages(self._path, self._layout)

    @property
    def listed_columns(self) -> str:
        return listed_columns(self._cells.header)

    @property
    def numeric_columns(self) -> list[str]:
        """Those that could be a label, and have no other role."""
        taken = {name for role, names in self._roles.items() if role != "rating" for name in names}
        taken.update(filter(None, map(self.column, FURTHER_ROLES)))
        times = Counter(self._cells.header)
        free = (name for name in times if name and name not in taken and times[name] == 1)
        cells = {name: [*filter(None, set(map(given, self._cells.texts(name))))] for name in free}
        varied = {name: own for name, own in cells.items() if len(own) > 1}
        return [name for name, own in varied.items() if all(map(Notation(own, None).is_number, own))]

    def named(self, name: str) -> str | None:
        """The column, as the table spells it."""
        alike = [one for one in self._cells.header if header_key(one) == header_key(name)]
        return name if name in alike else next(iter(alike), None)

    def column(self, role: str) -> str | None:
        if role in self._chosen:
            return next(map(self.named, self._chosen[role]), None)
        # A report's HTER is that of the starting text, which need not be its MT.
        if role == HTER and self._layout in (columns.REPORT, columns.STUDY_REPORT):
            return None
        return next(filter(None, map(self.named, _USUAL[role])), None)

    def has_role(self, *roles: str) -> bool:
        return any(map(self._roles.get, roles))

    def samples(self, rating: str | None, languages: LanguagePair | None) -> Samples:
        """In the table's order. The column ``rating`` is read as one, so several judges give a mean."""
        choices = self._choices
        if not self.has_role("source") and self.has_role("mt"):
            raise RedraftError(
                "{path}: which column holds the source? Give source=NAME. Its columns are {listed_columns}.",
                path=self._path,
                listed_columns=self.listed_columns,
            )
        if rating:
            if any(rating in self._roles.get(role, ()) for role in ("source", "mt", "pe")):
                raise RedraftError(
                    "{path}: “{rating}” holds text, and a label is a number.", path=self._path, rating=rating
                )
            choices = replace(choices, columns=choices.columns | {"rating": (rating,)})
        if languages:
            choices = replace(choices, source_language=languages.source, target_language=languages.target)
        samples = samples_in(self._path, self._cells, choices, self._progress)
        samples.rows.sort(key=lambda one: one.table_row or 0)
        if empty := self._cells.texts(self._roles["mt"][0]).count(""):
            self._progress.warn(
                tr_n(
                    "{path}: left out {count:,} row with no MT.",
                    "{path}: left out {count:,} rows with no MT.",
                    empty,
                    path=self._path,
                )
            )
        return samples

    def further(self, samples: Samples, with_hter: bool) -> list[Further]:
        """For each sample. Where a row holds several MTs, its cells describe the first."""
        notes = samples.notes
        blank = [None] * len(self._cells)
        hters = self._hters(name, notes) if with_hter and (name := self.column(HTER)) else blank
        tags, documents = map(self._texts, ("tags", "document"))
        confidences = self._confidences(notes) or blank
        has_tags = "tags" in self._chosen or any(text.upper().startswith(tuple(_TAGS)) for text in tags)
        found, unfit = [], 0
        for sample in samples.rows:
            row = sample.table_row or 0
            own = Further(document=documents[row] or None)
            if self._is_described(sample):
                words = _words(sample.mt, tags[row]) if has_tags and tags[row] else None
                unfit += bool(has_tags and tags[row] and words is None)
                own = Further(hters[row], words, own.document, confidences[row])
            found.append(own)
        if has_tags:
            notes.append(f"Words are OK or BAD as “{self.column('tags')}” has them; its gaps are not used.")
        if unfit:
            self._progress.warn(
                tr_n(
                    "{path}: in {count:,} row, “{column}” does not have an OK or BAD for each word of the "
                    "MT, and was not used.",
                    "{path}: in {count:,} rows, “{column}” does not have an OK or BAD for each word of the "
                    "MT, and was not used.",
                    unfit,
                    path=self._path,
                    column=self.column("tags"),
                )
            )
        return found

    def _texts(self, role: str) -> list[str]:
        name = self.column(role)
        return self._cells.texts(name) if name else [""] * len(self._cells)

    def _is_described(self, sample: Sample) -> bool:
        names = self._roles["mt"]
        return len(names) == 1 or sample.system == names[0]

    def _hters(self, name: str, notes: list[str]) -> list[float | None]:
        values = self._cells.numbers(HTER, name, None)
        notes.append(f"HTER is the table’s own, from “{name}”.")
        known = [value for value in values if value is not None]
        if known and fmean(known) > _HIGHEST_MEAN_HTER:
            self._progress.warn(tr("{path}: “{name}” was read as percentages.", path=self._path, name=name))
            return [None if value is None else value / 100 for value in values]
        return values

    def _confidences(self, notes: list[str]) -> list[float | None] | None:
        name = self.column("confidence")
        if name is None or not any(self._cells.texts(name)):
            return None
        if not (self._with_confidence or "confidence" in self._chosen):
            notes.append(f"The engine’s confidence in “{name}” was not used; confidence={name} reads it.")
            return None
        values = self._cells.numbers("rating", name, None)
        known = [value for value in values if value is not None]
        if all(value <= 0 for value in known):
            notes.append(f"The engine’s confidence is from “{name}”, as a mean log-probability.")
            return values
        if not all(0 < value <= 1 for value in known):
            raise RedraftError(
                "{path}: “{name}” holds neither probabilities (above 0, up to 1) nor their logarithms.",
                path=self._path,
                name=name,
            )
        notes.append(f"The engine’s confidence is from “{name}”, as a probability.")
        return [None if value is None else math.log(value) for value in values]


def _words(mt: str, written: str) -> list[PredictedWord] | None:
    """From a tag for each word, with or without one for each gap around the words."""
    spans, tags = [found.span() for found in re.finditer(r"\S+", mt)], written.upper().split()
    if len(tags) == 2 * len(spans) + 1:
        tags = tags[1::2]
    if len(tags) != len(spans) or not _TAGS.keys() >= set(tags):
        return None
    return [PredictedWord(span, _TAGS[tag]) for span, tag in zip(spans, tags, strict=True)]
