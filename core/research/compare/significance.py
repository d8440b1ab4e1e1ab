"""Whether two engines differ by more than chance."""

from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from core.metrics.catalogue import Metric
from core.progress import Progress
from core.research.compare.lineup import Lineup
from core.results.phrases import p_is, quoted, score_text, with_interval
from core.results.section import LEVEL, Section
from core.statistics.correlation import Estimate, lead
from core.statistics.crossed.paired import holm
from core.statistics.systems import TRIALS, randomised_p
from core.tables.sheets import Row

_COLUMNS = ["metric", "engine", "against", "difference", "low", "high", "p", "p_holm", "better"]


class ScoredEngine(NamedTuple):
    metric: Metric
    statistics: np.ndarray  # by engine, segment and statistic
    scores: dict[str, Estimate]  # in the same order

    @property
    def ranking(self) -> list[str]:
        return sorted(
            self.scores, key=lambda name: self.scores[name].value, reverse=self.metric.higher_is_better
        )


def paired_tests(
    scored: list[ScoredEngine], lineup: Lineup, baseline: str | None, seed: int, progress: Progress
) -> Section:
    section = Section("tests", "Paired tests", _COLUMNS, [])
    section.statements += lineup.caveats
    names = list(lineup.outputs)
    for one in scored:
        metric = one.metric
        pairs = (
            [(name, baseline) for name in one.ranking if name != baseline]
            if baseline
            else [*combinations(one.ranking, 2)]
        )
        places = [(names.index(first), names.index(second)) for first, second in pairs]
        step = partial(progress.on_step, f"Testing {metric.title}")
        p_values = randomised_p(one.statistics, metric.score, places, seed, step)
        differences = [lead(one.scores[first], one.scores[second])[0] for first, second in pairs]
        rows: list[Row] = [
            dict(zip(_COLUMNS, (metric.name, *pair, *difference[:3], p, adjusted), strict=False))
            | {"better": min(pair, key=one.ranking.index) if adjusted < LEVEL else None}
            for pair, difference, p, adjusted in zip(
                pairs, differences, p_values, holm(p_values), strict=True
            )
        ]
        section.rows += rows
        if len(pairs) == 1:
            size = with_interval(differences[0], partial(score_text, metric, sign="+"))
            verdict = f"“{rows[0]['better']}” is better" if rows[0]["better"] else "it may be chance"
            section.statements.append(
                f"{metric.title}, “{pairs[0][0]}” less “{pairs[0][1]}”: {size}, "
                f"{p_is(p_values[0])}; {verdict}."
            )
        else:
            section.statements.append(_verdict(metric, rows, baseline or one.ranking[0]))
    section.methods.append(
        f"{f'Each engine and “{baseline}”' if baseline else 'Each two engines'} were tested by "
        f"two-sided paired approximate randomisation with {TRIALS:,} trials. Holm's correction covers the "
        "pairs within each metric."
    )
    return section


def _verdict(metric: Metric, rows: list[Row], engine: str) -> str:
    own = [row for row in rows if engine in (row["engine"], row["against"])]
    close = [str(row["against" if row["engine"] == engine else "engine"]) for row in own if not row["better"]]
    rest = f"cannot be told from {quoted(close)}" if close else "differs from all the others"
    differing = sum(bool(row["better"]) for row in rows)
    return f"{metric.title}: {differing:,} of {len(rows):,} pairs differ beyond chance. “{engine}” {rest}."
