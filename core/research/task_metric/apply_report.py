"""A metric's scores: for each sample, by engine, by kind of editor, and before and after post-editing."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from core.metrics.samples import Samples
from core.metrics.task.variables import GROUPS, METRIC_TITLES, group_of
from core.metrics.task.weights import Weights
from core.progress import Progress, counted
from core.research.data.samples.segments import segments_of
from core.research.task_metric import applying
from core.research.task_metric.applying import ScoredSamples
from core.research.task_metric.fitting import fit_targets
from core.research.task_metric.weights_table import (
    about_metric,
    metric_in_words,
    signature_of,
    weights_section,
)
from core.results.phrases import decimals, with_interval
from core.results.result import Result
from core.results.section import Section
from core.statistics.correlation import (
    RESAMPLES,
    correlation,
)
from core.statistics.systems import system_scores
from core.tables.sheets import Row

_NUMBERS: dict[str, Callable[[float], str]] = dict.fromkeys(
    ("score", "mean", "low", "high", "raw", "post_edited", "change"), decimals
)
_TITLES = {
    "system": "Engine",
    "known_variables": "Variables known",
    "low": "95% from",
    "high": "to",
    "post_edited": "Post-edited",
    "raw": "Raw MT",
}
_MEANS = ["samples", "incomplete", "mean", "low", "high"]
_MOST_KINDS = 50  # an attribute with more values is a name, not a kind

_Groups = dict[tuple[str, ...], list[int]]


def apply_result(weights: Weights, samples: Samples, progress: Progress) -> Result:
    scored = applying.score_samples(weights, samples, progress)
    applying.refuse_if_unscored(weights, samples, scored)
    for gap in applying.gaps_in_words(weights, scored):
        progress.warn(gap)
    segments = segments_of(samples.rows)
    engines, kinds = _groups(samples)
    by_engine = _means("engines", "By engine", ["system"], engines, scored, segments)
    by_kind = _means("kinds", "By kind of editor", ["attribute", "value"], kinds, scored, segments)
    if not kinds:
        by_kind.statements = ["These data say nothing of their editors, such as languages or expertise."]
    for section, groups in (by_engine, {"engine"}), (by_kind, {"editor", "kind"}):
        if section.rows and groups & set(map(group_of, weights.variables)):
            section.statements.append("The metric has weights for these groups, which are part of the means.")
    sections = [
        _scores(weights, samples, scored, segments),
        by_engine,
        by_kind,
        _before_and_after(weights, samples, _all_groups(engines, kinds), segments, progress),
        weights_section(weights),
    ]
    unit = samples.target_language.word_unit
    return Result(
        samples.name,
        "scores",
        sections,
        signature_of(weights),
        samples.notes,
        unit,
        about=about_metric(weights),
    )


def _scores(weights: Weights, samples: Samples, scored: ScoredSamples, segments: np.ndarray) -> Section:
    incomplete, known = scored.incomplete, (~np.isnan(list(scored.known.values()))).sum(axis=0)
    rows: list[Row] = [
        {
            "item": one.item,
            "system": one.system,
            "editor": one.editor,
            "score": None if np.isnan(score) else score,
            "known_variables": int(known[place]),
            "missing": ", ".join(scored.missing(place)) if incomplete[place] else None,
            "mt": one.mt,
        }
        for place, (one, score) in enumerate(zip(samples.rows, scored.scores.tolist(), strict=True))
    ]
    about, unit = [metric_in_words(weights)], samples.target_language.word_unit
    if weights.word_unit not in ("", unit):
        about.append(f"Here it is given for each {unit}, with two characters to a word.")
    statements = [
        *about,
        f"It has {counted(len(scored.known), 'variable')}.",
        *applying.idle_in_words(scored),
    ]
    target = fit_targets(samples).get(weights.target)
    if target and (found := correlation(scored.scores, target.values(samples.rows), segments)):
        statements.append(
            f"Its Spearman correlation with the {target.title} of these data is "
            f"{with_interval(found)}. That flatters it if it was fitted on them."
        )
    methods = about + applying.gaps_in_words(weights, scored)
    methods += [f"{METRIC_TITLES[name]}: {signature}." for name, signature in scored.signatures.items()]
    on_screen = [name for name in rows[0] if name != "missing" and any(row[name] is not None for row in rows)]
    return Section(
        "scores",
        "Scores",
        list(rows[0]),
        rows,
        on_screen,
        statements,
        methods,
        titles=_TITLES,
        formats=_NUMBERS,
    )


def _groups(samples: Samples) -> tuple[_Groups, _Groups]:
    engines: _Groups = defaultdict(list)
    attributes: dict[str, _Groups] = defaultdict(lambda: defaultdict(list))
    for place, one in enumerate(samples.rows):
        engines[(one.system,)].append(place)
        for name, value in one.editor_attributes.items():
            if isinstance(value, str) and value:
                attributes[name][name, value].append(place)
    kinds = [item for values in attributes.values() if len(values) <= _MOST_KINDS for item in values.items()]
    return dict(engines), dict(sorted(kinds))


def _all_groups(engines: _Groups, kinds: _Groups) -> _Groups:
    return {("engine", *key): places for key, places in engines.items()} | kinds


def _means(
    name: str, title: str, keys: list[str], groups: _Groups, scored: ScoredSamples, segments: np.ndarray
) -> Section:
    rows: list[Row] = []
    has_score, incomplete, covered = ~np.isnan(scored.scores), scored.incomplete, set()
    for key, members in groups.items():
        places = [place for place in members if has_score[place]]
        covered.add(frozenset(segments[places]))
        counts: Row = {"samples": len(places), "incomplete": int(incomplete[places].sum())}
        mean = _mean("mean", scored.scores[places], segments[places])
        rows.append(dict(zip(keys, key, strict=True)) | counts | mean)
    statements = ["The mean score. A sample is incomplete if a mean stood in for one of its variables."]
    if len(covered) > 1:
        statements.append("The rows do not cover the same segments, so a difference may be the texts’.")
    methods = [f"A mean’s interval is from {RESAMPLES:,} resamples of segments, with the editors held fixed."]
    return Section(
        name, title, keys + _MEANS, rows, [], statements, methods, titles=_TITLES, formats=_NUMBERS
    )


def _before_and_after(
    weights: Weights, samples: Samples, groups: _Groups, segments: np.ndarray, progress: Progress
) -> Section:
    columns = ["attribute", "value", "samples", "raw", "post_edited", "change", "low", "high"]
    section = Section("post_editing", "Raw and post-edited", columns, [], titles=_TITLES, formats=_NUMBERS)
    if blocking := applying.needing_the_work(weights):
        titles = "; ".join(dict.fromkeys(GROUPS[group_of(name)].title for name in blocking))
        section.statements.append(
            f"This metric cannot score a post-edit as a translation, because it weighs what is known only of "
            f"an MT that was edited or rated ({titles}). One that leaves those out can."
        )
        return section
    raw, edited = applying.raw_and_edited(weights, samples, progress)
    both = ~np.isnan(edited - raw)
    for (attribute, value), members in groups.items():
        if places := [place for place in members if both[place]]:
            means: Row = {"raw": float(raw[places].mean()), "post_edited": float(edited[places].mean())}
            change = _mean("change", edited[places] - raw[places], segments[places])
            group: Row = {"attribute": attribute, "value": value, "samples": len(places)}
            section.rows.append(group | means | change)
    section.statements.append(
        f"In {counted(int(both.sum()), 'sample')} the post-edit was scored in the raw MT’s place. "
        "It never served as its own reference."
        if section.rows
        else "These data have no post-edit that the metric can score."
    )
    return section


def _mean(name: str, values: np.ndarray, segments: np.ndarray) -> Row:
    if not len(values):
        return {}
    index = np.unique(segments, return_inverse=True)[1]
    totals = np.column_stack([np.bincount(index, values), np.bincount(index)])
    (found,) = system_scores(totals[None], lambda sums: sums[..., 0] / sums[..., 1], seed=1)
    return {name: found.value, "low": found.low, "high": found.high}
