from pathlib import Path

import pytest

from core.formats.document import ReadOptions, Term
from core.formats.registry import read_terms
from core.progress import Progress
from core.text.languages import language
from tests.support.corpora import CASES, corpus
from tests.support.projects import make_project, pick, write


def read(path, source="en", target="de"):
    return read_terms(path, ReadOptions(language(source), language(target)), Progress())


@pytest.mark.parametrize(
    ("name", "pair", "first"),
    [
        ("okapi__ibm_tbx", "en fr", "navigation trail"),
        ("okapi__maryland", "fr it", "copiste"),
        ("okapi__medtronic_TBX", "en fr", "patient identifier"),
        ("okapi__oracle_TBX", "en pt", "Provincial Reporting Establishment"),
        ("omegat__sampleTBXfile", "en hu", "alpha smoothing factor"),
        ("sdl-community__Glossary1", "en de", "EnTerm1"),
    ],
)
def test_public_termbases(name, pair, first):
    assert read(corpus(f"files/tbx/{name}.tbx"), *pair.split())[0].source == first


def test_a_termbase_in_a_legacy_encoding():
    path = corpus("files/tbx/okapi__test02_win1254.tbx")
    (term,) = read(path, "en", "tr")
    assert f">{term.target}<" in path.read_text(encoding="cp1254")


def test_both_styles_of_tbx_3_give_the_same_terms():
    one, other = (
        read(corpus(f"files/tbx/tbx-basic_dialect__Example_Astronomy_{style}_VALID.tbx"), "es", "en")
        for style in ("DCA", "DCT")
    )
    assert [term[:3] for term in one] == [term[:3] for term in other]
    assert any(term.forbidden for term in one)


def test_the_preferred_term_comes_first_and_a_deprecated_one_is_forbidden():
    def tig(term, status):
        return (
            f'<tig><term>{term}</term><termNote type="administrativeStatus">{status}Term-admn-sts'
            "</termNote></tig>"
        )

    german = tig("Harke", "deprecated") + tig("Forke", "admitted") + tig("Rechen", "preferred")
    entry = (
        '<descrip type="definition">A tool</descrip><langSet '
        f'xml:lang="EN-us">{tig("rake", "preferred")}</langSet>'
    )
    path = write(
        "a.tbx", f'<martif><termEntry>{entry}<langSet xml:lang="de">{german}</langSet></termEntry></martif>'
    )
    assert read(path) == [
        Term("rake", text, text == "Harke", "A tool") for text in ("Rechen", "Harke", "Forke")
    ]


@pytest.mark.parametrize(
    "content",
    [
        "source,target,forbidden\nrake,Rechen,\nrake,Harke,yes\n",
        "Garden words\n\nDE;EN;Status\nRechen;rake;preferred\nHarke;rake;Deprecated\n",
        "English\tGerman\tDo not use\nrake\tRechen\tHarke\n",
        "Term,en,de,de,Status\nx,rake,Rechen,Harke,not forbidden|rejected\n",
        "source,target,Approved\nrake,Rechen,yes\nrake,Harke,no\n",
        "Term,Translation,Status\nrake,Rechen|Harke,ok|forbidden\n",
    ],
)
def test_glossaries_as_people_write_them(content):
    assert read(write("terms.csv", content)) == [Term("rake", "Rechen"), Term("rake", "Harke", True)]


def test_each_language_has_its_own_status():
    assert [term[:3] for term in read(CASES / "status-per-language.csv")] == [
        ("valve", "Ventil", False),
        ("valve", "Klappe", True),
        ("hose", "Leitung", True),
        ("hose", "Schlauch", False),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "en,status,de,status\nrake,deprecated,Rechen,ok\nrake,ok,Harke,deprecated\n",
        "de,status,en,status\nRechen,ok,rake,deprecated\nHarke,deprecated,rake,ok\n",
        "status,en,status,de\ndeprecated,rake,ok,Rechen\nok,rake,deprecated,Harke\n",
        "ID,en,de,status,status\n1,rake,Rechen,deprecated,ok\n2,rake,Harke,ok,deprecated\n",
        "en,de,forbidden,fr,forbidden\nrake,Rechen,no,râteau,yes\nrake,Harke,yes,râteau,no\n",
        "en,de,approved,de,approved\nrake,Rechen,yes,Harke,no\n",
        "en,de,status,de,status,de,status\nrake,,forbidden,Rechen,ok,Harke,forbidden\n",
        "status,en,status,de,status\nok,rake,rejected,Rechen,ok\nrejected,rake,ok,Harke,ok\n",
        "en,de,Status (en),Status (de)\nrake,Rechen,obsolete,\nrake,Harke,,obsolete\n",
        "English,German,German status,French status\nrake,Rechen,,banned\nrake,Harke,banned,\n",
        "source,target,source_status,target_status\nrake,Rechen,banned,\nrake,Harke,,banned\n",
        "Entry_ID;English_Def;English_United_States;Term_Info;Term_Example;German_Def;German;Term_Info;"
        "Term_Example;German;Term_Info;Term_Example\n"
        '0;;rake;"CasePermissive;HalfPrefix";;;Rechen;CasePermissive;;Harke;"HalfPrefix;NonTerm";\n',
    ],
)
def test_a_status_belongs_to_its_own_term(content):
    assert read(write("terms.csv", content)) == [Term("rake", "Rechen"), Term("rake", "Harke", True)]


def test_each_term_keeps_its_own_note():
    content = "en,note,de,note,de,note,fr,note\nrake,Tool,Rechen,South,Harke,North,râteau,Outil\n"
    assert [term.note for term in read(write("terms.csv", content))] == ["Tool\nSouth", "Tool\nNorth"]


@pytest.mark.parametrize(
    "headings", ["Portuguese_Brazil,Portuguese_Portugal", "Portuguese (Brazil),Portuguese (Portugal)"]
)
def test_a_region_in_words_picks_the_column(headings):
    path = write("terms.csv", f"English,{headings}\ntrain,trem,comboio\n")
    assert [read(path, "en", code)[0].target for code in ("pt-BR", "pt-PT")] == ["trem", "comboio"]


def test_a_public_workbook_with_synonyms():
    terms = read(corpus("files/xlsx/sdl-community__glossary_example.xlsx"))
    assert terms[:2] == [Term("abeyance", "auf Eis gelegt"), Term("abeyance", "ausser Kraft")]


def test_terms_go_out_and_come_back_and_a_bare_list_needs_its_columns_named(redraft):
    project, bare = make_project(), write("bare.csv", "rake,Rechen\nhoe,Hacke\n")
    assert "names a source and a target column" in redraft.refusal("add", project, "--terms", bare)
    redraft("add", project, "--terms", bare, "--column", "source=#1", "--column", "target=#2")
    redraft("terms", "add", project, "", "=Dings", "--forbidden", "--note", "Vague")
    redraft("terms", "delete", project, 2)
    for name in "out.xlsx", "out.csv":
        redraft("terms", "list", project, "-o", name)
        assert read(Path(name)) == [Term("rake", "Rechen"), Term("", "=Dings", True, "Vague")]
    assert pick(redraft.json("terms", "list", project)[0], "termbase") == ("bare.csv",)
