"""A trained estimator, and its predictions for words, segments and documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...errors import RedraftError
from ...localising import tr, tr_n
from ...progress import Progress
from ...text.languages import LanguagePair
from ...text.tokens import count_words
from ..cases import BatchWarning, Case, IndicatorFamily, Prediction, Range, Signaller, Span
from ..words import carried_over, word_spans
from .calibration import Calibration
from .hash_table import Floats, require
from .indicators import CONFIDENCE, Indicators, surface_indicators
from .knowledge import Knowledge
from .labels import LabelScale
from .learners import Regressor
from .texts import TokenArrays
from .word_model import WordModel, risk_indicators, stacked

_CASES_AT_ONCE = 500


@dataclass(frozen=True)
class Stage:
    """From indicators to predictions."""

    names: list[str]
    words: WordModel | None
    regressor: Regressor
    calibration: Calibration

    def __post_init__(self) -> None:
        require(len(self.names) == len(self.regressor.scaler.means), "the indicators do not fit")


class _Answer(NamedTuple):
    label: Range
    risk: float
    word_risks: list[float]
    word_threshold: float


@dataclass(frozen=True)
class Estimator:
    languages: LanguagePair
    label: str
    signature: str
    rows: int  # with a label, in training
    label_mean: float  # there; it is the trivial baseline
    versions: dict[str, str]  # of the signallers that it was trained with
    indicators: dict[str, IndicatorFamily]
    scale: LabelScale
    knowledge: Knowledge
    stage: Stage
    without_confidence: Stage | None  # for cases that lack the confidence that ``stage`` was trained with

    def __post_init__(self) -> None:
        require(list(self.indicators) == self.stage.names, "the indicators are not those of the model")
        require((CONFIDENCE in self.indicators) == bool(self.without_confidence), "a stage is missing")

    @property
    def needs(self) -> list[str]:
        return list(self.versions)

    @property
    def word_threshold(self) -> float | None:
        """The risk from which a word is BAD. None if there were no edited words to learn from."""
        return self.stage.words.threshold if self.stage.words else None

    def predict(
        self, cases: Sequence[Case], signallers: Sequence[Signaller] = (), progress: Progress | None = None
    ) -> list[Prediction]:
        predictions = []
        for case, answer in zip(cases, self._answers(cases, signallers, progress), strict=True):
            risks = zip(word_spans(case.mt), answer.word_risks, strict=False)
            doubtful = [span for span, risk in risks if risk >= answer.word_threshold]
            predictions.append(Prediction(answer.label, answer.risk, doubtful))
        return predictions

    def word_risks(
        self,
        cases: Sequence[Case],
        spans: Sequence[Sequence[Span]],
        signallers: Sequence[Signaller] = (),
        progress: Progress | None = None,
    ) -> list[list[float]]:
        """The chance that each span is BAD: the mean over the tokens that it overlaps, or 0 for none."""
        if self.word_threshold is None:
            raise RedraftError("This model does not judge words: it needs more post-edits to learn from.")
        answers = self._answers(cases, signallers, progress)
        return [
            carried_over(answer.word_risks, word_spans(case.mt), wanted, 0.0)
            for case, wanted, answer in zip(cases, spans, answers, strict=True)
        ]

    def document_weights(self, cases: Sequence[Case]) -> list[float]:
        """Keystrokes add up, rates are averaged over words, and any other label over segments."""
        texts = ({"hter": case.mt, "seconds_per_word": case.source}.get(self.label, "") for case in cases)
        weights = [max(count_words(text), 1) for text in texts]
        total = 1 if self.label == "keystrokes" else sum(weights)
        return [weight / total for weight in weights]

    def document(self, cases: Sequence[Case], predictions: Sequence[Prediction]) -> Range:
        if not cases:
            raise RedraftError("A document without segments has no estimate.")
        if len(cases) == 1:
            return predictions[0].label
        lacking = self.without_confidence if any(map(_lacks_confidence, cases)) else None
        calibration = (lacking or self.stage).calibration
        weights = np.array(self.document_weights(cases))
        values = np.array([prediction.label.value for prediction in predictions])
        value = calibration.mean_ratio * weights @ values
        margin = calibration.sum_margin(self.scale.evened(values), weights)
        limits = weights.sum() * self.scale.lowest, weights.sum() * self.scale.highest
        return Range(*np.clip([value, value - margin, value + margin], *limits).tolist())

    def _answers(
        self, cases: Sequence[Case], signallers: Sequence[Signaller], progress: Progress | None
    ) -> Iterator[_Answer]:
        progress = progress or Progress()
        needed = self._needed(signallers, progress)
        if self.without_confidence and (lacking := sum(map(_lacks_confidence, cases))):
            warning = tr_n(
                "{count:,} segment had no confidence score from the engine, so the estimate does without.",
                "{count:,} segments had no confidence score from the engine, so the estimate does without.",
                lacking,
            )
            progress.warn(BatchWarning(warning))
        for start in range(0, len(cases), _CASES_AT_ONCE):
            progress.on_step(tr("Estimating: {done:,}", done=start) if start else tr("Estimating"))
            some = cases[start : start + _CASES_AT_ONCE]
            source = TokenArrays.of(case.source for case in some)
            found = surface_indicators(source, TokenArrays.of(case.mt for case in some))
            found.add_confidence(some)
            self.knowledge.add_indicators(found, source)
            for signaller in needed:
                found.add_signals(some, signaller, progress)
            answers = others = self._apply(self.stage, found)
            if self.without_confidence and any(map(_lacks_confidence, some)):
                others = self._apply(self.without_confidence, found)
            for case, answer, other in zip(some, answers, others, strict=True):
                yield other if _lacks_confidence(case) else answer

    def _apply(self, stage: Stage, found: Indicators) -> list[_Answer]:
        columns = found.segments
        risks: Floats = np.zeros(0)
        if stage.words:
            risks = stage.words.risks(found)
            columns = columns | risk_indicators(found.mt, risks)
        scores = stage.regressor(stacked(columns, stage.names, len(found.mt.sizes)))
        ranges = np.column_stack(stage.calibration.ranges(scores, self.scale)).tolist()
        threshold = stage.words.threshold if stage.words else 1.0
        return [
            _Answer(Range(*label), float(risk), words.tolist(), threshold)
            for label, risk, words in zip(
                ranges, stage.calibration.risks(scores), np.split(risks, found.mt.starts[1:]), strict=True
            )
        ]

    def _needed(self, signallers: Sequence[Signaller], progress: Progress) -> list[Signaller]:
        given = {signaller.name: signaller for signaller in signallers}
        for name, version in self.versions.items():
            if name not in given:
                raise RedraftError(
                    "This model was trained with “{name}”, and cannot estimate without it.", name=name
                )
            if given[name].version != version:
                progress.warn(
                    "This model was trained with another version of “{name}” ({version}), so its "
                    "estimates may be off. Train it again.",
                    name=name,
                    version=version,
                )
        return [given[name] for name in self.versions]


def _lacks_confidence(case: Case) -> bool:
    return case.confidence is None or not np.isfinite(case.confidence)
