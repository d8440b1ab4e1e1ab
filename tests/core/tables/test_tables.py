import csv
import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.errors import RedraftError
from core.formats.bilingual import files
from core.formats.document import ReadOptions
from core.progress import Progress
from core.tables import xlsx
from core.tables.table import Table, column_names, write_table
from core.text.languages import language
from tests.support.corpora import corpus
from tests.support.projects import write

ROWS = [("Dig, then water", "Graben, dann gießen"), ('Say "grow"', "Sag „wachse“ für Blätter")]
TEXTS = st.text(st.sampled_from([*"ab,;\t\n\"'=+-@ _é", "\x0b", "\u2028", "😀"]), max_size=8)


def read(path, **options):
    document = files.read(path, ReadOptions(**options), Progress())
    return [(one.source, *one.mt.values(), *filter(None, [one.draft])) for one in document.segments]


def spelled(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "delimiter"), [("a.csv", ","), ("a.CSV", ";"), ("a.csv", "\t"), ("a.tsv", "\t")]
)
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_table_as_people_save_it(name, delimiter, encoding, quoting):
    rows = [["Garden guide"], [], [" Source", "MT "], ROWS[0], ["", ""], ROWS[1], []]
    assert read(write(name, spelled(rows, delimiter=delimiter, quoting=quoting), encoding)) == ROWS


@pytest.mark.parametrize(
    "rows",
    [
        [('" Stop , " he said', 'Er sagte " Halt "')],
        [('"Stop"', '"Halt"')],
        [('" Opens here', "a"), ("b", "c"), ('closes here "', "d")],
        [('"Stop, now"', "Halt, jetzt")],
    ],
)
def test_quotation_marks_in_unquoted_tsv_are_text(rows):
    assert read(write("a.tsv", "src\tmt\n" + "".join(f"{a}\t{b}\n" for a, b in rows))) == rows


def test_a_hand_edit_does_not_change_how_the_other_rows_of_a_quoted_tsv_read():
    start = 'src\tmt\na\t"Press ""OK""."\nb\t'
    assert read(write("a.tsv", start + 'Press "Stop".\n')) == [("a", 'Press "OK".'), ("b", 'Press "Stop".')]
    with pytest.raises(RedraftError, match="row 3: a quotation mark"):
        read(write("a.tsv", start + '"Stop" it.\n'))


def test_a_spreadsheets_tsv_quotes_commas_and_line_breaks():
    assert read(write("a.tsv", 'src\tmt\n"a, b"\tc\n')) == [("a, b", "c")]
    assert read(write("a.tsv", 'src\tmt\n"a\nb"\tc\n')) == [("a\nb", "c")]


@pytest.mark.parametrize("file_format", ["csv", "tsv", "xlsx", "json"])
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=4))
def test_whatever_is_written_reads_back(file_format, rows):
    rows, path = [(f"{a}x", f"{b}_x0041_") for a, b in rows], Path(f"a.{file_format}")
    # Two columns with a tab on either side of a line break are also a valid unquoted table.
    assume(file_format != "tsv" or not any("\t" in text and "\n" in text for row in rows for text in row))
    write_table(
        path, file_format, Table("t", ("source", "target"), [{"source": a, "target": b} for a, b in rows])
    )
    assert read(path, encoding="utf-8") == rows


def test_without_names_to_go_by_the_evenest_grid_gives_the_delimiter():
    path = write("a.tsv", "Title\nEnglish\tGerman\na, b, c, d\te\nf\tg, h\n")
    assert column_names(path.read_bytes(), path, None) == ["English", "German"]
    assert read(path, columns={"source": ("#1",)})[2:] == [("a, b, c, d",), ("f",)]
    with pytest.raises(RedraftError, match="has 2 columns"):
        read(path, columns={"source": ("#3",)})


def test_columns_by_name_by_place_and_by_language():
    path = write("a.csv", "EN,de-DE,mt:deepl,mt_ter\nRake,Rechen,Harke,0.5\n")
    assert read(path, columns={"source": ("en",), "mt": ()}) == [("Rake",)]
    assert read(path, columns={"source": ("#2",)}) == [("de-DE",), ("Rechen",)]
    assert read(path, source_language=language("en"), target_language=language("de")) == [
        ("Rake", "Harke", "Rechen")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("English,German\na,b\n", "Its columns are “English”, “German”"),
        ("source,mt\na,b\nDig, then water,c\n", "row 3: has 3 cells"),
        ('source,mt\n"a,b\nc,d\n', "row 2: a quotation mark"),
        ("source,src\na,b\n", "could each be the source"),
        ("src,S\n76,a\n15,b\n", "only numbers"),
        ("", "is empty"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(RedraftError, match=cause):
        read(write("a.csv", text))


def test_a_long_workbook_continues_on_further_sheets(monkeypatch):
    monkeypatch.setattr(xlsx, "ROWS_PER_SHEET", 2)
    write_table(Path("a.xlsx"), "xlsx", Table("t", ("source",), [{"source": text} for text in "abcde"]))
    assert openpyxl.load_workbook("a.xlsx").sheetnames == ["t", "t 2", "t 3"]
    assert read(Path("a.xlsx")) == [(text,) for text in "abcde"]


def test_a_workbook_that_is_damaged_or_unpacks_too_far_is_refused(monkeypatch):
    with pytest.raises(RedraftError, match="XLSX workbook"):
        read(write("broken.xlsx", "source,mt\n"))
    write_table(Path("a.xlsx"), "xlsx", Table("t", ("source",), [{"source": "a"}]))
    monkeypatch.setattr("core.files.zips.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(RedraftError, match="unpacks to more than"):
        read(Path("a.xlsx"))


def test_a_public_table_with_line_breaks_and_no_header():
    rows = read(corpus("files/csv/omegat__MagentoFilter.csv"), columns={"source": ("#1",), "target": ("#2",)})
    assert (len(rows), rows[2]) == (5, ('Separate by ",".', 'Tr: Separate by ",".'))
