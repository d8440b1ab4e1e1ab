import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import TER

from core.metrics import alignment, parallel
from core.metrics.alignment import DELETE, INSERT, KEEP
from core.metrics.catalogue import Options, make_metric
from core.metrics.differences import differences
from core.metrics.profiles import EFFORT, PROFILES
from core.metrics.ter import find_edits
from core.progress import Progress
from core.text.languages import language
from tests.support.corpora import MLQE_PAIRS, corpus, mlqe_rows

PEERS = {"tercom": TER(), "tercom-n": TER(normalized=True)}


def rate(profile, hypothesis, *references):
    return PROFILES[profile].score(PROFILES[profile].edits(hypothesis, one) for one in references).rate


def kinds(edits):
    return edits.insertions, edits.deletions, edits.substitutions, edits.shifts


def test_the_example_of_snover_et_al():
    edits = EFFORT.edits(
        "this week the Saudis denied information published in the NYT",
        "Saudi Arabia denied this week information published in the American NYT",
    )
    assert (kinds(edits), edits.reference_length) == ((1, 0, 2, 1), 11)


def test_the_post_edit_is_the_reference():
    assert kinds(EFFORT.edits("a b", "a b c d")) == (2, 0, 0, 0)
    assert (rate("effort", "a b", "a b c d"), rate("effort", "a b c d", "a b")) == (0.5, 1)


def test_profiles_differ_as_documented():
    assert (rate("effort", "pick ripe plums", "Pick ripe plums"), rate("tercom", "pick", "Pick")) == (
        1 / 3,
        0,
    )
    chinese = "请每天给花浇水。", "请每周给花浇水。"
    assert (rate("effort", *chinese), rate("tercom", *chinese)) == (0.125, 1)
    assert (rate("tercom", "a b c d", "x"), rate("wmt", "a b c d", "x")) == (4, 1)


def test_only_the_tercom_profiles_keep_the_band():
    kept, added = (" ".join(f"{letter}{n}" for n in range(60)) for letter in "ab")
    assert [PROFILES[name].edits(kept, f"{added} {kept}").total for name in ("effort", "tercom")] == [60, 96]


def test_several_references_give_the_fewest_edits_over_the_mean_length():
    assert rate("effort", "a b c", "a b x", "p q r s t") == 1 / 4


@settings(max_examples=300)
@given(st.lists(st.sampled_from("abcde"), max_size=14), st.lists(st.sampled_from("abcdf"), max_size=14))
def test_short_sequences_equal_sacrebleu_and_the_edits_give_the_reference(hypothesis, reference):
    edits = find_edits(hypothesis, reference, banded=True)
    assert (
        edits.total == PEERS["tercom"].sentence_score(" ".join(hypothesis), [" ".join(reference)]).num_edits
    )
    moved, goal = (hypothesis[index] for index in edits.reordering()[0]), iter(reference)
    for step in edits.steps:
        pair = None if step == INSERT else next(moved), None if step == DELETE else next(goal)
        assert (pair[0] == pair[1]) == (step == KEEP)
    assert not [*moved, *goal]


@pytest.mark.parametrize("seed", range(40))
def test_long_uneven_pairs_equal_sacrebleu(seed):
    """These leave the band, and some use up the budget of candidates."""
    chance = random.Random(seed)

    def words(count):
        return [f"w{chance.randrange(chance.choice([8, 300]))}" for _ in range(count)]

    one = words(chance.choice([1, 20, 45]))
    cut = chance.randrange(len(one))
    other = words(chance.choice([0, 30, 60])) + one[cut:] + words(chance.choice([0, 30])) + one[:cut]
    pair = [" ".join(one), " ".join(other)][:: chance.choice([1, -1])]
    assert (
        PROFILES["tercom"].edits(*pair).total == PEERS["tercom"].sentence_score(pair[0], [pair[1]]).num_edits
    )


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*"aB1.,-'s \n\t(`", "'s", "&amp;", "&lt;", "\u00a0"]), max_size=12).map("".join)
)
def test_normalisation_equals_sacrebleu(text):
    once = PEERS["tercom-n"].tokenizer(text.rstrip())
    assert PROFILES["tercom-n"].split(text) == once.split()
    assert PROFILES["tercom-n"].split_reference(text) == PEERS["tercom-n"].tokenizer(once).split()


@pytest.mark.parametrize("name", PEERS)
@pytest.mark.parametrize("pair", MLQE_PAIRS)
def test_real_post_edits_equal_sacrebleu(name, pair):
    """The dev rows; the benchmark compares the train rows too."""
    rows = mlqe_rows(f"{pair}.dev")
    ours = [PROFILES[name].edits(row["mt"], row["pe"]).total for row in rows]
    assert ours == [PEERS[name].sentence_score(row["mt"], [row["pe"]]).num_edits for row in rows]


def test_tercoms_own_sample():
    def read(name):
        lines = corpus(f"data/tercom-sample/{name}.txt").read_text(encoding="utf-8").splitlines()
        return [line.rpartition("(")[::2] for line in lines]

    profile, references = PROFILES["tercom"], read("ref")
    scores = [
        profile.score(profile.edits(text, other) for other, its_id in references if its_id == key)
        for text, key in read("hyp")
    ]
    assert sum(score.edits for score in scores) == 1786  # sacrebleu's figure; tercom itself finds 1,787


def test_differences_read_as_running_text():
    before, after = "Heute a b c roten d e Rosen, f g h i j.", "a b c d e Tulpen, f g neuen h i Heute j."
    pieces = differences(before, after, EFFORT.edits(before, after), EFFORT)
    assert (
        "".join(text for mark, text in pieces if mark not in ("deleted", "replaced")).split() == after.split()
    )
    assert [piece for piece in pieces if piece.mark != "kept"] == [
        ("deleted", "roten"),
        ("replaced", "Rosen"),
        ("replacement", "Tulpen"),
        ("inserted", "neuen"),
        ("shifted", "Heute"),
    ]


@settings(max_examples=400)
@given(st.text("abc\0", max_size=20), st.text("abcd", max_size=20))
def test_both_ways_of_aligning_choose_the_same_path(hypothesis, reference):
    assert alignment._align_by_probing(hypothesis, reference) == alignment._align_by_rows(
        hypothesis, reference
    )


def test_a_corpus_on_several_cores_keeps_its_order(monkeypatch):
    hypotheses, references = ["x " * (n % 7) for n in range(2500)], [["y"]] * 2500
    assert parallel.processes_for(list(zip(hypotheses, references, strict=True))) < 2
    monkeypatch.setattr("core.metrics.error_rates.processes_for", lambda *_: 2)
    found = make_metric("ter", Options(language("en"))).statistics(hypotheses, references, Progress())
    assert found.tolist() == [[n % 7 or 1, 1] for n in range(2500)]
