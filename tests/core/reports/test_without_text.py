"""Every text and name here holds ZQ, and what is typed is Greek. No report without text may hold either."""

import pytest

from core.effort.columns import column_named
from core.reports.presets.registry import PRESETS
from core.reports.tables import TABLES
from core.reports.without_text import WithoutText
from core.store.database import PROJECT, Database
from core.tables.table import Table
from tests.support import marked_project
from tests.support.marked_project import MARKED, content
from tests.support.projects import pick, write

project = marked_project.project


def test_no_table_in_any_format_holds_text(redraft, project):
    for choice in [*(("--table", name) for name in TABLES), *(("--preset", name) for name in PRESETS)]:
        assert choice[1] == "summary" or MARKED.search(redraft("report", project, *choice).out), choice
        assert not MARKED.search(redraft("report", project, *choice, "--no-text").out), choice
        for name in "out.csv", "out.tsv", "out.json", "out.xlsx":
            redraft("report", project, *choice, "--no-text", "-o", name)
            assert "redraft:" in content(name), choice
            assert not MARKED.search(content(name)), choice


@pytest.mark.parametrize("table", ["segments", "summary"])
def test_nor_does_the_page(redraft, project, table):
    redraft("report", project, "--table", table, "--metric", "wer", "--no-text", "-o", "out.html")
    assert not MARKED.search(page := content("out.html"))
    assert all(shown in page for shown in ("editor 1", "provider 2", "HWER", "25.0%"))


def test_nor_do_the_signatures_of_metrics(redraft, project):
    words, sets = write("ZQsecret.words", "ZQsecret\n"), write("ZQsecret.sets", "ZQsecret, machine\n")
    lists = "--function-words", words, "--thesaurus", sets
    redraft("report", project, "--metric", "meteor", *lists, "--no-text", "-o", "out.csv")
    assert "synonyms:" in content("out.csv")
    assert not MARKED.search(content("out.csv"))


@pytest.mark.parametrize("choice", [*TABLES, *PRESETS])
def test_every_number_stays(redraft, project, choice):
    asked = ["--preset" if choice in PRESETS else "--table", choice]
    asked += ["--metric", "wer", "--pause", "700"] * (choice in ("segments", "summary", "engines"))
    whole, bare = (
        redraft.json("report", project, *asked),
        redraft.json("report", project, *asked, "--no-text"),
    )
    for row, other in zip(whole, bare, strict=True):
        numbers = {name: value for name, value in row.items() if isinstance(value, int | float)}
        assert numbers.items() <= other.items()


def test_names_are_numbered_alike_in_every_table(redraft, project):
    first = redraft.json("report", project, "--no-text")[0]
    assert pick(first, "document editor engine status") == (
        "document 1",
        "editor 1",
        "provider 2",
        "confirmed",
    )
    engines = redraft.json("report", project, "--table", "engines", "--no-text")
    assert [row["engine"] for row in engines] == ["provider 2", "provider 1"]  # the second was replaced


def test_a_new_column_and_text_in_an_unexpected_place_are_left_out(project):
    table = Table("t", ["new", "hter", "status"], [{"new": 1, "hter": "text", "status": "text"}])
    with Database.open(project, PROJECT) as database, database.read() as connection:
        bare = WithoutText(connection).table(table, list(map(column_named, table.columns)))
        assert (bare.columns, list(bare.cells())) == (["hter", "status"], [[None, None]])
