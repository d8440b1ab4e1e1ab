from decimal import Decimal
from pathlib import Path

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from core.checks.checker import CHECKS, Checker
from core.checks.spelling import Dictionaries
from core.formats.document import Term
from core.memory.recognition import TermIndex
from core.text.languages import language, language_pair
from core.text.tagged import to_units
from tests.support.projects import make_project, pick, write

TERMS = [
    Term("drip tray", "Tropfschale"),
    Term("drip tray", "Tropfblech", True),
    Term("tank", "Tank"),
    Term("Redraft", "Redraft"),
    Term("", "Dings", True),
]


def check(source, target, pair="en de"):
    return Checker(TermIndex(TERMS * (pair == "en de"), language_pair(*pair.split())), None).check(
        source, target
    )


@pytest.mark.parametrize(
    ("name", "source", "target", "pair"),
    [
        ("tags", "A <1>b</1>", "Ein c", "en de"),
        ("characters", "Go home", "Geh\x02heim", "en de"),
        ("tags", "A <1>b</1>", "Ein </1>c<1>", "en de"),
        ("tags", "A b", "Ein <1/>c", "en de"),
        ("numbers", "In 24 hours", "In 12 Stunden", "en de"),
        ("numbers", "Add 1.5 l", "Gib 15 l zu", "en de"),
        ("numbers", "Add 1.5 l", "1,5リットル", "en ja"),
        ("numbers", "Pay 1,500", "Zahle 1,500", "en de"),
        ("numbers", "Take 5 and 5", "Nimm 5", "en de"),
        ("numbers", "Wait", "Warte 5", "en de"),
        ("numbers", "Cool to -5 °C", "Auf 5 °C kühlen", "en de"),
        ("numbers", "Take 5 milligrams", "Nimm 5000 Milligramm", "en de"),
        ("numbers", "For 5 million", "Für 5 Milliarden", "en de"),
        ("numbers", "Take .5 mg", "Nimm 5 mg", "en de"),
        ("numbers", "In 2 days", "十二天后", "en zh"),
        ("numbers", "You may take some", "Nimm 5", "en de"),
        ("numbers", "Key 123456789012345678901234567890", "Schlüssel", "en de"),
        ("placeholders", "%1$s has %2$d", "%2$s hat %1$d", "en de"),
        ("terms", "Empty the drip trays", "Leere die Schalen", "en de"),
        ("terms", "Empty the drip tray", "Leere die Tropfbleche", "en de"),
        ("terms", "Take it", "Nimm das Dings", "en de"),
        ("placeholders", "Hello %s", "Hallo %d", "en de"),
        ("placeholders", "Hello {name}", "Hallo {Name}", "en de"),
        ("placeholders", "%s has %d", "%d hat %s", "en de"),
        ("placeholders", "Be <b>bold</b>", "Sei <b>mutig", "en de"),
        ("empty", "Rake", " ", "en de"),
        ("untranslated", "Water the roses", "Water the roses", "en de"),
        ("spacing", "A rake", "Ein  Rechen", "en de"),
        ("spacing", "A rake", "Ein Rechen ", "en de"),
        ("spacing", "A rake!", "Ein Rechen !", "en de"),
        ("spacing", "Yes, now", "Ja,jetzt", "en de"),
        ("punctuation", "Ready?", "Fertig.", "en de"),
        ("punctuation", "A rake.", "Ein Rechen", "en de"),
        ("punctuation", "A (new) rake", "Ein (neuer Rechen", "en de"),
        ("punctuation", "Ready?", "Listo?", "en es"),
        ("repeated-word", "Water the roses", "Gieße die die Rosen", "en de"),
        ("repeated-word", "Die Rosen", "The the roses", "de en"),
    ],
)
def test_each_fault_is_found_by_its_check_alone(name, source, target, pair):
    assert {finding.check for finding in check(source, target, pair)} == {name}


@pytest.mark.parametrize(
    ("source", "target", "pair"),
    [
        ("<1>A</1> <2>b</2>", "<2>C</2> <1>d</1>", "en de"),
        ("Add 1.5 l for 1,500 plants.", "Gib 1,5 l für 1.500 Pflanzen.", "en de"),
        ("For 1,500 plants!", "Pour 1\u202f500 plantes !", "en fr"),
        ("See 3.2.1 of version 2.0", "Siehe 3.2.1 in Version 2.0", "en de"),
        ("On 12/31/2026 at 3 pm", "Am 31.12.2026 um 15:00 Uhr", "en de"),
        ("Take 3 of the twelve", "Nimm drei von den 12", "en de"),
        ("On March 5, 2026 at 3:30 pm", "Am 05.03.2026 um 15.30 Uhr", "en de"),
        ("Take .5 mg of 3 billion", "Nimm 0,5 mg von 3 Milliarden", "en de"),
        ("Up by 5%", "%5 arttı", "en tr"),
        ("Did it work?", "動きましたか。", "en ja"),
        ("The 20th century", "El siglo XX", "en es"),
        ("On May 5, 1.5 million came.", "5月5日に１５０万人が来た。", "en ja"),
        ("Is it 24?", "هل هو ٢٤؟", "en ar"),
        ("Fill the tanks and drip trays", "Fülle Wassertanks und Tropfschalen", "en de"),
        ("%s has %d, 50% of it", "%2$d hat %1$s, 50% davon", "en de"),
        ('See <a title="x">it</a>', 'Siehe <a title="y">das</a>', "en de"),
        ("Redraft", "Redraft", "en de"),
        ("USB 3 – https://example.org/a", "USB 3 – https://example.org/a", "en de"),
        ('He said "go."', "Er sagte „geh“.", "en de"),
        ("People who water the roses", "Leute, die die Rosen gießen", "en de"),
        ("We get up", "Nous nous levons", "en fr"),
        ("1) Dig", "1) Graben", "en de"),
        ("Water daily.", "รดน้ำทุกวัน", "en th"),
    ],
)
def test_a_right_translation_raises_no_alarm(source, target, pair):
    assert check(source, target, pair) == []


@given(
    st.integers(0, 10**9),
    st.integers(0, 2),
    st.sampled_from(["de", "fr", "de_CH", "es_MX", "hi", "ru", "ja"]),
)
def test_a_number_as_cldr_writes_it_is_equal_and_the_next_one_is_not(digits, decimals, locale):
    number = Decimal(digits).scaleb(-decimals)
    source = f"a {format_decimal(number, locale='en')} a"
    for value, expected in (number, []), (number + 1, ["numbers"]):
        found = check(source, f"б {format_decimal(value, locale=locale)} б", f"en {locale}")
        assert [finding.check for finding in found] == expected


@given(
    *[
        st.lists(st.sampled_from([*'ab 1,.?("%{}\n\\<İ漢', "<1>", "</1>", "<2/>", "tank"]), max_size=12).map(
            "".join
        )
    ]
    * 2
)
def test_any_text_is_checked_and_every_place_lies_in_the_target(source, target):
    for finding in check(source, target):
        assert finding.check in CHECKS
        assert finding.span is None or 0 <= finding.span[0] < finding.span[1] <= len(to_units(target))


@pytest.fixture
def dictionary():
    Path("dictionaries").mkdir()
    write("dictionaries/eo.aff", "SET UTF-8\nTRY aeiou\nSFX J Y 1\nSFX J 0 j .\n")
    write("dictionaries/eo.dic", "3\nrozo/J\nakvumu\nla\n")
    return Path("dictionaries")


def test_spelling_uses_the_chosen_folder_the_source_and_the_users_words(redraft, dictionary):
    project = make_project(
        [("Water Anna's roses", "Akvumu la rozoj rozu Anna ĝardeno")], ("source", "target"), pair=("en", "eo")
    )
    outcome = redraft("qa", project, "--json")
    assert (outcome.out.split(), "no Hunspell dictionary for eo" in outcome.err) == (["[", "]"], True)
    assert len(redraft.json("qa", project, "--dictionaries", dictionary)) == 2
    dictionaries = Dictionaries(Path("home"))
    dictionaries.choose_folder(dictionary)
    dictionaries.save_words(language("eo"), ["ĝardeno"])
    assert [row["message"] for row in redraft.json("qa", project)] == ["“rozu” is not in the dictionary."]
    assert "rozo" in dictionaries.speller(language("eo")).suggestions("rozu")


def test_qa_lists_inconsistency_and_passes_over_what_is_locked(redraft):
    project = make_project(
        [("Rake", "Rechen"), ("Rake", "Harke"), ("Hoe", ""), ("Spade", "")],
        ("source", "target"),
        checks_off=["spelling"],
    )
    redraft("segment", "lock", project, 4)
    assert [pick(row, "id check") for row in redraft.json("qa", project)] == [
        (1, "inconsistent"),
        (2, "inconsistent"),
        (3, "empty"),
    ]
    assert "There is no check “style”" in redraft.refusal("qa", project, "--check", "style")
