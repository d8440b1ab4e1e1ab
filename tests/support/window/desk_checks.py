"""A window and its file, held against the model after each command."""

import sys
from collections import Counter

from hypothesis.stateful import RuleBasedStateMachine, invariant

from tests.support.projects import problems, report
from tests.support.window.desk import units

SHARES = ("active", "away", "idle", "paused", "rating")


class Checked(RuleBasedStateMachine):
    def __init__(self, user, time, path, desk):
        super().__init__()
        self.user, self.time, self.path, self.desk = user, time, path, desk
        user.window.preferences.editor, user.window.preferences.recording = desk.editor, True
        user.window.open_project(path)
        user.settle()

    @invariant()
    def the_screen_is_as_the_model_has_it(self):
        for shown, row in zip(self._shown(), self.desk.rows, strict=True):
            assert (shown.id, shown.target, shown.locked) == (row.id, row.target, row.locked), (shown, row)
        assert (self.user.controller.place, self.user.editor.markup) == (
            self.desk.place,
            self.desk.row.target,
        )
        assert self.desk.is_recording or self.user.controller.recorder.visit is None
        assert not self.user.controller.stopped, self.user.page.alarm.message.text()

    def teardown(self):
        self.user.window.close_project()
        if not isinstance(sys.exception(), AssertionError):  # or the model has stopped halfway
            self._check_the_file()

    def _check_the_file(self):
        desk = self.desk
        assert not (found := problems(self.path)), found
        replayed = {}
        for event in (one for one in report(self.path, "events") if one["kind"] == "change"):
            text, removed = replayed.setdefault(event["id"], []), units(event["removed"] or "")
            span = slice(event["position"], event["position"] + len(removed))
            assert text[span] == removed
            text[span] = units(event["inserted"] or "")
        rows, visits = report(self.path), report(self.path, "visits")
        assert [row["target"] for row in rows] == desk.targets
        assert ["".join(replayed.get(row.id, ())) for row in desk.rows] == desk.targets

        spent, keystrokes = Counter(), Counter()
        for visit in visits:
            assert _ms(visit, *SHARES) == _ms(visit, "length")
            assert _ms(visit, "time") == _ms(visit, "active", "away")
            spent += Counter({(visit["editor"], share): _ms(visit, share) for share in SHARES})
            keystrokes[visit["editor"]] += visit["keystrokes"]
        assert (spent, keystrokes) == (desk.ms, desk.keystrokes)
        for row, modelled in zip(rows, desk.rows, strict=True):
            own = [one for one in visits if one["id"] in modelled.family and one["role"] == "editing"]
            if row["time_s"] is not None:
                assert (_ms(row, *SHARES), row["visits"]) == (
                    sum(_ms(one, "length") for one in own),
                    len(own),
                )

    def _wait(self, ms, kind="active", passing=None):
        if self.user.controller.recorder.visit:
            self.desk.spend(ms, kind)
        (passing or self.time.wait)(ms)

    def _shown(self):
        return list(self.user.page.model.segments)


def _ms(row, *names):
    return sum(round(1000 * row[f"{name}_s"]) for name in names)
