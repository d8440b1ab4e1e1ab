"""Making small projects and reading their reports."""

import csv
from pathlib import Path

from core.effort.settings import MeasureSettings
from core.formats.document import ReadOptions
from core.progress import Progress
from core.project.importing.creating import create_project
from core.project.importing.inputs import Inputs
from core.project.verifying import verify_project
from core.reports.tables import report_table
from core.store.database import PROJECT, Database
from core.store.settings import ProjectSettings
from core.text.languages import language

EN_DE = ("--from", "en", "--to", "de")
GARDEN = [
    ("Water the roses every day.", "Gießen Sie die Rosen jeden Tag."),
    ("Cut the hedge in spring.", "Schneiden Sie die Hecke im Feder."),
    ("Water the tulips every day.", "Wasser die Tulpen jeden Tag."),
    ("Water the roses every day.", "Gießen Sie die Rosen jeden Tag."),
]


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def write_table(name, header, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return Path(name)


def make_project(
    rows=GARDEN, header=("source", "mt"), memory=(), pair=("en", "de"), name="garden", **settings
):
    memories = [write_table("memory.csv", ("source", "target"), memory)] if memory else []
    options = ReadOptions(*map(language, pair), encoding="utf-8")
    inputs = Inputs([write_table(f"{name}.csv", header, rows)], memories=memories, options=options)
    path = Path(f"{name}.redraft").absolute()
    create_project(path, inputs, Progress(), ProjectSettings(**settings))
    return path


def report(path, table="segments", **settings):
    with Database.open(path, PROJECT) as database, database.read() as connection:
        found = report_table(connection, table, MeasureSettings(**settings), Progress())
        return [dict(zip(found.columns, cells, strict=True)) for cells in found.cells()]


def problems(path):
    with Database.open(path, PROJECT) as database:
        return verify_project(database, Progress()).problems


def pick(row, names):
    return tuple(row[name] for name in names.split())
