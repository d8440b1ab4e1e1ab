"""Each condition against the baseline, and paired tests between all of them."""

from dataclasses import replace
from functools import partial
from itertools import combinations, product

from ...localising import tr
from ...progress import Progress, counted
from ...results.column import Column, interval_columns, plain_columns
from ...results.phrases import LEVEL, P_HOLM, P, interval
from ...results.section import Section
from ...statistics.crossed.bootstrap import FEWEST_ITEMS, FEWEST_PARTICIPANTS, RESAMPLES
from ...statistics.crossed.paired import holm, paired_test
from ...statistics.crossed.rates import compare_rates
from ...statistics.estimate import Estimate, cells_of
from .charts import change_chart
from .rates import MOST_CONDITIONS, SPEED, EffortColumns, RateMeasure

ENOUGH = (
    f"at least {FEWEST_PARTICIPANTS} participants, more participants than texts, "
    f"and {FEWEST_ITEMS} segments in each condition"
)
_NOTICEABLE = 0.02
_ONE_CONDITION = "All the work is in one condition, so there is nothing to compare."
OTHER_SEGMENTS = (
    "Where two conditions share few segments or none, a difference between the texts cannot be told from one "
    "between the conditions."
)
_OTHER_PEOPLE = "Where two conditions had mostly different participants, the comparison is between people."
_WITHOUT_ZEROS = (
    "A participant whose rate is 0 in a condition has no ratio and was left out of that test, which can "
    "misstate the change."
)
_BOOTSTRAP = (
    "Changes against the baseline are ratios of those rates. Adjusted changes compare the same participants "
    "on the same segments, by a Poisson regression on condition, participant and segment, as far as the "
    "design tells these apart. The 95% intervals come from {resamples:,} bootstrap resamples of both "
    "participants and segments, applied to each row’s part in that regression’s log ratio. "
    "Chance variation, which a crossed bootstrap counts three times, is counted once, and Student’s t allows "
    "for the number of participants. The interval of a plain change is widened by its distance from the "
    "adjusted one. The intervals generalise to other participants and to other segments of such texts; they "
    "are not corrected for multiple comparisons."
)
_TESTS = (
    "Conditions were compared by two-sided paired t-tests of each participant’s log ratio of rates, with the "
    "difficulty of segments and texts fitted and taken out, as in a crossover trial. The effect size is "
    "Cohen’s d_z{correction}. These tests generalise to other participants on the same segments."
)


def _signed(change: float, /) -> str:
    return f"{change:+,.1%}".replace("-", "−")


_CHANGES = interval_columns(Column("change", format=_signed))
_ADJUSTED = interval_columns(Column("adjusted_change", "Adjusted", _signed), "adjusted_low", "adjusted_high")
_TEST = [
    Column("t", "t"),
    Column("df", "df"),
    P,
    replace(P_HOLM, title="p (Holm)"),
    Column("effect_size", "d_z"),
]


def gains(effort: EffortColumns, baseline: str, progress: Progress) -> Section:
    rates = plain_columns("value", "baseline_value", on_screen=False)
    counts = plain_columns("participants", "items", on_screen=False)
    section = Section(
        "gains", "Gain over the baseline", [*_pair(effort), *rates, *_CHANGES, *_ADJUSTED, *counts]
    )
    if baseline not in effort.conditions:
        section.statements = [f"Nobody has finished a segment under the baseline, “{baseline}”."]
        return section
    if len(effort.conditions) == 1:
        section.statements = [_ONE_CONDITION]
        return section
    cautions = []
    changes: dict[str, dict[str, Estimate]] = {measure.name: {} for measure in effort.compared}
    for condition in (name for name in effort.conditions if name != baseline):
        sides = effort.by_condition[condition], effort.by_condition[baseline]
        for measure in effort.compared:
            progress.on_step(tr("Resampling: {condition}", condition=condition))
            own = [effort.rate(measure, side) for side in sides]
            if not (found := effort.comparison(measure, *sides)):
                if None not in own:
                    title = effort.titles[measure.name]
                    cautions.append(f"{title}: no change is given where a condition’s rate is 0.")
                continue
            ratio, fitted = compare_rates(found.layout, found.amounts, found.sizes, effort.data.seed)
            change, adjusted = _change(ratio, measure), fitted and _change(fitted, measure)
            changes[measure.name][condition] = change
            figures = *change.cells, *cells_of(adjusted)
            sizes = len(found.layout.paired), int(found.layout.items.max()) + 1
            section.add(condition, baseline, measure.name, *own, *figures, *sizes)
            if measure is SPEED:
                section.statements.append(
                    f"“{condition}” against “{baseline}”: {_signed(change.value)} {effort.data.word_unit}s "
                    f"an hour, {own[0]:,.1f} against {own[1]:,.1f}{_certainty(change, adjusted)}"
                )
                if not found.layout.within_items:
                    cautions.append(OTHER_SEGMENTS)
                if not found.layout.within_participants:
                    cautions.append(_OTHER_PEOPLE)
    if not section.rows and not cautions:
        section.statements = [f"No other condition has a measure that “{baseline}” has too."]
    if any(row["low"] is None for row in section.rows):
        cautions.append(
            f"Where no interval is given, there is too little data or no variation. One takes {ENOUGH}."
        )
    if any(row["low"] is not None for row in section.rows):
        section.methods = [f"The baseline is “{baseline}”.", _BOOTSTRAP.format(resamples=RESAMPLES)]
    section.statements += dict.fromkeys(cautions)
    section.charts = [
        partial(change_chart, effort.titles[name], own, baseline) for name, own in changes.items() if own
    ]
    return section


def tests(effort: EffortColumns, baseline: str, progress: Progress) -> Section:
    section = Section("tests", "Paired tests", [*_pair(effort), Column("participants"), *_CHANGES, *_TEST])
    if len(effort.conditions) == 1:
        section.statements = [_ONE_CONDITION]
        return section
    first, *others = sorted(effort.conditions, key=lambda name: name != baseline)
    too_many = len(effort.conditions) > MOST_CONDITIONS
    untested, confounded, has_zeros = 0, False, False
    for against, condition in product([first], others) if too_many else combinations([first, *others], 2):
        progress.on_step(tr("Testing: {condition}", condition=condition))
        for measure in effort.compared:
            found = effort.comparison(measure, effort.by_condition[condition], effort.by_condition[against])
            if found and (test := paired_test(found.layout, found.amounts, found.sizes)):
                sign = -1 if measure.is_speed else 1
                change = _change(test.ratio, measure)
                figures = *change.cells, sign * test.t, test.df, test.ratio.p, None, sign * test.effect_size
                section.add(condition, against, measure.name, test.participants, *figures)
                confounded |= not found.layout.within_items
                has_zeros |= test.participants < len(found.layout.counted)
            elif found:
                untested += 1
    for row, p in zip(section.rows, holm([float(row["p"] or 0) for row in section.rows]), strict=True):
        row["p_holm"] = p
    if section.rows:
        number = counted(len(section.rows), "test")
        clear = sum(float(row["p_holm"] or 0) < LEVEL for row in section.rows)
        section.statements = [
            f"Significant at {LEVEL:.0%} after Holm’s correction: {clear} of {number}. A difference that is "
            "not significant may still be real.",
            "The change here is that of the average participant, so it differs from the ratio of sums.",
        ]
        correction = f", and Holm’s method corrects p for all {number} together"
        section.methods = [_TESTS.format(correction=correction if len(section.rows) > 1 else "")]
    if confounded:
        section.statements.append(OTHER_SEGMENTS)
    if has_zeros:
        section.statements.append(_WITHOUT_ZEROS)
        section.methods.append(_WITHOUT_ZEROS)
    if too_many:
        section.statements.append(
            f"Of over {MOST_CONDITIONS} conditions, each is tested only against “{first}”."
        )
    if untested or not section.rows:
        which = counted(untested, "further test") if section.rows else "a paired test"
        section.statements.append(
            f"There is too little data for {which}. One takes at least {FEWEST_PARTICIPANTS} participants "
            "who worked under both conditions and do not all agree exactly, "
            "and more participants than texts."
        )
    return section


def _pair(effort: EffortColumns) -> list[Column]:
    return [Column("condition"), Column("baseline", "Against"), Column("measure", format=effort.titles)]


def _change(ratio: Estimate, measure: RateMeasure) -> Estimate:
    """The ratio is of amounts, such as time, so that of a speed is its inverse."""
    value, low, high = ratio.cells
    if measure.is_speed:
        value, low, high = 1 / value, high and 1 / high, low and 1 / low
    return Estimate(value - 1, None if low is None else low - 1, None if high is None else high - 1)


def _certainty(change: Estimate, adjusted: Estimate | None) -> str:
    """The end of the sentence that gives a change."""
    if change.low is None or change.high is None or adjusted is None:
        return ". These data cannot show whether that is more than chance."
    remark = ", which includes 0" if change.low <= 0 <= change.high else ""
    text = f" ({interval(change, _signed)}{remark})."
    if abs(adjusted.value - change.value) >= _NOTICEABLE:
        value, low, high = (_signed(figure or 0) for figure in adjusted.cells)
        text += f" Adjusted for who worked on what, it is {value} ({low} to {high})."
    return text
