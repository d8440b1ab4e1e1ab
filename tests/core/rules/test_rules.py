from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.effort.segment import measure_project
from core.effort.settings import MeasureSettings
from core.files.disk import RESOURCES
from core.progress import Progress
from core.project.rules import corrections, use_rules
from core.research.data.samples.choices import TableChoices
from core.research.data.samples.loading import read_samples
from core.rules.changes import exact_changes
from core.rules.firings import firings_of
from core.rules.rule import POST, PRE, Rule, RuleError, apply_rules
from core.rules.storage import read_rules_file, write_rules_file
from core.text.tagged import from_units, tags
from tests.support.clients import SDL, xliff
from tests.support.projects import make_project, pick, problems, report, write, write_table
from tests.support.sitting import Sitting
from tests.support.troubles import RUNAWAY

SPRING = Rule("spring", POST, "Feder", "Frühling", if_source="spring", kind="term", weight=2)


def use(redraft, path, *rules):
    write_rules_file(Path("rules.toml"), rules)
    return redraft.json("rules", "use", path, "rules.toml")["segments"]


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        (Rule("a", POST, "u", "you"), "U said u, but menu", "You said you, but menu"),
        (Rule("a", POST, "im feder", "im Frühling"), "<1>im</1> Feder.", "<1>im Frühling</1>."),
        (Rule("a", POST, "a b", "c"), "a<1/> b", "a<1/> b"),
        (Rule("a", POST, "x", "<1>"), "x", r"\<1>"),
        (Rule("a", POST, "1", "2"), "<1>1</1>", "<1>2</1>"),
        (Rule("a", POST, "春天", "春季"), "在春天里", "在春季里"),
        (Rule("a", POST, " ?", "\u202f?"), "Quoi ?", "Quoi\u202f?"),
        (Rule("a", POST, r"(\d)\.(\d)", r"\1,\2", regex=True, whole_words=False), "1.5 l", "1,5 l"),
        (Rule("a", POST, "x", "y", enabled=False), "x", "x"),
        (Rule("a", PRE, "x", "y"), "x", "x"),
        (SPRING, "Feder", "Feder"),
    ],
)
def test_what_a_rule_does(rule, before, after):
    text, firings = apply_rules([rule], POST, before, "A feather, offspring.")
    assert (text, bool(firings)) == (after, before != after)


@given(
    st.lists(st.sampled_from([*"ab <>/1\\", "<1>", "</1>", "<2/>"]), max_size=14),
    st.sampled_from(["a", "a b", ".", ".*", r"\W+", "(?s).+", "1", "<", r"\\"]),
    st.sampled_from(["", "<1>", "<", r"\g<0>\g<0>", r"\\"]),
)
def test_no_rule_touches_a_tag(units, find, replacement):
    before = from_units(units)
    after, _ = apply_rules([Rule("r", POST, find, replacement, regex=True, whole_words=False)], POST, before)
    assert tags(after) == tags(before)


@given(st.text("ab ,\u00a0水", max_size=12), st.text("ab ,\u00a0水", max_size=12))
def test_the_marked_changes_hold_both_texts(before, after):
    pieces = exact_changes(before, after)
    assert "".join(text for mark, text in pieces if mark != "inserted") == before
    assert "".join(text for mark, text in pieces if mark != "deleted") == after


def test_one_word_that_becomes_two_reads_as_one_change():
    assert exact_changes("thx all", "thank you all") == [
        ("deleted", "thx"),
        ("inserted", "thank you"),
        ("kept", " all"),
    ]


def test_the_raw_mt_is_kept_so_that_the_two_rates_show_what_the_rule_saved(redraft):
    path = make_project()
    assert use(redraft, path, SPRING) == 1
    assert use(redraft, path, SPRING) == 0
    with Sitting(path) as sitting:
        sitting.enter(2)
        assert [one.text for one in sitting.session.mt] == ["Schneiden Sie die Hecke im Frühling."]
        sitting.confirm(after=1000)
    assert pick(report(path)[1], "mt target origin hter mt_ter keystrokes") == (
        "Schneiden Sie die Hecke im Feder.",
        "Schneiden Sie die Hecke im Frühling.",
        *("mt", 0, 1 / 7, 0),
    )
    (firing,) = redraft.json("rules", "firings", path)
    assert pick(firing, "id stage rule kind weight times engine") == (2, "post", "spring", "term", 2, 1, "mt")
    assert problems(path) == []


def test_rules_leave_work_alone_never_run_twice_and_can_be_taken_back(redraft):
    path = make_project(rows=[("One.", "eins"), ("Two.", "eins"), ("Three.", "eins")])
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type("!")
    doubling = Rule("doubling", POST, "eins", "eins eins")
    use(redraft, path, doubling)
    redraft("segment", "lock", path, 3)
    use(redraft, path, doubling, Rule("other", POST, "zwei", "drei"))
    assert [pick(row, "target status") for row in report(path)] == [
        ("eins!", "draft"),
        ("eins eins", "new"),
        ("eins eins", "locked"),
    ]
    redraft("add", path, write_table("more.csv", ("source", "mt"), [("Four.", "zwei")]))
    assert report(path)[3]["target"] == "drei"
    assert use(redraft, path) == 2
    assert [row["target"] for row in report(path)] == ["eins!", "eins", "eins eins", "zwei"]
    assert problems(path) == []


def test_mt_in_a_clients_file_is_corrected_but_not_delivered_unread(redraft):
    unit = (
        '<trans-unit id="1"><source>In spring.</source><seg-source><mrk mtype="seg" mid="1">In spring.</mrk>'
        '</seg-source><target><mrk mtype="seg" mid="1">Im Feder.</mrk></target>'
        '<sdl:seg-defs><sdl:seg id="1" conf="Draft" origin="mt"/></sdl:seg-defs></trans-unit>'
    )
    file = xliff(unit, "in.sdlxliff", SDL)
    redraft("new", "p", file)
    use(redraft, "p", SPRING)
    assert pick(redraft.json("report", "p")[0], "mt target hter") == ("Im Feder.", "Im Frühling.", None)
    redraft("export", "p", "-o", "out.sdlxliff")
    assert Path("out.sdlxliff").read_bytes() == file.read_bytes()


def test_splitting_and_joining_keep_the_raw_mt(redraft):
    path = make_project(rows=[("Dig now. Cut in spring.", "Jetzt graben. Im Feder schneiden.")])
    use(redraft, path, SPRING)
    first, second = redraft.json("segment", "split", path, 1, "Cut", "--target", "Im")["ids"]
    assert [pick(row, "mt target") for row in report(path)] == [
        ("Jetzt graben.", "Jetzt graben."),
        ("Im Feder schneiden.", "Im Frühling schneiden."),
    ]
    (joined,) = redraft.json("segment", "join", path, first)["ids"]
    with Sitting(path) as sitting:
        sitting.enter(joined)
        sitting.confirm()
    assert pick(report(path)[0], "hter mt_ter") == (0, 1 / 7)
    assert len(redraft.json("rules", "firings", path)) == 1
    assert second not in [row["id"] for row in report(path)]


def test_the_engine_gets_the_pre_edited_source_and_the_client_the_original(redraft, apertium):
    write("post.txt", "thx for the book\nThe cat sleeps\n")
    redraft("new", "p", "post.txt", "--lines", "--from", "en", "--to", "es")
    redraft("translate", "p", "--engine", "rules")
    assert "thx" in redraft.json("report", "p")[0]["target"].lower()
    use(redraft, "p", Rule("thx", PRE, "thx", "thanks"), Rule("tome", POST, "libro", "tomo"))
    redraft("segment", "pre-edit", "p", 2, "The dog sleeps")
    assert redraft.json("translate", "p", "--engine", "rules")["translated"] == 2
    assert redraft.json("translate", "p", "--engine", "rules")["translated"] == 0
    first, second = redraft.json("report", "p")
    assert pick(first, "source status") == ("thx for the book", "new")
    assert ("gracias" in first["target"].lower(), "tomo" in first["target"], "libro" in first["mt"]) == (
        True,
    ) * 3
    assert (second["source"], "perro" in second["target"]) == ("The cat sleeps", True)
    with Sitting(Path("p")) as sitting:
        assert [one.matched_source for one in sitting.session.mt] == ["thanks for the book"]
    redraft("export", "p", "-o", "out.xlf", "--unread")
    delivered = Path("out.xlf").read_text(encoding="utf-8")
    assert ("thx for the book" in delivered, "thanks" in delivered, "dog" in delivered) == (
        True,
        False,
        False,
    )
    use(redraft, "p", Rule("cat", PRE, "cat", "horse"))
    redraft("translate", "p", "--engine", "rules")
    assert [
        "perro" in row["target"] or "thx" in row["target"].lower() for row in redraft.json("report", "p")
    ] == [True] * 2
    assert redraft.json("verify", "p")["ok"]


def firings(path):
    (sample,) = read_samples(Path(path), TableChoices(), Progress()).rows
    return sum(one.times for one in sample.firings), sample.pre_edited


@pytest.mark.parametrize(("mt", "times"), [("Feder da. Im Feder, Feder.", [1, 2]), ("Da. Im Feder.", [0, 1])])
@pytest.mark.parametrize("is_gone", [False, True])
def test_a_split_shares_the_firings_out(redraft, mt, times, is_gone):
    path = make_project(rows=[("Dig now. Cut in spring.", mt)])
    use(redraft, path, SPRING)
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.type("!")
    use(redraft, path, *[SPRING] * (not is_gone))
    ids = redraft.json("segment", "split", path, 1, "Cut", "--target", "Im")["ids"]
    with Sitting(path) as sitting:
        for key, expected in zip(ids, times, strict=True):
            sitting.enter(key)
            found = sum(one.times for one in firings_of(*sitting.session.mt))
            assert found == expected or (is_gone and all(times))
    assert (firings(path)[0], report(path)[0]["rules"]) == (sum(times), "spring")


def test_the_parts_of_a_split_are_pre_edited_too(redraft, apertium):
    write("post.txt", "thx for the book. thx for the cat.\n")
    redraft("new", "p", "post.txt", "--lines", "--from", "en", "--to", "es")
    use(redraft, "p", Rule("thx", PRE, "thx", "thanks"))
    redraft("segment", "split", "p", 1, "thx for the cat")
    redraft("translate", "p", "--engine", "rules")
    assert ["gracias" in row["target"].lower() for row in redraft.json("report", "p")] == [True, True]


def test_mt_that_was_made_again_is_the_one_that_is_scored(redraft, apertium):
    write("post.txt", "thx for the book. thx for the cat.\n")
    write("ref.txt", "Gracias por el libro. Gracias por el gato.\n")
    redraft("new", "p", "post.txt", "--ref", "ref.txt", "--from", "en", "--to", "es")
    for rules in [], [Rule("thx", PRE, "thx", "thanks")]:
        use(redraft, "p", *rules, Rule("tome", POST, "libro", "tomo"))
        redraft("translate", "p", "--engine", "rules")
    (whole,) = redraft.json("report", "p", "--metric", "chrf")
    redraft("segment", "split", "p", 1, "thx for the cat")
    assert redraft.json("translate", "p", "--engine", "rules")["translated"] == 0
    assert redraft.json("report", "p", "--metric", "chrf")[0]["ref_chrf"] == whole["ref_chrf"]
    assert firings("p") == (3, "thanks for the book. thanks for the cat.")
    rows = redraft.json("rules", "impact", "p", "--metric", "ter", "--table", "rules")
    assert {row["rule"]: pick(row, "fired recorded scored") for row in rows[1:]} == {
        "thx": (1, 1, 1),
        "tome": (1, 1, 1),
    }


def test_beside_a_match_stands_the_mt_of_the_pre_edited_source(redraft, apertium):
    write("post.txt", "thx for the book\n")
    write_table("old.csv", ("source", "target"), [("thx for the book", "Gracias")])
    redraft("new", "p", "post.txt", "--tm", "old.csv", "--from", "en", "--to", "es")
    for rules in [], [Rule("thx", PRE, "thx", "thanks")]:
        use(redraft, "p", *rules)
        redraft("translate", "p", "--engine", "rules")
    (row,) = redraft.json("report", "p")
    assert (row["origin"], "thx" in row["mt"]) == ("tm", False)


def test_a_pre_editing_rule_is_recorded_with_its_new_weight(redraft):
    path = make_project(rows=[("thx", "danke")])
    for weight in 1, 5:
        use(redraft, path, Rule("thx", PRE, "thx", "thanks", weight=weight))
    assert [one["weight"] for one in redraft.json("rules", "firings", path)] == [5]


def test_the_raw_mt_is_no_second_engine_in_a_pet_file(redraft):
    path = make_project(rows=[("In spring.", "Im Feder.")])
    use(redraft, path, SPRING)
    with Sitting(path) as sitting:
        sitting.enter(1)
        sitting.confirm()
    redraft("export", path, "-o", "out.per")
    assert Path("out.per").read_text(encoding="utf-8").count("<MT ") == 1


def test_rules_are_not_lost_unsaid(redraft):
    path = make_project()
    use(redraft, path, SPRING)
    write("en.txt", "In spring\n")
    assert "is also an input" in redraft.refusal(
        "rules", "apply", "rules.toml", "en.txt", "--source", "en.txt", "-o", "rules.toml"
    )
    write_rules_file(Path("other.toml"), [RUNAWAY])
    assert "lacks them: “spring”" in redraft("rules", "use", path, "other.toml").err


def test_learning_that_is_cancelled_leaves_the_project_writable():
    path = make_project(
        rows=[(f"Source {n}.", "eins", "zwei") for n in range(3)], header=("source", "mt", "pe")
    )
    with Sitting(path) as sitting:
        with sitting.project.database.read() as connection:
            half_read = iter(corrections(connection))
            next(half_read)  # as the traceback of a cancelled job keeps it
            sitting.enter(1)
        sitting.type("abc")
    assert report(path)[0]["target"] == "zweiabc"


def test_a_comparison_says_that_rules_may_not_have_reached_all_the_mt(redraft):
    path = make_project([("In spring.", "Im Feder.", "Im Frühling.")], ("source", "mt", "ref"))
    use(redraft, path, SPRING)
    assert "rules impact" in str(redraft.json("compare", path, "--metric", "ter"))


def test_measuring_that_is_cancelled_leaves_the_project_writable():
    with Sitting(make_project()) as sitting:
        with sitting.project.database.read() as connection:
            half_read = measure_project(connection, MeasureSettings(), Progress())
            next(half_read)
            sitting.enter(1)
        sitting.type("abc")
        assert sitting.session.segment.target.endswith("abc")


def test_a_pre_edit_keeps_the_tags(redraft):
    path = make_project(rows=[("Cut <1>it</1>.", "x")])
    assert "Keep the source’s tags" in redraft.refusal("segment", "pre-edit", path, 1, "Cut the hedge.")


def test_a_runaway_pattern_times_out_with_its_name_and_changes_nothing():
    path = make_project(rows=[("a", "Feder"), ("b", "a" * 80 + "!")])
    with Sitting(path) as sitting, pytest.raises(RuleError, match="“greedy” timed out"):
        use_rules(sitting.project.database, [Rule("a", POST, "Feder", "x"), RUNAWAY], Progress())
    assert report(path)[0]["target"] == "Feder"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('find = "("\nregex = true', "“r” has a faulty pattern"),
        ('find = "(Feder)"\nregex = true\nwhole_words = false', "“r” has a faulty replacement"),
        ('find = ""', "has nothing to find"),
        ('find = "x"\nweigth = 1', "“weigth” is not a setting"),
        ('find = "\\d"', "between single quotes"),
    ],
)
def test_a_faulty_file_is_refused(redraft, lines, message):
    path = make_project()
    write("r.toml", f"[[rules]]\nname = 'r'\nstage = 'post'\nreplace = '\\2'\n{lines}\n")
    assert message in redraft.refusal("rules", "use", path, "r.toml")


def test_rules_go_in_and_out_as_a_file_and_apply_to_plain_files(redraft):
    path = make_project()
    use(redraft, path, SPRING)
    redraft("rules", "export", path, "-o", "again.toml")
    assert read_rules_file(Path("again.toml")) == [SPRING]
    assert redraft.json("rules", "list", path)[0]["find"] == "Feder"
    write("en.txt", "In spring\nA feather\n")
    write("de.txt", "Im Feder <1>\nEine Feder\n")
    redraft("rules", "apply", "again.toml", "de.txt", "--source", "en.txt", "-o", "out.txt")
    assert Path("out.txt").read_text(encoding="utf-8") == "Im Frühling <1>\nEine Feder\n"
    assert "name its source too" in redraft.refusal("rules", "apply", "again.toml", "de.txt", "-o", "x.txt")


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        (
            "en",
            "Thx, i dont know , can u help??? See i.e. u.s. (i) /u/x",
            "Thanks, I don't know, can you help? See i.e. u.s. (i) /u/x",
        ),
        (
            "fr",
            "Bjr, ca marche pas, ya un pb !!! Voir site.ca",
            "Bonjour, ça marche pas, il y a un problème ! Voir site.ca",
        ),
    ],
)
def test_the_forum_examples(language, before, after):
    assert apply_rules(read_rules_file(RESOURCES / f"rules/forum-{language}.toml"), PRE, before)[0] == after


def test_a_rule_that_the_file_lacks_is_switched_off_and_deleted_only_on_request(redraft):
    path = make_project([("spring", "Feder")])
    for name in "Frühling", "Lenz":
        rule = f'[[rules]]\nname = "{name}"\nstage = "post"\nfind = "Feder"\nreplace = "{name}"\n'
        redraft("rules", "use", path, write("rules.toml", rule))
    assert report(path)[0]["target"] == "Lenz"
    listed = [pick(one, "replace enabled") for one in redraft.json("rules", "list", path)]
    assert listed == [("Lenz", True), ("Frühling", False)]
    redraft("rules", "use", path, "rules.toml", "--delete-others")
    assert [one["name"] for one in redraft.json("rules", "list", path)] == ["Lenz"]
