import json
from pathlib import Path

import pytest
from sacrebleu import corpus_bleu, corpus_chrf, sentence_bleu

from core.metrics.task.defaults import effort_scores
from core.progress import Progress
from core.text.languages import language
from tests.support.projects import make_project, pick, report
from tests.support.referenced import HEADER, ROWS
from tests.support.sitting import Sitting

MTS = [ROWS[0][1], "Der Rasen ist heute nass.", ROWS[2][1]]
POST_EDITS = [ROWS[0][2], "Der Rasen ist heute trocken."]


def test_segments_get_metrics_against_the_editor_and_against_references(redraft):
    rows = redraft.json("report", make_project(ROWS, HEADER), "--metric", "bleu", "--metric", "ter")
    edited = [sentence_bleu(mt, [text]).score / 100 for mt, text in zip(MTS, POST_EDITS, strict=False)]
    assert [row["hbleu"] for row in rows] == pytest.approx([*edited, None])
    assert [row["ref_ter"] for row in rows] == pytest.approx([3 / 5, None, 1 / 6])
    assert list(rows[0])[-4:] == ["hbleu", "ref_bleu", "ref_ter", "signature"]
    assert "|bleu:(tok:13a,case:mixed,smooth:exp,lang:de)" in rows[0]["signature"]


def test_totals_come_from_summed_statistics(redraft):
    path = make_project(ROWS, HEADER)
    for table in "summary", "engines":
        redraft("report", path, "--table", table, "--metric", "all", "-o", "totals.json")
        total = json.loads(Path("totals.json").read_text(encoding="utf-8"))[0]
        assert total["hbleu"] == pytest.approx(corpus_bleu(MTS[:2], [POST_EDITS]).score / 100)
        assert total["ref_chrf"] == pytest.approx(
            corpus_chrf(MTS[::2], [[ROWS[0][3], ROWS[2][3]]]).score / 100
        )
        assert pick(total, "hwer ref_segments") == (pytest.approx(3 / 15), 2)


def test_the_headline_leaves_out_drafts_and_matches_as_hter_does(redraft):
    rows = [("Water it.", "a b"), ("Cut it.", "c d"), ("Mow the lawn.", "e f")]
    path = make_project(rows, memory=[("Mow the lawn.", "g h")])
    with Sitting(path) as sitting:
        for number, text in (1, " x"), (2, " x x x"), (3, " x x"):
            sitting.enter(number)
            sitting.type(text)
            if number != 2:
                sitting.confirm()
    summary = redraft.json("report", path, "--table", "summary", "--metric", "wer")
    assert {row["origin"]: row["hwer"] for row in summary} == pytest.approx(
        {"all": 1 / 3, "mt": 1 / 3, "tm": 2 / 4}
    )
    assert "ref_wer" not in summary[0]


def test_a_segment_of_tags_alone_has_no_similarity(redraft):
    path = make_project([("a<1/>", "<1/>", "<1/>")], HEADER[:3])
    assert pick(redraft.json("report", path, "--metric", "all")[0], "hter hwer hbleu hmeteor") == (
        0,
        0,
        None,
        None,
    )


def test_effort_score_is_there_by_default_wherever_hter_is():
    rows = report(make_project(ROWS, HEADER))
    expected = effort_scores(MTS[:2], POST_EDITS, language("de"), Progress())
    assert [row["effort_score"] for row in rows] == pytest.approx([*expected, None])
    assert ("rules" in rows[0], "hbleu" in rows[0]) == (True, False)


def test_metrics_are_refused_where_they_cannot_be_had(redraft):
    path = make_project()
    assert "not “visits”" in redraft.refusal("report", path, "--table", "visits", "--metric", "bleu")
    assert "no part-of-speech tags" in redraft.refusal("report", path, "--metric", "pos-bleu")


def test_a_split_segment_is_scored_once_and_whole(redraft):
    path = make_project([("Dig it, then wait.", "a b, c d", "a b, c x")], ("source", "mt", "ref"))
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.session.split(len("Dig it, "), len("a b, "))
        sitting.session.ensure_visit()
        sitting.type(" y")
    rows = redraft.json("report", path, "--metric", "wer")
    assert [pick(row, "hwer ref_wer") for row in rows] == [(1 / 6, 1 / 5), (None, None)]
