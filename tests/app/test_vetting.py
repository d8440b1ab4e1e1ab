"""What an export says of the translation that it delivers."""

from pathlib import Path

import pytest

from core.checks.spelling import Dictionaries
from core.editing.events import Cause
from core.progress import Progress
from core.project.qa_list import list_findings, store_turned
from core.store.database import PROJECT, Database
from tests.support.clients import translate, xliff
from tests.support.projects import EN_DE, make_project, pick, write, write_table
from tests.support.sitting import Sitting

ROWS = [("Take 5.", "Nimm 6."), ("Open the valve.", "Öffne es."), ("Hello %s", "Hallo"), ("Go 2.", "Geh  3")]


def faulty_project(redraft, **settings):
    """The last segment is MT that nobody has read."""
    path = make_project(ROWS, **settings)
    redraft("add", path, "--terms", write_table("terms.csv", ("en", "de"), [("valve", "Ventil")]))
    with Sitting(path) as sitting:
        for number in 1, 2, 3:
            sitting.enter(number)
            sitting.confirm()
    return path


def named(outcome):
    lines = outcome.err.replace("warning: ", "").splitlines()
    return [line.partition(":")[0] for line in lines if line.startswith("Segment ")]


@pytest.mark.parametrize("suffix", ["csv", "txt", "xlf", "tmx"])
def test_the_command_warns_of_serious_findings_in_what_it_delivers(redraft, suffix):
    path, expected = (
        faulty_project(redraft),
        ["Segment 1, numbers", "Segment 2, terms", "Segment 3, placeholders"],
    )
    assert named(redraft("export", path, "-o", f"out.{suffix}")) == expected
    unread = [] if suffix == "tmx" else ["Segment 4, numbers"]
    assert named(redraft("export", path, "-o", f"out.{suffix}", "--unread")) == expected + unread


def test_dismissed_findings_and_checks_that_are_off_stay_quiet(redraft):
    path = faulty_project(redraft, checks_off=["terms", "spelling"])
    with Database.open(path, PROJECT, writable=True) as database:
        first = list_findings(database, Dictionaries(Path("home")), 4, Progress()).rows[0]
        with database.write() as connection:
            store_turned(connection, first)
    assert named(redraft("export", path, "-o", "out.csv")) == ["Segment 3, placeholders"]


def test_only_the_exported_document_is_checked_and_a_long_list_is_cut(redraft):
    path = make_project([(f"Take {n}.", "Nimm 99.") for n in range(10, 23)], ("source", "target"))
    redraft("add", path, write_table("sound.csv", ("source", "target"), [("Take 5.", "Nimm 5.")]))
    assert named(redraft("export", path, "-o", "out.csv", "--document", "sound.csv")) == []
    outcome = redraft("export", path, "-o", "out.csv")
    assert (len(named(outcome)), "3 more serious findings are open (numbers)" in outcome.err) == (10, True)


def test_qa_finds_the_control_character_that_an_export_refuses(redraft):
    redraft("new", "p", xliff('<trans-unit id="1"><source>Go home</source></trans-unit>'))
    translate(redraft, "p", {1: "Geh\x0bheim"})
    (finding,) = redraft.json("qa", "p")
    assert (finding["check"], "U+000B" in finding["message"]) == ("characters", True)
    assert "U+000B" in redraft.refusal("export", "p", "-o", "out.xlf")


def test_a_control_character_of_the_source_is_no_finding(redraft):
    path = make_project([("Ring\x07", "Läute\x07")])
    assert redraft.json("qa", path, "--check", "characters") == []


@pytest.mark.parametrize("left", ["", "  ", "\u00a0", "<1></1>"])
def test_an_emptied_draft_is_no_translation(redraft, left):
    path = make_project([("<1>Dig.</1>", "Grab."), ("Take 12", "12"), ("Go.", "")])
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.session.edit(0, sitting.length, left, Cause.PASTE)
        sitting.enter(2)
        sitting.type("3")
    outcome = redraft.json("export", path, "-o", "out.txt")
    assert pick(outcome, "segments drafts untouched") == (1, 1, 2)
    assert Path("out.txt").read_text(encoding="utf-8").splitlines() == ["Dig.", "123", "Go."]
    warnings = redraft("export", path, "-o", "out.xlf", "--unread").err
    assert Path("out.xlf").read_text(encoding="utf-8").count("<target") == 1
    assert "Left untranslated: 1 segment whose draft is empty" in warnings
    assert "Left untranslated: 1 segment that nobody" in warnings


def test_an_emptied_part_of_a_split_segment_keeps_its_source(redraft):
    redraft("new", "p", write("a.txt", "Dig and water"), "--mt", write("mt.txt", "Grab und gieß"), *EN_DE)
    with Sitting(Path("p")) as sitting:
        sitting.enter(1)
        sitting.session.split(4, 5)
        sitting.session.ensure_visit()
        sitting.erase(sitting.length)
    translate(redraft, "p", {3: "und wässre"})
    redraft("export", "p", "-o", "out.txt")
    assert Path("out.txt").read_text(encoding="utf-8") == "Dig und wässre\n"
