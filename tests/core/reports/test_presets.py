import csv

from core.editing.events import Key
from tests.support.corpora import corpus
from tests.support.other_tools import eventful_project, press, type_at
from tests.support.projects import EN_DE, make_project, pick, report
from tests.support.sitting import Sitting


def test_divemts_figures_for_the_public_pet_log(redraft):
    redraft("new", "p", corpus("data/pet/antonio.per"), *EN_DE)
    rows = redraft.json("report", "p", "--preset", "divemt")
    columns = "n_pause_geq_300", "event_time", "num_annotations"
    assert [sum(row[name] for row in rows) for name in columns] == [1341, 5_554_516, 60]
    assert round(sum(row["edit_time"] for row in rows) * 1000) == 5_058_093


def test_divemts_columns_lengths_and_scores_equal_its_published_table():
    (path,) = corpus("data/divemt-warmup").glob("*.tsv")
    with path.open(encoding="utf-8", newline="") as file:
        published = [
            row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["bleu"]
        ]
    texts = [pick(row, "src_text mt_text tgt_text") for row in published]
    rows = report(make_project(texts, ("source", "mt", "pe")), "divemt")
    assert list(rows[0]) == [*published[0], "origin", "signature"]
    names = "bleu chrf src_len_wrd mt_len_wrd tgt_len_wrd"
    assert [pick(row, names) for row in rows] == [tuple(map(float, pick(row, names))) for row in published]
    assert len(rows) == 198
    assert pick(rows[0], "edit_time k_total n_pause_geq_300 hter") == (None,) * 4


def test_divemts_definitions_differ_from_ours():
    tagged, rejoined, composed = report(eventful_project(), "divemt")
    # Ctrl+Backspace is no key and ends no pause; the rating counts as time; the reviewer does not.
    assert pick(tagged, "k_total k_erase k_do k_paste num_annotations") == (5, 0, 1, 1, 2)
    assert pick(tagged, "edit_time event_time n_pause_geq_300 len_pause_geq_1000") == (3.8, 7800, 4, 1600)
    assert pick(tagged, "subject_id tgt_text") == ("Ann B. Lee", "Wähle Start 😀 𝒳 jetzt.")
    assert tagged["words_per_hour"] == 3 * 3600 / 7.8
    # Nothing is idle, and neither a click nor an arrow ends a pause.
    assert pick(rejoined, "edit_time k_nav n_pause_geq_1000 len_pause_geq_1000") == (1050.2, 1, 3, 1_050_000)
    assert pick(composed, "task_type mt_text edit_time k_total") == ("ht", None, 0.2, None)
    assert "preset:divemt.1" in tagged["signature"]


def test_tprdbs_tables_by_hand():
    path = make_project([("One cat.", "Ein"), ("Two.", "Zwei"), ("Six.", "Sechs"), ("Ten.", "Zehn")])
    with Sitting(path) as ann:
        ann.enter(1)
        for position, (character, gap) in enumerate([("a", 2000), ("b", 300), ("c", 1001)], 3):
            type_at(ann, position, character, gap)
        ann.confirm(500)
        ann.enter(3)
        ann.confirm(100)
        ann.enter(2)
        press(ann, Key.NAVIGATION, "End", 100)
        ann.erase(1, gap=300)
        ann.enter(1)
        ann.type("d", gap=200_000)
    first, second, read_only, unseen = report(path, "tprdb")
    assert pick(first, "Nedit PreGap Dur FDur Ins Del") == (2, 202_000, 203_301, 3301, 4, 0)
    assert pick(first, "TG300 TD300 TB300 TG2000 TD2000 TB2000") == (1001, 300, 1, 0, 1301, 0)
    assert pick(first, "TokS LenS LenT LenMT Task Part FixS") == (3, 8, 7, 3, "P", "Ann", None)
    assert pick(second, "Nedit PreGap Dur Del") == (1, 1000, 1000, 1)
    assert (read_only["Dur"], unseen["Dur"]) == (0, None)
    assert [pick(row, "Time Pause Type Char TTseg") for row in report(path, "tprdb-kd")][2:4] == [
        (3301, 1001, "Mins", "c", 1),
        (4301, 1000, "Mdel", "i", 2),
    ]
    assert [pick(row, "Time Dur Pause DurTU Edit TTseg") for row in report(path, "tprdb-pu")] == [
        (2000, 300, 2000, 2300, "ab", "1"),
        (3301, 1000, 1001, 2001, "c[i]", "1+2"),
        (204_301, 0, 200_000, 200_000, "d", "1"),
    ]


def test_a_preset_takes_none_of_our_settings(redraft):
    path = make_project()
    assert "its own definitions" in redraft.refusal("report", path, "--preset", "divemt", "--pause", "500")
    assert "Choose from divemt, tprdb" in redraft.refusal("report", path, "--preset", "casmacat")
    assert "preset:tprdb.1" in redraft.json("report", path, "--preset", "TPRDB", "-o", "sg.csv")["signature"]
