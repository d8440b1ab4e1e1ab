"""What a study says about each condition. Every expected figure is arithmetic on the scripted work."""

import pytest

from core.progress import Progress
from core.study.design import Condition, Scale
from tests.support.projects import pick, write_table
from tests.support.sitting import Sitting
from tests.support.studies import STUDY, design, make_study, work


def sections(redraft, file=STUDY):
    return redraft.json("study", "report", file)["sections"]


def exported(redraft, table):
    redraft("study", "report", STUDY, "--table", table, "-o", f"{table}.csv")
    return f"{table}.csv"


def test_ratings_after_each_segment_are_not_pooled_across_conditions(redraft):
    ease = Scale("ease", "How easy was it?", list("abcde"), shows_translation=False)
    conditions = [
        Condition("aided", ["Zephyr"], aids=True, ask=["ease", "fluency"]),
        Condition("bare", ["Zephyr"], ask=["ease", "fluency"]),
    ]
    files = make_study(design(conditions=conditions, scales=[ease]))
    orders = {row["participant"]: row["conditions"] for row in redraft.json("study", "status", STUDY)}
    for name, file in files.items():
        for condition in orders[name].split(", "):
            work(file, segments=3, answer=lambda *_, point=4 if condition == "aided" else 2: point)
    redraft("study", "collect", STUDY, *files.values())
    for file in STUDY, exported(redraft, "judgements"):
        rows = sections(redraft, file)["scores"]["rows"]
        assert sorted(pick(row, "task system mean answers") for row in rows) == [
            ("ease", "aided", 4, 12),
            ("ease", "bare", 2, 12),
            ("fluency", "Zephyr (aided)", 4, 12),
            ("fluency", "Zephyr (bare)", 2, 12),
        ]


def collect(redraft, planned, edit):
    """One participant, with ``edit`` called in each segment."""
    file = make_study(planned)["Ann"]
    with Sitting(file) as sitting:
        while sitting.project.part:
            for segment in sitting.project.segments():
                sitting.enter(segment.assignment_id)
                edit(sitting, segment.source)
                sitting.confirm(after=1000)
            sitting.project.finish_part()
    redraft("study", "collect", STUDY, file)


def with_memory(*conditions):
    units = [("Look after the roses well.", "Rosen bitte stets sorgsam pflegen")]
    return design(memories=[str(write_table("m.csv", ("source", "target"), units))], conditions=[*conditions])


def test_a_conditions_hter_is_that_of_its_mt_and_an_engine_keeps_what_was_abandoned(redraft):
    def edit(sitting, source):
        if "tulips" in source:
            sitting.session.apply(sitting.project.matches(sitting.session.segment, Progress())[0])
        elif "roses" not in source:
            sitting.type(" so")

    collect(redraft, with_memory(Condition("both", ["Zephyr"], memory=True)), edit)
    # Four MTs of five tokens gained one. A match was pre-filled, and one took the MT's place.
    for file in STUDY, exported(redraft, "segments"):
        found = sections(redraft, file)
        (row,) = found["conditions"]["rows"]
        assert pick(row, "segments hter_segments hter ter_any_start mt_ter mt_abandoned") == pytest.approx(
            (6, 4, 4 / 24, 4 / 34, 14 / 34, 1 / 6)
        )
        assert [pick(row, "origin segments hter") for row in found["origins"]["rows"]] == [
            ("mt", 4, pytest.approx(1 / 6)),
            ("tm", 2, 0),
        ]
    (engine,) = sections(redraft)["engines"]["rows"]
    assert pick(engine, "segments hter mt_segments mt_ter mt_abandoned") == pytest.approx(
        (4, 1 / 6, 6, 14 / 34, 1 / 6)
    )


def test_a_few_matches_do_not_stand_for_work_from_scratch(redraft):
    def edit(sitting, source):
        sitting.type("" if "roses" in source else "Gut pflegen")

    collect(redraft, with_memory(Condition("memory", memory=True)), edit)
    found = sections(redraft)
    assert pick(found["conditions"]["rows"][0], "hter ter_any_start mt_ter") == (None, 10 / 15, None)
    assert [pick(row, "origin segments hter") for row in found["origins"]["rows"]] == [
        ("tm", 1, 0),
        ("none", 5, None),
    ]
    assert "engines" not in found


def test_idle_time_is_reported_by_condition(redraft):
    def edit(sitting, source):
        thinks = not sitting.session.segment.target and ("roses" in source or "doors" in source)
        sitting.type("a", gap=205_000 if thinks else 1000)

    collect(redraft, design(), edit)
    for file in STUDY, exported(redraft, "segments"):
        found = sections(redraft, file)["conditions"]
        assert {row["condition"]: pick(row, "time_s idle_s idle_segments") for row in found["rows"]} == {
            "unaided": (205, 5, 1),
            "machine": (6, 0, 0),
        }
        assert "Idle time taken out under “unaided”: 5.0 s, in 1 translation." in found["statements"]
