"""Replaying finished post-edits into a project, with forecasts shown as the window shows them."""

import random

from core.editing.events import Cause, Key, Kind
from core.estimation.forecasts.forecaster import Forecaster
from core.progress import Progress
from tests.support.projects import make_project
from tests.support.sitting import Sitting

_LONGEST_GAP_MS = 60_000  # well short of the idle limit


class Forecasting(Sitting):
    def __init__(self, path, editor="Ann", home=None):
        super().__init__(path, editor)
        self.progress = Progress()
        self.forecaster = Forecaster(self.project.database, editor, home)
        self.forecaster.catch_up(self.progress)

    def __exit__(self, *failure):
        self.forecaster.close()
        super().__exit__(*failure)

    def show(self, number, offers=()):
        self.enter(number)
        forecast = self.forecaster.forecast(self.session.segment, offers, self.progress)
        self.recorder.note(Kind.ESTIMATE, forecast.stored())
        return forecast

    def finish(self, post_edit, seconds):
        self.post_edit(post_edit, seconds)
        self.forecaster.catch_up(self.progress)

    def post_edit(self, post_edit, seconds):
        whole, rest = divmod(round(seconds * 1000), _LONGEST_GAP_MS)
        for _ in range(whole):
            self.key(Key.NAVIGATION, _LONGEST_GAP_MS)
        if post_edit != self.session.segment.target:
            # In two steps, since replacing all of the MT at once counts as starting afresh.
            old = self.length
            self.session.edit(old, 0, post_edit, Cause.TYPING)
            if old:
                self.session.edit(0, old, "", Cause.TYPING)
        self.confirm(rest)

    def replay(self, work, first=1):
        """``work`` holds post-edits and their seconds. Returns the forecasts."""
        forecasts = []
        for number, (post_edit, seconds) in enumerate(work, first):
            forecasts.append(self.show(number))
            self.finish(post_edit, seconds)
        return forecasts

    def outlook(self):
        return self.forecaster.outlook(self.progress)


def nursery(count, seed=1):
    """Sources, MT, post-edits and seconds. The engine gets hedges wrong, and nothing else."""
    chance, rows = random.Random(seed), []
    for _ in range(count):
        number = chance.randrange(10_000)
        if chance.random() < 0.5:
            rows.append((f"Water {number} roses daily.", *[f"Gieße {number} Rosen täglich."] * 2, 4))
        else:
            texts = f"Cut {number} hedges daily.", f"Schnitt {number} Absicherungen tägig."
            rows.append((*texts, f"Schneide {number} Hecken täglich.", 30))
    return rows


def project_of(rows, **options):
    return make_project([row[:2] for row in rows], **options)


def worked(count=30, more=8, home=None, **options):
    rows = nursery(count + more)
    path = project_of(rows, **options)
    with Forecasting(path, home=home) as sitting:
        sitting.replay(row[2:] for row in rows[:count])
    return path
