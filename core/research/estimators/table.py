"""What an estimator reads in a table beyond its samples: HTER, word tags, confidence and documents."""

import math
import re
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ...errors import RedraftError
from ...estimation.cases import PredictedWord
from ...localising import tr_n
from ...metrics.samples import Samples
from ...progress import Progress
from ...tables.reader import read_cells
from ...tables.sheets import header_key
from ..data.samples.choices import TableChoices
from ..data.samples.columns import SAMPLE_TABLE, settle_roles
from ..data.samples.from_table import samples_in

HTER = "hter"
ESTIMATE_TABLE = SAMPLE_TABLE._replace(roles=(*SAMPLE_TABLE.roles, HTER, "tags", "document", "confidence"))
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
        self._path, self._choices, self._progress = path, choices, progress
        self._with_confidence = with_confidence
        (self.cells,) = read_cells(path, ESTIMATE_TABLE, choices, progress)
        settle_roles(self.cells, progress)
        self.column = self.cells.column

    @property
    def numeric_columns(self) -> list[str]:
        """Those that could be a label, and have no other role."""
        cells = self.cells
        taken = {name for role, names in cells.roles.items() if role != "rating" for name in names}
        free = (
            name for name, times in Counter(cells.header).items() if name and times == 1 and name not in taken
        )
        return [name for name in free if cells.holds_numbers(name) and len({*cells.given(name)} - {None}) > 1]

    def named(self, name: str) -> str | None:
        """The column, as the table spells it."""
        alike = [one for one in self.cells.header if header_key(one) == header_key(name)]
        return name if name in alike else next(iter(alike), None)

    def samples(self, rating: str | None) -> Samples:
        """In the table's order. The column ``rating`` is read as one, so several judges give a mean."""
        roles = self.cells.roles
        if self.column("mt") and not self.column("source"):
            raise self.cells.lacking("source")
        if rating:
            if any(rating in roles.get(role, ()) for role in ("source", "mt", "pe")):
                raise RedraftError(
                    "{path}: “{rating}” holds text, and a label is a number.", path=self._path, rating=rating
                )
            self.cells.assign(self._choices.columns | {"rating": (rating,)})
            settle_roles(self.cells.checked(), Progress())  # what there is to say has been said
        samples = samples_in(self.cells, self._choices, self._progress)
        samples.rows.sort(key=lambda one: one.table_row or 0)
        if empty := self.cells.texts(self.column("mt")).count(""):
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
        notes, mts = samples.notes, self.cells.roles["mt"]
        blank = [None] * len(self.cells)
        hters = self._hters(name, notes) if with_hter and (name := self.column(HTER)) else blank
        tags, documents = (self.cells.texts(self.column(role)) for role in ("tags", "document"))
        confidences = self._confidences(notes) or blank
        has_tags = bool(self._choices.columns.get("tags")) or any(
            text.upper().startswith(tuple(_TAGS)) for text in tags
        )
        found, unfit = [], 0
        for sample in samples.rows:
            row = sample.table_row or 0
            own = Further(document=documents[row] or None)
            if len(mts) == 1 or sample.system == mts[0]:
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
        self.cells.name_left_out()
        return found

    def _hters(self, name: str, notes: list[str]) -> list[float | None]:
        values = self.cells.numbers(HTER, name)
        notes.append(f"HTER is the table’s own, from “{name}”.")
        known = [value for value in values if value is not None]
        if known and fmean(known) > _HIGHEST_MEAN_HTER:
            self._progress.warn("{path}: “{name}” was read as percentages.", path=self._path, name=name)
            return [None if value is None else value / 100 for value in values]
        return values

    def _confidences(self, notes: list[str]) -> list[float | None] | None:
        name = self.column("confidence")
        if not any(self.cells.texts(name)):
            return None
        if not (self._with_confidence or "confidence" in self._choices.columns):
            notes.append(f"The engine’s confidence in “{name}” was not used; confidence={name} reads it.")
            return None
        values = self.cells.numbers("confidence", name)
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
