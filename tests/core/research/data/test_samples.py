from statistics import fmean

import pytest

from core.errors import RedraftError
from core.grouping import grouped
from core.judging.items import store_answer
from core.judging.tasks import TASKS
from core.metrics.samples import Rating
from core.progress import Progress
from core.project.judging import candidates_of, item_for
from core.project.rules import use_rules
from core.research.compare.lineup import line_up
from core.research.data.samples.choices import TableChoices
from core.research.data.samples.loading import read_samples
from core.research.data.samples.targets import targets_of
from core.rules.rule import Rule
from core.store.database import PROJECT, Database
from core.study.collecting import collect
from core.study.design import Condition, Participant
from tests.support.corpora import corpus
from tests.support.projects import make_project, write
from tests.support.sitting import Sitting
from tests.support.studies import STUDY, design, make_study, text, work

TWO_ENGINES = [("One.", "Eins", "Ein", "Eins!"), ("Two.", "Zwei", "Zwo", ""), ("Three.", "Drei", "", "Drei!")]


def read(path, *columns, to="de", progress=None):
    return read_samples(path, TableChoices.written(None, to, None, columns), progress or Progress())


def table(content, *columns, **more):
    return read(write("t.csv", content), *columns, **more)


def project():
    return make_project(TWO_ENGINES, ("source", "mt:a", "mt:b", "ref"))


def test_work_belongs_to_the_mt_that_was_edited_and_confirmed(redraft):
    with Sitting(path := project()) as sitting:
        sitting.enter(1)
        sitting.type(" so")
        sitting.confirm(after=1700)
        sitting.enter(2)
        sitting.type(" halb")
    rows = read(path).rows
    assert [(one.item, one.mt, one.post_edit, one.other_post_edits, one.references) for one in rows] == [
        ("1", "Eins", "Eins so", [], ["Eins!"]),
        ("1", "Ein", None, ["Eins so"], ["Eins!"]),
        ("2", "Zwei", None, [], []),
        ("2", "Zwo", None, [], []),
        ("3", "Drei", None, [], ["Drei!"]),
    ]
    works = [("Ann", 2.0, 3), *[(None, None, None)] * 4]
    assert [(one.editor, one.time_s, one.keystrokes) for one in rows] == works
    redraft("report", path, "-o", "report.csv")
    reported = read(path.with_name("report.csv")).rows
    assert [(one.editor, one.time_s, one.keystrokes) for one in reported] == works[:3]
    assert [one.post_edit for one in reported] == ["Eins so", None, None]


def test_a_rating_is_that_of_its_own_mt_and_a_skip_is_none():
    with Sitting(path := project()) as sitting:
        sitting.enter(1)
        segment = sitting.session.segment

        def judge(connection, task, places, answer):
            screen = [candidates_of(connection, segment)[place] for place in places]
            item = item_for(connection, TASKS[task], 1, segment, screen)
            store_answer(connection, item, answer(item) if callable(answer) else answer, 500)

        for arguments in (
            ("adequacy", [1], 2),
            ("adequacy", [1], 4),
            ("fluency", [0], None),
            ("ranking", [0, 1], lambda item: [1 + (one == "Ein") for one in item.shown.translations]),
        ):
            sitting.project.write(judge, *arguments)
    first, second = (one.ratings for one in read(path).rows[:2])
    assert first == [Rating("ranking", 1, "Ann")]
    assert second == [Rating("adequacy", 4, "Ann"), Rating("ranking", 0, "Ann")]


def test_raw_output_stands_beside_what_rules_made_of_it():
    with Database.open(path := project(), PROJECT, writable=True) as database:
        use_rules(database, [Rule("one", "post", "Eins", "Eins!", kind="mark")], Progress())
    samples = read(path)
    first = samples.rows[0]
    assert (first.mt, first.raw_mt, [one.rule for one in first.firings]) == ("Eins!", "Eins", ["one"])
    outputs = line_up(samples, [first.system, f"{first.system} (raw)"], "independent").outputs
    assert [*outputs.values()] == [["Eins!", "Drei"], ["Eins", "Drei"]]


def test_a_split_segment_is_one_sample(redraft):
    path = make_project(
        [("One. Two.", "Eins. Zwei.", "Ein. Zwo.", "1. 2.")], ("source", "mt:a", "mt:b", "ref")
    )
    redraft("segment", "split", path, 1, "Two", "--target", "Zwei")
    assert [(one.source, one.mt, one.references) for one in read(path).rows] == [
        ("One. Two.", "Eins. Zwei.", ["1. 2."]),
        ("One. Two.", "Ein. Zwo.", ["1. 2."]),
    ]


def test_a_study_gives_each_post_edit_without_the_warm_up():
    people = [Participant("Ann", credibility=3), Participant("Bo", credibility=1)]
    conditions = [Condition("machine", ["Zephyr"], ask=["effort5"])]
    files = make_study(design(texts=[text("garden", warm_up=1)], participants=people, conditions=conditions))
    for name, point in ("Ann", 5), ("Bo", 1):
        work(files[name], answer=lambda *_, point=point: point, words=f" {name}")
    collect(STUDY, list(files.values()), Progress())
    samples = read(STUDY)
    tulips = [one for one in samples.rows if "tulips" in one.mt]
    assert len(samples.rows) == 6
    assert [(one.system, one.editor, one.time_s, len(one.other_post_edits)) for one in tulips] == [
        ("Zephyr", "Ann", 4, 1),
        ("Zephyr", "Bo", 4, 1),
        ("Quokka", None, None, 2),
    ]
    assert tulips[0].editor_attributes["credibility"] == 3
    targets = targets_of(samples)
    assert [targets["rating:effort5"].value(one) for one in tulips] == [(3 * 5 + 1) / 4] * 2 + [None]
    assert targets["time"].value(tulips[0]) == 4 / 5


def test_the_rows_of_several_judges_are_one_sample():
    content = "item;system;mt;judge;rating;credibility\n1;a;x;J;-1,5;1\n1.0;a;x;K;2,5;3\n1;a;x;K;9;3\n"
    content += "1;b;y;J;NA;1\n"
    samples = table(content)
    assert [targets_of(samples)["rating:rating"].value(one) for one in samples.rows] == [1.5, None]


def test_a_time_without_a_unit_is_not_read():
    content, progress = "mt,pe,time\na b,a c,3000\n", Progress()
    assert table(content, progress=progress).rows[0].time_s is None
    assert "time_ms=time" in progress.warnings[0]
    assert table(content, "time_ms=time").rows[0].time_s == 3


def test_a_post_edit_belongs_to_the_column_that_its_row_names():
    rows = table("mt1,mt2,system,pe\na,b,mt2,c\n").rows
    assert [(one.system, one.post_edit, one.other_post_edits) for one in rows] == [
        ("mt1", None, ["c"]),
        ("mt2", "c", []),
    ]


def test_an_id_that_two_sources_share_does_not_mix_their_references():
    rows = table("id,source,mt,ref\n1,A,a,x\n1,B,b,y\n").rows
    assert [(one.item, one.references) for one in rows] == [("1", ["x"]), ("1 (2)", ["y"])]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("source,output\na,b\n", "which column holds the MT"),
        ("mt,system\na,b\n", "which rows translate the same segment"),
        ("mt,time_s\na,-3\n", "row 2: “-3” under “time_s” is negative"),
        ("mt,pe,post-edit\na,b,c\n", "“pe” and “post-edit” could each be"),
        ("id,mt,ref\n1,a,b\n,c,d\n", "row 3: has no “id”"),
        ("mt,target language\na,fr\n", "holds fr"),
    ],
)
def test_a_doubtful_table_is_refused(content, cause):
    with pytest.raises(RedraftError, match=cause):
        table(content)


def test_the_published_mqm_scores_and_references():
    samples = read(corpus("data/mqm-ted/mqm_ted_ende.tsv"))
    systems, penalty = grouped(samples.rows, lambda one: one.system), targets_of(samples)["rating:mqm"].value
    assert [round(fmean(map(penalty, systems[name])), 2) for name in ("Facebook-AI", "Nemo")] == [1.06, 2.14]
    assert "ref" not in systems
    assert all(len(one.references) == 1 and "<v>" not in one.mt + one.references[0] for one in samples.rows)


def test_divemt_is_read_one_language_at_a_time():
    path = corpus("data/divemt-warmup/warmup.tsv")
    assert sum(len(read(path, to=code).rows) for code in ("ar", "it", "nl", "tr", "uk", "vi")) == 198
    with pytest.raises(RedraftError, match="Give one of them"):
        read(path, to=None)
