"""A saved model's predictions for segments and documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...effort.columns import column_named
from ...estimation.cases import Prediction, Range, Span
from ...estimation.trained.estimator import Estimator
from ...estimation.trained.indicators import CONFIDENCE
from ...estimation.trained.model_file import load_estimator, load_record
from ...estimation.trained.signallers import open_signallers
from ...grouping import firsts, grouped
from ...progress import Progress
from ...results.column import Column, plain_columns
from ...results.display import percent
from ...results.result import Result
from ...results.section import Section
from ...tables.sheets import Row
from ..data.samples.choices import TableChoices
from .data import ReadExamples, read_examples
from .wording import classes_in_words, in_unit, model_in_words

SEGMENTS, DOCUMENTS = "segments", "documents"


class Document(NamedTuple):
    name: str
    system: str
    segments: int
    predicted: Range
    actual: float | None
    weight: float  # of all its segments: their number if the label adds up, and otherwise 1


@dataclass
class Predicted:
    estimator: Estimator
    examples: ReadExamples
    predictions: list[Prediction]

    @property
    def more_work(self) -> np.ndarray:
        return np.array([one.risk > 0.5 for one in self.predictions])

    @property
    def ranks(self) -> np.ndarray:
        """1 for the least work. Equal predictions share a rank."""
        values = np.array([one.label.value for one in self.predictions])
        work = values if self.estimator.scale.higher_is_worse else -values
        return np.asarray(np.sort(work).searchsorted(work) + 1)

    def documents(self) -> list[Document]:
        """One for each engine. A segment that several people edited counts once, with their mean label."""
        rows, origins, found = self.examples.rows, self.examples.origins, []
        by_document = grouped(
            range(len(rows)), lambda n: (rows[n].document or origins[n][0], origins[n][1].system)
        )
        for (name, system), numbers in by_document.items():
            segments = grouped(numbers, lambda n: (origins[n][1].item, rows[n].case.mt)).values()
            cases = [rows[own[0]].case for own in segments]
            predicted = self.estimator.document(cases, [self.predictions[own[0]] for own in segments])
            labels = [np.array([rows[n].label for n in own], float).mean() for own in segments]
            weights = self.estimator.document_weights(cases)
            actual = None if np.isnan(labels).any() else float(np.dot(weights, labels))
            found.append(Document(name, system, len(cases), predicted, actual, round(sum(weights))))
        return found


def read_for(
    estimator: Estimator, paths: Sequence[Path], choices: TableChoices, label: str | None, progress: Progress
) -> ReadExamples:
    """In the model's languages, and with a table's confidence if the model has learned to use it."""
    return read_examples(
        paths, choices, label, progress, estimator.languages, CONFIDENCE in estimator.indicators
    )


def predict_result(
    model: Path, paths: Sequence[Path], choices: TableChoices, home: Path, progress: Progress
) -> Result:
    estimator = load_estimator(model)
    examples = _once_each(read_for(estimator, paths, choices, None, progress))
    cases, record = [row.case for row in examples.rows], load_record(model)
    if record and (seen := record.seen(cases)):
        progress.warn(
            "{name}: the model was trained on the sources of {seen:,} of these {number:,} rows. It tends "
            "to predict too little work for those.",
            name=examples.name,
            seen=seen,
            number=len(cases),
        )
    with open_signallers(home, estimator.languages, estimator.needs) as signallers:
        predictions = estimator.predict(cases, signallers, progress)
    predicted = Predicted(estimator, examples, predictions)
    sections = [segments_section(predicted), documents_section(estimator, predicted.documents())]
    notes = [*examples.notes, model_in_words(estimator)]
    return Result(examples.name, "predictions", sections, estimator.signature, notes)


def segments_section(predicted: Predicted) -> Section:
    estimator, examples = predicted.estimator, predicted.examples
    judges_words, rows = estimator.word_threshold is not None, list[Row]()
    more_work, ranks = predicted.more_work, predicted.ranks.tolist()
    for number, (label, risk, doubtful) in enumerate(predicted.predictions):
        row, (file, sample) = examples.rows[number], examples.origins[number]
        is_number = sample.item.isascii() and sample.item.isdigit() and len(sample.item) < 10
        rows.append(
            {
                "id": int(sample.item) if is_number and str(int(sample.item)) == sample.item else sample.item,
                "document": row.document or file,
                "system": sample.system,
                **_with_actual(label, row.label),
                "risk": risk,
                "class": "more_work" if more_work[number] else "less_work",
                "rank": ranks[number],
                "doubtful_words": " ".join(row.case.mt[a:b] for a, b in doubtful) if judges_words else None,
                "doubtful_spans": " ".join(f"{a}:{b}" for a, b in doubtful) if judges_words else None,
                "source": row.case.source,
                "mt": row.case.mt,
                "marked": _marked(row.case.mt, doubtful),
            }
        )
    columns = [
        column_named("id"),
        Column("document"),
        Column("system", "Engine"),
        *_label_columns(estimator, rows),
        Column("risk", "Chance of more work", percent),
        Column("class", format={"more_work": "More work", "less_work": "Less work"}),
        Column("rank"),
        *plain_columns("doubtful_words", "doubtful_spans", "source", "mt", on_screen=False),
        Column("marked", "MT, doubtful words in brackets"),
    ]
    section = Section(SEGMENTS, "Segments", columns, rows)
    section.hide_constant("document", "system")
    section.statements = [
        model_in_words(estimator),
        f"{classes_in_words(estimator)} The class is the likelier one, and rank 1 the least work.",
    ]
    return section


def documents_section(estimator: Estimator, documents: list[Document]) -> Section:
    rows: list[Row] = [
        {"document": name, "system": system, "segments": segments, **_with_actual(predicted, actual)}
        for name, system, segments, predicted, actual, _ in documents
    ]
    columns = [Column("document"), Column("system", "Engine"), Column("segments")]
    section = Section(DOCUMENTS, "Documents", [*columns, *_label_columns(estimator, rows)], rows)
    section.hide_constant("system")
    section.methods = [
        "A document’s keystrokes are a sum, its rates a mean by words, and its ratings a mean."
    ]
    return section


def _once_each(examples: ReadExamples) -> ReadExamples:
    """A study has a sample for each editor. A table's rows all stay, so that they line up with the result."""

    def key(number: int) -> tuple[object, ...]:
        file, sample = examples.origins[number]
        return file, examples.rows[number].item, sample.item, sample.system, sample.mt, sample.table_row

    kept = firsts(range(len(examples.rows)), key)
    return replace(
        examples, rows=[examples.rows[n] for n in kept], origins=[examples.origins[n] for n in kept]
    )


def _marked(mt: str, spans: Sequence[Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [mt[done:start], f"[{mt[start:end]}]"]
        done = end
    return "".join(pieces) + mt[done:]


def _with_actual(predicted: Range, actual: float | None) -> Row:
    row: Row = {"prediction": predicted.value, "low": predicted.low, "high": predicted.high}
    return row if actual is None else row | {"actual": actual}


def _label_columns(estimator: Estimator, rows: list[Row]) -> list[Column]:
    titles = {"prediction": "Prediction", "low": "80% from", "high": "80% to", "actual": "Actual"}
    return [
        Column(name, title, in_unit(estimator.label)) for name, title in titles.items() if name in rows[0]
    ]
