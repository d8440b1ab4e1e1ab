"""Many names of columns are everyday words. A table must not be misread for holding one."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.support.projects import EN_DE, make_project, pick, report, write


def rows_of(redraft, content, names="source target", pair=EN_DE):
    redraft("new", "p.redraft", write("t.csv", content), *pair)
    return [pick(row, names) for row in report(Path("p.redraft"))]


@pytest.mark.parametrize(
    ("content", "sources"),
    [
        ("Key,Source\nfile,File\nterm,Translation\nsave,Save\n", ["File", "Translation", "Save"]),
        ("Key,Source\nfile,File\nitem,Source\n", ["File", "Source"]),
        ("English,German\nFile,Datei\nSource,Quelle\n", ["File", "Source"]),
        ("src_text,tgt_text\nFile,Datei\nSource,Quelle\n", ["File", "Source"]),
        ("Source,German\n\nsource,target\nHello,Hallo\n", ["Hello"]),
    ],
)
def test_neither_data_nor_a_title_is_taken_for_the_header(redraft, content, sources):
    assert rows_of(redraft, content, "source") == [(source,) for source in sources]


@pytest.mark.parametrize(
    ("content", "language", "row"),
    [
        ("en,id\nWater,Air\n", "id", ("Air", None)),
        ("id,en\nk1,Water\n", "id", ("", "k1")),
        ("en,id\nWater,k1\n", "de", ("", "k1")),
        ("No,source\n1a,Water\n", "no", ("", None)),
    ],
)
def test_a_language_code_that_is_also_a_word(redraft, content, language, row):
    assert rows_of(redraft, content, "target external_id", ("--from", "en", "--to", language)) == [row]


def test_a_glossary_sheet_is_not_text_to_translate(redraft):
    book = Workbook()
    for title, rows in ("Glossary", ["Term Translation", "tap Hahn"]), ("Text", ["source", "Hello"]):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row.split())
    book.save("t.xlsx")
    assert "“Glossary”" in redraft("new", "p.redraft", "t.xlsx", *EN_DE).err
    assert [row["source"] for row in report(Path("p.redraft"))] == ["Hello"]


def test_a_translation_beside_post_edits_is_not_written_over(redraft):
    write("t.csv", "source,mt,pe,German\nOpen.,Öffne.,Öffnen.,Mach auf.\n")
    assert "“German”" in redraft("new", "p.redraft", "t.csv", *EN_DE).err
    redraft("apply", "p.redraft", write("r.csv", "id,target\n1,Neu.\n"))
    redraft("export", "p.redraft", "-o", "out.csv")
    assert Path("out.csv").read_text(encoding="utf-8").splitlines()[1] == "Open.,Öffne.,Neu.,Mach auf."


def test_a_memory_prefers_a_reference_to_a_vague_translation(redraft):
    write("t.csv", "source,ref,Translation\nOpen.,Öffnen.,Offen.\n")
    assert "“Translation”" in redraft("tm", "import", "m.redraft-tm", "t.csv", *EN_DE).err
    assert redraft.json("tm", "search", "m.redraft-tm", "Open.")[0]["target"] == "Öffnen."


def test_an_id_under_another_name_is_never_taken_for_redrafts_on_trust(redraft):
    table = write("r.csv", "Segment ID,target\n3,Eins\n1,Zwei\n2,Drei\n")
    without_ids = make_project([("One",), ("Two",), ("Three",)], ("source",))
    assert "the client’s id 3" in redraft.refusal("apply", without_ids, table)
    path = make_project([(3, "One"), (1, "Two"), (2, "Three")], ("Segment ID", "source"), name="ids")
    redraft("apply", path, table)
    assert [row["target"] for row in report(path)] == ["Eins", "Zwei", "Drei"]


def test_a_column_of_terms_does_not_displace_an_id_or_a_source(redraft):
    path = make_project([("Open the tap.",)], ("source",))
    redraft("apply", path, write("r.csv", "id,target,term\n1,Auf.,tap\n"))
    redraft("add", path, "--terms", write("g.csv", "source,translation,term\ntap,Hahn,noun\n"))
    assert (report(path)[0]["target"], redraft.json("terms", "list", path)[0]["source"]) == ("Auf.", "tap")


def test_a_gap_in_a_second_reference_does_not_count(redraft):
    write("t.csv", "mt,ref1,ref2\na b c d,a b c x,\ne f g h,e f g x,e f x x\n")
    ter = redraft.json("score", "--hyp", "t.csv", "--ref", "t.csv", "--lang", "de")["ter"]
    assert (ter["score"], ter["signature"].rpartition("|")[2]) == (2 / 8, "refs:var")
