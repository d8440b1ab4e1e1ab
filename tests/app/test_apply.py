"""A reviewed table reaches the right segments or none, and can be taken back."""

import pytest
from openpyxl import load_workbook

from tests.support.projects import EN_DE, make_project, pick, problems, report, write, write_table
from tests.support.sitting import Sitting

CLIENTS = [(3, "Rake", "Harke"), (1, "Hoe", "Hacke"), (2, "Rake", "Rechen"), ("x9", "Dig", "Graben")]


def states(path, columns="target status"):
    return [pick(row, columns) for row in report(path)]


def apply(redraft, path, header, rows):
    redraft("apply", path, write_table("t.csv", header, rows))
    return [row["target"] for row in report(path)]


@pytest.fixture
def path():
    return make_project(CLIENTS, ("id", "source", "mt"))


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        (("id", "target"), (1, "x"), "any of the segments 1, 2"),
        (("id", "source", "target"), (3, "Rake", "x"), "any of the segments 1, 3"),
        (("source", "target"), ("Rake", "x"), "any of the segments 1, 3"),
        (("source", "target"), ("Sow", "x"), "no segment has its source"),
        (("id", "source", "target"), ("", "", "x"), "neither an id nor a source"),
    ],
)
def test_a_row_that_leaves_doubt_is_refused(redraft, path, header, row, cause):
    assert cause in redraft.refusal("apply", path, write_table("t.csv", header, [row]))


def test_a_clients_id_is_taken_where_nothing_else_fits(redraft, path):
    rows = [(1, "Hoe", "B"), ("x9", "", "D"), (2, "Rake", "C")]
    assert apply(redraft, path, ("ID", "English", "German"), rows) == ["Harke", "B", "C", "D"]


def test_one_id_that_the_client_does_not_have_shows_that_all_are_redrafts(redraft, path):
    assert apply(redraft, path, ("id", "target"), [(1, "A"), (4, "D")]) == ["A", "Hacke", "Rechen", "D"]


def test_a_report_goes_by_redrafts_ids(redraft, path):
    assert apply(redraft, path, ("id", "target", "revision"), [(3, "C", 1)]) == [
        "Harke",
        "Hacke",
        "C",
        "Graben",
    ]


def test_the_clients_whole_table_goes_by_its_order(redraft, path):
    rows = [(key, source, new) for (key, source, _), new in zip(CLIENTS, "ABCD", strict=True)]
    assert apply(redraft, path, ("id", "source", "target"), rows) == list("ABCD")


def test_redrafts_own_bilingual_workbook_comes_back(redraft):
    source = write("a.txt", "Rake.\nHoe.\nRake.\nDig, then sow.\nMow.\n")
    redraft("new", "p.redraft", source, "--mt", write("mt.txt", "A.\nB.\nC.\nD, e.\nF.\n"), *EN_DE)
    redraft("segment", "split", path := source.with_name("p.redraft"), 4, "then")
    apply(redraft, path, ("id", "target"), [(1, "Eins."), (2, "Zwei."), (3, "Drei.")])
    redraft("export", path, "-o", "review.xlsx")
    book = load_workbook("review.xlsx")
    book.active["B4"], book.active["B5"] = "Drei!", "Vier."
    book.save("review.xlsx")
    assert "has been split" in redraft("apply", path, "review.xlsx").err
    assert [row["target"] for row in report(path)] == ["Eins.", "Zwei.", "Drei!", "D,", "e.", "F."]
    apply(redraft, path, ("id", "target"), [(2, "Later."), (5, "Later too.")])
    assert "2 segments: 2, 5" in redraft.refusal("apply", path, "review.xlsx")


def test_undo_takes_back_texts_statuses_figures_and_units(redraft):
    path = make_project([("Rake", "Harke"), ("Hoe", "Hacke"), ("Dig", "Graben")])
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type(" da")
        sitting.confirm(100)
    columns = "target status editor hter time_s mt_abandoned"
    before, units = states(path, columns), redraft.json("tm", "concordance", path, "")
    table = write_table("t.csv", ("id", "target"), [(1, "Rechen"), (2, "Haue"), (3, "Graben")])
    redraft("apply", path, table, "--confirm-unchanged")
    after = states(path, columns)
    assert [one[1] for one in after] == ["confirmed"] * 3
    assert redraft.json("undo", path) == {"cause": "review", "segments": 3}
    assert (states(path, columns), problems(path)) == (before, [])
    assert [row["target"] for row in redraft.json("tm", "concordance", path, "")] == [units[0]["target"]]
    assert "left to undo" in redraft.refusal("undo", path)
    with Sitting(path, recording=False) as sitting:
        for number in 1, 2, 3:
            sitting.enter(number)
            sitting.session.redo()
    assert (states(path, columns), problems(path)) == (after, [])
    redraft("erase-log", path, "--yes")
    assert states(path, "target status hter") == [(one[0], one[1], one[3]) for one in after]


@pytest.mark.parametrize("command", ["report", "export"])
def test_a_table_that_was_undone_can_be_applied_again_and_the_log_erased_after_either(redraft, command):
    with Sitting(path := make_project([("Rake", "Harke"), ("Hoe", "Hacke")])) as sitting:
        sitting.type(" da")
        sitting.confirm()
    redraft(command, path, "-o", "t.xlsx")
    sheet = (book := load_workbook("t.xlsx")).active
    column = [cell.value for cell in sheet[1]].index("target") + 1
    sheet.cell(2, column).value, sheet.cell(3, column).value = "Harke", "Haue"  # the first is the MT again
    book.save("t.xlsx")
    for _ in range(2):
        assert redraft.json("apply", path, "t.xlsx")["changed"] == 2
        redraft("undo", path)
    redraft("erase-log", path, "--yes")
    assert states(path, "target status hter") == [("Harke da", "confirmed", 0.5), ("Hacke", "new", None)]
