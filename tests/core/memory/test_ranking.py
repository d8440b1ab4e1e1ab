"""Which match comes first, and which one pre-fills."""

import random
from pathlib import Path

import pytest

from core.progress import Progress
from core.project.memories import publish
from tests.support.clients import xliff
from tests.support.corpora import CASES
from tests.support.memories import SOURCE, tmx, unit
from tests.support.projects import EN_DE, make_project, pick, report, write
from tests.support.sitting import Sitting

SIMILAR = SOURCE.replace("pump", "engine")  # ten of eleven tokens


def found(redraft, memory, text=SOURCE, columns="target", *options):
    return [pick(row, columns) for row in redraft.json("tm", "search", memory, text, *options)]


@pytest.mark.parametrize(("changed", "expected"), [(3, ("tm", 85)), (4, ("mt", None))])
def test_a_match_of_85_percent_prefills_in_place_of_mt(redraft, changed, expected):
    words = list("abcdefghijklmnopqrst")
    memory = tmx(unit("Treffer", source=" ".join(["x"] * changed + words[changed:])))
    redraft(
        "new",
        "p.redraft",
        write("a.txt", " ".join(words)),
        "--mt",
        write("mt.txt", "MT"),
        "--tm",
        memory,
        *EN_DE,
    )
    assert pick(report(Path("p.redraft"))[0], "origin match") == expected


def test_the_newest_unit_prefills(redraft):
    redraft("new", "p.redraft", CASES / "one-line.txt", "--tm", CASES / "newest-first.tmx", *EN_DE)
    assert report(Path("p.redraft"))[0]["target"] == "Das Ventil öffnen."


@pytest.mark.parametrize("text", [SOURCE, SIMILAR])
@pytest.mark.parametrize("seed", range(3))
def test_equal_matches_come_newest_first_whatever_their_order_and_memory(redraft, text, seed):
    years = random.Random(seed).sample(range(1990, 2026), 30)
    units = [unit(year, f'changedate="{year}0101T000000Z"') for year in years]
    redraft("tm", "import", "shared", tmx(*units[:15], unit("undated")))
    redraft("add", path := make_project(), "--tm", "shared", "--tm", tmx(*units[15:]))
    assert found(redraft, path, text) == [(str(year),) for year in sorted(years, reverse=True)[:5]]


def test_of_other_sources_that_are_as_similar_the_newest_comes_first(redraft):
    dated = (
        unit(year, f'changedate="{year}0101T000000Z"', SOURCE.replace("pump", word))
        for year, word in ((2025, "fan"), (2015, "car"))
    )
    redraft("tm", "import", "m", tmx(*dated))
    assert found(redraft, "m", SOURCE, "target match", "--limit", 1) == [("2025", 90)]


def test_dates_authors_and_notes_are_kept_through_import_and_export(redraft):
    units = (
        unit(
            "A",
            'creationdate="20100101T000000Z" creationid="old" changedate="20200304T050607Z" changeid="Ann"',
        ),
        unit(
            "B",
            variant='changedate="2021-01-01T00:30:00+01:00" changeid="Bo"',
            note="<note>Ask &amp; see</note>",
        ),
        unit("C", 'changedate="yesterday"'),
    )
    redraft("tm", "import", "m", tmx(*units))
    redraft("tm", "export", "m", "-o", "out.tmx")
    redraft("tm", "import", "again", "out.tmx")
    assert found(redraft, "again", SOURCE, "target date author note") == [
        ("B", "2020-12-31", "Bo", "Ask & see"),
        ("A", "2020-03-04", "Ann", None),
        ("C", None, None, None),
    ]


def test_a_unit_that_comes_again_takes_its_later_date(redraft):
    units = [
        unit(text, f'changedate="{year}0101T000000Z"')
        for text, year in (("A", 2020), ("B", 2022), ("A", 2025))
    ]
    for memory, files in (
        ("one", [tmx(*units)]),
        ("two", [tmx(*units[:2], name="a.tmx"), tmx(units[2], name="b.tmx")]),
    ):
        assert redraft.json("tm", "import", memory, *files)["units"] == 2
        assert found(redraft, memory, SOURCE, "target date") == [("A", "2025-01-01"), ("B", "2022-01-01")]


def test_a_confirmation_outranks_older_units_also_after_an_export_that_does_not_date_it(redraft):
    redraft("tm", "import", "m", tmx(unit("Alt", 'changedate="20200101T000000Z"')))
    redraft("add", path := make_project([(SOURCE,)], ("source",)), "--tm", "m")
    redraft("tm", "set", path, "m", "--writable")
    with Sitting(path) as sitting:
        sitting.type("!")
        sitting.confirm()
        publish(sitting.project.database, Progress())
    redraft("tm", "export", "m", "-o", "out.tmx")
    redraft("tm", "import", "again", "out.tmx")
    assert found(redraft, "m") == [("Alt!",), ("Alt",)]
    assert found(redraft, "again", SOURCE, "target date") == [("Alt!", "2020-01-01"), ("Alt", "2020-01-01")]


@pytest.mark.parametrize("shared_as", [None, "pt", "pt-BR"])
@pytest.mark.parametrize(
    ("job", "expected"), [("pt-PT", (90, "pt-BR")), ("pt-BR", (100, None)), ("pt", (100, None))]
)
def test_another_region_takes_a_penalty_and_is_labelled(redraft, shared_as, job, expected):
    memory = tmx(unit("Abra o registro.", language="pt-BR"))
    if shared_as:
        redraft("tm", "import", "m", memory, "--from", "en", "--to", shared_as)
    redraft(
        "add",
        path := make_project([(SOURCE,)], ("source",), pair=("en", job)),
        "--tm",
        "m" if shared_as else memory,
    )
    assert found(redraft, path, SOURCE, "match other_region") == [expected]
    assert report(path)[0]["match"] == expected[0]


def test_the_own_region_comes_before_any_number_of_newer_units_from_another(redraft):
    others = (unit(n, 'changedate="20250101T000000Z"', language="pt-BR") for n in range(9))
    redraft(
        "add", path := make_project(pair=("en", "pt-PT")), "--tm", tmx(unit("0", language="pt-PT"), *others)
    )
    assert found(redraft, path, SOURCE, "target match", "--limit", 2) == [("0", 100), ("8", 90)]


def test_a_table_or_a_clients_file_names_its_region_too(redraft):
    done = f'<trans-unit id="1"><source>{SOURCE}</source><target state="final">B</target></trans-unit>'
    memories = (
        write("m.csv", f"en,pt-BR\n{SOURCE},A"),
        xliff(done, languages='source-language="en" target-language="pt-BR"'),
    )
    redraft("add", path := make_project(pair=("en", "pt-PT")), "--tm", memories[0], "--tm", memories[1])
    assert found(redraft, path, SOURCE, "match other_region") == [(90, "pt-BR")] * 2
