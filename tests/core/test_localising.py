from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.localising import in_english, tr, tr_as, tr_n, use_catalogue

# From the manual of GNU gettext, "Additional functions for plural forms", as are the forms of "plik".
POLISH = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
FILES = "{count:,} file", "{count:,} files"


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    use_catalogue(None)


def speak(*entries, rule=POLISH):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": rule}
    catalogue.extend(entries)
    catalogue.save("pl.po")
    return use_catalogue(Path("pl.po"))


def entry(english, translation, **more):
    return polib.POEntry(msgid=english, msgstr=translation, **more)


def plural(*forms, english=FILES):
    return polib.POEntry(msgid=english[0], msgid_plural=english[1], msgstr_plural=dict(enumerate(forms)))


def test_without_a_catalogue_all_is_english():
    assert tr("Saved {name}.", name="{a}") == "Saved {a}."
    assert (tr("Tags look like {1}."), tr("")) == ("Tags look like {1}.", "")
    assert [tr_n(*FILES, count) for count in (0, 1, 1200)] == ["0 files", "1 file", "1,200 files"]


def test_placeholders_may_move_and_meanings_are_apart():
    speak(
        entry("{a} in {b}", "{b}: {a}"),
        entry("Order", "Kolejność"),
        entry("Order", "Zamów", msgctxt="verb"),
        entry("Open", "Otwórz", flags=["fuzzy"]),
        entry("Close", ""),
    )
    assert tr("{a} in {b}", a=1, b=2) == "2: 1"
    assert (tr("Order"), tr_as("verb", "Order"), tr_as("other", "Order")) == ("Kolejność", "Zamów", "Order")
    assert (tr("Open"), tr("Close"), tr("")) == ("Open", "Close", "")


def test_plurals_follow_the_catalogues_rule():
    assert speak(plural("jeden plik", "{count:,} pliki", "{count:,} plików")) == []
    shown = [tr_n(*FILES, count) for count in (1, 2, 5, 21, 22)]
    assert shown == ["jeden plik", "2 pliki", "5 plików", "21 plików", "22 pliki"]


@pytest.mark.parametrize("rule", ["nplurals=3; plural=n/0;", "nplurals=3; plural=7;"])
def test_a_faulty_rule_gives_english(rule):
    speak(plural("a", "b", "c"), rule=rule)
    assert tr_n(*FILES, 2) == "2 files"


def test_a_plural_that_is_unfinished_or_of_other_english_is_not_used():
    assert speak(plural("plik", "", "")) == [FILES[0]]
    assert tr_n(*FILES, 1) == "1 file"
    speak(plural(*["{count.real}"] * 3, english=(FILES[0], "{count.real}")))
    assert tr_n(*FILES, 1) == "1 file"


@pytest.mark.parametrize(
    "faulty",
    [
        "{nazwa}",
        "{name.__class__}",
        "{name[0]}",
        "{name!r}",
        "{name:>999999999}",
        "{name} {",
        "{} {name}",
        "No",
    ],
)
def test_a_faulty_translation_is_named_and_stays_english(faulty):
    assert speak(entry("Saved {name}.", faulty), entry("Open", "Otwórz")) == ["Saved {name}."]
    assert (tr("Saved {name}.", name="x"), tr("Open")) == ("Saved x.", "Otwórz")


@given(st.lists(st.sampled_from(["{name}", "{name", "{", "}", ".real", "[0]", ":", "!s", "a"]), max_size=5))
def test_no_translation_fails_or_loses_the_value(pieces):
    speak(entry("Saved {name}.", "".join(pieces)))
    assert "Ω" in tr("Saved {name}.", name="Ω")


@pytest.mark.parametrize(
    "content",
    [b"\xff\xfe\x00", b"Dear translator", b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=exit();\\n"'],
)
def test_an_unreadable_catalogue_changes_nothing(content):
    speak(entry("Open", "Otwórz"))
    Path("other.po").write_bytes(content)
    with pytest.raises(ValueError, match=r"\w"):
        use_catalogue(Path("other.po"))
    assert tr("Open") == "Otwórz"


def test_a_file_saved_on_windows_is_read():
    Path("pl.po").write_bytes('\ufeffmsgid "Open"\r\nmsgstr "Otwórz"\r\n'.encode())
    use_catalogue(Path("pl.po"))
    assert tr("Open") == "Otwórz"


def test_english_for_a_file_leaves_other_threads_alone():
    speak(entry("Open", "Otwórz"))
    with ThreadPoolExecutor(1) as other, in_english():
        assert (tr("Open"), other.submit(tr, "Open").result()) == ("Open", "Otwórz")
    assert tr("Open") == "Otwórz"
