from collections import Counter
from itertools import pairwise, permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import RedraftError
from core.study.allocation import imbalances, in_slot_order, sequence
from core.study.design import ComprehensionQuestion, Condition, Judging, Participant, Question, Scale
from core.study.design_file import read_design, write_design
from tests.support.projects import write, write_table
from tests.support.studies import STUDY, design, make_study, sql, text

TOML = """title = "Frühling"
source_language = "en"
target_language = "de"
participants = [{name = "P1", credibility = 1}, {name = 2}]
conditions = [{name = "unaided"}, {name = "mt", engines = ["Zephyr"]}]
texts = [{source = "garden.txt", mt = {Zephyr = "garden.a.txt"}, parts = 2}]
"""


@given(st.integers(1, 7), st.integers(1, 12), st.integers(0, 5))
def test_each_square_gives_every_text_once_and_under_every_condition(conditions, texts, square):
    rows = [sequence(square * conditions + row, texts, conditions) for row in range(conditions)]
    for row in rows:
        assert sorted(text for text, _ in row) == list(range(texts))
        used = Counter(condition for _, condition in row)
        assert len(used) == min(texts, conditions)
        assert max(used.values()) - min(used.values()) <= 1
    assert len({pair for row in rows for pair in row}) == texts * conditions
    assert all(len({condition for _, condition in part}) == conditions for part in zip(*rows, strict=True))


@pytest.mark.parametrize("size", range(2, 8))
def test_each_condition_follows_each_other_equally_often(size):
    slots = size * (1 + size % 2)
    orders = ([condition for _, condition in sequence(slot, size, size)] for slot in range(slots))
    followed = Counter(pair for order in orders for pair in pairwise(order))
    assert followed == dict.fromkeys(permutations(range(size), 2), slots // size)


def test_four_people_cross_both_orders_with_both_pairings():
    assert sorted(sequence(slot, 2, 2) for slot in range(4)) == [
        [(0, 0), (1, 1)],
        [(0, 1), (1, 0)],
        [(1, 0), (0, 1)],
        [(1, 1), (0, 0)],
    ]


def test_the_seed_decides_and_each_kind_of_person_gets_each_row():
    people = [Participant(str(n), expertise="expert" if n % 2 else "casual") for n in range(8)]
    orders = [in_slot_order(people, seed) for seed in (1, 1, 2)]
    assert orders[0] == orders[1] != orders[2]
    for order in orders:
        assert len({(one.expertise, slot % 4) for slot, one in enumerate(order)}) == 8


def test_an_unbalanced_design_says_so():
    assert imbalances(design()) == []
    few = design(texts=[text("garden")], participants=[Participant("A")])
    assert ["1 text" in one or "1 participant" in one for one in imbalances(few)] == [True, True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_study_is_made_from_a_toml_file(redraft, encoding):
    text("garden")
    write("d.toml", TOML.replace("\n", "\r\n"), encoding)
    made = redraft.json("study", "new", STUDY, "d.toml")
    assert sorted((row["part_1"], row["part_2"]) for row in made["allocation"]) == [
        ("garden 1/2: mt", "garden 2/2: unaided"),
        ("garden 1/2: unaided", "garden 2/2: mt"),
    ]
    assert read_design(Path("d.toml")).title == "Frühling"
    assert str(Path.cwd()).encode() not in STUDY.read_bytes()
    assert "already exists" in redraft.refusal("study", "new", STUDY, "d.toml")
    assert "is a study, not a project" in redraft.refusal("report", STUDY)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("engines =", "engine =", "“conditions” 2 “engine” is not a setting"),
        ('title = "Frühling"', "", "“title” is missing"),
        ("credibility = 1", 'expertise = "guru"', "should be 'expert' or 'casual'"),
        ("credibility = 1", "credibility = nan", "credibility of P1"),
        ("credibility = 1", 'attributes = {hter = "1"}', "“hter” cannot name an attribute"),
        ("name = 2", 'name = "p1"', "“P1” is there twice"),
        ("name = 2", 'name = "../x"', "cannot name a participant"),
        ('"garden.txt"', '"C:\\Users\\x.txt"', "between single quotes"),
        ('["Zephyr"]', '["Zefyr"]', "no such engine is installed. It has MT from Zephyr"),
        ("parts = 2", "parts = 2, warm_up = 1", "has 3 segments, too few"),
        ("parts = 2", "parts = 99999999999", "parts"),
        ('{name = "unaided"}', '{name = "x", source = false}', "hides the source"),
        ('{name = "unaided"}', '{name = "x", memory = true}', "the study has none"),
        ('{name = "unaided"}', '{name = "x", ask = ["fluency"]}', "nobody judges their own"),
        ('["Zephyr"]', '["Zephyr"], ask = ["ranking"]', "two engines"),
        ('["Zephyr"]', '["Zephyr"], source = false, revisits = false, ask = ["direct"]', "show a reference"),
        ('["Zephyr"]', '["Zephyr"], source = false, ask = ["direct"]', "copied on a revisit"),
        ('["Zephyr"]', '["Zephyr"], ask = ["cloze"]', "has just worked on the text"),
        ("name = 2", 'name = "P1 round 2"', "cannot name their file"),
        ("texts =", 'judging = {tasks = ["reading"]}\ntexts =', "have not edited or judged"),
        ("texts =", 'judging = {tasks = ["cloze", "fluency"]}\ntexts =', "a round of its own"),
    ],
)
def test_a_faulty_design_is_refused_with_its_cause(redraft, old, new, message):
    text("garden")
    write("d.toml", TOML.replace(old, new))
    assert message in redraft.refusal("study", "new", STUDY, "d.toml")


def test_a_gap_in_the_mt_is_refused():
    planned = design()
    write("house.a.txt", "Eins\n\nDrei\n")
    with pytest.raises(RedraftError, match="no MT from “Zephyr” for its segment 2"):
        make_study(planned)


def test_an_installed_engine_translates_the_texts_once(apertium):
    planned = design(conditions=[Condition("mt", ["rules"])])
    planned.target_language = "es"
    files = make_study(planned)
    assert sql(STUDY, "SELECT count(*) FROM suggestions WHERE provider = 'rules'") == [(6,)]
    assert any("puertas" in target for (target,) in sql(files["Ann"], "SELECT target FROM assignments"))


def test_a_design_survives_its_file():
    write_table("tm.csv", ("source", "target"), [("a", "b")])
    planned = design(
        texts=[
            text("garden", warm_up=1, questions=[ComprehensionQuestion("What?", ["x"], ["x", "y"], 2, 3)])
        ],
        participants=[Participant("A", "bilingual", "casual", 0.5, {"first language": "de"})],
        judging=Judging(["calm"], segments=2),
        memories=["tm.csv"],
        consent='Two "lines"\nand a \\.',
        before=[Question("Age?")],
        scales=[Scale("calm", "Calm?", ["no", "yes"], shows_source=False)],
    )
    write_design(Path("d.toml"), planned)
    assert str(Path.cwd()) not in Path("d.toml").read_text(encoding="utf-8")
    again = read_design(Path("d.toml"))
    assert Path(again.texts[0].mt["Quokka"]) == Path("garden.b.txt").absolute()
    assert again.texts[0].questions == planned.texts[0].questions
    again.texts, again.memories = planned.texts, planned.memories
    assert again == planned
