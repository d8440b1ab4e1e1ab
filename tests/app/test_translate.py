"""redraft engine and redraft translate, with real engines."""

import re
import socket
from pathlib import Path

import pytest

from core.engines.catalogue import Catalogue, Installed, write_manifest
from core.engines.interface import EngineError, Translation
from core.engines.process import EngineProcess
from core.files.home import home_folder
from core.project import translating
from tests.support.clients import docx, paragraph, run, translate, word_runs
from tests.support.engines import T5
from tests.support.projects import EN_DE, GARDEN, make_project, pick, problems, report

SOURCES = [(source,) for source, _ in GARDEN[:3]]


def test_a_word_file_is_translated_edited_exported_and_reported_offline(redraft, t5, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It went online."))
    redraft("engine", "add", T5, *EN_DE, "--name", "again")
    docx(paragraph("The ", run("house", "<w:b/>"), " has 12 windows.") + paragraph("Thank you."))
    redraft("new", "p", "in.docx", *EN_DE)
    assert redraft.json("translate", "p", "--engine", "again")["translated"] == 2
    first = redraft.json("report", "p")[0]
    # The model's choice of verb varies with the processor.
    (verb,) = re.fullmatch(r"Das <1>Haus</1> ([\w ]+) 12 Fenster\.", first["target"]).groups()
    assert pick(first, "status engine") == ("new", "again")
    assert first["engine_version"].startswith(f"{T5}@")
    assert 0.5 < first["confidence"] < 1

    translate(redraft, "p", {1: f"Das <1>Haus</1> {verb} 12 Luken."})
    redraft("export", "p", "-o", "out.docx")
    assert word_runs(Path("out.docx"))[:3] == [("Das ", ""), ("Haus", "b"), (f" {verb} 12 Luken.", "")]
    (row,) = redraft.json("report", "p", "--table", "engines")
    tokens = 5 + len(verb.split())
    assert pick(row, "engine segments hter offered chosen_share") == ("again", 1, 1 / tokens, 0, None)


def test_apertium_translates(redraft, apertium):
    path = make_project([("The <1>red</1> car.",)], ("source",), pair=("en", "es"))
    redraft("translate", path, "--engine", "rules")
    assert pick(report(path)[0], "target confidence") == ("El coche <1>rojo</1>.", None)


def test_engines_are_listed_and_removed(redraft, t5):
    (row,) = redraft.json("engine", "list")
    assert pick(row, "name from to model licence") == ("t5", "en", "de", T5, "apache-2.0")
    assert "installed already" in redraft.refusal("engine", "add", T5, *EN_DE, "--name", "t5")
    assert "These are installed: t5." in redraft.refusal("engine", "remove", "t6")
    redraft("engine", "remove", "t5")
    assert redraft.json("engine", "list") == []


def test_an_engine_for_other_languages_is_refused(redraft, t5):
    path = make_project(SOURCES, ("source",), pair=("en", "fr"))
    assert "not for en → fr" in redraft.refusal("translate", path, "--engine", "t5")


@pytest.fixture
def failing(monkeypatch, t5):
    """The engine shouts its source, and fails on any batch that holds one of these words."""
    words = []

    def shout(_, sources):
        if any(word in source for word in words for source in sources):
            raise EngineError("It crashed.")
        return [Translation(source.upper(), 0.5) for source in sources]

    monkeypatch.setattr(EngineProcess, "translate", shout)
    return words


def test_only_empty_unedited_targets_are_filled(redraft, failing):
    path = make_project([("One", "Eins"), ("Two", ""), ("Three", ""), ("Four", "")])
    translate(redraft, path, {2: "Zwei"})
    redraft("segment", "lock", path, 3)
    assert redraft.json("translate", path, "--engine", "t5")["translated"] == 4
    assert [row["target"] for row in report(path)] == ["Eins", "Zwei", "", "FOUR"]
    assert [row["mt"] for row in report(path)] == ["Eins", "TWO", "THREE", "FOUR"]
    assert not problems(path)


def test_a_segment_that_breaks_the_engine_holds_up_no_other_and_is_tried_again(redraft, failing):
    path = make_project(SOURCES, ("source",))
    failing.append("hedge")
    outcome = redraft.run("translate", path, "--engine", "t5")
    assert (outcome.code, "failed on segment 2." in outcome.err) == (1, True)
    assert [bool(row["target"]) for row in report(path)] == [True, False, True]
    failing.clear()
    assert [redraft.json("translate", path, "--engine", "t5")["translated"] for _ in range(2)] == [1, 0]


def test_a_failure_on_the_only_segment_names_its_cause(redraft):
    folder = Catalogue(home_folder()).folder("hollow")
    folder.mkdir(parents=True)
    write_manifest(folder, Installed("hollow", "neural", "en", "de", "a model that is gone", "1"))
    outcome = redraft.run("translate", make_project(SOURCES[:1], ("source",)), "--engine", "hollow")
    assert (outcome.code, "failed on segment 1." in outcome.err) == (1, True)
    assert "could not start: its files are missing or damaged" in outcome.err


def test_batches_before_a_lasting_failure_are_kept(redraft, failing, monkeypatch):
    monkeypatch.setattr(translating, "_BATCH_CHARACTERS", 1)
    path = make_project(SOURCES, ("source",))
    failing += "hedge", "tulips"
    assert "It crashed" in redraft.run("translate", path, "--engine", "t5").err
    assert [bool(row["target"]) for row in report(path)] == [True, False, False]


def test_a_part_of_a_segment_keeps_the_version_but_not_the_confidence(redraft, failing):
    path = make_project([("Dig, then water.",)], ("source",))
    redraft("translate", path, "--engine", "t5")
    version = report(path)[0]["engine_version"]
    redraft("segment", "split", path, 1, "then")
    assert [pick(row, "engine_version confidence") for row in report(path)] == [(version, None)] * 2
