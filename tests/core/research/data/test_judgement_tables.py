from pathlib import Path

import pytest

from core.errors import RedraftError
from core.judging.rows import JUDGEMENT_COLUMNS
from core.progress import Progress
from core.research.data.effort_table import read_outside_table
from core.tables.table import Table, write_table
from tests.support.corpora import corpus
from tests.support.judgement_rows import analysed, by_name, cells, judgement
from tests.support.projects import write

WMT = "srclang,trglang,srcIndex,judgeID,system1Id,system1rank,system2Id,system2rank\n"
MQM = "system\tdoc\tseg_id\trater\ttarget\tcategory\tseverity\n"


def read(path, progress=None):
    return read_outside_table(path, None, {}, progress or Progress())


def test_wmt15_agreement_is_the_published_one(redraft):
    path = corpus("data/wmt15-ranking/wmt15.fin-eng.csv")
    row = redraft.json("study", "report", path, "--table", "agreement")[0]
    assert row["coefficient"] == "kappa_wmt_published"
    assert [round(row[name], 3) for name in ("observed", "chance", "value")] == [0.628, 0.392, 0.388]


def test_mqm_scores_of_ted_talks_are_the_published_ones(redraft):
    rows = redraft.json("study", "report", corpus("data/mqm-ted/mqm_ted_ende.tsv"), "--table", "error_scores")
    scores = {row["system"]: round(row["mean"], 2) for row in rows}
    assert [scores[system] for system in ("ref", "Facebook-AI", "Nemo")] == [0.91, 1.06, 2.14]
    assert {row["answers"] for row in rows} == {529}


def test_joined_systems_tie_and_share_their_result():
    found = by_name(
        read(write("w.csv", WMT + "fi,en,1,J,A+B,1,C,2\nfi,en,1,J,A+B,1,D,3\nfi,en,2,J,A,-1,C,-1\n"))
    )
    assert cells(found["ranking"], "system", "wins") == {"A": 2, "B": 2, "C": 0, "D": 0}
    assert cells(found["ranking"], "system", "ties") == {"A": 1, "B": 1, "C": 0, "D": 0}
    assert cells(found["distribution"], "score", "count") == {"1": 1, "2": 1, "3": 1}


def test_a_row_of_totals_is_no_judge_but_initials_are():
    data = read(write("t.csv", "judge,item,score\nJ,1,2\nSD,1,3\nSD,2,4\nTotal,4,9\n"))
    assert [row["value"] for row in data.judgements] == [2, 3, 4]


def test_language_pairs_are_ranked_apart():
    found = by_name(read(write("w.csv", WMT + "fi,en,1,J,A,1,B,2\nde,en,1,J,A,2,B,1\n")))
    assert cells(found["ranking"], "task", "system", wins=1) == {"ranking fi-en": "A", "ranking de-en": "B"}


def test_mqm_rows_keep_their_quotation_marks_and_documents():
    lines = [
        'A\td1\t1\tr\t"Ja, <v>so</v>\tNon-translation!\tMajor',
        'A\td2\t1\tr\tnein"\tNo-error\tno-error',
        "A\td3\t1\tr\t<v>na</v>\tStyle/Awkward\tNeutral",
    ]
    data = read(write("m.tsv", MQM + "\n".join(lines)))
    assert (data.judgements[0]["start"], data.judgements[0]["end"]) == (5, 7)
    assert by_name(data)["error_scores"].rows[0]["mean"] == pytest.approx(25 / 3)


@pytest.mark.parametrize("file_format", ["csv", "tsv", "xlsx", "json"])
def test_an_exported_table_gives_the_same_results(file_format):
    rows = [
        judgement(
            task,
            judge,
            str(item),
            system,
            value,
            showing=showing,
            seconds=1.5,
            words=4,
            credibility=weight,
            author="P1",
            category="Other",
            severity="Minor",
        )
        for judge, weight in (("J", 0.5), ("K", 1))
        for item in range(6)
        for system in ("A", "B+rules")
        for showing in (10, 9)
        for task, value in (
            ("fluency", (item * len(system) + showing + ord(judge)) % 6 or None),
            ("ranking", 1 + (item + len(system) * showing) % 2),
            ("mqm", item % 2),
            ("reading", item + 0.25),
        )
    ]
    rows.append(judgement("before", "J", None, None, None, answer="Yes"))
    path = Path(f"judgements.{file_format}")
    write_table(path, file_format, Table("judgements", [*JUDGEMENT_COLUMNS, "credibility"], rows))
    direct, again = analysed(rows), by_name(read(path))
    assert {name: one.rows for name, one in again.items()} == {name: one.rows for name, one in direct.items()}


def test_a_table_as_a_spreadsheet_saves_it():
    text = "Bewertungen;;;\n\nRater;Segment ID;Engine;Score\nJ;1;Ä;2,5\nJ;2;Ä;NA\n;;;\nK;1;Ä;4\nK;1;Ä;1\n"
    progress = Progress()
    found = by_name(read(write("t.csv", text, "utf-16"), progress))
    assert cells(found["scores"], "system", "mean") == {"Ä": 3.25}
    assert "“score” has 1 row" in progress.warnings[0]


def test_a_scale_of_the_same_name_but_other_points_is_not_taken_for_ours():
    progress = Progress()
    data = read(write("t.csv", "judge,item,task,value\nJ,1,Fluency,7\n"), progress)
    assert data.tasks["fluency"].labels == ()
    assert "unknown scale" in progress.warnings[0]


def test_names_that_look_alike():
    progress = Progress()
    data = read(write("t.csv", "judge,item,value\nZo\u00eb,1,1\nZoe\u0308,2,1\nzo\u00eb,3,1\n"), progress)
    assert cells(by_name(data)["judges"], "judge", "answered") == {"Zoë": 2, "zoë": 1}
    assert progress.warnings == ["t.csv: “Zoë” and “zoë” were taken as two judges."]


def test_a_table_of_effort_with_ratings_is_no_table_of_judgements():
    text = "participant,item,condition,source_words,time_s,rater,fluency\nP,1,pe,5,3,J,4\n"
    data = read(write("effort.csv", text))
    assert (len(data.effort), data.judgements) == (1, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("judge,item,value\n", "holds no judgements"),
        ("judge,item,value\nJ,1,good\n", "row 2: “good” under “value” is not a number"),
        ("judge,item,value\nJ,1,inf\n", "not a number"),
        ("judge,item,value\n,1,3\n", "row 2: has no “judge”"),
        ("judge,item,value,Value\nJ,1,3,4\n", "two columns"),
        ("judge,item,value,seconds\nJ,1,3,-2\n", "is negative"),
        ("judge,item,task,value\nJ,1,direct,101\n", "not possible in the task “direct”"),
        ("judge,item,task,value\nJ,1,mqm,5\n", "neither 1 for an error"),
        ("judge,item,task,value\nJ,1,mqm,1\n", "has no “severity”"),
        ("judge,item,task,system,value\nJ,1,ranking,A,1\nJ,1,ranking,A,2\n", "row 3: the judge has ranked"),
        (MQM + "A\td\t1\tr\tx\tOther\tCritical\n", "“Critical” under “severity” has no MQM weight"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(RedraftError, match=f"t.csv.*{cause}"):
        read(write("t.csv", text))
