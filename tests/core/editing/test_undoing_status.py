"""Undo gives back the status that a step took away."""

from pathlib import Path

import pytest

from tests.support.clients import xliff
from tests.support.projects import make_project, pick, problems, report
from tests.support.sitting import Sitting

pytestmark = pytest.mark.parametrize("recording", [True, False])
_APPROVED = (
    '<trans-unit id="1" approved="yes"><source>Save</source><target state="signed-off">Sichern</target>'
    "</trans-unit>"
)


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_stray_key_that_is_undone_leaves_an_approved_file_as_it_came(redraft, recording, comes_back):
    redraft("new", path := Path("p.redraft"), original := xliff(_APPROVED))
    with Sitting(path, recording=recording) as sitting:
        sitting.enter(1)
        sitting.type("xy z")
        if comes_back:
            sitting.enter(1)
        while sitting.session.undo() is not None:
            pass
    redraft("export", path, "-o", "out.xlf")
    assert Path("out.xlf").read_bytes() == original.read_bytes()
    assert (pick(report(path)[0], "status hter"), problems(path)) == (("confirmed", None), [])


def test_unread_mt_stays_undelivered(redraft, recording):
    with Sitting(path := make_project([("Rake", "Harke")]), recording=recording) as sitting:
        sitting.enter(1)
        sitting.erase(2)
        sitting.session.undo()
    redraft("export", path, "-o", "out.txt")
    assert (Path("out.txt").read_text(), pick(report(path)[0], "status hter")) == ("Rake\n", ("new", None))


def test_a_stray_undo_is_taken_back_by_redo(recording):
    with Sitting(path := make_project([("Rake", "Harke")]), recording=recording) as sitting:
        sitting.enter(1)
        sitting.type(" da")
        sitting.confirm()
        before = pick(report(path)[0], "target status hter")
        sitting.session.undo()
        assert report(path)[0]["status"] == "draft"
        sitting.session.redo()
    assert pick(report(path)[0], "target status hter") == before == ("Harke da", "confirmed", 0.5)


def test_a_reviewers_undo_leaves_the_editors_figures(recording):
    with Sitting(path := make_project([("Rake", "Harke")]), recording=recording) as sitting:
        sitting.enter(1)
        sitting.confirm()
        sitting.type(" da")
    with Sitting(path, "Rex", recording=recording) as sitting:
        while sitting.session.undo() is not None:
            pass
    assert pick(report(path)[0], "target status editor hter") == ("Harke", "confirmed", "Ann", 0.5)
