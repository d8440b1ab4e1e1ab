"""Training an estimator. Every learned indicator of a row comes from folds that do not hold that row."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ...errors import RedraftError
from ...localising import tr, tr_n
from ...metrics.metric import signed
from ...progress import Progress
from ..cases import Example, Examples, IndicatorFamily, Signaller
from .calibration import Calibration
from .estimator import Estimator, Stage
from .folds import FOLDS, deal_folds, find_groups
from .hash_table import Floats, Indexes
from .indicators import CONFIDENCE, Indicators, signal_name
from .knowledge import Knowledge
from .labels import LabelScale, find_scale, rises_with_work
from .learners import Regressor
from .material import cross_fitted_indicators, gather_material
from .word_model import RISK_INDICATORS, WordModel, risk_indicators, stacked

LEAST_ITEMS = 30
_LARGEST_LABEL = 1e15


@dataclass(frozen=True)
class TrainingOptions:
    families: Collection[IndicatorFamily] = tuple(IndicatorFamily)
    use_confidence: bool = True  # the cases' own, as opposed to a signaller's
    threshold: float | None = None  # between the classes; by default the median label
    higher_is_worse: bool | None = None  # by default it follows from the label's name and the post-edits
    seed: int = 0


@dataclass(frozen=True)
class Matrix:
    """The cross-fitted indicators of the rows that have a label, to find out which of them matter."""

    examples: list[Example]
    indicators: dict[str, IndicatorFamily]  # in the order of the columns
    values: Floats
    labels: Floats
    folds: Indexes
    scale: LabelScale
    seed: int

    @property
    def mixed(self) -> list[str]:
        """The word classifier's risks, which draw on every family that it was trained with."""
        return [name for name in self.indicators if name in RISK_INDICATORS]

    def refit(self, names: Collection[str]) -> Floats:
        """Each row's prediction from the other folds, by the final learner on these indicators alone."""
        columns = self.values[:, [name in names for name in self.indicators]]
        scores = Regressor.learn(columns, self.scale.evened(self.labels), self.folds, self.seed)[1]
        return self.scale.restored(scores)


def train_estimator(
    examples: Examples, options: TrainingOptions, signallers: Sequence[Signaller], progress: Progress
) -> tuple[Estimator, Matrix]:
    labels = np.array([row.label for row in examples.rows], np.float64)
    known = np.isfinite(labels)
    labelled = list(compress(examples.rows, known))
    _check_labels(examples, labelled)
    # Rows without a label still teach words, and come last so that the others fill every fold.
    rows = labelled + list(compress(examples.rows, ~known))
    labels = labels[known]
    groups = find_groups(labelled)
    folds = deal_folds(groups, options.seed)
    of_item = {row.item: fold for row, fold in zip(labelled, folds, strict=True)}
    all_folds = np.array([of_item.setdefault(row.item, len(of_item) % FOLDS) for row in rows], np.intp)

    material = gather_material(rows, progress)
    worse = options.higher_is_worse
    if worse is None:
        worse = rises_with_work(examples.label, labels, material.mt.mean(material.bad)[: len(labels)])
    scale = find_scale(examples.label, labels, options.threshold, worse)
    material.labels[: len(labels)] = scale.evened(labels)
    used = [one for one in signallers if set(one.families.values()) & set(options.families)]
    found = cross_fitted_indicators(rows, material, all_folds, used, progress)
    names = _usable(examples, found, len(labels), options, progress)

    def learn_stage(names: list[str]) -> tuple[Stage, Floats]:
        words, columns = None, found.segments
        if names and (both := WordModel.learn(found, names, material.bad, all_folds, options.seed, progress)):
            words, risks = both
            columns, names = columns | risk_indicators(found.mt, risks), [*names, *RISK_INDICATORS]
        progress.on_step(tr("Learning the label"))
        values = stacked(columns, names, len(rows))[: len(labels)]
        regressor, scores = Regressor.learn(values, scale.evened(labels), folds, options.seed)
        return Stage(names, words, regressor, Calibration.learn(scores, labels, scale, groups)), values

    stage, values = learn_stage(names)
    if not stage.words and not np.isnan(material.bad).all():
        progress.warn("The model will mark no words: these rows do not show which ones get edited.")
    fallback = learn_stage([one for one in names if one != CONFIDENCE])[0] if CONFIDENCE in names else None
    families = [family for family in IndicatorFamily if family in {found.families[name] for name in names}]
    of_risks = IndicatorFamily.ADEQUACY if IndicatorFamily.ADEQUACY in families else families[0]
    indicators = {name: found.families.get(name, of_risks) for name in stage.names}
    versions = {
        one.name: one.version for one in used if any(signal_name(one, own) in names for own in one.families)
    }
    extras = [CONFIDENCE, *versions] if fallback else list(versions)
    signature = signed(
        f"pair:{examples.languages.source}>{examples.languages.target}|label:{examples.label}",
        f"rows:{len(labels)}|families:{'+'.join(families)}|with:{'+'.join(extras) or 'none'}",
        f"folds:{FOLDS}|seed:{options.seed}",
    )
    progress.on_step(tr("Learning from all rows"))
    estimator = Estimator(
        examples.languages,
        examples.label,
        signature,
        len(labels),
        float(labels.mean()),
        versions,
        indicators,
        scale,
        Knowledge.learn(material),
        stage,
        fallback,
    )
    return estimator, Matrix(labelled, indicators, values, labels, folds, scale, options.seed)


def _check_labels(examples: Examples, labelled: list[Example]) -> None:
    items = len({row.item for row in labelled})
    if items < LEAST_ITEMS:
        raise RedraftError(
            tr_n(
                "{name}: too few rows to learn from: “{label}” is known for {count:,} different segment, and "
                "training needs at least {fewest}.",
                "{name}: too few rows to learn from: “{label}” is known for {count:,} different segments, "
                "and training needs at least {fewest}.",
                items,
                name=examples.name,
                label=examples.label,
                fewest=LEAST_ITEMS,
            )
        )
    if len({row.label for row in labelled}) == 1:
        raise RedraftError(
            "{name}: “{label}” is {value:g} in every row. There is nothing to learn from a constant label.",
            name=examples.name,
            label=examples.label,
            value=labelled[0].label,
        )
    if (largest := max(abs(row.label or 0) for row in labelled)) > _LARGEST_LABEL:
        raise RedraftError(
            "{name}: “{label}” reaches {largest:g}, which is too large.",
            name=examples.name,
            label=examples.label,
            largest=largest,
        )


def _usable(
    examples: Examples, found: Indicators, size: int, options: TrainingOptions, progress: Progress
) -> list[str]:
    """The indicators of the chosen families that vary, and that at least half of the rows have."""
    names = []
    for name, family in found.families.items():
        if family not in options.families or (name == CONFIDENCE and not options.use_confidence):
            continue
        values = found.segments[name][:size]
        values = values[np.isfinite(values)]
        if 0 < len(values) < size / 2:
            progress.warn(
                "“{name}” is left out: only {number:,} of {size:,} rows have it.",
                name=name,
                number=len(values),
                size=size,
            )
        elif len(values) and np.ptp(values) > 1e-9:
            names.append(name)
    if not names:
        chosen = ", ".join(family for family in IndicatorFamily if family in options.families) or "none"
        raise RedraftError(
            "{name}: the chosen families ({chosen}) have no indicator that varies in these rows. Choose "
            "other families; that of confidence needs an engine, or the MT's own scores.",
            name=examples.name,
            chosen=chosen,
        )
    return names
