import random
from contextlib import suppress
from pathlib import Path

import pytest
from sacrebleu.metrics import TER

from core.errors import RedraftError
from core.metrics.profiles import find_profile
from tests.support.projects import EN_DE, make_project, pick, problems, report, write
from tests.support.sitting import Sitting

ROW = ("Dig a hole, then add compost.", "Grabe ein Loch, dann addiere Kompost.")


def test_effort_before_and_after_a_split_counts_once_and_hter_is_over_the_whole(redraft):
    path = make_project([ROW, ("Wait.", "Warte.")])
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type(" Los", gap=250)
        sitting.session.split(len("Dig a hole, "), len("Grabe ein Loch, "))
        sitting.session.ensure_visit()
        sitting.type(" tief", gap=200)
        sitting.confirm()
        assert report(path, "summary")[0]["hter"] is None  # half of it is not done
        sitting.enter(4)
        sitting.type("!", gap=500)
        sitting.confirm()
    assert [
        pick(row, "id source mt target hter time_s keystrokes source_words measured_in")
        for row in report(path)
    ] == [
        (3, "Dig a hole,", "Grabe ein Loch,", "Grabe ein Loch, tief", 3 / 11, 2.5, 10, 3, 3),
        (
            4,
            "then add compost.",
            "dann addiere Kompost.",
            "dann addiere Kompost. Los!",
            None,
            None,
            None,
            3,
            3,
        ),
        (2, "Wait.", "Warte.", "Warte.", None, None, None, 1, None),
    ]
    assert pick(report(path, "summary")[0], "segments timed_words time_s hter") == (2, 6, 2.5, 3 / 11)
    assert [pick(row, "id time_s") for row in report(path, "visits")] == [(1, 1), (3, 1), (4, 0.5)]
    redraft("export", path, "-o", "out.tsv")
    assert f"{ROW[0]}\tGrabe ein Loch, tief dann addiere Kompost. Los!\n" in Path("out.tsv").read_text(
        encoding="utf-8"
    )


def test_a_reviewers_split_changes_nothing_in_the_editors_figures():
    path = make_project([ROW])
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type(" Los")
        sitting.confirm()
    names = "editor hter edits time_s keystrokes"
    before = pick(report(path)[0], names)
    with Sitting(path, "Bob") as sitting:
        sitting.session.split(12, 16)
        sitting.session.ensure_visit()
        sitting.type(" tief")
        sitting.confirm()
    assert pick(report(path)[0], names) == before


def test_sentences_join_within_a_paragraph_and_mixed_origins_do_not_flatter_the_mt(redraft):
    redraft("new", "p", write("a.txt", "Dig here. Sow there.\nWait."), *EN_DE)
    redraft(
        "add",
        "p",
        "--mt",
        write("mt.txt", "Grabe.\nSäe.\nWarte.\n"),
        "--tm",
        write("tm.csv", "source,target\nSow there.,Dort säen.\n"),
    )
    assert "keeps this segment and the next apart" in redraft.refusal("segment", "join", "p", 2)
    redraft("segment", "join", "p", 1)
    assert pick(redraft.json("report", "p")[0], "source mt target origin") == (
        "Dig here. Sow there.",
        "Grabe. Säe.",
        "Grabe. Dort säen.",
        "tm",
    )
    redraft("tm", "set", "p", "tm.csv", "--penalty", 0)  # pre-fills again
    redraft("export", "p", "-o", "out.txt", "--unread")
    assert Path("out.txt").read_text(encoding="utf-8") == "Grabe. Dort säen.\nWarte."
    assert "There is no segment 1" in redraft.refusal("segment", "join", "p", 1)


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_splits_joins_and_typing_adds_up(seed):
    chance, words = random.Random(seed), [f"w{n}" for n in range(12)]
    path, keys = make_project([(" ".join(words), " ".join(words).upper())]), 0
    with Sitting(path) as sitting:
        for _ in range(25):
            sitting.enter(chance.choice(sitting.project.segments()).assignment_id)
            typed = f" x{chance.randrange(3)}"
            sitting.type(typed)
            keys += len(typed)
            segment = sitting.session.segment
            gaps = [
                [n for n, letter in enumerate(text) if letter == " "] or [0]
                for text in (segment.source, segment.target)
            ]
            with suppress(RedraftError):
                sitting.session.join() if chance.random() < 0.4 else sitting.session.split(
                    *map(chance.choice, gaps)
                )
        for segment in sitting.project.segments():
            sitting.enter(segment.assignment_id)
            sitting.confirm()
    rows, total = report(path), report(path, "summary", profile=find_profile("tercom"))[0]
    assert " ".join(row["source"] for row in rows).split() == words
    expected = TER().sentence_score(" ".join(words), [" ".join(row["target"] for row in rows)])
    assert pick(total, "keystrokes time_s timed_words edits") == (keys, keys / 10, 12, expected.num_edits)
    assert problems(path) == []


def test_joining_keeps_review_apart_and_does_not_mix_two_editors(redraft):
    redraft("new", "p", write("a.txt", "Dig here. Sow there. Wait now."), *EN_DE)
    redraft("add", "p", "--mt", write("mt.txt", "Grabe.\nSäe.\nWarte.\n"))
    for editor, number, text in ("Ann", 1, ""), ("Bob", 1, " Tief!"), ("Ann", 2, ""), ("Bob", 3, ""):
        with Sitting(Path("p"), editor) as sitting:
            sitting.enter(number)
            sitting.type(text)
            sitting.confirm(after=2000)
    assert "Different people" in redraft.refusal("segment", "join", "p", 2)
    with Sitting(Path("p")) as sitting:
        sitting.session.join()
        sitting.session.ensure_visit()
        sitting.confirm(after=1000)
    assert pick(report(Path("p"))[0], "editor hter time_s keystrokes") == ("Ann", 0, 5, 0)


@pytest.mark.parametrize(("target", "second"), [("Open de klep—wacht", "wacht"), ("เปิดฝาแล้วรอ", "แล้ว")])
def test_a_split_alone_changes_nothing_in_the_delivery(redraft, target, second):
    path = make_project([("Open it and wait", target)], ("source", "target"))
    redraft("segment", "split", path, 1, "and", "--target", second)
    redraft("export", path, "-o", "out.txt")
    redraft("segment", "join", path, 2)
    assert Path("out.txt").read_text(encoding="utf-8").strip() == report(path)[0]["target"] == target
