"""The two metrics that ship with Redraft. ``tests/benchmarks/task_metric.py`` makes their weights."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ...files.disk import RESOURCES
from ...localising import tr
from ...progress import Progress
from ...text.languages import Language, LanguagePair
from . import quality
from .edits import EDITS, LENGTH, edit_values, length_values
from .texts import CHARACTERS_A_WORD, measured
from .weights import Columns, Weights

SHIPPED = {name: RESOURCES / "metrics" / f"{name}.toml" for name in ("effort_score", "estimated_effort")}


@cache
def shipped(name: str) -> Weights:
    """Not read as a user's file is: the libraries for that would add 35 MB to the window."""
    return Weights(**tomllib.loads(SHIPPED[name].read_text(encoding="utf-8")))


def effort_scores(
    mts: Sequence[str], post_edits: Sequence[str], language: Language, progress: Progress
) -> list[float]:
    """The seconds for each MT word that a typical editor of the IWSLT 2019 study would have taken.

    The texts are plain. In a language without spaces it is seconds for each character, like other rates.
    """
    weights = shipped("effort_score")
    scores = weights.scores(effort_columns(mts, post_edits, progress))
    return list((scores * unit_factor(weights, language)).tolist())


def estimated_effort(
    sources: Sequence[str], mts: Sequence[str], pair: LanguagePair, progress: Progress
) -> list[float]:
    """A rough guess at HTER from plain source and MT alone. Compare it only within one language pair."""
    columns = estimate_columns(sources, mts, progress)
    if pair.source.base == pair.target.base:  # between two varieties, a copied word is no fault
        columns["quality_copied"][:] = np.nan
    return list(shipped("estimated_effort").scores(columns).tolist())


def unit_factor(weights: Weights, language: Language) -> float:
    """Turns a time for each word into one for each character, or back, where the language needs it."""
    if weights.word_unit in ("", language.word_unit):
        return 1
    return 1 / CHARACTERS_A_WORD if language.unspaced else CHARACTERS_A_WORD


def effort_columns(mts: Sequence[str], post_edits: Sequence[str], progress: Progress) -> Columns:
    def values(mt: str, post_edit: str) -> tuple[float, ...]:
        before = measured(mt)
        return length_values(before) + edit_values(before, before if post_edit == mt else measured(post_edit))

    pairs = progress.track(tr("Scoring effort"), zip(mts, post_edits, strict=True))
    return as_columns([*LENGTH, *EDITS], (values(*pair) for pair in pairs))


def estimate_columns(sources: Sequence[str], mts: Sequence[str], progress: Progress) -> Columns:
    pairs = progress.track(
        tr("Estimating effort"), zip(map(measured, sources), map(measured, mts), strict=True)
    )
    rows = (
        quality.readability_values(one) + quality.fluency_values(mt) + quality.adequacy_values(one, mt)
        for one, mt in pairs
    )
    return as_columns([*quality.READABILITY, *quality.FLUENCY, *quality.ADEQUACY], rows)


def as_columns(names: Sequence[str], rows: Iterable[Sequence[float]]) -> Columns:
    table = np.fromiter(rows, dtype=np.dtype((float, len(names))))
    return dict(zip(names, table.T, strict=True))
