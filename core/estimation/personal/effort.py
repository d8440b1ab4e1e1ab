"""One editor's HTER and time, as regressions on their latest segments."""

import numpy as np

from .indicators import INDICATORS, OF_SOURCE
from .lessons import MT, ROW_WIDTH, SCRATCH, TM, Field
from .prior import Prior
from .regression import Belief, fit_line

USUAL_EFFORT = 0.5  # effort is the square root of HTER, whose errors are more even
SHORTEST_SECONDS = 0.3
_FURTHEST_SCORE = 4
_HALF_LIFE = 300  # segments, since editors and texts change
_CARRIED_WEIGHT = 0.5
# No public data times the repair of matches, so this is assumed: HTER is the share that does not match.
_MATCH_BELIEFS = Belief(0.05, 0.12), Belief(0, 0.06), Belief(1, 0.3)
_MATCH_NOISE = 0.18
# The first columns of the regression of time.
LEVEL, THIS_PROJECT, EFFORT_SLOPE, AFRESH = range(4)
PROJECT_DEVIATION = 0.25  # of the logarithm of one editor's pace, between projects; assumed


def standard_scores(rows: np.ndarray, prior: Prior) -> np.ndarray:
    centres, spreads = ([values[name] for name in INDICATORS] for values in (prior.centres, prior.spreads))
    scores = (rows[:, Field.FIRST_INDICATOR : ROW_WIDTH] - centres) / spreads
    scores[:, 1:] = np.clip(scores[:, 1:], -_FURTHEST_SCORE, _FURTHEST_SCORE)  # but time goes on with size
    return np.asarray(scores)


def confidence_scores(rows: np.ndarray, prior: Prior) -> np.ndarray:
    scores = (rows[:, Field.CONFIDENCE] - prior.centres["confidence"]) / prior.spreads["confidence"]
    return np.asarray(np.clip(np.nan_to_num(scores), -_FURTHEST_SCORE, _FURTHEST_SCORE))


class EffortModel:
    """``lessons`` are in the order of the work, and the last ``own`` of them are from this project."""

    def __init__(self, prior: Prior, lessons: np.ndarray, own: int) -> None:
        self._prior = prior
        age = np.arange(len(lessons))[::-1]
        is_own = age < own
        weights = 0.5 ** (age / _HALF_LIFE) * np.where(is_own, 1, _CARRIED_WEIGHT)
        efforts, starts = np.sqrt(lessons[:, Field.HTER]), lessons[:, Field.START]

        of = ~np.isnan(efforts) & (starts == MT)
        design = self._mt_design(lessons[of], is_own[of])
        self._mt = fit_line(design, efforts[of], weights[of], self._mt_beliefs(), prior.hter["noise"])
        of = ~np.isnan(efforts) & (starts == TM)
        design = _match_design(lessons[of], is_own[of])
        self._match = fit_line(design, efforts[of], weights[of], _MATCH_BELIEFS, _MATCH_NOISE)

        of = ~np.isnan(lessons[:, Field.SECONDS])
        timed, worked = lessons[of], lessons[of]
        worked[:, Field.START] = timed[:, Field.WORKED_FROM]
        self.timed = np.bincount(worked[:, Field.START].astype(int), minlength=3)  # by start
        times = np.log(np.maximum(timed[:, Field.SECONDS], SHORTEST_SECONDS))
        design = self.time_design(worked, is_own[of])
        self.time = fit_line(design, times, weights[of], self._time_beliefs(), prior.seconds["noise"])

        # Long times lie further from the median than short ones, so a sum is more than its medians.
        expected = self.time_design(timed, is_own[of]) @ self.time.coefficients
        shares = weights[of] * np.exp(expected)
        shares *= weights[of].sum() / max(shares.sum(), 1e-9)
        seen = shares @ np.exp(self.time.tamed(times - expected))
        self.mean_factor = float((seen + 20 * np.exp(self.time.noise**2 / 2)) / (shares.sum() + 20))

    def hter(self, rows: np.ndarray) -> np.ndarray:
        """A row each: the median and its 80% interval; NaN from scratch."""
        ranges = np.full((len(rows), 3), np.nan)
        mt, tm = rows[:, Field.START] == MT, rows[:, Field.START] == TM
        ranges[mt] = self._mt.ranges(self._mt_design(rows[mt], True))
        ranges[tm] = self._match.ranges(_match_design(rows[tm], True))
        return np.asarray(np.clip(ranges, 0, 1) ** 2)

    def seconds(self, rows: np.ndarray) -> np.ndarray:
        return np.asarray(np.exp(self.time.ranges(self.time_design(rows))))

    def efforts(self, rows: np.ndarray, is_own: np.ndarray | bool = True) -> np.ndarray:
        mt = self._mt.medians(self._mt_design(rows, is_own))
        tm = self._match.medians(_match_design(rows, is_own))
        efforts = np.select([rows[:, Field.START] == MT, rows[:, Field.START] == TM], [mt, tm], USUAL_EFFORT)
        return np.asarray(np.clip(efforts, 0, 1))

    def time_design(self, rows: np.ndarray, is_own: np.ndarray | bool = True) -> np.ndarray:
        """The start acts only through its expected effort, so one threshold holds for all segments."""
        effort, starts = self.efforts(rows, is_own) - USUAL_EFFORT, rows[:, Field.START]
        scores = standard_scores(rows, self._prior)[:, : len(OF_SOURCE)]
        return _columns(
            rows, 1, is_own, effort, starts == SCRATCH, starts == TM, (starts == TM) * effort, scores
        )

    def _time_beliefs(self) -> list[Belief]:
        known = self._prior.seconds
        return [
            Belief(known["level"], known["between_editors"]),
            Belief(0, PROJECT_DEVIATION),
            Belief(known["effort"], 0.8),
            Belief(known["scratch"], 0.6),
            Belief(0, 0.3),
            Belief(0, 0.8),
            *(Belief(known[name], 0.08 if name == "size" else 0.03) for name in OF_SOURCE),
        ]

    def _mt_design(self, rows: np.ndarray, is_own: np.ndarray | bool) -> np.ndarray:
        """Where a trained model has spoken, its word takes the place of the prior's."""
        known = self._prior.hter
        scores = np.clip(standard_scores(rows, self._prior), -_FURTHEST_SCORE, _FURTHEST_SCORE)
        confidence, is_confident = confidence_scores(rows, self._prior), ~np.isnan(rows[:, Field.CONFIDENCE])
        plain = scores @ [known[name] for name in INDICATORS]
        by_prior = np.where(
            is_confident, plain * known["beside_confidence"] + confidence * known["confidence"], plain
        )
        is_trained = ~np.isnan(rows[:, Field.TRAINED])
        trained = np.nan_to_num(np.sqrt(np.clip(rows[:, Field.TRAINED], 0, 1)) - known["level"])
        memories = rows[:, Field.MEMORY] * ~is_trained, rows[:, Field.MEMORY] * is_trained
        opinions = by_prior * ~is_trained, trained, by_prior * is_trained
        return _columns(rows, 1, is_own, *opinions, is_trained, is_confident, confidence, *memories, scores)

    def _mt_beliefs(self) -> list[Belief]:
        known = self._prior.hter
        return [
            Belief(known["level"], 0.15),
            Belief(0, 0.08),
            Belief(1, 0.4),
            Belief(1.15, 0.25),  # a model gives means, which vary less than medians
            Belief(0, 0.25),
            Belief(0, 0.04),
            Belief(0, 0.04),
            Belief(0, 0.025),
            Belief(known["memory"], 0.4),
            Belief(0.4, 0.4),  # a model knows most of these words already
            *[Belief(0, 0.012)] * len(INDICATORS),
        ]


def _match_design(rows: np.ndarray, is_own: np.ndarray | bool) -> np.ndarray:
    return _columns(rows, 1, is_own, np.sqrt(rows[:, Field.MISMATCH]))


def _columns(rows: np.ndarray, *columns: np.ndarray | float) -> np.ndarray:
    whole = [one if isinstance(one, np.ndarray) else np.full(len(rows), one) for one in columns]
    return np.column_stack(whole).astype(float, copy=False)
