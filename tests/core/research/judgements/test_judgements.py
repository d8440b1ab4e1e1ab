import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from core.judging.tasks import TASKS
from core.results.charts import Inks
from tests.support.judgement_rows import analysed, cells, judgement


def rated(task, judge, system, values, **more):
    return [judgement(task, judge, item, system, value, **more) for item, value in enumerate(values)]


def ranked(judge, item, showing=1, **ranks):
    return [
        judgement("ranking", judge, item, system, rank, showing=showing) for system, rank in ranks.items()
    ]


def error(judge, item, category, severity, task="mqm", **more):
    return judgement(task, judge, item, "A", 1, category=category, severity=severity, **more)


def test_questionnaires_are_not_judgements():
    assert analysed([judgement("before", "J", None, None, 3)]) == {}


def test_skips_and_repeats_stay_out_of_means_and_of_agreement_between_judges():
    rows = [
        *rated("adequacy", "J", "A", [1, 1, 1, 4, 5], showing=9, seconds=1),
        *rated("adequacy", "J", "A", [1, 2, 3, 4, 5, None], seconds=2),
        *rated("adequacy", "K", "A", [1, 2, 3, 4, 1, 5]),
    ]
    found = analysed(rows)
    assert cells(found["scores"], "system", "mean") == pytest.approx({"A": 31 / 11})
    observed = cells(found["agreement"], "judges", "observed", coefficient="kappa_uniform")
    assert observed == pytest.approx({"between": 4 / 5, "within": 3 / 5})
    assert cells(found["agreement_within"], "judge", "kappa_uniform") == pytest.approx({"J": 0.5})
    assert cells(found["agreement_pairs"], "second", "cohen") == pytest.approx({"K": 0.75})
    first, second = found["judges"].rows
    assert [first[name] for name in ("answered", "repeats", "skipped", "mean", "total_s")] == [5, 5, 1, 3, 17]
    assert second["total_s"] is second["median_seconds"] is None
    assert cells(found["distribution"], "score", "count", judge="K") == {
        "1": 2,
        "2": 1,
        "3": 1,
        "4": 1,
        "5": 1,
    }


def test_two_editors_post_edits_of_a_segment_are_not_a_repeat():
    rows = rated("fluency", "J", "mt", [5], author="P1") + rated(
        "fluency", "J", "mt", [2], author="P2", showing=2
    )
    assert cells(analysed(rows)["scores"], "system", "mean") == {"mt": 3.5}


def test_uniform_chance_comes_from_the_scale_not_from_the_points_used():
    rows = rated("effort4", "J", "A", [1, 2] * 3) + rated("effort4", "K", "A", [1, 2] * 3)
    assert cells(analysed(rows)["agreement"], "coefficient", "chance")["kappa_uniform"] == 1 / 4


def test_credibility_weighs_ratings():
    rows = [
        judgement("fluency", judge, 1, "A", value, credibility=weight)
        for judge, value, weight in (("J", 5, 3), ("K", 1, 1), ("L", 2, None), ("M", 2, 0))
    ]
    scores = analysed(rows)["scores"]
    assert cells(scores, "measure", "mean") == {"score": 2.5, "weighted score": 4}
    assert "leaves out 1 judge with no credibility" in " ".join(scores.statements)


def test_direct_assessment_is_standardised_by_judge():
    screens = [
        ("J", 1, "A", 100),
        ("J", 1, "B", 80),
        ("J", 2, "B", 90),
        ("K", 1, "A", 40),
        ("K", 1, "B", 0),
        ("K", 2, "B", 20),
        ("L", 1, "A", 70),
    ]
    found = analysed([judgement("direct", *screen) for screen in screens])
    assert cells(found["scores"], "system", "mean", measure="z-score") == pytest.approx({"A": 1, "B": -0.5})
    assert cells(found["scores"], "system", "mean", measure="score") == pytest.approx({"A": 70, "B": 47.5})
    assert "1 judge whose scores do not vary" in " ".join(found["scores"].statements)
    counts = cells(found["distribution"], "score", "count", judge="J")
    assert (counts["80 to 90"], counts["90 to 100"]) == (1, 2)


@pytest.mark.parametrize(
    ("loss", "finding"), [(1, "“mt” is lower than “scratch” (-"), (0, "no clear difference")]
)
def test_post_edits_are_compared_with_translations_from_scratch(loss, finding):
    random = np.random.default_rng(2)
    rows = [
        judgement("adequacy", judge, item, system, int(random.integers(3, 6)) - loss * (system == "mt"))
        for judge, item, system in product("JKLM", range(30), ("scratch", "mt"))
    ]
    differences = analysed(rows, baseline="scratch")["score_differences"]
    assert differences.rows[0]["low"] < -loss < differences.rows[0]["high"]
    assert finding in differences.statements[0]


def test_too_little_is_said_in_words():
    found = analysed(rated("fluency", "J", "A", [1, 2, 4]) + rated("fluency", "K", "A", [1, 2, 3]))
    assert not found["agreement"].rows
    assert "this has 3" in found["agreement"].statements[0]
    assert found["scores"].rows[0]["low"] is None
    assert "fewer than 5 segments" in found["scores"].statements[-1]


def test_an_undefined_coefficient_is_empty_and_explained():
    agreement = analysed(rated("fluency", "J", "A", [4] * 6) + rated("fluency", "K", "A", [4] * 6))[
        "agreement"
    ]
    values = cells(agreement, "coefficient", "value")
    assert (values["kappa_uniform"], values["fleiss"], values["alpha_ordinal"]) == (1, None, None)
    assert "every answer is the same" in agreement.statements[0]


def test_ranking():
    rows = [
        *ranked("J", 1, A=1, B=2, C=2),
        *ranked("J", 2, C=1, B=3, A=2),
        *ranked("J", 2, showing=2, B=1, A=2),
        *ranked("K", 1, A=None, B=None, C=None),
    ]
    found = analysed(rows)
    assert [[row[name] for name in ("wins", "ties", "losses")] for row in found["ranking"].rows] == [
        [3, 0, 1],
        [2, 1, 1],
        [0, 1, 3],
    ]
    assert cells(found["ranking_pairs"], "against", "net_wins", system="C") == {"B": 0.5}
    assert {row[name] for row in found["ranking"].rows for name in ("rank", "expected_wins")} == {None}
    thrice = analysed([row | {"item": f"{row['item']}{copy}"} for copy in "abc" for row in rows])["ranking"]
    assert cells(thrice, "system", "expected_wins") == {"A": 0.75, "C": 0.75, "B": 0}
    assert cells(thrice, "system", "rank") == {"A": 1, "C": 1, "B": 3}


def test_systems_that_never_met_are_not_ranked_together():
    rows = [
        row for item in range(6) for row in ranked("J", item, A=1, B=2) + ranked("K", item, X=1, Y=2, Z=3)
    ]
    ranking = analysed(rows)["ranking"]
    assert cells(ranking, "system", "rank", group=1) == {"A": 1, "B": 2}
    assert cells(ranking, "system", "rank", group=2) == {"X": 1, "Y": 2, "Z": 3}
    assert "never compared" in ranking.statements[0]
    joined = analysed(rows + ranked("L", 1, B=1, X=2))["ranking"]
    assert {row["group"] for row in joined.rows} == {1}
    assert "not every system met" in joined.statements[0]


def test_judging_an_edited_text_is_no_repeat():
    rows = rated("fluency", "J", "target", [1, 2, 1, 2, 1], translation="before")
    rows += rated("fluency", "J", "target", [5, 4, 5, 4, 5], translation="after", showing=2)
    found = analysed(rows)
    assert found["scores"].rows[0]["mean"] == 3
    assert (found["judges"].rows[0]["repeats"], found["agreement"].rows) == (0, [])


def test_z_scores_of_separate_judges_are_not_compared():
    panels = ("J", "A", 10), ("K", "A", 20), ("L", "B", 80), ("M", "B", 90)
    rows = [
        row for judge, system, low in panels for row in rated("direct", judge, system, range(low, low + 6))
    ]
    differences = analysed(rows)["score_differences"]
    assert cells(differences, "measure", "difference") == {"score": pytest.approx(70)}
    assert "wholly different judges" in " ".join(differences.statements)
    assert "two judges say little" in " ".join(differences.statements)


def test_a_difference_between_two_editors_is_not_passed_off_as_general():
    rows = rated("fluency", "J", "pe", [5, 4, 5, 4, 5], author="Ann")
    rows += rated("fluency", "J", "ht", [1, 2, 1, 2, 1], author="Bo")
    assert "“pe”, “ht” rest on one editor each" in " ".join(analysed(rows)["score_differences"].statements)


def test_too_many_systems_are_scored_but_not_compared():
    found = analysed(
        [judgement(task, "J", 1, f"s{n}", 1) for task in ("fluency", "ranking") for n in range(101)]
    )
    assert (len(found["scores"].rows), "score_differences" in found) == (101, False)
    assert all("limited to 100 systems" in " ".join(found[name].statements) for name in ("scores", "ranking"))


@given(st.lists(st.tuples(*[st.integers(1, 3)] * 6), min_size=3, max_size=6))
@settings(max_examples=10)
def test_agreement_on_rankings_ignores_names_and_the_order_shown(screens):
    def values(names, order):
        rows = [
            judgement("ranking", judge, item, names[place], ranks[start + place])
            for item, ranks in enumerate(screens[:4])
            for judge, start, places in (("J", 0, (0, 1, 2)), ("K", 3, order))
            for place in places
        ]
        found = analysed(rows)
        return cells(found["agreement"], "coefficient", "value") | found["agreement_pairs"].rows[0]

    assert values("ABC", (0, 1, 2)) == pytest.approx(values("BAC", (2, 1, 0)))


def test_mqm_weights_and_profile():
    rows = [
        error("J", 1, "Fluency/Punctuation", "Minor"),
        error("J", 1, "Fluency/Punctuation", "Major"),
        error("J", 1, "Style/Awkward", "Minor"),
        judgement("mqm", "K", 1, "A", 0),
        error("J", 2, "Non-translation", "Minor"),
        error("J", 2, "Other", "Major", showing=2),
        judgement("mqm", "J", 3, "A", None),
    ]
    found = analysed(rows)
    assert found["error_scores"].rows[0]["mean"] == pytest.approx((6.1 / 2 + 25) / 2)
    assert cells(found["errors"], "category", "penalty") == pytest.approx(
        {"Fluency/Punctuation": 5.1 / 4, "Style/Awkward": 1 / 4, "Non-translation": 25 / 2}
    )
    commonest = found["errors"].rows[0]
    assert [commonest[name] for name in ("major", "minor", "share", "per_100_segments")] == [1, 1, 0.5, 50]


def test_vilars_errors_are_counted_and_their_spans_compared():
    rows = [
        error(judge, item, "Punctuation", "Major", "vilar", start=start, end=start + 4)
        for item in range(5)
        for judge, start in (("J", 0), ("K", 3))
    ]
    found = analysed(rows)
    assert cells(found["error_scores"], "measure", "mean") == pytest.approx({"errors a segment": 1})
    assert found["errors"].rows[0]["penalty"] is None
    assert cells(found["agreement"], "coefficient", "value")["span_f1"] == 0.25


def test_comprehension_cloze_and_reading():
    rows = [
        judgement("comprehension", "J", 1, "A", 1, question="Who?"),
        judgement("comprehension", "J", 1, "A", 0, question="When?", showing=2),
        *(judgement("cloze", "J", item, "A", value) for item, value in ((1, 1), (1, 1), (1, 1), (2, 0))),
        judgement("reading", "J", 1, "A", 2.0, words=10),
        judgement("reading", "J", 2, "A", 12.0, words=30),
    ]
    found = analysed(rows)
    assert found["comprehension"].rows[0]["mean"] == 0.5
    assert found["cloze"].rows[0]["mean"] == 0.75
    assert cells(found["reading"], "measure", "mean") == pytest.approx(
        {"seconds": 7, "seconds a word": 14 / 40}
    )
    assert "agreement" not in found


def any_judgement(task, judge, item, system, showing, value):
    if value is not None and task not in ("ranking", "fluency", "own"):
        value %= 2
    return judgement(task, judge, item, system, value, showing=showing, category="Other", severity="Major")


@given(
    st.sampled_from([*(name for name in TASKS if not TASKS[name].labels), "fluency", "own"]),
    st.lists(
        st.tuples(
            st.sampled_from("JK"),
            st.integers(1, 6),
            st.sampled_from(["A", "B", None]),
            st.integers(1, 2),
            st.none() | st.integers(1, 5),
        ),
        max_size=60,
    ),
)
@settings(max_examples=80)
def test_any_judgements_give_plain_finite_values(task, screens):
    for section in analysed([any_judgement(task, *screen) for screen in screens]).values():
        assert section.rows or section.statements
        assert json.loads(json.dumps(section.rows, allow_nan=False)) == section.rows
        assert all(list(row) == section.names for row in section.rows)


def test_charts_take_any_name():
    names = "$a_$ <b>", "系统"
    rows = [judgement("direct", name, item, name, item * 9) for name in names for item in range(6)]
    charts = [draw(Inks()) for section in analysed(rows).values() for draw in section.charts]
    assert len(charts) == 3
    assert all(set(names) <= set(etree.fromstring(chart.svg).itertext()) for chart in charts)
