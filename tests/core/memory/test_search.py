import random
import sqlite3
from contextlib import closing

import pytest
from rapidfuzz.distance import Levenshtein

from core.memory.index import FuzzyIndex, match_tokens
from core.progress import Progress
from core.store import database
from tests.corpora import mlqe_rows
from tests.projects import EN_DE, GARDEN, make_project, write_table
from tests.sitting import Sitting


def full_scan(query, units, lowest):
    found = []
    for unit_id, unit in enumerate(units, 1):
        percent = int(100 * Levenshtein.normalized_similarity(query, unit) + 1e-9)
        found += [(percent, unit_id)] * (percent >= lowest)
    return sorted(found, reverse=True)


@pytest.mark.parametrize(("symbols", "space"), [("abcdefgh", " "), ("请每天给花浇水", "")])
def test_the_index_finds_what_a_full_scan_finds_as_the_memory_grows(symbols, space):
    chance, index, units = random.Random(1), FuzzyIndex(), []
    for _ in range(60):
        for _ in range(30):
            units.append(chance.choices(symbols, range(len(symbols), 0, -1), k=chance.randint(1, 12)))
            index.add(len(units), space.join(units[-1]))
        query, lowest = (
            chance.choices(symbols, k=chance.randint(1, 12)),
            chance.choice([1, 34, 50, 60, 75, 99]),
        )
        assert index.search(space.join(query), lowest) == full_scan(query, units, lowest)


def test_a_token_repeated_hundreds_of_times_does_not_overflow():
    index = FuzzyIndex()
    for number in range(1, 601):
        index.add(number, "a " * 300 if number == 1 else f"b{number}")
    assert index.search("a " * 300, 60) == [(100, 1)]


@pytest.mark.parametrize(("pair", "column"), [("en-de", "src"), ("en-zh", "pe")])
def test_real_sentences(pair, column):
    index, units = FuzzyIndex(), []
    for row in mlqe_rows(f"{pair}.train"):
        units.append(match_tokens(row[column]))
        index.add(len(units), row[column])
    queries = [row[column] for row in mlqe_rows(f"{pair}.dev")[300:400]]
    found = [index.search(query, 35) for query in queries]
    assert found == [full_scan(match_tokens(query), units, 35) for query in queries]
    assert any(found)


def test_only_an_identical_source_scores_100():
    sources = [
        "Dig <1>here</1> now.",
        "dig <1>here</1> now.",
        "Dig here now.",
        "Dig <1>here</1>  now.",
        "Dig <1>there</1> now.",
    ]
    with Sitting(make_project([(sources[0], "x")], memory=[(one, one) for one in sources])) as sitting:
        matches = sitting.project.matches(sitting.session.segment, Progress())
    assert {one.text: one.match for one in matches} == dict(zip(sources, [100, 99, 99, 99, 75], strict=True))


def test_a_confirmed_segment_is_offered_at_once_but_never_to_itself():
    with Sitting(make_project()) as sitting:

        def offered(number):
            segment = sitting.project.segments()[number - 1]
            return [(one.match, one.text[-5:]) for one in sitting.project.matches(segment, Progress())]

        assert offered(3) == []
        for addition in "!", "?":  # the second replaces the first
            sitting.enter(1)
            sitting.type(addition)
            sitting.confirm()
        assert (offered(1), offered(3), offered(4)) == ([], [(83, "ag.!?")], [(100, "ag.!?")])


def test_a_busy_shared_memory_is_passed_over_with_a_warning(redraft, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    path = make_project(memory=[(GARDEN[0][0], "innen")])
    redraft(
        "tm", "import", "m", write_table("m.csv", ("source", "target"), [(GARDEN[0][0], "außen")]), *EN_DE
    )
    redraft("add", path, "--tm", "m")
    with Sitting(path) as sitting, closing(sqlite3.connect("m")) as other:
        segment, progress = sitting.session.segment, Progress()
        assert [one.text for one in sitting.project.matches(segment, progress)] == ["innen", "außen"]
        other.execute("BEGIN EXCLUSIVE")
        assert [one.text for one in sitting.project.matches(segment, progress)] == ["innen"]
        assert "another program is busy" in progress.warnings[0]
