"""From examples to arrays, and to indicators that know nothing of their own row's answer."""

from collections.abc import Sequence

import numpy as np

from ...localising import tr
from ...progress import Progress
from ..cases import Example, Signaller
from ..words import carried_over, word_spans, word_tags
from .folds import FOLDS
from .hash_table import Indexes
from .indicators import Indicators, surface_indicators
from .knowledge import Knowledge, Material
from .texts import TokenArrays


def gather_material(rows: Sequence[Example], progress: Progress) -> Material:
    """The labels are left for the caller to fill in."""
    bad: list[float] = []
    good: dict[tuple[str, str, str], int] = {}
    for number, row in enumerate(progress.track(tr("Reading the words"), rows)):
        tags = sorted(word_tags(row) or [])
        values, spans = [float(tag.is_bad) for tag in tags], [tag.span for tag in tags]
        bad += carried_over(values, spans, word_spans(row.case.mt), np.nan)
        for target in [text for text in (row.post_edit, row.reference) if text] or [row.case.mt]:
            good.setdefault((row.item, row.case.source, target), number)
    return Material(
        TokenArrays.of(row.case.source for row in rows),
        TokenArrays.of(row.case.mt for row in rows),
        np.full(len(rows), np.nan),
        np.ceil(bad),
        TokenArrays.of(source for _, source, _ in good),
        TokenArrays.of(target for _, _, target in good),
        np.array(list(good.values()), np.intp),
    )


def cross_fitted_indicators(
    rows: Sequence[Example],
    material: Material,
    folds: Indexes,
    signallers: Sequence[Signaller],
    progress: Progress,
) -> Indicators:
    cases = [row.case for row in rows]
    found = surface_indicators(material.source, material.mt)
    for fold in range(FOLDS):
        progress.on_step(tr("Learning the languages: part {fold} of {folds}", fold=fold + 1, folds=FOLDS))
        held_out = folds == fold
        part = Indicators(material.mt.only(held_out))
        Knowledge.learn(material.only(~held_out)).add_indicators(part, material.source.only(held_out))
        found.families |= part.families
        for whole, columns, chosen in (
            (found.segments, part.segments, held_out),
            (found.words, part.words, held_out[material.mt.owners]),
        ):
            for name, values in columns.items():
                whole.setdefault(name, np.zeros(len(chosen)))[chosen] = values
    found.add_confidence(cases)
    for signaller in signallers:
        found.add_signals(cases, signaller, progress)
    return found
