"""Scoring files of translations against references."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from ...errors import RedraftError
from ...files.lines import trimmed
from ...formats.word_lists import read_function_words, read_thesaurus
from ...localising import tr, tr_n
from ...metrics.catalogue import METRICS, TEXT_METRICS, make_metric, metric_names, text_metrics
from ...metrics.metric import Metric
from ...metrics.options import Options
from ...progress import Progress, counted, first_of
from ...tables.sheets import Cell
from ...tables.table import Table
from .files import MAX_CHARACTERS, ScoredFiles, ScoreFiles, TextsToScore

_MEAN_BLEU = "pos-bleu-mean"
_TAKE_THE_PROFILE = ("ter", "wer", "per", "cder", "gtm")
_COUNT_MATCHES = ("bleu", "chrf", "nist", "gtm", "meteor")


@dataclass
class MetricScore:
    name: str
    title: str
    is_fraction: bool
    score: float
    signature: str
    details: dict[str, float | list[float]]
    segments: list[float]

    def shown(self, score: float) -> str:
        return f"{score:.2%}" if self.is_fraction else f"{score:.4f}"

    @property
    def explanation(self) -> str:
        """What the score is made of, and over how many segments."""
        parts = self.details
        if "edits" in parts:
            said = f"{parts['edits']:,.0f} edits over {parts['reference_tokens']:,.10g} tokens"
        elif isinstance(precisions := parts.get("precisions"), list):
            shares = " ".join(f"{one:.1%}" for one in precisions)
            said = f"precisions {shares}, brevity penalty {parts['brevity_penalty']:.4f}"
        else:
            said = ", ".join(f"{name} {value:.2%}" for name, value in parts.items())
        return f"{said} in {counted(len(self.segments), 'segment')}".lstrip()

    def __str__(self) -> str:
        headline = f"{self.title} {self.shown(self.score)}{':' if self.details else ''}"
        return f"{headline} {self.explanation}\n{self.signature}"


@dataclass
class Scores:
    texts: TextsToScore
    metrics: list[MetricScore]

    def __str__(self) -> str:
        return "\n".join(map(str, self.metrics))

    def document(self) -> dict[str, object]:
        return {
            one.name: {
                "score": one.score,
                "signature": one.signature,
                **one.details,
                "segments": one.segments,
            }
            for one in self.metrics
        }

    def corpus_table(self) -> Table:
        rows: list[dict[str, Cell]] = [
            {"metric": one.name, "score": one.score, "details": one.explanation, "signature": one.signature}
            for one in self.metrics
        ]
        return Table("scores", ["metric", "score", "details", "signature"], rows)

    def segment_table(self) -> Table:
        count = len(self.texts.references[0])
        references = ["ref"] if count == 1 else [f"ref_{number}" for number in range(1, count + 1)]
        signature = "; ".join(f"{one.name} {one.signature}" for one in self.metrics)

        def rows() -> Iterator[dict[str, Cell]]:
            for index, (text, others) in enumerate(zip(*self.texts, strict=True)):
                row: dict[str, Cell] = {"line": index + 1, "hyp": text, "signature": signature}
                row |= zip(references, others, strict=True)
                yield row | {one.name: one.segments[index] for one in self.metrics}

        columns = ["line", *(one.name for one in self.metrics), "hyp", *references, "signature"]
        return Table("segment scores", columns, rows())


def with_word_lists(
    options: Options, function_words: Path | None, thesaurus: Path | None, progress: Progress
) -> Options:
    meteor = options.meteor
    if function_words:
        meteor = replace(meteor, function_words=read_function_words(function_words, progress))
    if thesaurus:
        meteor = replace(meteor, thesaurus=read_thesaurus(thesaurus, progress))
    return replace(options, meteor=meteor)


def score_files(files: ScoreFiles, wanted: Sequence[str], options: Options, progress: Progress) -> Scores:
    """Among ``wanted``, "all" is every metric that the files allow."""
    read = ScoredFiles(files, progress, options.language)
    names = metric_names(wanted, tuple(METRICS) if read.has_tags else TEXT_METRICS)
    metrics = [make_metric(name, options) for name in names]
    tags, kind = read.tags() if "pos-bleu" in names else (read.texts, "")
    _warn(read.texts, str(files.references[0]), names, options, progress)

    found = []
    for metric in metrics:
        if metric.name != "pos-bleu":
            found.append(_score(metric, read.texts, progress))
            continue
        of_tags = _score(metric, tags, progress)
        of_tags.signature += f"|tags:{kind}"
        found.append(of_tags)
        if read.has_tags:
            of_words = next((one for one in found if one.name == "bleu"), None)
            of_words = of_words or _score(make_metric("bleu", options), read.texts, progress)
            found.append(_mean(of_words, of_tags, kind))
    return Scores(read.texts, found)


def score_texts(
    lists: Sequence[Sequence[object]], wanted: Sequence[str], options: Options, progress: Progress
) -> Scores:
    """The first list holds the translations, and each other a reference."""
    if len(set(map(len, lists))) > 1 or not lists[0]:
        counts = ", ".join(f"{len(one):,}" for one in lists)
        raise RedraftError("The lists need the same number of segments, but have {counts}.", counts=counts)
    for number, segment in chain.from_iterable(enumerate(one, 1) for one in lists):
        if not isinstance(segment, str) or len(segment) > MAX_CHARACTERS:
            raise RedraftError(
                "Segment {number} is not a text of at most {limit:,} characters, but {segment!r:.40}.",
                number=number,
                limit=MAX_CHARACTERS,
                segment=segment,
            )
    first, *others = ([trimmed(str(segment)) for segment in one] for one in lists)
    texts, metrics = TextsToScore(first, list(zip(*others, strict=True))), text_metrics(wanted, options)
    _warn(texts, tr("The references"), [metric.name for metric in metrics], options, progress)
    return Scores(texts, [_score(metric, texts, progress) for metric in metrics])


def _score(metric: Metric, texts: TextsToScore, progress: Progress) -> MetricScore:
    # A gap beside another reference is no reference. As an empty one, it would halve TER's mean length.
    references = [tuple(filter(str.strip, own)) or own for own in texts.references]
    counts = set(map(len, references))
    statistics = metric.statistics(texts.hypotheses, references, progress)
    sums, signature = (
        statistics.sum(axis=0),
        f"{metric.signature}|refs:{'var' if len(counts) > 1 else min(counts)}",
    )
    score, segments = float(metric.score(sums)), metric.segment_scores(statistics).tolist()
    return MetricScore(
        metric.name, metric.title, metric.is_fraction, score, signature, metric.details(sums), segments
    )


def _mean(words: MetricScore, tags: MetricScore, kind: str) -> MetricScore:
    segments = [(one + other) / 2 for one, other in zip(words.segments, tags.segments, strict=True)]
    score, signature = (words.score + tags.score) / 2, f"{words.signature}|tags:{kind}|mean:arithmetic"
    return MetricScore(
        _MEAN_BLEU, "Mean BLEU", True, score, signature, {"words": words.score, "tags": tags.score}, segments
    )


def _warn(
    texts: TextsToScore, reference: str, names: list[str], options: Options, progress: Progress
) -> None:
    language, profile = options.language, options.profile
    advice = tr("splits at spaces, so {language} text must be segmented already.", language=language)
    if language.unspaced and profile.banded and set(names) & set(_TAKE_THE_PROFILE):
        progress.warn("The {name} profile {advice}", name=profile.name, advice=advice)
    if language.unspaced and options.tokens == "space":
        progress.warn("The space tokeniser {advice}", advice=advice)
    empty = [number for number, others in enumerate(texts.references, 1) if not "".join(others).strip()]
    if empty and set(names) & set(_COUNT_MATCHES):
        progress.warn(
            tr_n(
                "{references}: nothing can match the empty line {numbers}.",
                "{references}: nothing can match the empty lines {numbers}.",
                len(empty),
                numbers=first_of(empty),
                references=reference,
            )
        )
