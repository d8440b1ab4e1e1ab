"""The project's trained model, as one more input to an editor's forecasts."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ...errors import RedraftError
from ...localising import tr
from ...progress import Progress
from ...store.database import Database
from ...store.settings import read_languages, read_settings, write_settings
from ...text.languages import LanguagePair
from ...text.tokens import nfc, token_spans
from ..cases import BatchWarning, Case, Prediction, Signaller
from ..personal.lessons import Beginning, Opinion

if TYPE_CHECKING:
    from ..trained.estimator import Estimator

_REMEMBERED = 64
_HTER_OF_RISK = 0.1, 0.45  # for no risk and for a certain one; the editor's own work then rescales it


class TrainedModel:
    """It is loaded when first asked. After any failure it says nothing more, and ``problem`` tells why."""

    def __init__(self, path: Path | None, languages: LanguagePair, home: Path | None) -> None:
        self._path, self._languages, self._home = path, languages, home
        self._estimator: Estimator | None = None
        self._signallers: list[Signaller] = []
        self._stack = ExitStack()
        self._opinions: dict[Case, Opinion] = {}
        self.problem: str | None = None

    def ready(self, progress: Progress) -> "Estimator | None":
        if self._path and self._home:
            from ..trained.signallers import open_signallers

            path, self._path = self._path, None
            with self._asking(progress):
                self._estimator = _load(path, self._languages)
                opening = open_signallers(self._home, self._languages, self._estimator.needs, spare_cores=1)
                self._signallers = self._stack.enter_context(opening)
        return self._estimator

    def inform(self, beginning: Beginning, progress: Progress) -> Beginning:
        """Gives an MT the model's opinion of it and of its words."""
        if beginning.start != "mt" or not (estimator := self.ready(progress)):
            return beginning
        case = case_of(beginning)
        if case not in self._opinions:
            (hter,), risks = self.expected_hter([case], progress), None
            if self._estimator and estimator.word_threshold is not None:
                spans = [span or (0, 0) for span in token_spans(case.mt, beginning.reading.written)]
                with self._asking(progress) as quiet:
                    risks = np.array(estimator.word_risks([case], [spans], self._signallers, quiet)[0])
            if len(self._opinions) >= _REMEMBERED:
                del self._opinions[next(iter(self._opinions))]
            self._opinions[case] = Opinion(hter, risks)
        beginning.take(self._opinions[case])
        return beginning

    def expected_hter(self, cases: Sequence[Case], progress: Progress) -> list[float]:
        """NaN where there is no model."""
        if estimator := self.ready(progress):
            with self._asking(progress) as quiet:
                return [_as_hter(estimator, one) for one in estimator.predict(cases, self._signallers, quiet)]
        return [np.nan] * len(cases)

    def close(self) -> None:
        self._estimator = None
        self._stack.close()

    @contextmanager
    def _asking(self, progress: Progress) -> Iterator[Progress]:
        quiet = Progress(progress.on_step)
        try:
            yield quiet
        except RedraftError as problem:
            self.problem = tr(
                "The estimates do without the project’s trained model. {problem}", problem=problem
            )
            progress.warn(self.problem)
            self.close()
        progress.warnings += [
            one for one in quiet.warnings if not (isinstance(one, BatchWarning) or one in progress.warnings)
        ]


def case_of(beginning: Beginning) -> Case:
    return Case(beginning.source, nfc(beginning.text), beginning.confidence)


def use_model(database: Database, model: Path | None, home: Path) -> None:
    """Refuses one that could not serve this project here. None stops using any."""
    from ..trained.signallers import open_signallers

    with database.write(durable=True) as connection:
        if model:
            languages = read_languages(connection)
            with open_signallers(home, languages, _load(model, languages).needs):
                pass
        chosen = str(model.absolute()) if model else None
        write_settings(connection, replace(read_settings(connection), estimator=chosen))


def _load(path: Path, languages: LanguagePair) -> "Estimator":
    from ..trained.model_file import load_estimator

    try:
        is_file = path.is_file()
    except OSError:
        is_file = False
    if not is_file:
        raise RedraftError("{path}: there is no such file.", path=path)
    return load_estimator(path, languages)


def _as_hter(estimator: "Estimator", prediction: Prediction) -> float:
    if estimator.label == "hter":
        return prediction.label.value
    return float(np.interp(prediction.risk, (0, 1), _HTER_OF_RISK))
