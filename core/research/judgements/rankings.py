"""The order of systems, from judges' rankings of their translations."""

from collections import Counter
from functools import partial
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from ...grouping import coded, firsts, grouped
from ...judging.tasks import Form
from ...results.column import Column, interval_columns, plain_columns
from ...results.interval_charts import interval_chart
from ...results.phrases import P_HOLM, P
from ...results.section import Section
from ...statistics.clustered import FEWEST_ITEMS, ClusteredMeans, Observation
from ...statistics.estimate import Estimate
from ...statistics.expected_wins import count_wins, expected_wins, rank_ranges
from ...statistics.resampling import RESAMPLES
from ...tables.sheets import Cell
from ..data.answers import MOST_SYSTEMS, Judged, comparisons, linked, system_of, version
from ..data.study_data import StudyData
from . import scores

_RECORD = plain_columns("wins", "ties", "losses")
_COLUMNS = [
    *plain_columns("task", "group", "system", "rank", "best_rank", "worst_rank"),
    Column("expected_wins", format="{:.3f}".format),
    *_RECORD,
]
_PAIR_COLUMNS = [
    *plain_columns("task", "system", "against"),
    *_RECORD,
    *interval_columns(Column("net_wins", format="{:.3f}".format)),
    P,
    P_HOLM,
]


class _Match(NamedTuple):
    """``outcome`` is that of the first system, which is the earlier by name."""

    judge: str
    item: Cell
    systems: tuple[str, str]
    authors: tuple[str, str]
    texts: tuple[str, str]
    outcome: int


def ranking_sections(tasks: list[Judged], data: StudyData) -> list[Section]:
    ranking = Section("ranking", "System ranking", _COLUMNS)
    pairs = Section("ranking_pairs", "Systems head to head", _PAIR_COLUMNS)
    for judged in (judged for judged in tasks if judged.task.form == Form.RANKING):
        if len({system_of(row) for answer in judged.answers for row in answer.rows}) > MOST_SYSTEMS:
            ranking.statements.append(f"{judged.task.title}: {scores.TOO_MANY_SYSTEMS}.")
        elif matches := _matches(judged):
            groups = _apart(matches)
            if len(groups) > 1:
                ranking.statements.append(
                    f"{judged.task.title}: {len(groups)} groups of systems were never compared with each "
                    "other, so each has a ranking of its own."
                )
            systems = [
                system
                for number, own in enumerate(groups, 1)
                for system in _add_ranking(ranking, judged, own, number, data.seed)
            ]
            _add_pairs(pairs, judged, matches, systems, data)
            for section in ranking, pairs:
                section.statements += scores.cautions_of(judged)
        else:
            ranking.statements.append(f"{judged.task.title}: no two systems were compared.")
    ranking.statements = list(dict.fromkeys(ranking.statements))
    ranking.hide_constant("group")
    if ranking.rows:
        ranking.methods.append(
            "Systems were ranked by expected wins: the mean, over the other systems, of wins over wins and "
            f"losses. A rank range is the middle 95% of {RESAMPLES:,} resamples of both segments and judges "
            f"(seed {data.seed})."
        )
        pairs.methods += ["Net wins are wins less losses, over all comparisons.", scores.INTERVALS_IN_WORDS]
        if any(row["low"] is None for row in pairs.rows):
            pairs.statements.append(scores.NO_INTERVAL)
    return [section for section in (ranking, pairs) if section.rows or section.statements]


def _matches(judged: Judged) -> list[_Match]:
    matches = []
    for one in comparisons(judged.first_answers, version):
        first, second, outcome = version(one.first), version(one.second), one.outcome
        if first > second:
            first, second, outcome = second, first, -outcome
        if first[0] != second[0]:
            systems, authors, texts = zip(first, second, strict=True)
            matches.append(_Match(one.judge, one.item, systems, authors, texts, outcome))
    return firsts(matches, lambda match: match[:-1])  # two rankings may share only some translations


def _apart(matches: list[_Match]) -> list[list[_Match]]:
    """Such as those of a round on engines and those of a round on post-edits."""
    groups = linked((system, match.systems) for match in matches for system in match.systems)
    return list(grouped(matches, lambda match: groups[match.systems[0]]).values())


def _add_ranking(section: Section, judged: Judged, matches: list[_Match], group: int, seed: int) -> list[str]:
    """Gives the systems, best first."""
    systems = sorted({system for match in matches for system in match.systems})
    places = {system: place for place, system in enumerate(systems)}
    sides = np.array([[places[system] for system in match.systems] for match in matches])
    outcomes = np.array([match.outcome for match in matches])
    decided = outcomes != 0
    winners, losers = np.where(outcomes[:, None] > 0, sides, sides[:, ::-1])[decided].T
    wins = count_wins(winners, losers, len(systems))
    ties = np.bincount(sides[~decided].ravel(), minlength=len(systems))
    expected = expected_wins(wins).round(12)
    ranges: list[tuple[int | None, int | None]] = [(None, None)] * len(systems)
    items, judges = coded(match.item for match in matches), coded(match.judge for match in matches)
    if too_few := len(set(items[decided])) < FEWEST_ITEMS:
        section.statements.append(
            f"{judged.task.title}: ranks need {FEWEST_ITEMS} segments on which systems did not tie."
        )
    else:
        clusters = coded(items[decided].tolist()), coded(judges[decided].tolist())
        ranges = [*rank_ranges(winners, losers, *clusters, len(systems), seed)]
    if len({match.systems for match in matches}) < comb(len(systems), 2):
        section.statements.append(
            f"{judged.task.title}: not every system met every other, and weak opponents raise expected wins."
        )
    order = np.argsort(-expected, kind="stable").tolist()
    estimates = {}
    for place in order:
        rank = score = None
        if np.isnan(expected[place]):
            section.statements.append(f"“{systems[place]}” only ever tied, so it has no rank.")
            ranges[place] = None, None
        elif not too_few:
            rank, score = 1 + int((expected > expected[place]).sum()), float(expected[place])
            estimates[systems[place]] = Estimate(rank, *ranges[place])
        record = int(wins[place].sum()), int(ties[place]), int(wins[:, place].sum())
        section.add(judged.task.name, group, systems[place], rank, *ranges[place], score, *record)
    if estimates:
        title = f"{judged.task.title}: rank and 95% range"
        section.charts.append(partial(interval_chart, title, estimates, "Rank, 1 is best"))
    return [systems[place] for place in order]


def _add_pairs(
    section: Section, judged: Judged, matches: list[_Match], systems: list[str], data: StudyData
) -> None:
    pairs = dict.fromkeys(combinations(scores.baselines_last(systems, data), 2))
    observations = [
        Observation(one.systems, one.item, one.judge, one.authors, one.outcome)
        if one.systems in pairs
        else Observation(one.systems[::-1], one.item, one.judge, one.authors, -one.outcome)
        for one in matches
    ]
    means = ClusteredMeans(observations)
    outcomes = Counter((one.group, one.value) for one in observations)
    records = {pair: [outcomes[pair, outcome] for outcome in (1, 0, -1)] for pair in pairs}
    met = (pair for pair in pairs if any(records[pair]))
    found = scores.contrasts({pair: means.mean(pair, of_differences=True).within(-1.0, 1.0) for pair in met})
    for contrast in found:
        pair = contrast.system, contrast.against
        section.add(judged.task.name, *pair, *records[pair], *contrast.figures)
    for contrast in scores.worth_saying(found, data):
        finding = contrast.verdict("ranked above", "ranked below")
        figures = "won {:,}, tied {:,}, lost {:,}".format(*records[contrast.system, contrast.against])
        section.statements.append(f"{judged.task.title}: {finding} ({figures}).")
