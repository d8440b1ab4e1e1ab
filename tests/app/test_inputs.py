"""No output replaces a file that a project was made from."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.clients import translate, xliff
from tests.support.corpora import CASES
from tests.support.projects import EN_DE, write, write_table
from tests.support.released import released

_UNIT = '<trans-unit id="1"><source>Dig</source><target state="translated">Graben</target></trans-unit>'


@pytest.fixture
def job(redraft):
    Path("job").mkdir()
    files = {"a.txt": "Open the valve.\n", "mt.txt": "Öffne das Ventil.\n", "ref.txt": "Ventil auf.\n"}
    files |= {
        "terms.csv": "source,target\nvalve,Ventil\n",
        "m.tmx": (CASES / "newest-first.tmx").read_bytes(),
    }
    source, mt, ref, terms, memory = (write(f"job/{name}", text) for name, text in files.items())
    redraft(
        "new", "job/p.redraft", source, "--mt", mt, "--ref", ref, "--terms", terms, "--tm", memory, *EN_DE
    )
    return Path("job")


@pytest.mark.parametrize(
    "line",
    [
        "export p.redraft -o a.txt",
        "export p.redraft -o .",
        "export p.redraft -o mt.txt",
        "export p.redraft -o ref.txt",
        "export p.redraft -o m.tmx",
        "export p.redraft -o terms.csv",
        "export p.redraft -o a.txt --format translog",
        "report p.redraft -o terms.csv",
        "qa p.redraft -o terms.csv",
        "analyse p.redraft -o terms.csv",
        "comments p.redraft -o terms.csv",
        "terms list p.redraft -o terms.csv",
        "tm export p.redraft -o m.tmx",
        "study report p.redraft -o terms.csv",
    ],
)
def test_no_command_replaces_an_input_even_after_it_is_edited_and_the_job_is_moved(
    redraft, job, monkeypatch, line
):
    monkeypatch.chdir(job.rename("moved"))
    for name in "a.txt", "terms.csv", "m.tmx":
        write(name, Path(name).read_bytes() + b"\n")
    assert "p.redraft was made from" in redraft.refusal(*line.split())


def test_an_input_is_known_under_another_name_and_an_output_may_be_written_again(redraft, job):
    (job / "mt.txt").rename("renamed.txt")
    assert "was made from" in redraft.refusal("export", job / "p.redraft", "-o", "renamed.txt")
    for options in (), (), ("--unread",):  # at first it has the same bytes as the source
        redraft("export", job / "p.redraft", "-o", "out.txt", *options)
    assert Path("out.txt").read_text(encoding="utf-8") == "Das Ventil öffnen.\n"


def test_a_bilingual_file_gives_way_only_to_its_own_returned_form(redraft):
    table = write_table("t.csv", ("source", "target"), [("Rake", "Graben")])
    redraft("new", "p.redraft", xliff(_UNIT), table)
    redraft("replace", "p.redraft", "Graben", "Grabe")
    for output, document, *others in (
        ("t.csv", "in.xlf"),
        ("in.xlf", "t.csv"),
        ("in.xlf", "in.xlf", "--format", "xliff2"),
    ):
        assert "was made from" in redraft.refusal(
            "export", "p.redraft", "-o", output, "--document", document, *others
        )
    assert "was made from" in redraft.refusal("report", "p.redraft", "-o", table)
    for _ in range(2):
        redraft("export", "p.redraft", "-o", ".")
    assert (">Grabe<" in Path("in.xlf").read_text(), table.read_text().endswith("Grabe\n")) == (True, True)


def test_a_memory_and_a_research_command_spare_their_inputs_too(redraft):
    redraft("tm", "import", "m", shutil.copy(CASES / "newest-first.tmx", "m.tmx"))
    assert "was made from" in redraft.refusal("tm", "export", "m", "-o", "m.tmx")
    table = write_table("t.csv", ("mt", "pe"), [("a b", "a c")])
    assert "also an input" in redraft.refusal(
        "score", "--hyp", table, "--ref", table, "--lang", "en", "-o", table
    )


def test_an_older_project_knows_its_documents_by_content_and_its_other_inputs_by_name(redraft):
    path = released("0004_project.sql")
    source = write(
        "renamed.csv", "source,mt\r\nWater the <1>roses</1>.,Wasser die <1>Rosen</1>.\r\nRake,Harke\r\n"
    )
    for output in source, write("memory.csv", "source,target"):
        assert "was made from" in redraft.refusal("report", path, "-o", output)


def test_two_glossaries_of_one_name_are_both_kept_and_each_is_renewed_by_its_own_file(redraft, job):
    def terms():
        return sorted(
            (row["termbase"], row["target"]) for row in redraft.json("terms", "list", job / "p.redraft")
        )

    other = write("terms.csv", "source,target\nhose,Schlauch\npump,Pumpe\n")
    assert "terms (2).csv" in redraft("add", job / "p.redraft", "--terms", other).err
    redraft("terms", "add", job / "p.redraft", "valve", "Ventil", "--note", "mine")
    write(other, "source,target\nhose,Rohr\npump,Pumpe\n")
    assert "no longer has 1 term" in redraft("add", job / "p.redraft", "--terms", other).err
    redraft("add", job / "p.redraft", "--terms", job / "terms.csv")
    assert terms() == [("This project", "Ventil"), ("terms (2).csv", "Pumpe"), ("terms (2).csv", "Rohr")]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.docx", "a.xlf", "a.po"])
def test_an_endless_input_is_refused_at_the_limit(redraft, monkeypatch, name):
    monkeypatch.setattr("core.files.disk.MAX_FILE_BYTES", 2_000_000)
    Path(name).symlink_to("/dev/zero")
    assert "larger than the limit of 2 MB" in redraft.refusal("new", "p.redraft", name, *EN_DE)


def test_an_older_projects_glossary_is_renewed_by_a_file_with_its_name_and_its_terms(redraft):
    with closing(sqlite3.connect(path := released("0004_project.sql"))) as connection, connection:
        connection.execute("UPDATE terms SET termbase = 'terms.csv'")
    Path("other").mkdir()
    for folder, row in ("other", "hose,Schlauch"), (".", "rose,Röslein"):
        redraft("add", path, "--terms", write(f"{folder}/terms.csv", f"source,target\n{row}\n"))
    assert [row["target"] for row in redraft.json("terms", "list", path)] == ["Schlauch", "Röslein"]


def test_two_memories_of_one_name_stay_apart_and_the_file_behind_a_shared_one_is_spared(redraft, job):
    redraft(
        "tm",
        "import",
        "shared",
        theirs := write("theirs.tmx", (job / "m.tmx").read_text().replace("valve", "tap")),
    )
    for memory in "shared", shutil.copy(theirs, "m.tmx"), job / "m.tmx":
        redraft("add", job / "p.redraft", "--tm", memory)
    listed = [(row["memory"], row["units"]) for row in redraft.json("tm", "list", job / "p.redraft")]
    assert listed[1:] == [("m.tmx", 2), ("shared", 2), ("m (2).tmx", 2)]
    assert "shared was made from" in redraft.refusal("export", job / "p.redraft", "-o", theirs)


def test_a_folder_can_be_delivered_again_while_one_document_is_untouched(redraft):
    for name in "a.txt", "b.txt":
        os.utime(write(name, f"Dig {name}.\n"), (1e9, 1e9))
    redraft("new", "p.redraft", "a.txt", "b.txt", *EN_DE)
    redraft("export", "p.redraft", "-o", "out", "--format", "original")
    translate(redraft, "p.redraft", {1: "Grabe."})
    redraft("export", "p.redraft", "-o", "out")
    assert [Path("out", name).read_text() for name in ("a.txt", "b.txt")] == ["Grabe.\n", "Dig b.txt.\n"]
