import pytest

from core.text.replacing import Replace, replaced


def replace(text, *wanted, **options):
    wanted = Replace(*wanted, **options)
    return replaced(text, wanted.pattern(), wanted)[0]


@pytest.mark.parametrize(
    ("find", "replacement", "text", "expected"),
    [
        (r"colou?r", "hue", "Colour, colour, COLOR", "Hue, hue, HUE"),
        (r"colou?r", "color", "Colour, Color, COLOR", "Color, Color, COLOR"),
        (r"\b[Cc]olour\b", "hue", "Colour colour", "Hue hue"),
        (r"\w+our", "hue", "Colour COLOUR", "Hue HUE"),
        (r"(\w+)ise", r"\1ize", "Realise REALISE realise", "Realize REALIZE realize"),
        (r"(colo)(r)", r"\1u\2", "Color COLOR", "Colour COLOUR"),
        (r"\ba (?P<Noun>\w+)", r"\g<Noun>", "A thing, a NATO base", "Thing, NATO base"),
        (r"e-?mail", "e-mail", "Email E-mail email", "E-mail E-mail e-mail"),
        (r"(\p{L}+)-(\d+)", r"\1 no. \2", "ABC-12", "ABC no. 12"),
        (r"(\w+)'s", r"the \1", "Berlin's", "the Berlin"),
        (r"(\d+) ?kb", r"\1 kB", "5KB 6 KB", "5 kB 6 kB"),
        (r"(\d+) l", r"\1 litres", "5 L", "5 litres"),
        (r"\bUSD\b", "dollars", "5 USD", "5 dollars"),
        (r"Haus|Heim", "home", "Haus Heim", "home home"),
        (r"\binternet\b", "internet", "the Internet", "the internet"),
        (r"(?<!the )Tank(?! top)", "jug", "a Tank, a TANK", "a jug, a JUG"),
        (r"(a)b", r"\\1\n\1", "ab", "\\1\na"),
    ],
)
def test_a_pattern_keeps_capitals(find, replacement, text, expected):
    assert replace(text, find, replacement, is_pattern=True) == expected


@pytest.mark.parametrize("find", ["tank", "Tank", "TANK"])
@pytest.mark.parametrize("replacement", ["krug", "Krug", "tank", "TANK"])
@pytest.mark.parametrize("match_case", [False, True])
def test_a_word_is_replaced_alike_as_text_and_as_a_pattern(find, replacement, match_case):
    as_text, as_pattern = (
        replace("tank Tank TANK", find, replacement, match_case, is_pattern=one) for one in (False, True)
    )
    assert as_text == as_pattern


def test_where_case_must_match_the_replacement_is_as_written():
    assert replace("Colour", r"[Cc]olour", "hue", match_case=True, is_pattern=True) == "hue"
