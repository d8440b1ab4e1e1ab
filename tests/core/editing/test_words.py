import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.editing.words import is_inside_word, next_word_length, word_at, would_cling
from core.text.tagged import from_units, to_units


@pytest.mark.parametrize(
    ("grey", "taken"),
    [
        ("üllen Sie", "üllen"),
        (" den Tank", " den"),
        (" <1>Tank</1>, bitte", " <1>Tank</1>,"),
        (" <1>roten Knopf</1>", " <1>roten"),
        ("<1>水</1>箱", "<1>水</1>"),
        ("  ", "  "),
    ],
)
def test_a_word_is_taken_with_what_clings_to_it(grey, taken):
    units = to_units(grey)
    assert from_units(units[: next_word_length(units)]) == taken


@given(st.lists(st.sampled_from(["a", " ", "水", ",", "\n", "<1>", "</1>", "<2/>", "\u0301"]), min_size=1))
def test_taking_words_always_gets_on(units):
    assert 0 < next_word_length(units) <= len(units)


def test_a_space_goes_between_words_but_not_before_punctuation_or_in_chinese():
    pairs = ("so:", "Der"), ("<1>rot</1>", "<2>Tür</2>"), ("rot", ", ja"), ("(", "ja"), ("水", "箱")
    assert [would_cling(*map(to_units, pair)) for pair in pairs] == [True, True, False, False, False]


def test_the_word_at_the_caret():
    units = to_units("Der <1>E-Mail</1>  Text")
    assert [word_at(units, offset) for offset in (0, 3, 5, 8, 13)] == [(0, 3), (0, 3), (5, 11), (5, 11), None]
    assert [is_inside_word(units, offset) for offset in (0, 1, 3, 5, 18)] == [
        False,
        True,
        False,
        False,
        False,
    ]
