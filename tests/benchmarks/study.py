"""Collecting and reporting on 50 participants against 5, with 1,000 segments each.

The participants are scripted: each edit is a few keys, written straight to the log.
"""

import contextlib
import os
import random
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from app.cli import main
from core.editing import log
from core.editing.events import Cause, Event, Key, Kind
from core.store.database import PACKAGE, Database
from core.store.schema import visits
from core.store.segments import read_segments
from core.study.design import Condition, Design, Participant, StudyText
from tests.support.corpora import mlqe_rows
from tests.support.projects import write_table
from tests.support.studies import make_study

SEGMENTS, KEYS = 1000, 12


def texts():
    rows = [(row["src"], row["mt"]) for row in mlqe_rows("en-de.dev")]
    return [StudyText(str(write_table("text.csv", ("source", "mt"), rows[:SEGMENTS])), parts=2)]


def work(path, chance):
    with Database.open(path, PACKAGE, writable=True) as database, database.write() as connection:
        segments, events = list(read_segments(connection)), []
        starts = {segment.id: log.read_target(connection, segment.id).start_id for segment in segments}
        rows = [{"id": one.id, "assignment_id": one.id} for one in segments]
        connection.execute(insert(visits).values(editor_id=1, started_at="2026-01-01T09:00:00+00:00"), rows)
        for segment in segments:
            event, ms = Event(segment.id, Kind.ENTER, Cause.EDITOR, 1, visit_id=segment.id, ms=0), 0
            events.append(event)
            for position, letter in enumerate(chance.choices("abcde ", k=KEYS)):
                ms += round(chance.lognormvariate(6 if segment.target else 6.3, 1))
                events.append(event._replace(kind=Kind.KEY, key=Key.LETTER, ms=ms))
                change = event._replace(
                    kind=Kind.CHANGE, cause=Cause.TYPING, ms=ms, start_id=starts[segment.id]
                )
                events.append(change._replace(position=position, inserted=letter))
            events += (event._replace(kind=kind, ms=ms + 500) for kind in (Kind.CONFIRM, Kind.LEAVE))
        log.append(connection, events)


def timed(*arguments):
    start = time.perf_counter()
    with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
        try:
            main(list(map(str, arguments)))
        except SystemExit as stop:
            if stop.code:
                raise
    return time.perf_counter() - start


def measure(people):
    conditions = [Condition("scratch"), Condition("mt", ["mt"])]
    design = Design(
        "Benchmark", "en", "de", texts(), [Participant(f"P{n}") for n in range(people)], conditions
    )
    study, chance = Path(f"{people}.redraft-study"), random.Random(1)
    for file in make_study(design, study, f"out{people}").values():
        work(file, chance)
    return timed("study", "collect", study, f"out{people}"), timed(
        "study", "report", study, "-o", "report.html"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        measure(2)  # so that imports count in neither
        few, many = measure(5), measure(50)
    for people, (collecting, reporting) in (5, few), (50, many):
        print(f"{people} participants: collect {collecting:.1f} s, report {reporting:.1f} s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{sum(many) / sum(few):.1f} times as long (target: at most 12); peak memory {peak:.0f} MiB")
