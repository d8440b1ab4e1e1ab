"""Number substitution. The translations are model-written."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.memory.adapting import with_numbers_of
from core.text.languages import language_pair

CASES = Path(__file__).parents[2] / "cases"


def substituted(pair, source, theirs, target):
    text, said = with_numbers_of(source, theirs, target, language_pair(*pair.split()))
    assert (said is None) == (text == target)
    return text


@pytest.mark.parametrize(
    ("pair", "source", "theirs", "target"),
    [
        ("en de", "Keep at -18 °C", "Keep at 20 °C", "Bei 20 °C halten"),
        ("en de", "Keep at 18 °C", "Keep at −20 °C", "Bei −20 °C halten"),
        ("en de", "Keep at minus 18 °C", "Keep at 20 °C", "Bei 20 °C halten"),
        ("en de", "Keep at 68 °F", "Keep at 20 °C", "Bei 20 °C halten"),
        ("en de", "At 68 degrees Fahrenheit", "At 20 degrees Celsius", "Bei 20 Grad Celsius"),
        ("en de", "At -10 °F", "At -40 °F", "Bei -40 °C"),
        ("en de", "At -20 °C for 5 h", "At 20 °C for 3 h", "3 h bei 20 °C"),
        ("en de", "Wait 5 ms", "Wait 3 m", "3 m warten"),
        ("en de", "Up to 5 MW", "Up to 3 mW", "Bis 3 mW"),
        ("en de", "It has 5 m³", "It has 3 m²", "Es hat 3 m²"),
        ("en de", "At 5 km/s", "At 3 km/h", "Bei 3 km/h"),
        ("en de", "Add 5½ l", "Add 3 l", "3 l zugeben"),
        ("en de", "It costs £30", "It costs $20", "Es kostet 20 $"),
        ("en de", "It costs EUR 30", "It costs USD 20", "Es kostet 20 USD"),
        ("en de", "It costs $30", "It costs $20", "Es kostet 20 €"),
        ("en de", "It rose by 30", "It rose by 20%", "Es stieg um 20 %"),
        ("en de", "Use <30 g", "Use >20 g", ">20 g nehmen"),
        ("en de", "Some 3 billion", "Some 2 million", "Etwa 2 Millionen"),
        ("en de", "Some 3 million yen", "Some 2 million euros", "Etwa 2 Millionen Euro"),
        ("en de", "Walk 7 miles", "Walk 5 miles", "5 Meilen (8 km) gehen"),
        ("en de", "From 30 mph", "From 0 mph", "Ab 0 km/h"),
        ("en de", "At 6:30 pm", "At 12:30 pm", "Um 12:30 Uhr"),
        ("en de", "At 12 a.m.", "At 9 a.m.", "Um 9 Uhr"),
        ("en de", "At 6.30pm", "At 12.30pm", "Um 12.30 Uhr"),
        ("en de", "From 1 to 3 pm", "From 12 to 3 pm", "Von 12 bis 15 Uhr"),
        ("en de", "At 6:30 in the afternoon", "At 12:30 in the afternoon", "Um 12:30 Uhr"),
        ("de en", "Um 18:30 Uhr", "Um 10:30 Uhr", "At 10:30 am"),
        ("de en", "Um 18 Uhr", "Um 10 Uhr", "At 10 o’clock"),
        ("de ja", "Um 18 Uhr", "Um 10 Uhr", "午前10時に"),
        ("en de", "On June 4", "On May 3", "Am 3. Mai"),
        ("en de", "On 4 June", "On 3 May", "Am 3. Mai"),
        ("en de", "On 11/5/2026", "On 3/4/2026", "Am 2026-03-04"),
        ("en de", "Pages 7/9", "Pages 3–5", "Seiten 3–5"),
        ("de en", "Im 2. Stock", "Im 3. Stock", "On the 3rd floor"),
        ("en fr", "On May 1", "On May 2", "Le 2 mai"),
        ("en fr", "The 21st day", "The 1st day", "Le 1er jour"),
        ("en it", "It is 9%", "It is 8%", "È l’8%"),
        ("en tr", "On page 6", "On page 3", "Sayfa 3'te"),
        ("en de", "Wait 2 days", "Wait 1 day", "1 Tag warten"),
        ("en de", "Some 2 million", "Some 1 million", "Etwa 1 Million"),
        ("en ru", "Open 5 files", "Open 2 files", "Откройте 2 файла"),
        ("zh en", "等2天", "等1天", "Wait 1 day"),
        ("en de", "Pay 1,200 now", "Pay 1.5 now", "Jetzt 1.5 zahlen"),
    ],
)
def test_where_the_result_could_be_wrong_nothing_is_substituted(pair, source, theirs, target):
    assert substituted(pair, source, theirs, target) == target


@pytest.mark.parametrize(
    ("pair", "source", "theirs", "target", "expected"),
    [
        ("en de", "Keep at -18 °C", "Keep at -5 °C", "Bei −5 °C halten", "Bei −18 °C halten"),
        ("en de", "It costs $1,200.50.", "It costs $20.", "Es kostet 20 $.", "Es kostet 1.200,50 $."),
        ("en de", "Pay USD 1.50", "Pay USD 2", "2 USD zahlen", "1,50 USD zahlen"),
        ("en de", "It rose by 30%", "It rose by 20%", "Plus 20 Prozent", "Plus 30 Prozent"),
        ("en de", "At 18:45", "At 9:30", "Um 9:30 Uhr", "Um 18:45 Uhr"),
        ("en de", "Pages 7–9", "Pages 3–5", "Seiten 3 bis 5", "Seiten 7 bis 9"),
        ("en de", "The 5th day", "The 4th day", "Der 4. Tag", "Der 5. Tag"),
        ("en de", "On May 4", "On May 3", "Am 3. Mai", "Am 4. Mai"),
        ("en de", "Figure 2 shows it", "Figure 1 shows it", "Bild 1 zeigt es", "Bild 2 zeigt es"),
        ("en de", "Add 2 kg", "Add 1 kg", "1 kg zugeben", "2 kg zugeben"),
        ("en de", "Use M6 bolts", "Use M5 bolts", "M5 verwenden", "M6 verwenden"),
        ("en de", "Add 3 l of cold milk", "Add 2 l of hot water", "2 l Wasser", "3 l Wasser"),
        ("en de", "It is 7. Go now.", "It is 5. Stay.", "Es sind 5. Bleib.", "Es sind 7. Bleib."),
        ("en ru", "Open 3 files", "Open 2 files", "Откройте 2 файла", "Откройте 3 файла"),
        ("en ja", "Wait 3 days", "Wait 2 days", "2日待つ", "3日待つ"),
        ("en ko", "Take 3 pills", "Take 2 pills", "2정 복용", "3정 복용"),
    ],
)
def test_a_number_in_the_same_surroundings_is_substituted(pair, source, theirs, target, expected):
    assert substituted(pair, source, theirs, target) == expected


AMOUNTS = st.tuples(
    st.sampled_from(["", "-", "+", "±", "<", "$", "€"]),
    st.integers(2, 999),
    st.sampled_from(["", "%", " °C", " °F", " m", " ms", " m²", " mW", " MW", "″"]),
).map(lambda parts: "".join(map(str, parts)))


@given(AMOUNTS, AMOUNTS)
def test_a_substituted_amount_is_the_segments_own(ours, theirs):
    text = substituted("en de", f"Set it to {ours}.", f"Set it to {theirs}.", f"Stelle ein: {theirs}.")
    assert text in (f"Stelle ein: {ours}.", f"Stelle ein: {theirs}.")


def test_a_table_of_figures_is_substituted_whole():
    ours, theirs = ("; ".join(map(str, range(start, start + 3000))) for start in (5000, 1000))
    assert substituted("en de", ours, theirs, theirs) == ours


@pytest.mark.parametrize(
    "source", ["Keep the sample at -18 °C for the whole of the test run.", "The shop closes at 6:30 pm."]
)
def test_a_match_with_an_unsure_number_stays_as_it_is_and_under_99(redraft, source):
    redraft("tm", "import", "m.redraft-tm", CASES / "sign-and-clock.tmx")
    (match,) = redraft.json("tm", "search", "m.redraft-tm", source)
    assert match["target"] in (CASES / "sign-and-clock.tmx").read_text(encoding="utf-8")
    assert (match["substituted"], match["match"] < 99) == (None, True)
