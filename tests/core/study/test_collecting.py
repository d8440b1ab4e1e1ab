import shutil
from pathlib import Path

import pytest

from core.progress import Progress
from core.research.data.study_rows import read_results
from core.store.safety.backups import backups_of
from core.study.design import Condition, Judging, Participant, Question
from tests.support.projects import pick, write_table
from tests.support.sitting import Sitting
from tests.support.studies import NAMES, STUDY, design, make_study, sql, text, work


def collected(redraft, *files):
    return [pick(row, "outcome state confirmed") for row in redraft.json("study", "collect", STUDY, *files)]


def results():
    return read_results(STUDY, Progress())


def test_a_file_holds_nothing_that_would_unblind():
    write_table("secret-client.csv", ("source", "target"), [("Look after the roses well.", "Rosen!")])
    conditions = [
        Condition("unaided"),
        Condition("machine", ["Zephyr", "Quokka"], memory=True, ask=["ranking"]),
    ]
    files = make_study(design(conditions=conditions, memories=["secret-client.csv"]))
    for name, file in files.items():
        held = file.read_bytes()
        others = set(NAMES) - {name, "Bo"}  # two letters turn up by chance
        for word in "Zephyr", "Quokka", "unaided", "machine", "Versorge", "secret", "garden", *others:
            assert word.encode() not in held
        assert ("Pflege die roses" in held.decode(errors="ignore")) != (b"Pflege die doors" in held)
    firsts = [
        first[:4]
        for file in files.values()
        for (first,) in sql(file, "SELECT text FROM suggestions WHERE provider = 'A'")
    ]
    assert set(firsts) == {"Pfle", "Hüte"}
    assert (
        sum(
            sql(file, "SELECT count(*) FROM assignments WHERE target = 'Rosen!'")[0][0]
            for file in files.values()
        )
        == 2
    )


def test_a_hidden_source_is_not_in_the_file():
    files = make_study(
        design(conditions=[Condition("mono", ["Zephyr"], source=False, revisits=False, ask=["adequacy"])])
    )
    assert b"Look after" not in files["Ann"].read_bytes()
    assert b"Versorge die roses" in files["Ann"].read_bytes()


def test_confirming_carries_no_text_anywhere():
    file = make_study()["Ann"]
    work(file)
    assert sql(file, "SELECT count(*) FROM units") == [(0,)]


def test_collected_work_gives_the_figures_that_were_put_in(redraft):
    texts = [text("garden", warm_up=1), text("house", warm_up=1)]
    conditions = [Condition("unaided"), Condition("machine", ["Zephyr"], ask=["effort5"])]
    people = [Participant(name, expertise="expert", credibility=2) for name in NAMES]
    planned = design(
        texts=texts, conditions=conditions, participants=people, before=[Question("Age?")], consent="May we?"
    )
    for file in make_study(planned).values():
        work(file)
    assert collected(redraft, "out") == [("added", "complete", 6)] * 4
    assert redraft.json("verify", STUDY)["ok"]
    data = results()
    assert len(data.effort) == 4 * 4
    assert {row["item"] for row in data.effort} == {2, 3, 5, 6}
    assert {
        pick(row, "condition engine time_s keystrokes hter mt_ter source_words expertise")
        for row in data.effort
    } == {
        ("unaided", None, 10, 11, None, None, 5, "expert"),
        ("machine", "Zephyr", 4, 3, 1 / 6, 1 / 6, 5, "expert"),
    }
    assert {row["effort_score"] is None for row in data.effort if row["condition"] == "machine"} == {False}
    assert {row["part"] for row in data.effort} == {1, 2}
    assert [pick(row, "task system value seconds credibility") for row in data.judgements] == [
        ("effort5", "Zephyr", 1, 0.7, 2)
    ] * 8
    assert [pick(row, "questionnaire answer") for row in data.tables["questionnaires"]().rows][:2] == [
        ("consent", "yes"),
        ("before", "words"),
    ]
    offers = [row for row in data.tables["events"]().rows if row["kind"] == "offer"]
    assert len(offers) == 12
    for row in offers:
        assert sql(STUDY, "SELECT segment_id, provider FROM suggestions WHERE id = ?", row["detail"]) == [
            (row["id"], "Zephyr")
        ]
    assert sum(row["time_s"] for row in data.tables["visits"]().rows) == 4 * 3 * 14
    assert {
        (*pick(row, "condition task_type edit_time k_total"), bool(row.get("mt_text")))
        for row in data.tables["divemt"]().rows
    } == {
        ("unaided", "ht", 10, 11, False),
        ("machine", "pe", 4, 3, True),
    }
    assert "without the 2 for warming up" in " ".join(data.procedure)


def test_a_later_return_replaces_a_partial_one_and_repeating_changes_nothing(redraft):
    file = make_study()["Ann"]
    assert collected(redraft, file) == [("not begun", "not returned", 0)]
    work(file, 2)
    shutil.copy(file, "early")
    assert collected(redraft, "early") == [("added", "partial", 2)]
    assert len(results().effort) == 2
    work(file)
    assert collected(redraft, file) == [("replaced", "complete", 6)]
    before = sql(STUDY, "SELECT * FROM events"), results().effort
    assert collected(redraft, file, "early") == [
        ("unchanged", "complete", 6),
        ("older, passed over", "complete", 6),
    ]
    assert (sql(STUDY, "SELECT * FROM events"), results().effort) == before
    assert len(before[0]) == sql(file, "SELECT count(*) FROM events")[0][0]
    assert redraft.json("verify", STUDY)["ok"]
    with pytest.raises(Exception, match="append-only"):
        sql(STUDY, "DELETE FROM events")


def test_the_order_of_collecting_does_not_matter(redraft):
    files = make_study()
    work(files["Ann"])
    work(files["Bo"], 4)
    shutil.copy(STUDY, "twin")
    redraft("study", "collect", STUDY, files["Ann"], files["Bo"])
    redraft("study", "collect", "twin", files["Bo"], files["Ann"])
    assert sql(STUDY, "SELECT * FROM events") == sql("twin", "SELECT * FROM events")


def test_a_fresh_start_does_not_silently_replace_work(redraft):
    file = make_study()["Ann"]
    fresh = Path(shutil.copy(file, "Ann again"))
    work(file, 2)
    work(fresh, words="anders")
    redraft("study", "collect", STUDY, file)
    assert "seen the texts twice" in redraft.refusal("study", "collect", STUDY, fresh)
    assert collected(redraft, fresh, "--replace") == [("replaced", "complete", 6)]
    assert all(row["target"].endswith("anders") for row in results().effort)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (["UPDATE assignments SET target = 'x' WHERE id = 1"], "is damaged or altered"),
        (["DROP TRIGGER events_no_delete", "DELETE FROM events WHERE kind = 'key'"], "is damaged or altered"),
        (
            ["DROP TRIGGER sources_no_update", "UPDATE sources SET text = 'Easy.'"],
            "not those that were given",
        ),
        (["UPDATE judgements SET answer = '9'"], "changed elsewhere"),
        (["UPDATE judgements SET shown = '{}'"], "changed elsewhere"),
        (["DELETE FROM settings WHERE name = 'manifest'"], "is damaged"),
    ],
)
def test_one_bad_file_refuses_all(redraft, changes, message):
    files = make_study(design(judging=Judging(["fluency"], segments=1)))
    work(files["Ann"])
    work(files["Bo"])
    for change in changes:
        sql(files["Bo"], change)
    refusal = redraft.refusal("study", "collect", STUDY, files["Ann"], files["Bo"])
    assert message in refusal
    assert "Bo.redraft-task" in refusal


def test_other_studies_files_are_refused_and_none_is_written_over(redraft):
    ours, theirs = make_study()["Ann"], make_study(path=Path("other"), folder="elsewhere")["Ann"]
    work(ours, 1)
    work(theirs)
    assert "from another study" in redraft.refusal("study", "collect", STUDY, theirs)
    assert "is a study, not a participant’s file" in redraft.refusal("study", "collect", STUDY, "other")
    assert "belongs to another study" in redraft.refusal("study", "pack", STUDY, "-o", "elsewhere")
    before = ours.read_bytes()
    assert redraft.json("study", "pack", STUDY, "-o", "out") == {"files": []}
    assert ours.read_bytes() == before


def test_the_copy_to_send_is_whole_while_the_file_is_open(redraft):
    file = make_study()["Ann"]
    with Sitting(file, "Ann") as sitting:
        sitting.enter(1)
        sitting.type("x")
        sitting.confirm()
        sitting.project.database.copy_to(Path("sent"))
    assert collected(redraft, "sent") == [("added", "partial", 1)]


def backups_holding(words):
    return [one for one in backups_of(None) if any(word in one.file.read_bytes() for word in words)]


def test_a_withdrawn_participant_leaves_no_trace(redraft):
    people = [Participant("Xanthe", attributes={"hobby": "zither"}), *map(Participant, NAMES[:3])]
    files = make_study(design(participants=people, after=[Question("Anything else?")]))
    work(files["Xanthe"], 2, words="xylophon")
    redraft("study", "collect", STUDY, files["Xanthe"])
    work(files["Xanthe"], words="xylophon", answer=lambda *_: "quetzal")
    for name in NAMES[:3]:
        work(files[name])
    redraft("study", "collect", STUDY, "out")
    redraft("study", "round", STUDY, "--task", "fluency", "--task", "ranking", "--judge", "Judge")
    redraft("study", "pack", STUDY, "-o", "second")
    work(judges := Path("second/Judge round 2.redraft-task"))
    redraft("study", "collect", STUDY, judges)
    slot = sql(STUDY, "SELECT slot FROM participants WHERE editor_id = 1")
    kept = [row for row in results().effort if row["participant"] != "Xanthe"]
    words = b"Xanthe", b"zither", b"xylophon", b"quetzal"
    assert all(word in STUDY.read_bytes() for word in words)
    assert {one.original.name for one in backups_holding(words)} == {
        STUDY.name,
        files["Xanthe"].name,
        judges.name,
    }

    assert redraft.json("study", "withdraw", STUDY, "xanthe")["other_judges_items"] == 12
    assert not any(word in STUDY.read_bytes() for word in words)
    assert backups_holding(words) == []
    assert len(backups_of(STUDY)) == 1
    assert backups_of(files["Ann"])
    assert sorted(file.name for file in Path().glob("*s.redraft-study*")) == [STUDY.name]
    assert results().effort == kept
    assert [row["task"] for row in results().judgements] == ["fluency"] * 18 + ["ranking"] * 18
    assert redraft.json("verify", STUDY)["ok"]
    assert "withdrawn" in redraft.refusal("study", "collect", STUDY, files["Xanthe"])
    assert collected(redraft, judges) == [("unchanged", "complete", 0)]
    assert not any(word in STUDY.read_bytes() for word in words)

    redraft("study", "add", STUDY, "New", "--attribute", "expertise=casual")
    assert sql(STUDY, "SELECT slot FROM participants WHERE attributes LIKE '%casual%'") == slot


@pytest.mark.parametrize("before_packing", [0, 1, 2])
def test_a_ranking_that_comes_back_after_withdrawals_keeps_the_other_ranks(redraft, before_packing):
    files = make_study()
    for name, file in files.items():
        work(file, words=f" {name}")
    redraft("study", "collect", STUDY, "out")
    redraft("study", "round", STUDY, "--task", "ranking", "--task", "fluency", "--judge", "J")
    steps = [("withdraw", STUDY, "Bo"), ("withdraw", STUDY, "Cyd")]
    steps.insert(before_packing, ("pack", STUDY, "-o", "second"))
    for step in steps:
        redraft("study", *step)

    def by_name(task, item):
        ranks = [1 + ("Dov" in one) for one in item.shown.translations]
        return ranks if task.name == "ranking" else ranks[0]

    work(Path("second/J round 2.redraft-task"), answer=by_name)
    redraft("study", "collect", STUDY, "second")
    assert {pick(row, "author value") for row in results().judgements} == {("Ann", 1), ("Dov", 2)}
