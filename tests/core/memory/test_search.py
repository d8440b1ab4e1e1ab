import sqlite3
from contextlib import closing

from core.progress import Progress
from core.store import database
from tests.support.projects import EN_DE, GARDEN, make_project, write_table
from tests.support.sitting import Sitting


def test_only_an_identical_source_scores_100():
    sources = [
        "Dig <1>here</1> now.",
        "dig <1>here</1> now.",
        "Dig here now.",
        "Dig <1>here</1>  now.",
        "Dig <1>there</1> now.",
    ]
    with Sitting(make_project([(sources[0], "x")], memory=[(one, one) for one in sources])) as sitting:
        matches = sitting.project.matches(sitting.session.segment, Progress())
    assert {one.text: one.match for one in matches} == dict(zip(sources, [100, 99, 99, 99, 75], strict=True))


def test_a_confirmed_segment_is_offered_at_once_but_never_to_itself():
    with Sitting(make_project()) as sitting:

        def offered(number):
            segment = sitting.project.segments()[number - 1]
            return [(one.match, one.text[-5:]) for one in sitting.project.matches(segment, Progress())]

        assert offered(3) == []
        for addition in "!", "?":  # the second replaces the first
            sitting.enter(1)
            sitting.type(addition)
            sitting.confirm()
        assert (offered(1), offered(3), offered(4)) == ([], [(83, "ag.!?")], [(100, "ag.!?")])


def test_a_busy_shared_memory_is_passed_over_with_a_warning(redraft, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    path = make_project(memory=[(GARDEN[0][0], "innen")])
    redraft(
        "tm", "import", "m", write_table("m.csv", ("source", "target"), [(GARDEN[0][0], "außen")]), *EN_DE
    )
    redraft("add", path, "--tm", "m")
    with Sitting(path) as sitting, closing(sqlite3.connect("m")) as other:
        segment, progress = sitting.session.segment, Progress()
        assert [one.text for one in sitting.project.matches(segment, progress)] == ["innen", "außen"]
        other.execute("BEGIN EXCLUSIVE")
        assert [one.text for one in sitting.project.matches(segment, progress)] == ["innen"]
        assert "another program is busy" in progress.warnings[0]
