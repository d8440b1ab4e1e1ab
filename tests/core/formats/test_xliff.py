import codecs
from pathlib import Path

import pytest
from lxml import etree

from tests.support.clients import SDL, members, translate, xliff, xliff2
from tests.support.corpora import CASES, corpus
from tests.support.projects import EN_DE, pick, write
from tests.support.sitting import Sitting

MQ = 'xmlns:mq="MQXliff"'
PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0" m:level="2"'


def rows(redraft, names, project="p"):
    return [pick(row, names) for row in redraft.json("report", project)]


def exported(redraft, name="out.xlf", *options):
    redraft("export", "p", "-o", name, *options)
    return Path(name).read_text(encoding="utf-8")


def segmented(*segments, target=""):
    marks = " ".join(f'<mrk mtype="seg" mid="{n}">{text}</mrk>' for n, text in enumerate(segments, 1))
    statuses = "".join(f'<sdl:seg id="{n}"/>' for n in range(1, len(segments) + 1))
    return (
        f'<trans-unit id="u"><source>{" ".join(segments)}</source><seg-source>{marks}</seg-source>{target}'
        f"<sdl:seg-defs>{statuses}</sdl:seg-defs></trans-unit>"
    )


def test_a_new_target_replaces_all_of_the_old_one(redraft):
    redraft("new", "p", CASES / "inline-tail.xlf")
    assert rows(redraft, "source") == [("Water <1/> twice a <2>week</2>.",)]
    translate(redraft, "p", {1: "<2>Oft</2> <1/>"})
    assert '<target state="translated"><g id="2">Oft</g> <x id="1"/></target>' in exported(redraft)


def test_what_stands_around_and_between_segments_is_copied(redraft):
    redraft("new", "p", CASES / "space-between-segments.sdlxliff")
    assert rows(redraft, "source") == [("Dig a hole.",), ("Add compost.",)]
    translate(redraft, "p", {1: "Graben.", 2: "Düngen."})
    assert (
        '<target><g id="7"><mrk mtype="seg" mid="1">Graben.</mrk> <mrk mtype="seg" mid="2">Düngen.</mrk></g>'
        '</target><sdl:seg-defs><sdl:seg id="1" conf="Translated" origin="interactive"/>'
    ) in exported(redraft, "out.sdlxliff")


def test_status_lock_and_match_are_kept_and_only_the_work_goes_back(redraft):
    case = CASES / "status-lock-match.sdlxliff"
    redraft("new", "p", case)
    assert rows(redraft, "status origin engine match hter") == [
        ("locked", "tm", None, 100, None),
        ("draft", "tm", None, 78, None),
        ("draft", "mt", "DemoMT", None, None),
    ]
    with Sitting(Path("p")) as sitting:
        sitting.enter(3)
        sitting.confirm()
    translate(redraft, "p", {1: "Must not get in"})
    outcome = redraft("export", "p", "-o", "out.sdlxliff")
    assert "1 segment that nobody has edited or confirmed" in outcome.err
    accepted = case.read_bytes().replace(b'id="3" conf="Draft"', b'id="3" conf="Translated"')
    assert Path("out.sdlxliff").read_bytes() == accepted
    assert rows(redraft, "hter")[2] == (0,)


def test_edited_mt_keeps_its_earlier_origin_as_studio_does(redraft):
    redraft("new", "p", CASES / "status-lock-match.sdlxliff")
    translate(redraft, "p", {3: "Lichte die Reihen."})
    assert (
        '<sdl:seg id="3" conf="Translated" origin="interactive">'
        '<sdl:prev-origin origin="mt" origin-system="DemoMT"/></sdl:seg>'
    ) in exported(redraft, "out.sdlxliff")
    assert rows(redraft, "hter")[2] == (1 / 4,)


def test_unread_mt_goes_out_only_when_asked_and_is_marked(redraft):
    path = xliff(
        '<trans-unit id="1"><source>Rake</source>'
        '<alt-trans origin="DeepL"><target>Harke</target></alt-trans></trans-unit>'
    )
    redraft("new", "p", path)
    assert rows(redraft, "target status origin engine") == [("Harke", "new", "mt", "DeepL")]
    assert exported(redraft) == path.read_text(encoding="utf-8")
    assert 'state-qualifier="mt-suggestion">Harke' in exported(redraft, "out.xlf", "--unread")
    assert "Harke" not in exported(redraft, "out.txt")


def test_what_came_confirmed_has_its_own_hter_but_stays_out_of_the_headline(redraft):
    unit = (
        '<trans-unit id="{0}" m:confirmed="{0}" m:trans-origin="mt"><source>{{1>Cut<1}} it {0}</source>'
        '<target>{1}</target><alt-trans origin="machine-trans"><target>{{1>a<1}} b</target>'
        "</alt-trans></trans-unit>"
    )
    units = (unit.format(1, "x y") + unit.format(0, "{1>a<1} b")).replace("<1}", "&lt;1}")
    redraft("new", "p", xliff(units, "in.mxliff", PHRASE))
    translate(redraft, "p", {2: "<1>a</1> c"})
    assert rows(redraft, "source hter") == [("<1>Cut</1> it 1", 1), ("<1>Cut</1> it 0", 0.5)]
    assert pick(redraft.json("report", "p", "--table", "summary")[0], "segments hter mt_ter") == (2, 0.5, 0.5)
    written = exported(redraft, "out.mxliff")
    assert 'm:confirmed="2" m:trans-origin="mt" m:level-edited="true"' in written
    assert "<target>{1&gt;a&lt;1} c</target>" in written


def test_memoq_gives_its_raw_mt_and_pairs_codes_by_what_they_are(redraft):
    bold, italic = (
        f'<bpt id="{{0}}" ctype="{kind}">{{{{}}}}</bpt>{{1}}<ept id="{{0}}">{{{{}}}}</ept>'
        for kind in ("bold", "italic")
    )
    unit = (
        f'<trans-unit id="1" mq:status="PartiallyEdited"><source>{bold.format(1, "a")} '
        f"{italic.format(2, 'b')}</source>"
        f'<target>{italic.format(1, "y")} {bold.format(2, "x")}</target><mq:insertedmatch matchtype="1" '
        'source="MT / Engine"><target>y z</target></mq:insertedmatch></trans-unit>'
    )
    redraft("new", "p", xliff(unit, root=MQ))
    assert rows(redraft, "target mt engine") == [("<2>y</2> <1>x</1>", "y z", "Engine")]


def test_tracked_deletions_are_left_out_and_comments_keep_an_anchor(redraft):
    target = (
        '<target><mrk mtype="seg" mid="1"><mrk mtype="x-sdl-deleted">Alt</mrk><mrk '
        'mtype="x-sdl-added">Neu</mrk> '
        '<mrk mtype="x-sdl-comment" sdl:cid="c">hier</mrk></mrk></target>'
    )
    header = '<header><sdl:cmt-def id="c"><sdl:Comment user="Eve">Why?</sdl:Comment></sdl:cmt-def></header>'
    redraft("new", "p", xliff(segmented("New here", target=target), root=SDL, header=header))
    assert rows(redraft, "target") == [("Neu hier",)]
    assert pick(redraft.json("comments", "p")[0], "id author comment") == (1, "Eve", "Why?")
    translate(redraft, "p", {1: "Darum"})
    assert '<mrk mtype="x-sdl-comment" sdl:cid="c">Darum</mrk></mrk></target>' in exported(redraft)


def test_locked_content_is_cloned_for_the_target(redraft):
    locked = '<trans-unit id="lockTU_a" translate="no"><source>Redraft</source></trans-unit>'
    redraft("new", "p", xliff(locked + segmented('Use <x id="locked7" xid="lockTU_a"/>'), root=SDL))
    translate(redraft, "p", {1: "<1/> nutzen"})
    root = etree.fromstring(exported(redraft).encode())
    code = root.find(".//{*}target//{*}x")
    contents = {unit.get("id"): unit[0].text for unit in root.iter("{*}trans-unit")}
    assert (code.get("id"), contents[code.get("xid")], len(contents)) == ("locked8", "Redraft", 3)


def test_segments_of_one_unit_join_in_the_file_too(redraft):
    redraft(
        "new",
        "p",
        xliff(segmented('A <g id="1">b</g>.', 'C <g id="2">d</g>.', "E.") + segmented("F."), root=SDL),
    )
    assert "keeps this segment and the next apart" in redraft.refusal("segment", "join", "p", 3)
    redraft("segment", "join", "p", 1)
    assert rows(redraft, "id source")[0] == (5, "A <1>b</1>. C <2>d</2>.")
    translate(redraft, "p", {5: "<2>D</2>, <1>B</1>."})
    assert (
        '<seg-source><mrk mtype="seg" mid="1">A <g id="1">b</g>. C <g id="2">d</g>.</mrk> <mrk mtype="seg" '
        'mid="3">E.</mrk></seg-source><target><mrk mtype="seg" mid="1"><g id="2">D</g>, <g '
        'id="1">B</g>.</mrk> '
        '<mrk mtype="seg" mid="3"/></target><sdl:seg-defs><sdl:seg id="1" conf="Translated" '
        'origin="interactive"/><sdl:seg id="3"/>'
    ) in exported(redraft)


def test_version_2_reads_matches_characters_and_native_code(redraft):
    unit = (
        '<unit id="1"><mtc:matches><mtc:match ref="#s" type="mt" origin="E"><source>a</source>'
        '<target>b <ph id="1"/>'
        '</target></mtc:match></mtc:matches><originalData><data id="d">&lt;br/></data></originalData>'
        '<segment id="s"><source>a<cp hex="0001"/> <ph id="1" dataRef="d" canDelete="no"/>'
        "</source></segment></unit>"
    )
    redraft("new", "p", xliff2(unit))
    assert rows(redraft, "source target engine") == [("a\x01 <1/>", "b <1/>", "E")]
    translate(redraft, "p", {1: "c"})
    assert "Segment 1: <1/> is missing" in redraft.refusal("export", "p", "-o", "out.xlf")
    translate(redraft, "p", {1: "<1/>c\x01"})
    assert '<target><ph id="1" dataRef="d" canDelete="no"/>c<cp hex="0001"/></target>' in exported(redraft)
    assert "&lt;br/&gt;" in exported(redraft, "out.tmx")


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("<1>a <2>b</2>", "<1> lacks its </1>"),
        ("</1>a<1> <2>b</2>", "</1> stands before <1>"),
        ("<1>a <2>b</1></2>", "the pairs <1> and <2> cross"),
        ("<1>a</1> <1>b</1>", "<1> stands in it 2 times"),
        ("a <3/>", "<3/> is not a tag of this segment"),
        ("a\x0bb", "it holds the control character U+000B"),
    ],
)
def test_a_target_that_would_break_the_file_is_named(redraft, target, cause):
    unit = '<trans-unit id="{}"><source><g id="1">a</g> <g id="2">b</g></source></trans-unit>'
    redraft("new", "p", xliff(unit.format(1) + unit.format(2)))
    translate(redraft, "p", {1: "Without tags", 2: target})
    assert f"Segment 2: {cause}." in redraft.refusal("export", "p", "-o", "out.xlf")
    translate(redraft, "p", {2: "<2>b</2> <1>a</1>"})
    assert "Segment 1, tags: Missing: <1> </1> <2> </2>" in redraft("export", "p", "-o", "out.xlf").err


@pytest.mark.parametrize(
    ("declared", "encoding", "mark"),
    [
        ("UTF-8", "utf-8", codecs.BOM_UTF8),
        ("UTF-16", "utf-16-be", codecs.BOM_UTF16_BE),
        ("UTF-16", "utf-16-le", codecs.BOM_UTF16_LE),
        ("windows-1252", "cp1252", b""),
    ],
)
def test_every_other_byte_stays(redraft, declared, encoding, mark):
    def content(target):
        text = (
            f"<?xml version='1.0' encoding='{declared}' ?>\n<!-- <x:trans-unit> -->\n<x:xliff  version='1.2' "
            "xmlns:x='urn:oasis:names:tc:xliff:document:1.2'><x:file source-language='en' "
            "target-language='pl'>\n"
            "<x:body><x:trans-unit id='1' ><x:source><![CDATA[Café]]> &quot;<x:x id='1' />"
            "</x:source></x:trans-unit>\n"
            f'<x:trans-unit id="2">\n <x:source>Meadow</x:source>\n{target}</x:trans-unit></x:body>'
            "</x:file></x:xliff>\n"
        )
        return mark + text.replace("\n", "\r\n").encode(encoding, "xmlcharrefreplace")

    redraft("new", "p", write("in.xlf", content("")))
    translate(redraft, "p", {2: "Łąka"})
    redraft("export", "p", "-o", "out.xlf")
    assert Path("out.xlf").read_bytes() == content('<x:target state="translated">Łąka</x:target>\n')


def test_a_file_for_other_languages_is_not_added(redraft):
    redraft("new", "p", write("a.txt", "One."), *EN_DE)
    french = xliff(
        '<trans-unit id="1"><source>a</source></trans-unit>',
        languages='source-language="en" target-language="fr"',
    )
    assert "is for en → fr, not for en → de" in redraft.refusal("add", "p", french)


def test_a_trados_package_returns_with_its_one_language(redraft):
    package = corpus("files/sdlppx/okapi__ts2017-test01.sdlppx")
    assert "target languages are fr-CA, pl-PL" in redraft.refusal("new", "p", package)
    redraft("new", "p", package, "--to", "pl")
    translate(redraft, "p", {1: "Zażółć"})
    redraft("export", "p", "-o", "out.sdlrpx")
    returned = members("out.sdlrpx")
    manifest = etree.fromstring(returned.pop("Project 1-2017924-6h7m51s.sdlproj"))
    assert manifest.get("PackageType") == "ReturnPackage"
    listed = {
        one.get("PhysicalPath").replace("\\", "/"): int(one.get("Size"))
        for one in manifest.iter("FileVersion", "Report")
    }
    assert listed == {name: len(data) for name, data in returned.items()}
    assert "Zażółć" in returned["pl-PL/Test.docx.sdlxliff"].decode()
    assert {one.get("LanguageFileGuid") for one in manifest.iter("TaskFile")} <= {
        one.get("Guid") for one in manifest.iter("LanguageFile")
    }


def test_several_documents_go_to_a_folder_all_or_none(redraft):
    redraft("new", "p", CASES / "inline-tail.xlf", write("a.txt", "One. Two."))
    assert "several documents" in redraft.refusal("export", "p", "-o", "out.sdlxliff")
    assert "was made from" in redraft.refusal("export", "p", "-o", ".")
    translate(redraft, "p", {1: "<2>", 2: "Eins."})
    Path("out").mkdir()
    assert "Segment 1" in redraft.refusal("export", "p", "-o", "out")
    translate(redraft, "p", {1: "Gut"})
    redraft("export", "p", "-o", "out")
    assert Path("out/a.txt").read_text(encoding="utf-8") == "Eins. Two."
    assert ">Gut<" in Path("out/inline-tail.xlf").read_text(encoding="utf-8")


def test_a_memory_is_not_taken_for_mt_nor_a_persons_draft_for_unread(redraft):
    unit = (
        '<trans-unit id="{0}"><source>a</source>{1}<alt-trans origin="{0}"><target>b</target>'
        "</alt-trans></trans-unit>"
    )
    redraft("new", "p", xliff(unit.format("Google_TM.tmx", "") + unit.format("MT", "<target>c</target>")))
    assert rows(redraft, "target mt") == [("", None), ("c", "b")]
    assert exported(redraft, "out.txt") == "a\nc\n"


def test_the_untouched_half_of_a_split_keeps_the_clients_text(redraft):
    redraft("new", "p", CASES / "status-lock-match.sdlxliff")
    redraft("segment", "split", "p", 3, "the rows", "--target", "die")
    translate(redraft, "p", {4: "Lichte"})
    assert ">Lichte die Reihen.<" in exported(redraft, "out.sdlxliff")


def test_sentences_from_japanese_are_parted(redraft):
    redraft("new", "p", xliff(segmented("一。", "二。").replace("> <", "><"), root=SDL))
    translate(redraft, "p", {1: "Eins.", 2: "Zwei."})
    assert 'Eins.</mrk> <mrk mtype="seg" mid="2">Zwei.' in exported(redraft)


def retype(text, *, number=1, confirm=False):
    with Sitting(Path("p")) as sitting:
        sitting.enter(number)
        sitting.erase(sitting.length)
        sitting.type(text)
        if confirm:
            sitting.confirm()


def test_a_replacement_ends_an_approval(redraft):
    redraft("new", "p", CASES / "approved-then-changed.xlf")
    redraft("replace", "p", "Sichern", "Speichern")
    assert 'approved="no"><source>Save</source><target state="translated">Speichern<' in exported(redraft)


def approved(dialect):
    target = '<target state="signed-off" phase-name="review">{}</target>'
    unit = '<trans-unit id="1" approved="yes" {}><source>Save</source>{}</trans-unit>'
    if dialect == "2":
        segment = '<segment state="final" subState="a:signed"><source>Save</source><target>Sichern</target>'
        return xliff2(f'<unit id="1">{segment}</segment></unit>')
    if dialect == "trados":
        mark = '<mrk mtype="seg" mid="1">{}</mrk>'
        status = '<sdl:seg-defs><sdl:seg id="1" conf="ApprovedSignOff"/></sdl:seg-defs>'
        rest = (
            f"<seg-source>{mark.format('Save')}</seg-source>{target.format(mark.format('Sichern'))}{status}"
        )
        return xliff(unit.format("", rest), root=SDL)
    root, marks = {
        "1": ("", ""),
        "phrase": (PHRASE, 'm:confirmed="3"'),
        "memoq": (
            MQ,
            'mq:status="Proofread" mq:segmentproofread="segmentproofread" mq:reviewer1commitusername="Rita" '
            'mq:reviewer2commitusername="Rita" mq:reviewer2committimestamp="2024-05-06T07:08:09Z"',
        ),
    }[dialect]
    return xliff(unit.format(marks, target.format("Sichern")), root=root)


DIALECTS = ["1", "2", "trados", "memoq", "phrase"]
APPROVALS = ['approved="yes"', "signed", "final", '"review"', "Approved", "roofread", "Rita", "2024", '"3"']


@pytest.mark.parametrize("confirm", [False, True])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_no_approval_outlives_its_target(redraft, dialect, confirm):
    redraft("new", "p", path := approved(dialect))
    retype("Speichern", confirm=confirm)
    assert [mark for mark in APPROVALS if mark in exported(redraft)] == []
    retype("Sichern", confirm=True)
    assert exported(redraft) == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("dialect", "status"),
    [
        ("1", '<target state="needs-translation"></target>'),
        ("2", '<segment state="initial"><source>Save</source><target></target>'),
        ("trados", '<sdl:seg id="1" origin="not-translated"/>'),
        ("memoq", 'mq:status="NotStarted"'),
        ("phrase", 'm:confirmed="0"'),
    ],
)
def test_an_emptied_draft_goes_back_as_untranslated(redraft, dialect, status):
    redraft("new", "p", approved(dialect))
    retype(" ")
    assert pick(redraft.json("export", "p", "-o", "out.xlf"), "segments drafts untouched") == (0, 0, 1)
    text = exported(redraft)
    assert status in text
    assert [mark for mark in ("Sichern", *APPROVALS) if mark in text] == []


@pytest.mark.parametrize(
    ("between", "old", "targets", "expected"),
    [
        ("", "", {1: "Go.", 2: "Stop."}, ["Go. ", "Stop."]),
        ("", "", {1: "Go. ", 2: "Stop."}, ["Go. ", "Stop."]),
        ("", "<target>Go.</target>", {2: "Stop."}, ["Go.", " Stop."]),
        ("", "", {1: "走。", 2: "停。"}, ["走。", "停。"]),
        ("<ignorable><source> </source></ignorable>", "", {1: "Go.", 2: "Stop."}, ["Go.", "Stop."]),
    ],
)
def test_xliff_2_parts_the_translations_of_japanese_sentences(redraft, between, old, targets, expected):
    first = f'<segment state="final"><source>行け。</source>{old}</segment>'
    redraft(
        "new",
        "p",
        xliff2(f'<unit id="1">{first}{between}<segment><source>止まれ。</source></segment></unit>'),
    )
    translate(redraft, "p", targets)
    exported(redraft)
    assert [one.text for one in etree.parse("out.xlf").iter("{*}target")] == expected


def test_no_space_is_added_where_an_english_source_has_none(redraft):
    segments = '<segment><source>Go.</source></segment><segment><source><ph id="1"/></source></segment>'
    redraft("new", "p", xliff2(f'<unit id="1">{segments}</unit>'))
    translate(redraft, "p", {1: "Geh.", 2: "<1/>Halt."})
    assert "<target>Geh.</target>" in exported(redraft)
