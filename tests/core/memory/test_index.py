"""The index is a cache: whatever happens to it or to its file, a search finds what a full scan finds."""

import os
import random
import shutil
import sqlite3
import threading
import time
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from core.errors import RedraftError
from core.formats.document import ReadOptions, Unit
from core.memory import index, index_cache, index_part, index_store
from core.memory.attached import Memories
from core.memory.search import Query, similar_units
from core.memory.shared_file import SharedFile
from core.memory.sketches import match_tokens
from core.memory.units import add_units
from core.processes import parent
from core.progress import Progress
from core.project.memories import add_memory, index_file
from core.store.database import MEMORY, PROJECT, Database
from core.store.settings import write_languages
from core.text.languages import language_pair
from core.text.tokens import tokenize
from tests.support.corpora import mlqe_rows
from tests.support.projects import make_project, write_table

PAIR = language_pair("en", "de")
PATH = Path("m.redraft-tm")
RELEASED = Path(__file__).parents[1] / "store" / "released"


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(index_store, "MOST_UNINDEXED", 20)
    monkeypatch.setattr(index, "_MOST_SCANNED", 50)
    monkeypatch.setattr(index_part, "_SKETCH_BYTES_A_UNIT", 6)  # so that the longer units have none


@pytest.fixture
def builds(monkeypatch):
    """The ranges that were built, on the calling thread in place of a process."""
    ranges = []

    def run_here(function, *arguments, progress):
        ranges.append(arguments[1:3])
        return function(*arguments, progress)

    monkeypatch.setattr(parent, "run_apart", run_here)
    return ranges


def sentences(seed, number, words="abcdefgh", space=" "):
    chance, weights = random.Random(seed), range(len(words), 0, -1)
    return [space.join(chance.choices(words, weights, k=chance.randint(1, 14))) for _ in range(number)]


def fill(sources, path=PATH, *, indexed=True):
    opening = Database.open(path, MEMORY, writable=True) if path.exists() else Database.create(path, MEMORY)
    with opening as database, database.write() as connection:
        write_languages(connection, PAIR)
        add_units(connection, (Unit(source, "x", {}) for source in sources))
    if indexed:
        index_file(path, Progress())


def sql(statement, path=PATH):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def full_scan(query, lowest):
    found = []
    for unit_id, source in sql("SELECT id, source FROM units"):
        score = Levenshtein.normalized_similarity(tokenize(query.lower()), tokenize(source.lower()))
        found.append((int(100 * score + 1e-9), unit_id))
    return sorted((one for one in found if one[0] >= lowest), reverse=True)


def searched(file, query, lowest=50):
    """As the window does, once it no longer says that it is indexing."""
    while True:
        with file.read() as connection:
            file.index.catch_up(connection, Progress(), wait=False)
            if not file.index.is_building and not file.index.is_behind:
                return [one[:2] for one in similar_units(connection, file.index, query, lowest)]
        assert not file.index.failure
        time.sleep(0.001)


def agrees(file):
    queries = sentences(99, 8)
    expected = [full_scan(query, 50) for query in queries]
    return any(expected) and [searched(file, query) for query in queries] == expected


def opened(*, writable=False):
    return closing(SharedFile(PATH, PAIR, writable=writable))


@given(st.text("aÄ1.,'- \u200b\u200d\u3000\u0301\u3099\u3091水花ーカกำ한！"))
def test_cutting_a_text_into_pieces_changes_no_token(text):
    assert match_tokens(text) == [token.lower() for token in tokenize(text)]


def test_what_is_stored_changes_only_with_the_format():
    builder = index_part.PartBuilder()
    builder.add(enumerate(["Don't add <1>1,5</1> l of H2O.", "请每天给花浇水3次。", "น้ำ e-mail ÖL öl"], 1))
    assert (index_part.FORMAT, zlib.crc32(builder.finish(0, 3, 0))) == (1, 448743536)


@pytest.mark.parametrize(("words", "space"), [("abcdefgh", " "), ("请每天给花浇水", "")])
def test_it_finds_what_a_full_scan_finds_as_the_memory_grows_and_shrinks(words, space, builds):
    chance = random.Random(1)
    fill(sentences(0, 600, words, space))
    with opened(writable=True) as file:
        for turn, query in enumerate(sentences(1, 30, words, space), 2):
            with file.write() as connection:
                add_units(connection, (Unit(one, "x", {}) for one in sentences(turn, 9, words, space)))
                connection.exec_driver_sql(f"DELETE FROM units WHERE id % 200 = {turn}")
            lowest = chance.choice([1, 34, 50, 60, 75, 99])
            assert searched(file, query, lowest) == full_scan(query, lowest)
    assert {after == 0 for after, _ in builds} == {True, False}
    assert len(sql("SELECT id FROM search_index")) <= 2


def test_a_token_repeated_hundreds_of_times_does_not_overflow():
    fill(["a " * 300, "a " * 290 + "b", *(f"b{number}" for number in range(60))])
    with opened() as file:
        assert searched(file, "a " * 300, 60) == [(100, 1), (96, 2)]


@pytest.mark.parametrize(("pair", "column"), [("en-de", "src"), ("en-zh", "pe")])
def test_real_sentences(pair, column):
    fill(row[column] for row in mlqe_rows(f"{pair}.train")[:1500])
    queries = [row[column] for row in mlqe_rows(f"{pair}.dev")[300:310]]
    with opened() as file:
        found = [searched(file, query, 25) for query in queries]
    assert found == [full_scan(query, 25) for query in queries]
    assert any(found)


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE search_index",
        "UPDATE search_index SET data = substr(data, 1, 1000)",
        "UPDATE search_index SET data = zeroblob(length(data))",
        "UPDATE search_index SET data = NULL",
        "UPDATE search_index SET format = 2",
        "UPDATE search_index SET after_id = 7",
    ],
)
def test_a_damaged_index_is_built_again_once(damage, builds):
    fill(sentences(0, 200))
    sql(damage)
    for _ in range(2):
        with opened(writable=True) as file:
            assert agrees(file)
    assert (len(builds), len(sql("SELECT id FROM search_index"))) == (1, 1)


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
@pytest.mark.parametrize(("more", "indexed"), [(10, True), (200, True), (200, False)])
def test_a_copy_that_went_its_own_way_takes_the_place_of_the_open_file(put, more, indexed, builds):
    fill(sentences(0, 100), indexed=indexed)
    copy = Path(shutil.copy(PATH, "copy"))
    for seed, path in enumerate((PATH, copy), 1):
        fill([f"{one} {n % 7}" for n, one in enumerate(sentences(seed, more))], path, indexed=indexed)
    with opened() as file:
        assert agrees(file)
        put(copy, PATH)
        assert agrees(file)


def test_a_read_only_memory_is_indexed_once_in_the_cache_which_holds_no_text(builds):
    fill([f"{one} confidential" for one in sentences(0, 200)], indexed=False)
    before = PATH.read_bytes()
    for _ in range(2):
        with opened() as file:
            assert agrees(file)
    [cached] = Path(os.environ["REDRAFT_HOME"], "search-indexes").iterdir()
    assert (len(builds), PATH.read_bytes(), b"confidential" in cached.read_bytes()) == (1, before, False)
    cached.write_bytes(cached.read_bytes()[:-100])
    with opened() as file:
        assert agrees(file)
    PATH.unlink()
    fill(sentences(1, 300), indexed=False)
    with opened() as file:
        assert agrees(file)
    assert len(builds) == 3


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*_memory.sql")), ids=lambda dump: dump.stem)
def test_a_released_memory_is_searched_as_it_is_and_can_be_given_an_index(dump, redraft, builds):
    with closing(sqlite3.connect(PATH)) as connection, connection:
        connection.executescript(dump.read_text())
        rows = [(one, zlib.crc32(one.encode())) for one in sentences(0, 200)]
        connection.executemany("INSERT INTO units (source, target, source_hash) VALUES (?, 'x', ?)", rows)
    before, units = PATH.read_bytes(), sql("SELECT id, source, target FROM units")
    with opened() as file:
        assert agrees(file)
    assert (PATH.read_bytes(), len(builds)) == (before, 1)
    shutil.rmtree(Path(os.environ["REDRAFT_HOME"], "search-indexes"))
    redraft("tm", "index", PATH)
    with opened() as file:
        assert agrees(file)
    assert (sql("SELECT id, source, target FROM units"), len(builds)) == (units, 1)


@pytest.mark.parametrize("indexed", [True, False])
def test_a_second_search_of_an_open_memory_loads_no_second_index(indexed, builds, monkeypatch):
    fill(sentences(0, 200), indexed=indexed)
    with opened() as first, opened() as second:
        assert agrees(first)
        monkeypatch.setattr(index_part.IndexPart, "__init__", lambda *_: pytest.fail("loaded again"))
        assert agrees(second)


def test_the_cache_does_not_pile_up(monkeypatch):
    part = index_part.IndexPart(index_part.PartBuilder().finish(0, 1, 0))
    monkeypatch.setattr(index_cache, "_MOST_BYTES", 3 * len(part.data) + 20)
    for name in "abcdef":
        index_cache.cache_part(Path(name), part)
    assert len(list(Path(os.environ["REDRAFT_HOME"], "search-indexes").iterdir())) == 3
    assert index_cache.cached_part(Path("f"), 0).data == part.data


@pytest.fixture
def project():
    """With an imported memory and no index, as version 0.3 left it."""
    units = [("Rake the lawn", "Rechen"), ("Figure 3", "Bild 3"), *((one, "x") for one in sentences(0, 99))]
    path = make_project(memory=units)
    sql("DROP TABLE search_index", path)
    with Database.open(path, PROJECT, writable=True) as database:
        yield database


def offered(database, memories, *sources, strict=False):
    progress = Progress()
    with database.read() as connection:
        found = [memories.search(connection, Query(one, 60, 1), progress, strict=strict) for one in sources]
    return [match.text for matches in found for match in matches], " ".join(progress.warnings)


def memories_of(database):
    with database.read() as connection:
        return closing(Memories(connection, database.path))


def test_identical_matches_arrive_while_a_process_builds_the_first_index(project, monkeypatch):
    may_start, run_apart = threading.Event(), parent.run_apart
    monkeypatch.setattr(parent, "run_apart", lambda *a, **k: may_start.wait(30) and run_apart(*a, **k))
    sources = "Rake the lawn", "Rake the leaves", "Figure 4"
    with memories_of(project) as memories:
        texts, said = offered(project, memories, *sources)
        assert (texts, "is being indexed" in said, memories.is_indexing) == (["Rechen"], True, True)
        may_start.set()
        while memories.is_indexing:
            time.sleep(0.01)
        assert offered(project, memories, *sources) == (["Rechen", "Rechen", "Bild 4"], "")
        memories.store_index(project)
    with memories_of(project) as memories:
        assert offered(project, memories, *sources) == (["Rechen", "Rechen", "Bild 4"], "")


def test_a_build_that_dies_is_reported_and_tried_again(project, monkeypatch, builds):
    def die(*_, **__):
        raise RedraftError("It stopped unexpectedly.")

    with memories_of(project) as memories:
        with monkeypatch.context() as patch:
            patch.setattr(parent, "run_apart", die)
            while "stopped unexpectedly" not in offered(project, memories, "Rake the leaves")[1]:
                time.sleep(0.001)
        later = time.monotonic() + 61
        monkeypatch.setattr(time, "monotonic", lambda: later)
        while (found := offered(project, memories, "Rake the leaves"))[1]:
            time.sleep(0.001)
    assert found[0] == ["Rechen"]


def test_a_search_that_must_be_whole_waits_and_sees_what_is_not_committed(project, builds):
    with memories_of(project) as memories:
        assert offered(project, memories, "Rake the leaves", strict=True) == (["Rechen"], "")
    with project.write() as connection, closing(Memories(connection, project.path)) as memories:
        add_units(connection, [Unit("Hoe the bed", "Hacke", {})], 1)
        assert memories.search(connection, Query("Hoe the beds", 60, 1), Progress())[0].text == "Hacke"


def test_an_import_leaves_the_project_indexed(project, builds):
    table = Path(write_table("more.csv", ("source", "target"), [("Hoe the bed", "Hacke")]))
    with project.write() as connection:
        add_memory(connection, table, ReadOptions(), Progress())
    with memories_of(project) as memories:
        assert offered(project, memories, "Hoe the beds", "Rake the leaves") == (["Hacke", "Rechen"], "")
    assert not builds
