from pathlib import Path

import openpyxl
import polib
import pytest
from lxml import etree

from core.text.tagged import plain
from tests.support.clients import translate
from tests.support.corpora import CASES, corpus
from tests.support.projects import pick, write
from tests.support.sitting import Sitting

HEADER = 'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset={}\\n"\n\n'


def test_a_missing_plural_form_is_offered_empty_and_the_rule_stays(redraft):
    case = CASES / "missing-plural-slots.po"
    redraft("new", "p", case, "--prefill-match", 100)
    assert [pick(row, "source target status") for row in redraft.json("report", "p")] == [
        ("%d pear", "%d gruszka", "confirmed"),
        ("%d pears", "%d gruszki", "confirmed"),
        ("%d pears", "", "new"),
    ]
    assert redraft.json("comments", "p")[2]["comment"] == "Plural form 3, for n = 0, 5, 6, 7, …"
    with Sitting(Path("p")) as sitting:
        sitting.enter(3)
        sitting.type("%d gruszek")
        sitting.confirm()
    redraft("export", "p", "-o", "out.po")
    assert Path("out.po").read_bytes() == case.read_bytes() + b'msgstr[2] "%d gruszek"\n'
    assert redraft.json("qa", "p", "--check", "inconsistent") == []


def test_a_control_character_is_named_and_breaks_no_export(redraft):
    redraft("new", "p", CASES / "control-character.po")
    assert "Unit 2" in redraft("export", "p", "-o", "out.tmx").err
    texts = [one.text for one in etree.parse("out.tmx").iter("seg")]
    assert texts == ["Shed", "Schuppen", "Top shelf", "Oberes Regal", "Gate", "Tor"]
    assert "segment 2" in redraft("export", "p", "-o", "out.xlsx").err
    assert list(openpyxl.load_workbook("out.xlsx").active.values)[1::2] == [
        ("Shed", "Schuppen"),
        ("Gate", "Tor"),
    ]


@pytest.mark.parametrize("name", ["virtaal__ar.po", "virtaal__he.po", "okapi__AllCasesTest.po"])
def test_polib_reads_the_same_before_and_after(redraft, name):
    def translations(path):
        entries = (entry for entry in polib.pofile(str(path)) if not entry.obsolete)
        return [text.strip("\n") for one in entries for text in [*one.msgstr_plural.values()] or [one.msgstr]]

    path = corpus(f"files/po/{name}")
    redraft("new", "p", path, *["--to", "fr"] * name.startswith("okapi"))
    rows = redraft.json("report", "p")
    assert [plain(row["target"]) for row in rows] == translations(path)
    translate(redraft, "p", {row["id"]: f'"{row["id"]}"\t\\n\né' for row in rows})
    redraft("export", "p", "-o", "out.po")
    assert translations("out.po") == [f'"{row["id"]}"\t\\n\né' for row in rows]
    assert [(one.msgid, one.comment, one.obsolete) for one in polib.pofile("out.po")] == [
        (one.msgid, one.comment, one.obsolete) for one in polib.pofile(str(path))
    ]


def test_drafts_are_fuzzy_and_contexts_keep_equal_messages_apart(redraft):
    entries = (
        '#, fuzzy, c-format\nmsgctxt "door"\nmsgid "Open\\n"\nmsgstr "Auf\\n"\n\n#: '
        'a.c:1\nmsgid "Open\\n"\nmsgstr ""'
    )
    redraft("new", "p", write("in.po", HEADER.format("UTF-8") + entries))
    with Sitting(Path("p")) as sitting:
        sitting.enter(1)
        sitting.confirm()
        sitting.enter(2)
        assert (sitting.session.segment.target, sitting.project.identical_match(sitting.session.segment)) == (
            "",
            [],
        )
        sitting.type("Öffnen")
    redraft("export", "p", "-o", "out.po")
    assert Path("out.po").read_text(encoding="utf-8") == HEADER.format("UTF-8") + (
        '#, c-format\nmsgctxt "door"\nmsgid "Open\\n"\nmsgstr "Auf\\n"\n\n'
        '#: a.c:1\n#, fuzzy\nmsgid "Open\\n"\nmsgstr "Öffnen\\n"\n'
    )


@pytest.mark.parametrize(("target", "charset"), [("Größe", "ISO-8859-1"), ("„Größe“", "UTF-8")])
def test_the_charset_stays_while_it_can_hold_the_text(redraft, target, charset):
    redraft(
        "new",
        "p",
        write("in.po", HEADER.format("ISO-8859-1") + '# für\nmsgid "Size"\nmsgstr ""\n', "latin-1"),
    )
    translate(redraft, "p", {1: target})
    redraft("export", "p", "-o", "out.po")
    written = polib.pofile("out.po")
    assert (written.encoding, written[0].msgstr, written[0].tcomment) == (charset, target, "für")


def test_a_template_gets_what_gettext_needs(redraft):
    template = (
        HEADER.format("CHARSET").replace(" de", " ")
        + 'msgid "a"\nmsgid_plural "as"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    )
    assert "Give it (--to)" in redraft.refusal("new", "p", write("in.pot", template))
    redraft("new", "p", "in.pot", "--to", "ru")
    translate(redraft, "p", {1: "я", 2: "яя", 3: "яяя"})
    redraft("export", "p", "-o", "ru.po")
    written = polib.pofile("ru.po")
    assert (
        written.metadata["Language"],
        written.metadata["Plural-Forms"][:10],
        written[0].msgstr_plural[2],
    ) == ("ru", "nplurals=3", "яяя")


def test_a_line_that_is_not_po_is_named(redraft):
    assert "line 7" in redraft.refusal(
        "new", "p", write("in.po", HEADER.format("UTF-8") + 'msgid "a"\nmsgstr "open\n')
    )


@pytest.mark.parametrize(("code", "sources"), [("ja", "s"), ("fr", "1s"), ("ru", "sss"), ("ar", "s1ssss")])
def test_a_template_offers_the_forms_of_the_target_language(redraft, code, sources):
    write("in.pot", 'msgid "1"\nmsgid_plural "s"\nmsgstr[0] ""\nmsgstr[1] ""\n')
    redraft("new", "p", "in.pot", "--to", code)
    assert "".join(row["source"] for row in redraft.json("report", "p")) == sources
    translate(redraft, "p", dict.fromkeys(range(1, len(sources) + 1), "x"))
    redraft("export", "p", "-o", "out.po")
    (entry,) = polib.pofile("out.po")
    assert (len(entry.msgstr_plural), entry.fuzzy) == (len(sources), False)
