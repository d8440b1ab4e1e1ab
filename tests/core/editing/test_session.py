from dataclasses import replace
from datetime import datetime

import pytest

from core.editing.events import Cause
from core.editing.replay import LogMismatch
from core.progress import Progress
from core.store.suggestions import Suggestion
from tests.support.projects import GARDEN, make_project, pick, problems, report
from tests.support.sitting import Sitting

MT = GARDEN[0][1]
MEMORY = [
    ("Water the roses every day.", "Rosen täglich gießen."),
    ("Cut the hedge in autumn.", "Hecke im Herbst."),
]


@pytest.mark.parametrize(
    ("settings", "origins"),
    [
        ({}, ["tm", "mt"]),
        ({"prefill_match": 83}, ["tm", "tm"]),
        ({"prefill_match": 84}, ["tm", "mt"]),
        ({"prefill_match": None}, ["mt", "mt"]),
        ({"prefill_mt": False}, ["tm", "none"]),
    ],
)
def test_prefill_follows_the_threshold(settings, origins):
    rows = report(make_project(memory=MEMORY, **settings))[:2]
    assert [pick(row, "origin status hter time_s") for row in rows] == [
        (one, "new", None, None) for one in origins
    ]


def test_new_settings_prefill_only_what_is_untouched():
    path = make_project(memory=MEMORY)
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type("!")
        sitting.recorder.end_visit()
        sitting.project.save_settings(replace(sitting.project.settings, prefill_match=None), Progress())
    assert [pick(row, "origin target") for row in report(path)[::3]] == [
        ("tm", "Rosen täglich gießen.!"),
        ("mt", MT),
    ]


def test_undo_takes_a_word_at_a_time_and_outlives_the_window():
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type("ab cd")
        sitting.erase(2)
    with Sitting(path) as sitting:
        session, seen = sitting.session, []
        for step in [session.undo] * 4 + [session.redo] * 4:
            step()
            seen.append(session.segment.target.removeprefix(MT))
    assert seen == ["ab cd", "ab ", "", "", "ab ", "ab cd", "ab ", "ab "]
    assert problems(path) == []


def test_undoing_a_suggestion_restores_the_starting_text():
    path = make_project()
    with Sitting(path) as sitting:
        sitting.session.apply(Suggestion("tm", "client", "Rosen gießen.", 80, "Water roses."))
        columns = "origin engine match hter mt_abandoned chars_inserted"
        assert pick(report(path)[0], columns) == ("tm", "client", 80, 0, True, 0)
        sitting.session.undo()
        assert pick(report(path)[0], columns) == ("mt", "mt", None, None, None, 0)  # unread again
        sitting.session.redo()
        assert pick(report(path)[0], columns) == ("tm", "client", 80, 0, True, 0)


def test_copying_the_source_does_not_hide_bad_mt_from_hter():
    path = make_project([("Rake", "Harke")])
    with Sitting(path) as sitting:
        sitting.session.copy_source()
    assert pick(report(path)[0], "target origin hter mt_abandoned") == ("Rake", "mt", 1, True)


def test_a_change_that_does_not_fit_is_not_stored():
    path = make_project()
    with Sitting(path) as sitting, pytest.raises(LogMismatch):
        sitting.session.edit(999, 0, "x", Cause.TYPING)
    assert (report(path)[0]["target"], problems(path)) == (MT, [])


def test_keys_and_changes_are_separate_events_in_a_named_visit():
    path = make_project()
    with Sitting(path) as sitting:
        sitting.enter(2)
        sitting.type("a", gap=250)
    assert [pick(row, "seq id actor visit ms kind cause inserted") for row in report(path, "events")[4:]] == [
        (5, 2, "Ann", 1, 0, "enter", "editor", None),
        (6, 2, "Ann", 1, 250, "key", "editor", None),
        (7, 2, "Ann", 1, 250, "change", "typing", "a"),
        (8, 2, "Ann", 1, 250, "leave", "editor", None),
    ]
    assert datetime.fromisoformat(report(path, "visits")[0]["started_at"]).tzinfo


def test_with_recording_off_only_changes_are_stored():
    path = make_project()
    with Sitting(path, recording=False) as sitting:
        sitting.enter(1)
        sitting.type(" Ja")
        sitting.confirm()
    assert {pick(row, "kind visit ms") for row in report(path, "events")} == {
        ("change", None, None),
        ("confirm", None, None),
    }
    assert pick(report(path)[0], "editor hter time_s keystrokes visits") == ("Ann", 1 / 8, None, None, None)
    assert report(path, "summary")[0]["words_per_hour"] is None
