"""An evaluation as sections, and as the plain numbers of its JSON document."""

from functools import partial

from ...progress import counted
from ...results.column import Column, interval_columns, names_of
from ...results.display import decimals, percent
from ...results.phrases import interval, with_interval
from ...results.result import Result
from ...results.section import Section
from ...statistics.estimate import cells_of
from ...statistics.resampling import RESAMPLES, lead
from .charts import ranking_chart, scatter_chart
from .evaluating import (
    BASELINE,
    LENGTH,
    MEDIAN,
    MODEL,
    Classes,
    Evaluation,
    Level,
    Scores,
)
from .importance_report import importance_sections, smallest_set
from .predicting import documents_section, segments_section
from .table import HTER
from .wording import TITLES, classes_in_words, in_unit, measure_column, model_in_words

_METHODS = (
    f"95% intervals are from {RESAMPLES:,} resamples of whole sources, or of documents. The baselines were "
    "fitted on the training data: their mean, median and majority class, and a line through the number of "
    "source words. DeltaAvg is WMT12’s, with the least predicted work first and "
    "tied predictions sharing their mean."
)


def evaluation_result(found: Evaluation, *, show_segments: bool) -> Result:
    """The predictions are a table in any case, and with ``show_segments`` a section too."""
    estimator, examples, record = found.predicted.estimator, found.predicted.examples, found.record
    sections = [_accuracy(found), _classes(found), _words(found)]
    if found.document_level:
        sections.append(_documents(found, found.document_level))
    procedure = [*examples.notes, model_in_words(estimator)]
    if record:
        sections += importance_sections(record, estimator.label)
        procedure.append(f"Its training data were {record.name}. {' '.join(record.notes)}")
    result = Result(
        examples.name, "evaluation", sections, estimator.signature, procedure, about=_numbers(found)
    )
    predictions = [segments_section(found.predicted)]
    if found.documents:
        predictions.append(documents_section(estimator, found.documents))
    if show_segments:
        sections += predictions
    else:
        result.more_tables = {section.name: partial(result.table_of, section) for section in predictions}
    return result


def _numbers(found: Evaluation) -> dict[str, object]:
    def scores(predictor: str) -> Scores:
        every: Scores = {}
        for prefix, part, like in (
            ("", found.segments, found.segments),
            ("", found.classes, found.classes),
            ("word_", found.words, found.classes),
            ("document_", found.document_level, found.segments),
        ):
            own = part.scores.get(predictor, {}) if part else {}
            every |= {prefix + name: own.get(name) for name in like.scores[MODEL]}
        return every

    def values(predictor: str) -> dict[str, float | None]:
        return {name: one and one.value for name, one in scores(predictor).items()}

    estimator = found.predicted.estimator
    return {
        "label": found.predicted.examples.label,
        "rows": len(found.segments.actual),
        "overlap": found.overlap,
        "threshold": estimator.scale.threshold,
        **values(MODEL),
        "coverage": found.segments.coverage,
        "document_coverage": found.document_level and found.document_level.coverage,
        "intervals": {
            name: [one.low, one.high] for name, one in scores(MODEL).items() if one and one.low is not None
        },
        BASELINE: values(BASELINE),
        MEDIAN: values(MEDIAN),
        LENGTH: values(LENGTH),
        "smallest_set": found.record and smallest_set(found.record.importance),
    }


def _accuracy(found: Evaluation) -> Section:
    level, estimator = found.segments, found.predicted.estimator
    section = _table("accuracy", "Errors and ranking", level.scores, "Training mean", estimator.label)
    section.statements = [*found.cautions, *_errors_in_words(level, "segment", estimator.label)]
    if not found.record:
        section.statements.append("This model has no record of its training rows, so any overlap is unknown.")
    section.methods = [_METHODS]
    section.charts = [
        partial(scatter_chart, "Each segment", estimator.label, level.predicted, level.actual),
        partial(ranking_chart, estimator.label, level.actual[found.predicted.ranks.argsort(kind="stable")]),
    ]
    return section


def _documents(found: Evaluation, level: Level) -> Section:
    label = found.predicted.estimator.label
    section = _table("document_accuracy", "Whole documents", level.scores, "Training mean", label)
    section.statements = _errors_in_words(level, "document", label)
    if len(level.actual) > 1:
        section.charts = [partial(scatter_chart, "Each document", label, level.predicted, level.actual)]
    return section


def _errors_in_words(level: Level, noun: str, label: str) -> list[str]:
    """Against the better constant: where a label is skewed, its median alone beats its mean."""
    errors = {name: one for name, scores in level.scores.items() if (one := scores["mae"])}
    shown, own = in_unit(label), errors[MODEL]
    rival = min((name for name in (BASELINE, MEDIAN) if name in errors), key=lambda name: errors[name].value)
    gain = lead(errors[rival], own)
    if gain.low is None or gain.high is None:
        verdict = "These data are too few to tell whether that is more than chance."
    elif gain.low > 0 and label == HTER:  # "by 5%" would be read as a share of the other's error
        points = decimals(gain.value * 100, 1)
        verdict = f"The model is better, by {points} points ({interval(gain.times(100), '{:.1f}'.format)})."
    elif gain.low > 0:
        verdict = f"The model is better, by {with_interval(gain, shown)}."
    else:
        verdict = "The model is worse." if gain.high < 0 else "The difference is within chance."
    errors_said = (
        f"On {counted(len(level.actual), noun)}, the model’s MAE is {with_interval(own, shown)}, and the "
        f"training {'median' if rival == MEDIAN else 'mean'}’s {shown(errors[rival].value)}. {verdict}"
    )
    held = f"The 80% intervals held the true value for {percent(level.coverage)} of the {noun}s."
    return [errors_said, *_measures_in_words(level.scores[MODEL], "pearson", "spearman"), held]


def _measures_in_words(scores: Scores, *names: str) -> list[str]:
    return [f"{TITLES[name]} is {with_interval(estimate)}." for name in names if (estimate := scores[name])]


def _classes(found: Evaluation) -> Section:
    estimator = found.predicted.estimator
    section = _table("classes", "More work or less", found.classes.scores, "Majority class", estimator.label)
    section.statements = [
        classes_in_words(estimator),
        *_counts_in_words(found.classes, "segment", "more work"),
    ]
    return section


def _words(found: Evaluation) -> Section:
    estimator = found.predicted.estimator
    if found.words is None:
        why = (
            "This model marks no words: its training data had too few edited ones."
            if estimator.word_threshold is None
            else "These data have neither post-edits nor word tags."
        )
        return Section("words", "Doubtful words", statements=[why])
    section = _table("words", "Doubtful words", found.words.scores, "Every word BAD", estimator.label)
    section.statements = _counts_in_words(found.words, "word", "BAD")
    section.methods = [
        "Without tags of its own, a word of the MT is BAD where TER replaces, deletes or shifts it. Words "
        "were pooled over all segments, with BAD as the positive class."
    ]
    return section


def _counts_in_words(classes: Classes, noun: str, positive: str) -> list[str]:
    hits, false_alarms, misses, passes = map(round, classes.counts)
    return [
        f"Of {counted(hits + false_alarms + misses + passes, noun)}, {hits + misses:,} were {positive}. "
        f"The model found {hits:,} of those, and wrongly marked {counted(false_alarms, 'other')}.",
        *_measures_in_words(classes.scores[MODEL], "f1", "mcc"),
    ]


def _table(name: str, title: str, scores: dict[str, Scores], baseline: str, label: str) -> Section:
    predictors = {MODEL: "The model", BASELINE: baseline, MEDIAN: "Training median", LENGTH: "Length alone"}
    section = Section(name, title, [Column("predictor", format=predictors)])
    section.rows = [{"predictor": predictor} for predictor in scores]
    for measure in scores[MODEL]:
        columns = interval_columns(measure_column(measure, label), f"{measure}_low", f"{measure}_high")
        if measure == "delta_avg":  # it has no interval
            del columns[1:]
        section.columns += columns
        section.hide(*names_of(columns[1:]))
        for row, own in zip(section.rows, scores.values(), strict=True):
            row |= zip(names_of(columns), cells_of(own[measure]), strict=False)
    return section
