"""All that learns from an open project. It lives in the process that ``learners_process`` starts.

No request takes long, so that the one for the current segment never waits: long work is done a moment at a
time, and the window asks again. Each request finds its own way from the log, so the process can be replaced.
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from ..editing.forecast import Forecast
from ..errors import Cancelled
from ..estimation.forecasts.forecaster import Forecaster
from ..estimation.forecasts.log import last_seq
from ..estimation.forecasts.outlook import Outlook
from ..progress import Progress
from ..rules.learning.learner import MOST_AT_ONCE, LearnedRule, Learner
from ..rules.storage import stored_rules
from ..store.database import Database
from ..store.segments import Segment
from ..store.settings import read_languages
from ..store.suggestions import Suggestion
from .rules import corrections

T = TypeVar("T")

MOMENT_SECONDS = 0.08
_FIRST_LESSONS_SECONDS = 1.0  # an estimate that has learned is worth this wait, once


class Learners:
    def __init__(self, path: Path, home: Path | None) -> None:
        self._database, self._home = Database(path, writable=False), home
        self._forecaster: Forecaster | None = None
        self._progress = Progress()
        self._rules: Learner | None = None
        self._rules_seq = self._rules_round = 0

    def forecast(self, editor: str, segment: Segment, offers: Sequence[Suggestion]) -> Forecast:
        return self._caught_up(editor).forecast(segment, offers, self._progress)

    def doubtful(self, editor: str, segment: Segment) -> list[tuple[int, int]]:
        return self._caught_up(editor).doubtful(segment, self._progress)

    def glance(self, editor: str, wanted: Sequence[int], whole: bool) -> tuple[Outlook, list[str], bool]:
        """With all warnings so far, and whether there is anything to ``go_on`` with."""
        forecaster, progress = self._caught_up(editor), self._progress
        outlook = forecaster.glance(wanted, whole, progress)
        is_behind = forecaster.is_behind(progress)
        return outlook, list(dict.fromkeys(progress.warnings)), is_behind

    def go_on(self, editor: str) -> bool:
        """Whether there is more."""
        forecaster = self._forecaster or self._caught_up(editor)
        self._for_a_moment(forecaster.go_on, MOMENT_SECONDS)
        return forecaster.is_behind(self._progress)

    def stop_estimating(self) -> None:
        """Keeps what was learned for the editor's next project. It must come before another editor."""
        forecaster, self._forecaster, self._progress = self._forecaster, None, Progress()
        if forecaster:
            forecaster.close()

    def offers(self, round_number: int) -> list[LearnedRule] | None:
        """The rules that the corrections suggest, or None if it is not done. A new round starts afresh."""
        with self._database.read() as connection:
            if self._rules is None or round_number != self._rules_round:
                self._rules = Learner(read_languages(connection).target)
                self._rules_seq, self._rules_round = 0, round_number
            learner, known = self._rules, stored_rules(connection)
            for correction in corrections(connection, self._rules_seq, MOST_AT_ONCE):
                learner.add(*correction)
            self._rules_seq = last_seq(connection)
        return self._for_a_moment(lambda progress: learner.offers(known, progress=progress), MOMENT_SECONDS)

    def count_offers(self, round_number: int) -> int | None:
        offers = self.offers(round_number)
        return None if offers is None else len(offers)

    def _caught_up(self, editor: str) -> Forecaster:
        seconds = MOMENT_SECONDS if self._forecaster else _FIRST_LESSONS_SECONDS
        self._forecaster = self._forecaster or Forecaster(self._database, editor, self._home, hurried=True)
        self._for_a_moment(self._forecaster.catch_up, seconds)
        return self._forecaster

    def _for_a_moment(self, job: Callable[[Progress], T], seconds: float) -> T | None:
        """The time runs from its first step, so that it gets on however busy the computer is."""
        deadline: float | None = None

        def step(_message: str) -> None:
            nonlocal deadline
            if deadline is None:
                deadline = time.monotonic() + seconds
            elif time.monotonic() >= deadline:
                raise Cancelled

        try:
            return job(Progress(step, self._progress.warnings))
        except Cancelled:
            return None
