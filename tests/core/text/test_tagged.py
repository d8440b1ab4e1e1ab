import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.changes import changed_span
from core.text.tagged import escape, from_units, missing_tags, plain, tags, to_units

UNITS = st.lists(st.sampled_from([*"\\<>/12a ", "<1>", "</1>", "<2/>"]), max_size=14)


@pytest.mark.parametrize(
    ("markup", "units"),
    [
        ("a<1>b</1><2/>", ["a", "<1>", "b", "</1>", "<2/>"]),
        (r"\<1>", [*"<1>"]),
        (r"\\<1>", ["\\", "<1>"]),
        (r"\\\<1>", [*r"\<1>"]),
        (r"C:\dir <b> <0> </1/>", [*r"C:\dir <b> <0> </1/>"]),
    ],
)
def test_spelling(markup, units):
    assert to_units(markup) == units
    assert from_units(units) == markup


@given(UNITS)
def test_any_units_survive_as_markup(units):
    assert to_units(from_units(units)) == units


@given(st.text("\\<>/12a", max_size=14))
def test_any_string_is_the_only_spelling_of_its_text(text):
    assert from_units(to_units(text)) == text
    assert plain(escape(text)) == text
    assert tags(escape(text)) == []


def test_missing_tags_come_in_source_order():
    assert missing_tags("<1>a</1><2/>", "b</1>") == ["<1>", "<2/>"]


@pytest.mark.parametrize(
    ("old", "new", "selection", "caret", "span"),
    [
        ("aaa", "aa", (2, 2), 1, (1, 1, 0)),  # Backspace
        ("aaa", "aa", (2, 2), 2, (2, 1, 0)),  # Delete
        ("aaa", "aaaa", (1, 1), 2, (1, 0, 1)),
        ("Das Haus", "D", (0, 8), 1, (0, 8, 1)),  # typing over a selection replaces all of it
    ],
)
def test_the_caret_places_a_change(old, new, selection, caret, span):
    assert changed_span(old, new, selection, caret) == span


@given(st.text("ab", max_size=6), st.text("ab", max_size=6), st.data())
def test_a_change_is_right_wherever_the_caret_is(old, new, data):
    selection = sorted(data.draw(st.integers(0, len(old))) for _ in range(2))
    start, removed, inserted = changed_span(old, new, selection, data.draw(st.integers(0, len(new))))
    assert old[:start] + new[start : start + inserted] + old[start + removed :] == new
