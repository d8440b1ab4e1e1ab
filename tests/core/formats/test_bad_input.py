import zipfile

import pytest

from tests.support.clients import docx, members, paragraph, relationships, xliff, zipped
from tests.support.projects import EN_DE, write

UNIT = '<trans-unit id="1"><source>{}</source></trans-unit>'
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
BAD_XML = {
    "malformed": ("", "a < b", "not well-formed XML"),
    "expansion": (f"<!DOCTYPE x [{LAUGHS}]>", "&e12;", "defines XML entities"),
    "external": ('<!DOCTYPE x [<!ENTITY e SYSTEM "secret.txt">]>', "&e;", "defines XML entities"),
    "deep": ("", "<g>" * 300 + "</g>" * 300, "limit of 256 levels"),
    "very deep": ("", "<g>" * 5000 + "</g>" * 5000, "limit of 256 levels"),
}


@pytest.mark.parametrize("kind", BAD_XML)
def test_bad_xml_is_refused_in_xliff_and_in_word(redraft, kind):
    prolog, text, cause = BAD_XML[kind]
    write("secret.txt", "secret")
    write("in.xlf", xliff(UNIT.format(text)).read_text(encoding="utf-8").replace("?>", "?>" + prolog))
    assert cause in redraft.refusal("new", "p", "in.xlf")
    parts = members(docx(paragraph("a " + text)))
    parts["word/document.xml"] = prolog.encode() + parts["word/document.xml"]
    assert cause in redraft.refusal("new", "p", zipped("in.docx", parts), *EN_DE)


@pytest.mark.parametrize("suffix", ["docx", "sdlppx", "mqxlz", "xlsx"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"a.xml": " " * 30_000_000}, "zip bomb"),
        ({"../outside.xml": ""}, "leads out of the package"),
        ({"a\\..\\..\\outside.xml": ""}, "leads out of the package"),
        ({"/outside.xml": ""}, "leads out of the package"),
        ({"a.xml": "", "A.xml": ""}, "two files of the same name"),
    ],
    ids=["bomb", "climbing", "climbing on Windows", "absolute", "twice"],
)
def test_a_bad_package_is_refused(redraft, suffix, content, cause):
    assert cause in redraft.refusal("new", "p", zipped(f"in.{suffix}", content), *EN_DE)


def test_a_reference_that_climbs_out_is_refused(redraft):
    word = zipped("in.docx", {"_rels/.rels": relationships(("officeDocument", "../document.xml"))})
    manifest = (
        '<PackageProject><LanguageDirection TargetLanguageCode="de"/><ProjectFile><LanguageFile '
        'LanguageCode="de">'
        '<FileVersions><FileVersion PhysicalPath="..\\a.sdlxliff"/></FileVersions>'
        "</LanguageFile></ProjectFile>"
        "</PackageProject>"
    )
    for path in word, zipped("in.sdlppx", {"a.sdlproj": manifest}):
        assert "leads out of the package" in redraft.refusal("new", "p", path, *EN_DE)


def test_a_size_that_lies_is_not_believed(redraft):
    with zipfile.ZipFile("in.mqxlz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("document.mqxliff", " " * 30_000_000)
        archive.infolist()[0].file_size = 10
    assert "damaged" in redraft.refusal("new", "p", "in.mqxlz")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("in.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "has a password or is in an old Office format"),
        ("in.xlf", b"<html/>", "outermost element is “html”"),
        ("in.sdlxliff", b"", "is empty"),
        ("in.tbx", b"<tbx/>", "Add it as terms"),
    ],
)
def test_another_kind_of_file_is_called_what_it_is(redraft, name, content, cause):
    assert cause in redraft.refusal("new", "p", write(name, content), *EN_DE)


def test_a_segment_with_too_many_tags_is_refused(redraft):
    assert "the limit is" in redraft.refusal("new", "p", xliff(UNIT.format('<x id="1"/>' * 10_001)))


def test_a_large_embedded_original_is_no_fault(redraft):
    header = f"<header><skl><internal-file>{'A' * 11_000_000}</internal-file></skl></header>"
    assert redraft.json("new", "p", xliff(UNIT.format("a"), header=header))["segments"] == 1
