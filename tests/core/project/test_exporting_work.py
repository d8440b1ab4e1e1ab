import random
import re
from pathlib import Path

import pytest
from lxml import etree

from core.editing.events import Cause, Key
from core.text.tagged import escape, readable
from tests.support.other_tools import (
    KEY_CLASSES,
    annotation,
    change,
    eventful_project,
    per_file,
    press,
    type_at,
)
from tests.support.projects import EN_DE, make_project, pick, problems, report, write
from tests.support.sitting import Sitting

OUTPUTS = [("out.per", "pet"), ("out.xml", "translog")]
KEPT = (
    "editor status hter visits time_s idle_s rating_s first_key_s keystrokes k_letter k_digit k_space "
    "k_symbol k_erase k_ime k_navigation k_clipboard k_undo k_command clicks pauses_300 pause_s_1000"
)


def assert_round_trip(redraft, path, output, file_format, also=""):
    redraft("export", path, "-o", output, "--format", file_format)
    again = Path(f"{path.stem} again.redraft")
    assert not re.search("replay|differ", redraft("new", again, output, *EN_DE).err)
    assert [(row["target"], pick(row, KEPT + also)) for row in report(again)] == [
        (escape(readable(row["target"])), pick(row, KEPT + also)) for row in report(path)
    ]
    assert problems(again) == []


@pytest.mark.parametrize(("output", "file_format"), OUTPUTS)
def test_tags_undo_splits_pauses_and_a_reviewer_survive_a_round_trip(redraft, output, file_format):
    assert_round_trip(redraft, eventful_project(), output, file_format, " chars_pasted chars_deleted")


@pytest.mark.parametrize(("output", "file_format"), OUTPUTS)
@pytest.mark.parametrize("seed", range(2))
def test_random_work_survives_a_round_trip(redraft, output, file_format, seed):
    chance = random.Random(seed)
    path = make_project([(f"Source {n}.", f"Ziel <1>{n}</1> 😀." * (n % 3 > 0)) for n in range(6)])
    for editor in "Ann", "Rex":
        with Sitting(path, editor) as one:
            for _ in range(10):
                one.enter(chance.randint(1, 6))
                for _ in range(chance.randint(0, 6)):
                    action, gap = chance.random(), chance.choice([1, 30, 400, 2000])
                    if action < 0.5:
                        text = "".join(chance.choices("a1> &\n😀\\", k=3))
                        type_at(one, chance.randint(0, one.length), text, gap)
                    elif action < 0.7 and one.length:
                        one.erase(1, gap)
                    elif action < 0.85:
                        press(one, Key.UNDO, "Ctrl+Z", gap)
                        one.session.undo()
                    elif action < 0.95:
                        press(one, Key.CLIPBOARD, "Ctrl+X", gap)
                        one.session.edit(0, min(2, one.length), "", Cause.CUT)
                    else:
                        one.session.copy_source()
                if chance.random() < 0.5:
                    one.confirm(50)
    assert_round_trip(redraft, path, output, file_format)


@pytest.mark.parametrize(("output", "file_format"), OUTPUTS)
def test_unrecorded_work_and_an_outside_review_gain_no_figures(redraft, output, file_format):
    path = make_project(
        [("One.", "Ein.", "Eins."), ("Two.", "Zwo.", ""), ("Six.", "Sex.", "")], ("source", "mt", "pe")
    )
    for number, recording in (2, True), (3, False):
        with Sitting(path, recording=recording) as ann:
            ann.enter(number)
            ann.type("!")
            ann.confirm()
    redraft("apply", path, write("review.csv", "id,target\n2,Zwei.\n3,Sechs.\n"))
    assert "segments 1, 3, the work was not recorded" in redraft("export", path, "-o", "x.per").err
    assert_round_trip(redraft, path, output, file_format)


def test_results_hold_what_divemts_parser_reads(redraft):
    warnings = redraft("export", eventful_project(), "-o", "out.per").err
    assert "In segment 1, tags were left out" in warnings
    assert "In segment 1, reviewers’ work is included" in warnings
    job = etree.parse("out.per").getroot()
    assert pick(job.attrib, "id status progress") == ("garden-pe", "GOING_ON", "3/5")
    assert [unit.get("type") for unit in job] == ["pe", "pe", "ht", "pe", "pe"]
    for one in job.iter("annotation"):
        assert all(one.findtext(f"indicator[@id='{name}-keys']").isdigit() for name in KEY_CLASSES)
        assert all(event.get("t").isdigit() for event in one.find("events"))
    stated = {one.get("id"): one.text for one in job.find(".//annotation").iter("indicator")}
    # 3 x 400 + 100 + 100 + 1,500 + 200 ms; PET does not count Ctrl+Backspace.
    assert pick(stated, "editing assessing") == ("3s,100", "4s,0")
    assert [int(stated[f"{name}-keys"]) for name in KEY_CLASSES] == [1, 1, 1, 0, 0, 0, 0, 0, 1, 1]


def test_a_translog_log_replays_without_knowing_redrafts_elements(redraft):
    redraft("export", eventful_project(), "-o", "out.xml", "--format", "translog")
    root = etree.parse("out.xml")
    text = root.findtext(".//TargetTextUTF8").encode("utf-16-le")
    for key in root.iter("Key"):
        at, removed = int(key.get("Cursor")) * 2, key.get("Text", "").encode("utf-16-le")
        inserted = key.get("Value") if key.get("Type").endswith("insert") else key.get("Paste", "")
        assert text[at:].startswith(removed)
        text = text[:at] + inserted.encode("utf-16-le") + text[at + len(removed) :]
    assert text.decode("utf-16-le") == root.findtext("FinalTextUTF8")
    assert root.findtext("FinalTextUTF8").startswith(
        "Wähle Start 😀 𝒳 jetzt. Gut.\nGieße es Dann warte.! Ja\n你\n"
    )


def test_effort_data_leaves_only_when_asked_for(redraft):
    source = per_file(annotation("Katze", change(9, 0, "Katze")))
    redraft("new", "p", source, *EN_DE)
    Path("folder").mkdir()
    redraft("export", "p", "-o", "folder")
    assert {one.name: one.read_text() for one in Path("folder").iterdir()} == {"eva.txt": "Katze\n"}
    redraft("export", "p", "-o", "job.pej", "--format", "pet")
    assert "annotation" not in Path("job.pej").read_text()
    assert "--format translog" in redraft.refusal("export", "p", "-o", "out.xml")
    assert "end in .pej (PET job: sources and MT) or .per (PET results)" in redraft.refusal(
        "export", "p", "-o", "out.xml", "--format", "pet"
    )
    assert "was made from" in redraft.refusal("export", "p", "-o", source)
    redraft("export", "p", "-o", "out.per", "--format", "original")
    assert Path("out.per").read_text() == "Katze\n"
