"""Examples for an estimator, from projects, studies and tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ...errors import RedraftError
from ...estimation.cases import Case, Example, Examples
from ...files.decoding import Languages
from ...localising import tr
from ...metrics.profiles import EFFORT, Profile, find_profile
from ...metrics.samples import Sample, Samples
from ...progress import Progress, counted
from ...store.database import Database, kind_of
from ...store.settings import read_settings
from ...tables.roles import parse_roles
from ...tables.sheets import header_key, listed_columns
from ...text.languages import LanguagePair, language_pair
from ...text.tokens import count_words
from ..data.items import segments_of
from ..data.samples.choices import TableChoices
from ..data.samples.from_table import known_languages
from ..data.samples.loading import read_samples
from ..data.samples.targets import KEYS, RATING, TIME, targets_of
from .table import ESTIMATE_TABLE, HTER, EstimateTable, Further

SECONDS, KEYSTROKES = "seconds_per_word", "keystrokes"
_MEASURED_BY = {HTER: (), SECONDS: ("time_s", "time_ms"), KEYSTROKES: (KEYSTROKES,)}


@dataclass
class ReadExamples(Examples):
    origins: list[tuple[str, Sample]] = field(default_factory=list)  # of each row: the file's name and sample


class Learnable(NamedTuple):
    """What could be learned from one file."""

    languages: LanguagePair
    labels: list[str]
    confidence: str | None  # a table's column


def estimate_choices(
    source: str | None = None,
    target: str | None = None,
    encoding: str | None = None,
    columns: Sequence[str] | None = None,
) -> TableChoices:
    """As ``TableChoices.written``, with the roles that only estimators read."""
    if source and target:
        language_pair(source, target)
    roles = parse_roles(columns or (), ESTIMATE_TABLE.roles)
    return replace(TableChoices.written(source, target, encoding), columns=roles)


def read_examples(
    paths: Sequence[Path],
    choices: TableChoices,
    label: str | None,
    progress: Progress,
    model_languages: LanguagePair | None = None,
    with_confidence: bool = False,
) -> ReadExamples:
    """The rows that have the label, or all rows if it is None.

    A table's confidence is read if ``choices`` name its column, or else only ``with_confidence``.
    """
    if label is not None:
        label = next((one for one in _MEASURED_BY if header_key(one) == header_key(label)), label)
        label = label.removeprefix(RATING)
    for number, path in enumerate(paths):
        if path.resolve() in map(Path.resolve, paths[:number]):
            raise RedraftError("{path}: is given twice.", path=path)
    of_projects = choices if all(map(kind_of, paths)) else replace(choices, encoding=None, columns={})
    parts: list[ReadExamples] = []
    for path in paths:
        own = of_projects if kind_of(path) else choices
        parts.append(_read(path, own, label, progress, model_languages, with_confidence))
        if not parts[-1].languages.fits(parts[0].languages):
            raise RedraftError(
                "{path}: is {languages}, and {first_path} is {first_languages}.",
                path=path,
                languages=parts[-1].languages,
                first_path=paths[0],
                first_languages=parts[0].languages,
            )
    items = segments_of(
        [replace(one, item=f"{n}:{one.item}") for n, part in enumerate(parts) for _, one in part.origins]
    )
    rows = [
        row._replace(document=f"{part.name}: {row.document}") if row.document and len(parts) > 1 else row
        for part in parts
        for row in part.rows
    ]
    return ReadExamples(
        " + ".join(part.name for part in parts),
        parts[0].languages,
        label or "",
        [row._replace(item=str(item)) for row, item in zip(rows, items, strict=True)],
        list(dict.fromkeys(note for part in parts for note in part.notes)),
        [origin for part in parts for origin in part.origins],
    )


def offer_of(path: Path, choices: TableChoices, progress: Progress) -> Learnable:
    table = None if kind_of(path) else EstimateTable(path, choices, progress)
    samples = table.samples(None) if table else read_samples(path, choices, progress)
    labels = _held_labels(samples)
    if table is None:
        return Learnable(_pair_of(path, samples), labels, None)
    if table.column(HTER):
        labels.insert(0, HTER)
    labels = [*dict.fromkeys([*labels, *table.numeric_columns])]
    return Learnable(_pair_of(path, samples), labels, table.column("confidence") or None)


def _read(
    path: Path,
    choices: TableChoices,
    label: str | None,
    progress: Progress,
    model: LanguagePair | None,
    with_confidence: bool,
) -> ReadExamples:
    profile, rating, has_hter, lacking = EFFORT, label, False, ""
    wanted = (
        replace(choices, source_language=model.source, target_language=model.target) if model else choices
    )
    if (kind := kind_of(path)) is None:
        table = EstimateTable(path, wanted, progress, with_confidence)
        _check_languages(path, known_languages(table.cells), wanted, model, progress)
        is_measured = label is None or label == HTER or any(map(table.column, _MEASURED_BY.get(label, ())))
        column = None if is_measured else table.named(label or "")
        samples = table.samples(column)
        further = table.further(samples, label == HTER)
        rating, has_hter = column or label, bool(table.column(HTER))
        lacking = tr(
            " Its columns are {columns}. Give one a role with --column ROLE=NAME.",
            columns=listed_columns(table.cells.header),
        )
    else:
        samples = read_samples(path, choices, progress)
        _check_languages(path, (samples.source_language, samples.target_language), wanted, model, progress)
        further = [
            Further(document=one.document, confidence=math.log(one.confidence) if one.confidence else None)
            for one in samples.rows
        ]
        with Database.open(path, kind) as database, database.read() as connection:
            profile = find_profile(read_settings(connection).profile)
    languages = _pair_of(path, samples)
    if label == HTER and has_hter:
        labels = [one.hter for one in further]
    else:
        labels = _labels(samples, rating, profile, progress)
    if label is not None and all(value is None for value in labels):
        raise RedraftError(f"{path}: {_why_unlabelled(label, samples)}{lacking}")

    found = ReadExamples(samples.name, languages, label or "", [], samples.notes)
    for sample, own, value in zip(samples.rows, further, labels, strict=True):
        if sample.source and (label is None or value is not None):
            case = Case(sample.source, sample.mt, own.confidence)
            reference = next(iter(sample.references), None)
            found.rows.append(
                Example(case, sample.item, value, sample.post_edit, own.words, own.document, reference)
            )
            found.origins.append((path.name, sample))
    if not found.rows:
        raise RedraftError("{path}: has no row with a source and its MT.", path=path)
    if left_out := len(samples.rows) - len(found.rows):
        what = f"{counted(left_out, 'translation')} with no source{f' or no {label}' if label else ''}"
        found.notes.append(f"Left out of {path.name}: {what}.")
        if kind is None:
            progress.warn("{path}: left out {what}.", path=path, what=what)
    return found


def _pair_of(path: Path, samples: Samples) -> LanguagePair:
    if samples.source_language is None:
        raise RedraftError(
            "{path}: what language are its sources in? Give the source language (--from).", path=path
        )
    return LanguagePair(samples.source_language, samples.target_language)


def _check_languages(
    path: Path, own: Languages, wanted: TableChoices, model: LanguagePair | None, progress: Progress
) -> None:
    if any(one and other and not one.fit(other) for one, other in zip(own, wanted.languages, strict=True)):
        languages = " ".join(f"{word} {one}" for word, one in zip(("from", "to"), own, strict=True) if one)
        if model:
            raise RedraftError(
                "{path}: is {languages}, and the model is for {model}. Train one for this pair.",
                path=path,
                languages=languages,
                model=model,
            )
        progress.warn(
            "{path}: looks like a data set {languages}. The languages that you gave were used.",
            path=path,
            languages=languages,
        )


def _labels(samples: Samples, label: str | None, profile: Profile, progress: Progress) -> list[float | None]:
    rows = samples.rows
    if label is None:
        return [None] * len(rows)
    for name, target in targets_of(samples).items():
        if name.startswith(RATING) and header_key(name.removeprefix(RATING)) == header_key(label):
            return list(map(target.value, rows))
    if label == HTER:
        samples.notes.append(f"HTER was computed from the post-edits ({profile.signature}).")
        return [
            None if one.post_edit is None else profile.score([profile.edits(one.mt, one.post_edit)]).rate
            for one in progress.track(tr("Measuring HTER"), rows)
        ]
    if label == SECONDS:
        samples.notes.append("Seconds are for each word of the source.")
        words = (count_words(one.source or "") for one in rows)
        return [one.time_s / n if one.time_s and n else None for one, n in zip(rows, words, strict=True)]
    return [one.keystrokes if label == KEYSTROKES else None for one in rows]


def _held_labels(samples: Samples) -> list[str]:
    names = {TIME: SECONDS, KEYS: KEYSTROKES}
    held = [HTER] if any(one.post_edit is not None for one in samples.rows) else []
    return held + [names.get(name, name.removeprefix(RATING)) for name in targets_of(samples)]


def _why_unlabelled(label: str, samples: Samples) -> str:
    if label in _MEASURED_BY:
        lacked = {HTER: "finished post-edits of MT", SECONDS: "editing times", KEYSTROKES: "counts of keys"}
        cause = f"has no {lacked[label]}, so no {label}."
    else:
        cause = f"has no values of “{label}”."
    others = [name for name in _held_labels(samples) if name != label]
    if others:
        cause += f" It has the label{'s' if len(others) > 1 else ''} {', '.join(others)}."
    return cause
