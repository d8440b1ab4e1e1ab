"""What a researcher can do with exported tables alone."""

import csv
import re
from pathlib import Path

import pytest

from core.progress import Progress
from core.reports.presets.registry import PRESETS
from core.reports.tables import TABLES, TABLES_WITH_METRICS
from core.research.data.study_rows import read_results
from core.study.design import Condition, Participant
from core.tables.table import read_table
from tests.support.logs import random_work
from tests.support.studies import NAMES, STUDY, design, make_study, work

UNIT = re.compile(r"\\+<\/?\d+\/?>|<\/?\d+\/?>|.", re.DOTALL)
TYPED = " =1-'\"\t,;@x"  # each is something to a spreadsheet or a separator


def collected(redraft, **changes):
    files = make_study(design(**changes)).values()
    for file in files:
        work(file, words=TYPED)
    redraft("study", "collect", STUDY, *files)


def exported(redraft, command, table, suffix):
    if suffix == "json":
        return redraft.json(*command, "--table", table)
    redraft(*command, "--table", table, "-o", path := Path(f"{table}.{suffix}"))
    (sheet,) = read_table(path.read_bytes(), path, None, None, Progress()).sheets
    return [dict(zip(sheet.header, cells, strict=True)) for _, cells in sheet.body()]


def replayed(events):
    texts = {}
    for event in (one for one in events if one["kind"] == "change"):
        text = texts.setdefault((event.get("participant"), int(event["id"])), [])
        start, removed = int(event["position"]), UNIT.findall(event["removed"] or "")
        assert text[start : start + len(removed)] == removed
        text[start : start + len(removed)] = UNIT.findall(event["inserted"] or "")
    return {key: "".join(text) for key, text in texts.items()}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "json"])
def test_a_studys_events_rebuild_every_target(redraft, suffix):
    collected(redraft)
    rows = redraft.json("study", "report", STUDY, "--table", "segments")
    events = exported(redraft, ("study", "report", STUDY), "events", suffix)
    assert len(rows) == 24
    assert all(row["target"].endswith(TYPED) for row in rows)
    assert replayed(events) == {(row["participant"], row["item"]): row["target"] for row in rows}
    assert {(one["participant"], int(one["id"]), int(one["segment_position"])) for one in events} == {
        (row["participant"], row["item"], row["position"]) for row in rows
    }


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "json"])
@pytest.mark.parametrize("seed", range(2))
def test_a_projects_events_rebuild_every_target(redraft, seed, suffix):
    path = random_work(seed)
    texts = replayed(exported(redraft, ("report", path), "events", suffix))
    for row in redraft.json("report", path):
        assert texts.get((None, row["id"]), "") == row["target"]


def repeated_columns(redraft, *command):
    redraft(*command, "-o", "table.csv")
    with Path("table.csv").open(encoding="utf-8-sig", newline="") as file:
        header = next(csv.reader(file))
    return {name for name in header if header.count(name) > 1}


def test_no_table_of_a_project_repeats_a_column(redraft):
    path = random_work(1, actions=20)
    for name in TABLES:
        metrics = ("--metric", "all") if name in TABLES_WITH_METRICS else ()
        assert not repeated_columns(redraft, "report", path, "--table", name, "--pause", "300", *metrics)
    for name in PRESETS:
        assert not repeated_columns(redraft, "report", path, "--preset", name)


def test_no_table_of_a_study_repeats_a_column(redraft):
    people = [Participant(name, attributes={"confirmed": "by mail", "conditions": "none"}) for name in NAMES]
    conditions = [Condition("unaided"), Condition("machine", ["Zephyr"], ask=["fluency"])]
    collected(redraft, participants=people, conditions=conditions)
    analysed = redraft.json("study", "report", STUDY)["sections"]
    for name in *analysed, "segments", "judgements", *read_results(STUDY, Progress()).tables:
        assert not repeated_columns(redraft, "study", "report", STUDY, "--table", name), name
    returned = redraft.json("study", "report", STUDY, "--table", "returns")[0]
    assert (returned["confirmed"], returned["confirmed (attribute)"]) == (6, "by mail")
