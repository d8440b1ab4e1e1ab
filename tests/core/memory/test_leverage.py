"""What memories and terms give a segment."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.formats import tmx
from core.formats.document import Term, Unit
from core.memory import concordance
from core.memory.adapting import with_numbers_of, with_tags_of
from core.memory.concordance import SoughtPhrase
from core.memory.recognition import TermIndex, completions
from core.progress import Progress
from core.project.memories import concordance_in_file
from core.text.languages import language_pair
from core.text.tagged import from_units
from tests.support.clients import translate
from tests.support.corpora import CASES
from tests.support.projects import EN_DE, make_project, pick, report, write, write_table
from tests.support.sitting import Sitting


def shared_memory(redraft, name, units):
    redraft("tm", "import", name, write_table("units.csv", ("source", "target"), units), *EN_DE)
    return name


def matches(path, number):
    with Sitting(path) as sitting:
        sitting.session.go_to(number)
        return [(one.text, one.match) for one in sitting.project.matches(sitting.session.segment, Progress())]


@pytest.mark.parametrize(
    ("source", "theirs", "target", "expected"),
    [
        ("Add 1.5 l", "Add 2 l", "Gib 2 l zu", ("Gib 1,5 l zu", "2 → 1,5")),
        ("From 2 to 12,000", "From 1 to 2", "Bis 2, ab 1", ("Bis 12.000, ab 2", "2 → 12.000; 1 → 2")),
        ("Version 3.1", "Version 2.0", "Version <1>2.0</1>", ("Version <1>3.1</1>", "2.0 → 3.1")),
        ("Needs iOS 17.1 now", "Needs iOS 17 now", "Braucht iOS 17", ("Braucht iOS 17.1", "17 → 17.1")),
        ("Use 100 ml for 5 g", "Use 5 g for 100 ml", "5 g auf 100 ml", ("5 g auf 100 ml", None)),
        ("Take 3", "Take 2", "Nimm zwei", ("Nimm zwei", None)),
        ("3 by 4", "2 by 2", "2 mal 2", ("2 mal 2", None)),
    ],
)
def test_numbers_are_substituted_only_where_that_is_sure(source, theirs, target, expected):
    assert with_numbers_of(source, theirs, target, language_pair("en", "de")) == expected


def test_a_match_that_differs_in_numbers_alone_is_found_marked_and_prefilled(redraft):
    path = make_project([("Figure 4", "")], memory=[("Figure 3", "Abbildung 3")])
    assert pick(redraft.json("tm", "search", path, "Figure 4")[0], "target match substituted") == (
        "Abbildung 4",
        99,
        "3 → 4",
    )
    assert pick(report(path)[0], "target match status") == ("Abbildung 4", 99, "new")


def test_a_match_takes_over_the_segments_tags():
    ours, theirs = {"<1>": "<i>", "<2>": "<b>"}, {"<1>": "<b>", "<2>": "<i>"}
    assert (
        with_tags_of("<1>a</1> <2>b</2>", ours, "<1>b</1> <2>a</2>", theirs, "<1>y</1> <2>x</2>")
        == "<2>y</2> <1>x</1>"
    )
    assert with_tags_of("a <7/> b", {}, "<1>a</1> <2/> b", {}, "<1>x</1> <2/> y") == "x <7/> y"
    assert with_tags_of("<1>a b</1><2/>", {}, "a b", {}, "x y") == "<1>x y</1><2/>"


def test_the_same_place_gives_a_context_match_also_through_tmx(redraft):
    rows = [("The door", "Die Tür"), ("Open", "Offen"), ("The file", "Die Datei"), ("Open", "Öffnen")]
    redraft("export", make_project(rows, ("source", "pe"), name="old"), "-o", "old.tmx")
    path = make_project([("The door",), ("Open",), ("The shop",), ("Open",)], ("source",))
    redraft("add", path, "--tm", "old.tmx")
    assert matches(path, 2) == [("Offen", 101), ("Öffnen", 100)]
    assert [pick(row, "target match") for row in report(path)[1::2]] == [("Offen", 101), ("Öffnen", 100)]


def test_a_penalty_lowers_matches_and_takes_back_the_prefill(redraft):
    path = make_project([("Rake", "Harke")], memory=[("Rake", "Forke")])
    redraft("add", path, "--tm", shared_memory(redraft, "client.redraft-tm", [("Rake", "Rechen")]))
    redraft("tm", "set", path, "memory.csv", "--penalty", 16)
    assert (matches(path, 1), report(path)[0]["target"]) == ([("Rechen", 100), ("Forke", 84)], "Rechen")
    redraft("tm", "remove", path, "client.redraft-tm")
    assert pick(report(path)[0], "target origin") == ("Harke", "mt")


def test_a_shared_memory_is_written_only_once_that_is_asked_for(redraft):
    path, memory = (
        make_project([("Rake",), ("Hoe",)], ("source",)),
        shared_memory(redraft, "m.redraft-tm", [("Spade", "Spaten")]),
    )
    redraft("add", path, "--tm", memory)
    before = Path(memory).read_bytes()
    translate(redraft, path, {1: "Harke"})
    assert "is read-only" in redraft.refusal("tm", "delete", path, 1, "--memory", memory)
    assert Path(memory).read_bytes() == before
    redraft("tm", "set", path, memory, "--writable")
    translate(redraft, path, {1: "Rechen", 2: "Hacke"})
    assert [row["target"] for row in redraft.json("tm", "concordance", memory, "")] == [
        "Hacke",
        "Rechen",
        "Spaten",
    ]
    assert matches(path, 1) == []  # not its own translation, by way of the file


def test_entries_are_edited_and_deleted(redraft):
    memory = shared_memory(redraft, "m.redraft-tm", [("Rake the leaves", "Harke"), ("Hoe", "Hacke")])
    redraft("tm", "edit", memory, 1, "--source", "Rake the lawn", "--target", "Rechen")
    redraft("tm", "delete", memory, 2)
    assert [pick(row, "target match") for row in redraft.json("tm", "search", memory, "Rake the lawn")] == [
        ("Rechen", 100)
    ]
    assert redraft.json("tm", "search", memory, "Hoe") == []


def test_concordance_finds_either_side_in_any_script_and_ranks_whole_words_first(redraft):
    units = [
        ("Drip tray", "ÖLWANNE"),
        ("A <1>drip</1> trays", "请每天给花浇<1>水</1>。"),
        ("The tray may drip", "50% [a*]"),
    ]
    memory = shared_memory(redraft, "m.redraft-tm", units)

    def found(text, *options):
        return [row["id"] for row in redraft.json("tm", "concordance", memory, text, *options)]

    assert (found("drip tray"), found("ölw"), found("浇水"), found("花"), found("[a*]")) == (
        [1, 2, 3],
        [1],
        [2],
        [2],
        [3],
    )
    assert found("drip", "--in", "target") == found("%%") == []


def test_concordance_equals_a_plain_scan(redraft):
    texts = [a + b + c for a in "aÄß水" for b in "äB*[ " for c in "Σς?a"]
    memory = Path(shared_memory(redraft, "m.redraft-tm", [(text, "x") for text in texts]))

    @given(st.text("aAäÄb水σ*[?", min_size=1, max_size=2))
    def agrees(wanted):
        found = concordance_in_file(memory, SoughtPhrase(wanted, "source"), Progress())
        assert {entry.source for entry in found} == {
            text for text in texts if wanted.casefold() in text.casefold()
        }

    agrees()


def test_concordance_finds_a_word_wherever_tags_part_it(redraft, monkeypatch):
    monkeypatch.setattr(concordance, "_IDS_A_STEP", 7)
    for word in "Wasserbehälter", "watering-can", "浇水壶", "a<1>b":
        cuts = [(one, two) for one in range(len(word)) for two in range(one, len(word))]
        texts = [from_units([*word[:one], "<1>", *word[one:two], "</1>", *word[two:]]) for one, two in cuts]
        memory = shared_memory(redraft, f"{len(word)}", [(text, "x") for text in (*texts, "<1>b</1>")])
        found = concordance_in_file(Path(memory), SoughtPhrase(word.upper(), "source"), Progress())
        assert {entry.source for entry in found} == set(texts)


def test_each_memory_is_listed_with_its_size(redraft):
    path = make_project([("Rake", "Harke"), ("Hoe", "")], ("source", "pe"), memory=[("a", "b"), ("c", "d")])
    redraft("add", path, "--tm", write_table("more.csv", ("source", "target"), [(one, "x") for one in "abc"]))
    assert [row["units"] for row in redraft.json("tm", "list", path)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("code", "term", "text", "expected"),
    [
        ("en", "drip tray", "Empty the <1>Drip</1> trays.", "Drip trays"),
        ("en", "battery", "Two batteries", "batteries"),
        ("en", "run", "It is running", "running"),
        ("en", "universe", "The university", None),
        ("en", "IT", "Do it", None),
        ("en", "drip tray", "It may drip. Trays help.", None),
        ("de", "rotes Haus", "in den roten Häusern", "roten Häusern"),
        ("ru", "красная кнопка", "нажмите красную кнопку", "красную кнопку"),
        ("uk", "помилка", "дві помилки", "помилки"),
        ("he", "קובץ", "פתח את הקובץ", "הקובץ"),
        ("en", "bus", "Two buses", "buses"),
        ("ko", "버튼", "버튼을 누르세요", "버튼을"),
        ("zh", "浇水", "请每天给花浇水。", "浇水"),
    ],
)
def test_terms_are_recognised_in_inflected_forms(code, term, text, expected):
    index = TermIndex([Term(term, "x")], language_pair(code, "eo"))
    bare = text.replace("<1>", "").replace("</1>", "")
    assert [bare[found.start : found.end] for found in index.recognise(text)] == [expected] * bool(expected)


def test_a_term_is_completed_from_the_start_of_a_word():
    terms = [Term("a", "kaltes Wasser"), Term("b", "Wassertank"), Term("c", "Wasserding", True)]
    assert completions(list("Mit kaltes was"), terms) == [(10, "kaltes Wasser"), (3, "Wassertank")]
    assert (completions(list("Kal"), terms), completions(list("etwas"), terms)) == (
        [(3, "Kaltes Wasser")],
        [],
    )


def test_the_analysis_counts_each_word_once_and_does_not_drift(redraft):
    sources = ["Rake the leaves now", "Rake the lawn now", "Sow it", "Sow it", "Figure 2", "Lock me"]
    path = make_project(
        [(text,) for text in sources], ("source",), memory=[(sources[0], "a"), ("Figure 1", "Bild 1")]
    )
    redraft("add", path, CASES / "status-lock-match.sdlxliff")
    redraft("segment", "lock", path, 6)
    before = redraft.json("analyse", path)
    assert {row["band"]: row["words"] for row in before if row["document"] == "all" and row["words"]} == {
        "locked": 2 + 2,
        "100": 4,
        "repetitions": 2,
        "95-99": 2,
        "75-84": 4 + 3,
        "new": 2 + 3,
        "total": 24,
    }
    translate(redraft, path, {2: "b", 3: "c", 8: "d"})
    assert redraft.json("analyse", path) == before


def test_the_analysis_counts_segments_as_imported_with_their_contexts(redraft):
    path, text = "p.redraft", write("a.txt", "Rake it, then sow it. Water it. Wait a week. Mow it.")
    tmx.write(
        Path("m.tmx"), language_pair("en", "de"), [Unit("Mow it.", "x", {}, "Wait a week.")], Progress()
    )
    redraft("new", path, text, "--from", "en", "--to", "de", "--tm", "m.tmx")
    redraft("segment", "join", path, 2)
    redraft("segment", "split", path, 1, "then")
    rows = redraft.json("analyse", path)
    assert {row["band"]: (row["segments"], row["words"]) for row in rows if row["segments"]} == {
        "context": (1, 2),
        "50-74": (1, 2),  # “Water it.” has two of the three tokens
        "new": (2, 8),
        "total": (4, 12),
    }
