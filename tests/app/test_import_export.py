from pathlib import Path

import openpyxl
import pytest

from tests.support.corpora import CASES, MLQE_PAIRS, corpus, mlqe_rows
from tests.support.projects import EN_DE, make_project, pick, write, write_table
from tests.support.sitting import Sitting


def translate(redraft, project, targets):
    redraft("apply", project, write_table("targets.csv", ("id", "target"), targets.items()))


def test_text_is_split_into_sentences_and_comes_back_in_its_paragraphs(redraft):
    redraft("new", "p", write("a.txt", "Café\r\n\r\n  Dig <1>.  Then water.\r\n", "utf-16"), *EN_DE)
    assert [row["source"] for row in redraft.json("report", "p")] == ["Café", r"Dig \<1>.", "Then water."]
    translate(redraft, "p", {2: r"Grab \<1>.", 3: "Dann <1>gießen</1>."})
    assert "1 segment that nobody" in redraft("export", "p", "-o", "out.txt").err
    assert Path("out.txt").read_bytes() == "Café\r\n\r\n  Grab <1>.  Dann gießen.\r\n".encode()


@pytest.mark.parametrize(
    ("pair", "text", "expected"),
    [(("zh", "en"), "甲。乙。", "A. B."), (("en", "ja"), "Go on. Stop it.", "A.B.")],
)
def test_the_space_between_sentences_suits_the_target(redraft, pair, text, expected):
    redraft("new", "p", write("a.txt", text), "--from", pair[0], "--to", pair[1])
    translate(redraft, "p", {1: "A.", 2: "B."})
    redraft("export", "p", "-o", "out.txt")
    assert Path("out.txt").read_text(encoding="utf-8") == expected


def test_aligned_files_with_two_engines(redraft):
    source, first = (
        write("s.txt", "  One. Two.\n\nThree\u2028four\n"),
        write("first.txt", "Eins zwei\n\nDrei \n\n\n"),
    )
    second, post_edits = write("second.txt", "1 2\r\n\r\n3"), write("pe.txt", "Eins und zwei\n\n\n")
    added = redraft.json(
        "new", "p", source, *EN_DE, "--mt", first, "--mt", second, "--pe", post_edits, "--ref", second
    )
    assert pick(added, "segments mt") == (2, 4)
    assert [
        pick(row, "source target status origin engine hter time_s") for row in redraft.json("report", "p")
    ] == [
        ("One. Two.", "Eins und zwei", "confirmed", "mt", "first", 1 / 3, None),
        ("Three\u2028four", "Drei", "new", "mt", "first", None, None),
    ]
    for option, last in ([], "Three\u2028four"), (["--unread"], "Drei"):
        redraft("export", "p", "-o", "out.de", *option)
        assert Path("out.de").read_text(encoding="utf-8") == f"  Eins und zwei\n\n{last}\n"


def test_adding_documents_mt_and_a_memory_later(redraft):
    redraft("new", "p", write("s.txt", "Rake\n\nGate\n"), *EN_DE, "--lines")
    redraft("add", "p", "--mt", write("engine.txt", "Harke\n\nPforte\n"))
    assert "already has MT" in redraft.refusal("add", "p", "--mt", "engine.txt")
    redraft("add", "p", "s.txt")
    assert "several documents" in redraft.refusal("add", "p", "--pe", "engine.txt")
    redraft("add", "p", "--tm", CASES / "language-codes.tmx")
    redraft("add", "p", "--pe", write("pe.txt", "\n\nTor\n"), "--document", "s.txt")
    assert [pick(row, "id document target origin hter") for row in redraft.json("report", "p")] == [
        (1, "s.txt", "Rechen", "tm", None),
        (2, "s.txt", "Tor", "mt", 1),
        (3, "s (2).txt", "Rechen", "tm", None),
        (4, "s (2).txt", "Tor", "tm", None),
    ]
    assert redraft.json("verify", "p")["ok"]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_leading_signs_survive_and_never_become_formulas(redraft, suffix):
    redraft("new", "one", CASES / "leading-signs.csv", *EN_DE)
    redraft("export", "one", "-o", f"out.{suffix}")
    redraft("new", "two", f"out.{suffix}", *EN_DE)
    assert [pick(row, "source target status origin") for row in redraft.json("report", "two")] == [
        ("-5 °C is the limit", "-5 °C ist die Grenze", "draft", "imported"),
        ("+ extra soil", "+ zusätzliche Erde", "draft", "imported"),
        ("= total", "= Summe", "draft", "imported"),
        ('Say "grow", then wait', 'Sag "wachse", dann warte', "draft", "imported"),
    ]
    if suffix == "csv":
        assert Path("out.csv").read_bytes() == (CASES / "leading-signs.csv").read_bytes()
        redraft("export", "one", "-o", "out.tsv")
        redraft("new", "three", "out.tsv", *EN_DE)
        redraft("export", "three", "-o", "new.csv")
        assert "'= total,'= Summe" in Path("new.csv").read_text(encoding="utf-8")


def test_a_table_comes_back_with_its_other_columns(redraft):
    redraft("new", "p", write("a.csv", "Title\nnote;Source;mt\n-1,5;Rake;Harke\nx;Gate;Pforte\n"), *EN_DE)
    translate(redraft, "p", {1: "Rechen"})
    redraft("export", "p", "-o", "out.csv")
    lines = Path("out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["Title", "note;Source;mt;target", "-1,5;Rake;Harke;Rechen", "x;Gate;Pforte;"]


def test_a_workbook_comes_back_with_its_other_sheets_and_formatting(redraft):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me"])
    sheet = workbook.create_sheet("Text")
    sheet["B3"], sheet["C3"], sheet["B4"], sheet["B5"] = "Source", "Target", "Rake", 12
    sheet["C4"].font = openpyxl.styles.Font(bold=True)
    sheet["D3"], sheet["D4"] = "MT", "#N/A"
    sheet.merge_cells("C4:C5")
    workbook.save("a.xlsx")
    assert "“Sheet”" in redraft("new", "p", "a.xlsx", *EN_DE).err
    translate(redraft, "p", {1: "=Rechen", 2: "zwölf"})
    redraft("export", "p", "-o", "out.xlsx")
    back = openpyxl.load_workbook("out.xlsx")
    cell = back["Text"]["C4"]
    assert (back["Text"]["C5"].value, redraft.json("report", "p")[0]["mt"]) == ("zwölf", None)
    assert (back["Sheet"]["A1"].value, cell.value, cell.data_type, cell.font.bold) == (
        "Read me",
        "=Rechen",
        "s",
        True,
    )


def test_only_confirmed_text_goes_into_a_pe_column_and_erased_text_nowhere(redraft):
    path = make_project([("a", "A", ""), ("b", "B", "Alt"), ("c", "C", "")], ("source", "mt", "pe"))
    with Sitting(path) as sitting:
        sitting.session.confirm()
        sitting.enter(2)
        sitting.erase(3)
    redraft("export", path, "-o", "out.csv", "--unread")
    assert Path("out.csv").read_text(encoding="utf-8-sig").split() == [
        "source,mt,pe,target",
        "a,A,A,",
        "b,B,,",
        "c,C,,C",
    ]
    redraft("export", path, "-o", "out.txt")
    assert Path("out.txt").read_text(encoding="utf-8").split() == ["A", "b", "c"]


def test_the_command_says_how_it_read_a_file_and_warns_of_guesses(redraft):
    outcome = redraft(
        "new", "p", write("a.csv", "Größe;Tür\nSource;Post-edit\nCafé;Café für Bäcker\n", "cp1252"), *EN_DE
    )
    assert "separated by semicolons; columns source, Post-edit as pe" in outcome.out
    assert "row 2 was taken as the header" in outcome.err
    assert "read as Windows-1252" in outcome.err


def test_a_tmx_document_brings_its_languages(redraft):
    redraft("new", "p", CASES / "control-character.tmx")
    assert pick(redraft.json("report", "p")[1], "source target status") == (
        "Top shelf",
        "Oberes Regal",
        "draft",
    )


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "tmx"])
def test_delivered_files_hold_no_name_and_no_erased_text(redraft, suffix):
    path = make_project()
    with Sitting(path, "Annabel") as sitting:
        sitting.enter(1)
        sitting.type("secret")
        sitting.erase(6)
        sitting.type("!")
        sitting.confirm()
    redraft("export", path, "-o", f"out.{suffix}")
    text = Path(f"out.{suffix}").read_text(encoding="utf-8")
    assert [word in text for word in ("Tag.!", "secret", "Annabel", "date")] == [True, False, False, False]


@pytest.mark.parametrize("pair", MLQE_PAIRS)
def test_the_published_hter_of_mlqe_pe(redraft, pair):
    redraft("new", "p", corpus(f"data/mlqe-pe/{pair}.dev.tsv"), "--from", pair[:2], "--to", pair[3:])
    rows = zip(redraft.json("report", "p", "--profile", "wmt"), mlqe_rows(f"{pair}.dev"), strict=True)
    different = [
        ours["external_id"] for ours, theirs in rows if abs(ours["hter"] - float(theirs["hter"])) > 1e-6
    ]
    assert different == (["606"] if pair == "et-en" else [])  # there, sacrebleu and tercom differ
