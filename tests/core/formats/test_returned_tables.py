"""A client's table goes back as it came, but for the translated cells."""

import codecs
import csv
import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from core.formats.bilingual import files
from core.formats.document import Delivery, ReadOptions, Translated
from core.progress import Progress
from core.text.languages import language_pair
from tests.support.clients import R, members, relationships, translate, zipped
from tests.support.corpora import corpus
from tests.support.projects import EN_DE, write

SHEET, MAIN = "xl/worksheets/sheet1.xml", "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
TEXTS = st.text(st.sampled_from([*'ab,;\t\n" é', "\u2028", "😀"]), max_size=6)


def deliver(path, targets, **options):
    """Gives the segments, by their number from 1, confirmed targets."""
    document = files.read(path, ReadOptions(**options), Progress())
    segments = [
        Translated(one.place, one.source, targets.get(number), True, (number,))
        for number, one in enumerate(document.segments, 1)
    ]
    delivery = Delivery(path.name, document.original, document.layout, language_pair("en", "de"), segments)
    files.write(output := Path(f"out{path.suffix}"), delivery)
    return output, delivery


@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_translated_cells_change(redraft, mark, codec, newline):
    def table(*targets):
        text = 'Café list\n\nsource;target;phone\n"Door";{};+49 30\n-Gate;{};=A1\n@home;\'=alt;"x"'
        return mark + text.format(*targets).replace("\n", newline).encode(codec)

    redraft("new", "p", write("a.csv", table("", "Pforte")), *EN_DE)
    redraft("export", "p", "-o", "out.csv")
    assert Path("out.csv").read_bytes() == table("", "Pforte")
    translate(redraft, "p", {1: "Tür", 2: "Tor; groß"})
    redraft("export", "p", "-o", "out.csv")
    assert Path("out.csv").read_bytes() == table("Tür", '"Tor; groß"')


@pytest.mark.parametrize(
    ("name", "before", "targets", "after"),
    [
        ("a.csv", '"source"\n"A"\n\n"B"', {1: "X"}, '"source","target"\n"A","X"\n\n"B",'),
        ("a.csv", "source, note, target\nA\nB, b, Y\n", {1: "X"}, "source, note, target\nA, , X\nB, b, Y\n"),
        ("a.csv", 'src,target\r\n"A\r\nB",\r\n', {1: "X\nY"}, 'src,target\r\n"A\r\nB","X\r\nY"\r\n'),
        ("a.csv", 'src,target\r\n"A\nB",\r\n', {1: "X\nY"}, 'src,target\r\n"A\nB","X\nY"\r\n'),
        ("a.csv", "src,pe,target\nA,X,old\nB, ,\n", {1: "X"}, "src,pe,target\nA,X,old\nB, ,\n"),
        ("a.tsv", 'src\ttarget\n5" nail\t\n', {1: '=5"-Nagel'}, 'src\ttarget\n5" nail\t=5"-Nagel\n'),
        ("a.tsv", "src\ttarget\nA\t\nB\t\n", {2: "X\tY"}, 'src\ttarget\nA\t\nB\t"X\tY"\n'),
    ],
)
def test_a_cell_is_written_in_the_manner_of_its_file(name, before, targets, after):
    output, delivery = deliver(write(name, before), targets)
    assert (output.read_bytes().decode(), delivery.faults, delivery.warnings) == (after, [], [])


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@given(st.lists(st.tuples(TEXTS, TEXTS, st.none() | TEXTS), min_size=1, max_size=4), st.sampled_from(",;"))
def test_another_reader_finds_the_translations_and_all_else(quoting, rows, delimiter):
    text, header = io.StringIO(), ["source", "target", "note"]
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(
        [header, *([f"s{a}", f"t{b}", a] for a, b, _ in rows)]
    )
    targets = {n: f"n{new}" for n, (*_, new) in enumerate(rows, 1) if new is not None}
    output, _ = deliver(write("a.csv", text.getvalue()), targets, encoding="utf-8")
    with output.open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file, delimiter=delimiter, strict=True)) == [
            header,
            *([f"s{a}", targets.get(n, f"t{b}"), a] for n, (a, b, _) in enumerate(rows, 1)),
        ]


def test_a_line_break_is_refused_where_quotation_marks_are_text(redraft):
    redraft("new", "p", write("a.tsv", 'src\ttarget\n5" nail\t\n'), *EN_DE)
    translate(redraft, "p", {1: "Nagel\n5"})
    assert "Segment 1: this file’s cells are not quoted" in redraft.refusal("export", "p", "-o", "out.tsv")


def test_a_formula_sign_is_escaped_and_named_unless_the_source_cell_is_the_same(redraft):
    redraft("new", "p", write("a.csv", "source,target\n=A1,\n'=B1,\n- one,\nminus five,\n"), *EN_DE)
    translate(redraft, "p", {1: "=A1", 2: "=B1", 3: "- eins", 4: "-5"})
    assert "Segment 3 begins with a sign" in redraft("export", "p", "-o", "out.csv").err
    assert (
        Path("out.csv").read_bytes() == b"source,target\n=A1,=A1\n'=B1,'=B1\n- one,'- eins\nminus five,-5\n"
    )


@pytest.mark.parametrize(
    ("source", "encoding", "mark", "warning"),
    [
        ("Café", "cp1252", codecs.BOM_UTF8, "cannot hold the translation"),
        ("Cafe", "ascii", b"", "is now UTF-8"),
    ],
)
def test_an_encoding_that_cannot_hold_the_translation_becomes_utf_8(redraft, source, encoding, mark, warning):
    redraft("new", "p", write("a.csv", f"source,target\n{source},\n", encoding), "--from", "en", "--to", "ru")
    translate(redraft, "p", {1: "Кафе"})
    assert warning in redraft("export", "p", "-o", "out.csv").err
    assert Path("out.csv").read_bytes() == mark + f"source,target\n{source},Кафе\n".encode()


def test_a_character_with_two_spellings_keeps_its_own():
    name = b"\xfb\xfc\x8b\xb4"
    assert name.decode("cp932").encode("cp932") != name
    output, _ = deliver(write("a.csv", b"source,target\n%s,\n" % name), {1: "Takahashi"}, encoding="cp932")
    assert output.read_bytes() == b"source,target\n%s,Takahashi\n" % name


def text(value, place=""):
    return f'<c {place and f"r={place!r}"} t="inlineStr"><is><t>{value}</t></is></c>'


def workbook(rows, before="", after=""):
    """With a list of its formulas, as Excel keeps one."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    parts = {"xl/workbook.xml": "sheet.main", SHEET: "worksheet", "xl/calcChain.xml": "calcChain"}
    types = "".join(
        f'<Override PartName="/{name}" ContentType="{kind}.{one}+xml"/>' for name, one in parts.items()
    )
    types += (
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    )
    sheets = '<sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets>'
    data = "".join(f"<row>{row}</row>" for row in rows)
    return zipped(
        "a.xlsx",
        {
            "[Content_Types].xml": f'<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">{types}</Types>',
            "_rels/.rels": relationships(("officeDocument", "xl/workbook.xml")),
            "xl/_rels/workbook.xml.rels": relationships(
                ("worksheet", f"/{SHEET}"), ("calcChain", "calcChain.xml")
            ),
            "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{R}">{sheets}</workbook>',
            "xl/calcChain.xml": f'<calcChain xmlns="{MAIN}"/>',
            SHEET: f'<worksheet xmlns="{MAIN}">{before}<sheetData>{data}</sheetData>{after}</worksheet>',
        },
    )


HEADER = text("source") + text("target")


def values(path, **options):
    return list(openpyxl.load_workbook(path, **options).worksheets[0].values)


def changed_parts(before, after):
    old, new = members(before), members(after)
    return {name for name in old | new if old.get(name) != new.get(name)}


def test_a_workbook_keeps_its_formulas_and_their_values(redraft):
    path = workbook(
        [HEADER, text("Door") + '<c r="D2"><f>LEN(A2)</f><v>4</v></c>', text("Gate") + text("Tor")]
    )
    redraft("new", "p", path, *EN_DE)
    redraft("export", "p", "-o", "out.xlsx")
    assert Path("out.xlsx").read_bytes() == path.read_bytes()
    translate(redraft, "p", {1: "= <Tür> &\nTor "})
    redraft("export", "p", "-o", "out.xlsx")
    assert changed_parts(path, "out.xlsx") == {SHEET}
    assert values("out.xlsx", data_only=True)[1] == ("Door", "= <Tür> &\nTor ", None, 4)
    assert values("out.xlsx")[1][3] == "=LEN(A2)"
    assert f"<row>{text('Gate')}{text('Tor')}</row>".encode() in members("out.xlsx")[SHEET]


@pytest.mark.parametrize(
    ("formula", "is_stale"),
    [("LEN(B2)", True), ("COUNTA($A:$C)", True), ("COUNTA(S!A1:C9)", True), ("LOG10(A2)+AB2", False)],
)
def test_a_formula_that_reads_a_translation_is_worked_out_again(formula, is_stale):
    output, _ = deliver(workbook([HEADER, text("A") + f'<c r="D2"><f>{formula}</f><v>0</v></c>']), {1: "X"})
    assert (b'</sheets><calcPr fullCalcOnLoad="1"/>' in members(output)["xl/workbook.xml"]) == is_stale


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ('<f t="shared" ref="B2:B3" si="0">UPPER(A2)</f>', '<f t="shared" si="0"/>', "=UPPER(A3)"),
        ('<f t="array" ref="B2:B3">UPPER(A2:A3)</f>', "", "B"),
    ],
)
def test_a_translation_takes_the_place_of_a_formula(first, second, left):
    rows = [text("a") + f'<c t="str">{first}<v>A</v></c>', text("b") + f'<c t="str">{second}<v>B</v></c>']
    output, _ = deliver(workbook([HEADER, *rows]), {1: "X"})
    assert values(output)[1:] == [("a", "X"), ("b", left)]
    assert not any(b"calcChain" in name.encode() + data for name, data in members(output).items())


def test_a_new_column_is_within_the_sheet_and_has_its_columns_style():
    before = '<dimension ref="A1:A2"/><cols><col min="2" max="3" style="0"/></cols>'
    output, _ = deliver(workbook([text("source"), text("A")], before), {1: "X"})
    assert values(output, read_only=True) == [("source", "target"), ("A", "X")]
    assert etree.fromstring(members(output)[SHEET]).find(".//{*}c[@r='B2']").get("s") == "0"


def test_only_a_merged_range_that_would_hide_a_translation_is_parted():
    merged = '<mergeCells count="2"><mergeCell ref="B2:C2"/><mergeCell ref="A3:B3"/></mergeCells>'
    output, _ = deliver(workbook([HEADER, text("A"), text("B")], after=merged), {1: "X", 2: "Y"})
    sheet = openpyxl.load_workbook(output).active
    assert (str(sheet.merged_cells), sheet["B2"].value, sheet["B3"].value) == ("B2:C2", "X", "Y")


@pytest.mark.parametrize(
    "name",
    ["workbooks/okapi__Textfeld3Sheets", "workbooks/docling__xlsx_comments", "xlsx/okapi__Formattings"],
)
def test_a_public_workbook_keeps_every_other_part(name):
    path = corpus(f"files/{name}.xlsx")
    output, delivery = deliver(path, {1: "Übersetzt"}, columns={"source": ("#1",)})
    assert changed_parts(path, output) == {SHEET}
    assert "Übersetzt" in values(output)[delivery.segments[0].place["row"]]
