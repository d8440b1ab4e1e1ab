import csv
from pathlib import Path

import pytest
from lxml import etree

from core.editing import log
from core.editing.events import Kind
from core.editing.replay import Target, advance
from core.formats.pet.vocabulary import read_duration, spell_duration
from core.store.database import PROJECT, Database
from tests.support.corpora import corpus
from tests.support.other_tools import annotation, change, per_file, typed
from tests.support.projects import EN_DE, pick, write
from tests.support.sitting import Sitting

PREFILL = change(47, 0, "Katze")


def imported(redraft, path, table="segments"):
    warnings = redraft("new", "p.redraft", path, *EN_DE).err
    assert redraft.json("verify", "p.redraft")["ok"]
    return redraft.json("report", "p.redraft", "--table", table), warnings


def test_the_authors_table_is_reproduced(redraft):
    log_file = corpus("data/pet/antonio.per")
    assert imported(redraft, log_file)[1] == ""
    rows = redraft.json("report", "p.redraft", "--profile", "tercom-n")
    judged = redraft.json("report", "p.redraft", "--table", "judgements")
    with corpus("data/pet/antonio.table").open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(table) == 50
    ours = "k_letter k_digit k_space k_symbol k_navigation k_erase keystrokes edits target_tokens"
    theirs = "letters digits spaces symbols navigation erase keystrokes hter_errors hter_words"
    for row, judgement, expected in zip(rows, judged, table, strict=True):
        assert pick(row, "external_id engine target") == pick(expected, "src sys PE")
        assert pick(row, ours) == tuple(map(int, pick(expected, theirs)))
        assert pick(row, "time_s rating_s") == tuple(
            int(ms) / 1000 for ms in pick(expected, "time assessing")
        )
        assert row["hter"] == pytest.approx(float(expected["hter"]), abs=1e-5)
        assert pick(judgement, "task system value") == (
            "necessity",
            expected["sys"],
            int(expected["necessity"]),
        )

    rebuilt = []
    with Database.open(Path("p.redraft"), PROJECT) as database, database.read() as connection:
        for assignment_id in range(1, 51):
            state = Target()
            for event in log.events_of(connection, assignment_id):
                state = advance(state, event)
                rebuilt += [state.target] * (event.kind == Kind.LEAVE)
    assert rebuilt == [one.text for one in etree.parse(log_file).iter("PE")]
    assert len(rebuilt) == 60


def test_every_public_job_is_read_and_written_again(redraft):
    def texts(path):
        units = etree.parse(path).getroot()
        return [
            (one.get("id"), one.findtext("S"), [ref.text for ref in one.iter("R")], mt(one)) for one in units
        ]

    def mt(unit):
        return [(one.get("producer"), one.text) for one in unit.iter("MT")]

    for number, path in enumerate(sorted(corpus("data/pet").glob("*.pej"))):
        redraft("new", f"{number}", path, *EN_DE)
        redraft("export", f"{number}", "-o", "job.pej")
        assert texts("job.pej") == texts(path)
    assert number == 5


@pytest.mark.parametrize(("written", "ms"), [("4s,46", 4046), (",605", 605), ("1h2m,0", 3_720_000)])
def test_durations(written, ms):
    assert (read_duration(written), spell_duration(ms)) == (ms, written)


@pytest.mark.parametrize("tag", ["unit", "task"])
def test_offsets_count_utf16_and_text_like_a_tag_stays_text(redraft, tag):
    keys = typed(500, 8, "&lt;") + typed(600, 9, "1") + typed(700, 10, "&gt;") + typed(800, 2, " ")
    path = per_file(
        annotation("😀  Katze&lt;1&gt;", change(9, 0, "😀 Katze") + keys),
        mt='<MT producer="other">Hund</MT><MT producer="sys">😀 Katze</MT>',
        tag=tag,
    )
    (row,), _ = imported(redraft, path)
    assert pick(row, "target editor engine status") == ("😀  Katze\\<1>", "eva", "sys", "confirmed")
    assert pick(row, "time_s keystrokes chars_inserted tag_edits") == (3, 4, 4, 0)
    assert redraft.json("report", "p.redraft", "--table", "visits")[0]["started_at"] is None


def test_imported_typing_can_be_undone_word_by_word(redraft):
    keys = "".join(typed(500 + n, 5 + n, one) for n, one in enumerate("n da"))
    imported(redraft, per_file(annotation("Katzen da", PREFILL + keys)))
    with Sitting(Path("p.redraft")) as ann:
        ann.session.undo()
        assert ann.session.segment.target == "Katzen "


def test_a_long_gap_is_idle_unless_the_limit_is_lifted(redraft):
    path = per_file(annotation("Katzen", PREFILL + typed(300_000, 5, "n"), length=301_000))
    (row,), _ = imported(redraft, path)
    assert pick(row, "time_s idle_s") == (201, 100)
    assert redraft.json("report", "p.redraft", "--idle-limit", "inf")[0]["time_s"] == 301


def test_a_slow_rating_does_not_make_the_editing_idle(redraft):
    flows = '<flow t="150000">ASSESSING_START</flow><flow t="260000">ASSESSING_END</flow></events>'
    path = per_file(annotation("Katze", PREFILL, length=150_000).replace("</events>", flows))
    assert pick(imported(redraft, path)[0][0], "time_s rating_s idle_s") == (150, 110, 0)


@pytest.mark.parametrize(
    ("events", "warning"),
    [
        (None, "no events were logged"),
        (PREFILL, "its changes give “” where its final text has “n”, at character 6"),
        (PREFILL + change(900, 1, "xx", "out"), "the change at 900 ms does not fit"),
    ],
)
def test_without_a_usable_log_nothing_is_measured(redraft, events, warning):
    (row,), warnings = imported(redraft, per_file(annotation("Katze", PREFILL), annotation("Katzen", events)))
    assert warning in warnings
    assert pick(row, "target editor hter keystrokes time_s") == ("Katzen", "eva", 1, None, None)


def test_totals_that_contradict_the_events_are_pointed_out(redraft):
    stated = '<indicator id="letter-keys" type="count">9</indicator>'
    assert (
        "differ from the events" in imported(redraft, per_file(annotation("Katze", PREFILL, extra=stated)))[1]
    )


def test_an_impossible_unit_does_not_pass_for_perfect_mt(redraft):
    flag = '<indicator id="impossible" type="flag">true</indicator>'
    assert (
        imported(redraft, per_file(annotation("Katze", PREFILL, extra=flag)), "summary")[0][0]["hter"] is None
    )


@pytest.mark.parametrize(
    ("name", "score", "expected"),
    [
        ("fluency", "4. Good", ("fluency", 4, None)),
        ("fluency", "4. Perfect", ("pet-fluency", 4, None)),
        ("mqm", "2,5", ("pet-mqm", 2.5, None)),
        ("problems", "grammar</score><score>order", ("problems", None, "grammar | order")),
        ("problems", "1. grammar</score><score>2. order", ("problems", None, "1. grammar | 2. order")),
    ],
)
def test_assessments_become_judgements(redraft, name, score, expected):
    extra = f'<assessment id="{name}"><score>{score}</score><comment>hm</comment></assessment>'
    (row,), _ = imported(redraft, per_file(annotation("Katze", PREFILL, extra=extra)), "judgements")
    assert pick(row, "task value answer") == expected
    assert pick(row, "judge system translation comment seconds") == ("eva", "sys", "Katze", "hm", None)
    redraft("export", "p.redraft", "-o", "again.per")
    redraft("new", "again", "again.per", *EN_DE)
    assert redraft.json("report", "again", "--table", "judgements") == [row]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<tmx/>", "is not a PET file"),
        ("<job><unit>", "not well-formed"),
        ("<job/>", "holds no text"),
        ("<job>\n<unit/></job>", "line 2: this unit has no source"),
    ],
)
def test_bad_files_are_refused(redraft, content, cause):
    assert cause in redraft.refusal("new", "p", write("bad.per", content), *EN_DE)


def test_a_time_that_is_no_number_is_refused(redraft):
    path = per_file(annotation("Katze", PREFILL, length="1,5"))
    assert "“t” of “flow” must be a whole number, not “1,5”" in redraft.refusal("new", "p", path, *EN_DE)


@pytest.mark.parametrize("again", [(), ("again.per",), ("again.xml", "--format", "translog")])
def test_a_result_without_events_has_its_time_and_no_keys(redraft, again):
    stated = '<indicator id="editing" type="time">5m1s,46</indicator>'
    (row,), _ = imported(redraft, per_file(annotation("Katzen", extra=stated)))
    if again:
        redraft("export", "p.redraft", "-o", *again)
        redraft("new", "again", again[0], *EN_DE)
        (row,) = redraft.json("report", "again")
    assert pick(row, "time_s idle_s hter") == (301.046, 0, 1)
    assert pick(row, "keystrokes ksr pauses_300 pause_s_300 pause_ratio chars_inserted") == (None,) * 6
    assert redraft.json("report", "p.redraft", "--table", "summary")[0]["keystrokes"] is None
    assert pick(redraft.json("report", "p.redraft", "--preset", "divemt")[0], "edit_time k_total") == (
        301.046,
        None,
    )
    assert redraft.json("report", "p.redraft", "--preset", "tprdb")[0]["Ins"] is None


def test_pet_logs_no_clicks(redraft):
    (row,), _ = imported(redraft, per_file(annotation("Katzen", PREFILL + typed(90, 5, "n"))))
    assert pick(row, "keystrokes clicks ksmr") == (1, None, None)
