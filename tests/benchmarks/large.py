"""The large case: 100,000 segments, two million events, 10,000 terms and a memory of a million units.

The text is spliced from MLQE-PE's English-German sentences. The first half is confirmed, key by key.
Building takes minutes, so it is kept in the folder that REDRAFT_BENCHMARK_FOLDER names.
"""

import os
import random
import shutil
from contextlib import chdir
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock
from sqlalchemy import insert, update

from core.editing import log
from core.editing.events import Cause, Event, Kind, typed_key
from core.effort.settings import MeasureSettings
from core.formats.document import ReadOptions, Term, Unit
from core.memory.terms import replace_termbase
from core.memory.units import add_units
from core.progress import Progress
from core.project.memories import add_memory, index_file
from core.store import schema
from core.store.database import MEMORY, PROJECT, Database
from core.store.editors import editor_id
from core.store.segments import read_segments
from core.store.settings import write_languages
from core.text.languages import language_pair
from tests.support.corpora import mlqe_rows
from tests.support.measures import bring_up_to_date
from tests.support.projects import make_project

SEGMENTS, UNITS, TERMS = 100_000, 1_000_000, 10_000
EDITOR = "Ann"
PROJECT_NAME, MEMORY_NAME = "large.redraft", "million.redraft-tm"

_KEYS_A_SEGMENT = 18  # with their changes, the pre-fills and each visit's own events, two million


def large_case(scale=1.0):
    """The folder that holds it. Work on a copy."""
    folder = Path(os.environ.get("REDRAFT_BENCHMARK_FOLDER") or Path(gettempdir(), "redraft-benchmarks"))
    folder.mkdir(parents=True, exist_ok=True)
    case, draft = folder / f"scale-{scale:g}", folder / f"draft-{scale:g}"
    with FileLock(f"{case}.lock"):
        if not case.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            with chdir(draft):
                _build(scale)
            draft.rename(case)
    return case


def copy_of(folder, scale=1.0):
    """The path of a project in ``folder``, with its memory beside it."""
    for name in PROJECT_NAME, MEMORY_NAME:
        shutil.copy(large_case(scale) / name, folder)
    return Path(folder, PROJECT_NAME)


def spliced(seed, names=("en-de.train", "en-de.dev")):
    """Endless source, MT and post-edit: the start of one real sentence with the end of another."""
    chance = random.Random(seed)
    rows = [[row[text].split() for text in ("src", "mt", "pe")] for name in names for row in mlqe_rows(name)]
    while True:
        share = chance.random()
        yield tuple(
            " ".join(one[: round(len(one) * share)] + other[round(len(other) * share) :]) or "-"
            for one, other in zip(*chance.sample(rows, 2), strict=True)
        )


def _build(scale):
    rows = list(islice(spliced(1), round(SEGMENTS * scale)))
    path = make_project([(source, mt) for source, mt, _ in rows], name=Path(PROJECT_NAME).stem)
    with Database.create(Path(MEMORY_NAME), MEMORY) as memory, memory.write() as connection:
        write_languages(connection, language_pair("en", "de"))
        units = (Unit(source, target, {}) for source, _, target in spliced(2))
        missing = round(UNITS * scale)
        while missing:  # repeats are not added
            missing -= add_units(connection, islice(units, missing))
    with Database.open(path, PROJECT, writable=True) as project, project.write() as connection:
        add_memory(connection, Path(MEMORY_NAME), ReadOptions(), Progress())
        # Not found there, it is sought beside the project.
        shared = schema.memories.c.path.is_not(None)
        connection.execute(update(schema.memories).where(shared).values(path=f"elsewhere/{MEMORY_NAME}"))
        replace_termbase(connection, "terms", _terms(rows[: round(TERMS * scale)]))
        _work(connection, [post_edit for _, _, post_edit in rows[: len(rows) // 2]])
    with Database.open(path, PROJECT, writable=True) as project:
        bring_up_to_date(project, MeasureSettings(), Progress())
    for file in path, Path(MEMORY_NAME):
        index_file(file, Progress())


def _terms(rows):
    for source, _, target in rows:
        yield Term(max(source.split(), key=len), max(target.split(), key=len), False, "")


def _work(connection, post_edits):
    chance, editor = random.Random(3), editor_id(connection, EDITOR)
    clock = datetime(2026, 1, 5, 9, tzinfo=UTC)
    for segment, post_edit in zip(list(read_segments(connection)), post_edits, strict=False):
        key = segment.assignment_id
        visit = {"assignment_id": key, "editor_id": editor}
        visit["started_at"] = clock.isoformat(timespec="milliseconds")
        visit_id = connection.execute(insert(schema.visits), visit).lastrowid
        events = _visit(segment, post_edit, log.read_target(connection, key).start_id, chance)
        log.append(connection, [one._replace(actor_id=editor, visit_id=visit_id) for one in events])
        clock += timedelta(milliseconds=events[-1].ms)


def _visit(segment, post_edit, start_id, chance):
    """Types words of the post-edit over one word of the MT."""
    key, words = segment.assignment_id, segment.target.split(" ")
    index = chance.randrange(len(words))
    position, removed = sum(len(word) + 1 for word in words[:index]), words[index]
    typed = " ".join([*post_edit.split()[index:], *post_edit.split()] * _KEYS_A_SEGMENT)[:_KEYS_A_SEGMENT]
    events, ms = [Event(key, Kind.ENTER, Cause.EDITOR, ms=0)], chance.randrange(1000, 9000)
    for character in "" if "<" in segment.target + typed else typed:
        ms += round(chance.lognormvariate(5.3, 0.8))
        change = Event(key, Kind.CHANGE, Cause.TYPING, ms=ms, start_id=start_id)
        events += [
            Event(key, Kind.KEY, Cause.EDITOR, ms=ms, key=typed_key(character), detail=character),
            change._replace(position=position, removed=removed, inserted=character),
        ]
        position, removed = position + 1, ""
    ms += chance.randrange(500, 4000)
    return [*events, *(Event(key, kind, Cause.EDITOR, ms=ms) for kind in (Kind.CONFIRM, Kind.LEAVE))]
