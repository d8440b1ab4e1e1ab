"""What a window is given a moment at a time must end as what a report works out in one go."""

from pathlib import Path

import numpy as np
import pytest

from core.estimation.forecasts import forecaster
from core.estimation.forecasts.log import beginning_of
from core.estimation.personal import model as personal
from core.estimation.personal.lessons import Outcome
from core.estimation.personal.model import PersonalModel
from core.estimation.personal.prior import shipped_prior
from core.progress import Progress
from core.project import learners
from core.project.learners import Learners
from core.project.rules import corrections
from core.rules.learning.learner import Learner
from core.store.suggestions import Suggestion
from tests.support.forecasts import Forecasting, nursery, project_of, worked
from tests.support.projects import make_project


@pytest.fixture
def hurried(monkeypatch):
    """Makes learners that stop at every step."""
    for name in "MOMENT_SECONDS", "_FIRST_LESSONS_SECONDS":
        monkeypatch.setattr(learners, name, 0)
    made = []
    yield lambda path, home=None: made.append(Learners(path, home)) or made[-1]
    for one in made:
        one._database.close()


def test_a_head_start_serves_until_all_is_learned_and_is_never_handed_on(hurried, monkeypatch):
    monkeypatch.setattr(forecaster, "HEAD_START", 2)
    path, home = worked(count=14), Path("home")
    window = hurried(path, home)
    outlook, _, is_behind = window.glance("Ann", [15], False)
    assert (outlook.forecasts[15].learned_from, is_behind) == (2, True)
    window.stop_estimating()
    assert not (home / "estimation").exists()
    window.go_on("Ann")
    with Forecasting(path) as sitting:
        sitting.replay([("Ganz anders", 9)], 15)
        while window.go_on("Ann"):
            pass
        thorough, outlook = sitting.outlook(), window.glance("Ann", [], False)[0]
    assert outlook.forecasts[16].learned_from == 15
    assert (dict(outlook.forecasts), *outlook[1:]) == (dict(thorough.forecasts), *thorough[1:])


def test_a_glance_at_a_large_project_is_of_the_rows_on_view_and_a_sample(hurried, monkeypatch):
    monkeypatch.setattr(forecaster, "ROWS_AT_ONCE", 300)
    rows = [(f"Row {n} " + "of words " * (n % 9), "Eine Zeile " * (1 + n % 9)) for n in range(900)]
    rows[450] = "A long one. " * 600, "Eine lange. " * 600
    with Forecasting(path := make_project(rows + rows[:300])) as sitting:
        thorough, window = sitting.outlook(), hurried(path)
    first = window.glance("Ann", [700, 701, 9999], False)[0]
    assert (list(first.forecasts), first.is_whole, first.seconds_left) == ([700, 701], False, None)
    assert first.forecasts[700].stored() == thorough.forecasts[700].stored()
    while window.go_on("Ann"):
        pass
    later = window.glance("Ann", [700], False)[0]
    assert list(later.forecasts) == [700]
    assert later.seconds_left == pytest.approx(thorough.seconds_left, rel=0.03)
    expected = window.glance("Ann", [], True)[0].forecasts.expected_hter(np.array([1200, 0, 3, 1201]))
    hter = [thorough.forecasts[key].hter[0] for key in (1200, 3)]
    assert expected == pytest.approx([hter[0], np.nan, hter[1], np.nan], nan_ok=True)


def test_the_next_repetition_costs_in_full_once_the_first_is_locked():
    with Forecasting(make_project([("Water the roses.", "Gieße die Rosen.")] * 3)) as sitting:
        sitting.outlook()
        starts = sitting.forecaster.work_left()[1][:, 0].tolist()
        sitting.session.set_locked(sitting.project.segments_of([1]), True)
        sitting.outlook()
        assert sitting.forecaster.work_left()[1][:, 0].tolist() == starts[:2] == [0, 1]


def test_a_lesson_too_old_to_be_fitted_can_still_be_replaced_or_unlearned(monkeypatch):
    monkeypatch.setattr(personal, "_LESSONS_KEPT", 2)
    model, rows = PersonalModel(shipped_prior()), nursery(6)

    def learn(key, hter):
        source, mt, post_edit, seconds = rows[key]
        model.learn(key, beginning_of(source, Suggestion("mt", None, mt)), Outcome(post_edit, hter, seconds))

    for key in range(6):
        learn(key, 0.1)
    learn(0, 0.7)
    assert (model.learned_from, model.running_means()[0, 0]) == (6, pytest.approx(0.2))
    assert model.memory.changed.any()
    for key in range(6):
        model.unlearn(key)
    assert (model.learned_from, model.memory.seen.any(), model.memory.changed.any()) == (0, False, False)


def test_rules_learned_a_moment_at_a_time_are_those_learned_at_once(hurried):
    rows = nursery(16)
    with Forecasting(path := project_of(rows)) as sitting:
        window, whole, moments = hurried(path), Learner(sitting.project.languages.target), 0
        for first in 0, 8:
            sitting.replay((row[2:] for row in rows[first : first + 8]), first + 1)
            while (offers := window.offers(1)) is None:
                moments += 1
        for correction in sitting.project.read(corrections):
            whole.add(*correction)
    assert moments > 8
    assert offers == whole.offers([], progress=Progress()) != []
