import csv
import string
from pathlib import Path

import pytest

from core.metrics.catalogue import TEXT_METRICS
from tests.support.metrics import GUNMAN, GUNMAN_REFERENCES
from tests.support.projects import write

AS_IN_THE_PAPERS = ("--tokens", "space", "--smoothing", "none")
LETTERS = " ".join(string.ascii_lowercase[:19])
TAGS = "NNP NNP RB VBZ DT NN IN NNP NNP", "DT NNP RB VBZ PRP$ NN IN NNP NNP"


def files(hypothesis, *references, code="en"):
    named = (("--ref", write(f"ref{number}.txt", text + "\n")) for number, text in enumerate(references))
    return (
        "score",
        "--lang",
        code,
        "--hyp",
        write("hyp.txt", hypothesis + "\n"),
        *(part for one in named for part in one),
    )


def conllu(words, upos, xpos=None):
    columns = zip(words.split(), upos.split(), (xpos or upos.lower()).split(), strict=True)
    return "".join(f"{n}\t{w}\t_\t{u}\t{x}\t_\t_\t_\t_\t_\n" for n, (w, u, x) in enumerate(columns, 1))


def test_the_worked_examples_of_bleu(redraft):
    def bleu(*texts):
        return redraft.json(*files(*texts), "--metric", "bleu", *AS_IN_THE_PAPERS)["bleu"]

    gunman = bleu(GUNMAN, *GUNMAN_REFERENCES)
    assert gunman["precisions"] == pytest.approx([8 / 8, 6 / 7, 4 / 6, 3 / 5])
    assert [gunman["brevity_penalty"], gunman["score"], *gunman["segments"]] == pytest.approx(
        [0.8825, 0.6753, 0.6753], abs=5e-5
    )
    assert gunman["signature"].endswith("|tok:space|case:mixed|smooth:none|lang:en|refs:4")
    repeated = bleu("the " * 7, "the cat is on the mat")
    assert (repeated["precisions"][0], repeated["score"]) == (2 / 7, 0)
    assert bleu("a b c d f e g i h j l k m o n p r q s", LETTERS)["score"] == pytest.approx(0.1871, abs=5e-5)
    assert bleu("a b c d e f g" + " x" * 12, LETTERS)["score"] == pytest.approx(0.3083, abs=5e-5)
    tagged = redraft.json(*files(*TAGS), "--metric", "pos-bleu", "--smoothing", "none")
    assert (list(tagged), tagged["pos-bleu"]["score"]) == (["pos-bleu"], pytest.approx(0.4463, abs=5e-5))


def test_the_worked_example_of_ter_is_what_no_metric_gives(redraft):
    arguments = files(
        "this week the Saudis denied information published in the NYT",
        "Saudi Arabia denied this week information published in the American NYT",
    )
    headline, signature = redraft(*arguments).out.splitlines()
    assert headline == "TER 36.36%: 4 edits over 11 tokens in 1 segment"
    assert signature.endswith("|profile:effort|tok:uax29|case:mixed|cap:none|lang:en|refs:1")
    assert redraft(*arguments, "--json").out == (
        f'{{"ter": {{"score": {4 / 11}, "signature": "{signature}", "edits": 4, "reference_tokens": 11.0, '
        f'"segments": [{4 / 11}]}}}}\n'
    )


def test_all_metrics_are_printed_and_their_segments_written(redraft):
    found = redraft.json(
        *files("a b\nc", "a b\nd", "x\ny"), "--metric", "BLEU", "--metric", "all", "-o", "s.csv"
    )
    assert list(found) == ["bleu", *(name for name in TEXT_METRICS if name != "bleu")]
    with Path("s.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["hyp"], row["ref_2"], float(row["wer"])) for row in rows] == [("a b", "x", 0), ("c", "y", 1)]


def test_options_reach_their_metrics(redraft):
    lists = "--thesaurus", write("t.txt", "auto, wagen"), "--function-words", write("f.txt", "der")
    meteor = (
        "--meteor-parameters",
        "0.5,1,0.5,0.8",
        "--meteor-weights",
        "1,0.5,0.25",
        "--meteor-stages",
        "exact,synonym",
    )
    found = redraft.json(
        *files("der Wagen ist da", "der Auto da ist", code="de"),
        "--metric",
        "all",
        "--gtm-exponent",
        "2",
        *lists,
        *meteor,
    )
    assert found["gtm"]["score"] == pytest.approx(3**0.5 / 4)
    assert found["meteor"]["score"] == pytest.approx((0.2 + 0.8 * 0.25 + 1.6) / 2.6 * (1 - 0.5 * 3 / 4))


def test_pos_bleu_and_its_mean_from_lines_of_tags_or_conllu(redraft):
    words = "a b c d e f g h i"
    blank = "_ " * 9
    tag_files = "--hyp-tags", write("h.pos", TAGS[0]), "--ref-tags", write("r.pos", conllu(words, TAGS[1]))
    for texts, more, kind in (
        ((words, words), tag_files, "upos"),
        ([conllu(words, tags) for tags in TAGS], (), "upos"),
        ([conllu(words, blank, tags) for tags in TAGS], (), "xpos"),
        ([conllu(words, "X " * 9, tags) for tags in TAGS], ("--tag-column", "xpos"), "xpos"),
    ):
        found = redraft.json(*files(*texts), "--metric", "all", *more)
        scores = [found[name]["score"] for name in ("bleu", "pos-bleu", "pos-bleu-mean")]
        assert scores == pytest.approx([1, 0.4463, 0.72315], abs=5e-5)
        assert found["pos-bleu"]["signature"].endswith(f"|tags:{kind}")


def test_conllu_is_scored_as_the_text_that_it_spells(redraft):
    rest = "\t_" * 6
    sentence = (
        f"# sent_id = 1\n1-2\tzum\t_\t_{rest}\n1\tzu\t_\tADP{rest}\n"
        f"2\tdem\t_\tDET{rest}\n2.1\tist\t_\tAUX{rest}\n"
        f"3\tHaus\t_\tNOUN{rest[:-1]}SpaceAfter=No\n4\t.\t_\tPUNCT{rest}\n"
    )
    arguments = files(f"# newdoc\n\n{sentence}\n# text =\n\n{sentence}", "zum Haus.\n\nzum Haus.", code="de")
    assert redraft.json(*arguments, "--profile", "tercom")["ter"]["segments"] == [0, 0, 0]


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (("a", "b"), ("--metric", "rouge"), "no metric “rouge”"),
        (("The cat sat", "A cat"), ("--metric", "pos-bleu"), "hyp.txt: holds words"),
        (
            ("a", "b"),
            ("--metric", "pos-bleu", "--hyp-tags", "hyp.txt"),
            "tags for the translations and for each",
        ),
        (
            ("a\nb", "a\nb"),
            ("--metric", "pos-bleu", "--hyp-tags", "one", "--ref-tags", "one"),
            "2 lines but one has 1",
        ),
        ((conllu("a", "X"), "a\nb"), (), "has 1 line but"),
        (("a\nb", conllu("a", "X")), (), "has 1 sentence. Tag each segment"),
        ((conllu("a", "X") * 2, "a"), (), "hyp.txt, line 2: has word 1 where word 2"),
        ((conllu("a", "X") + "2\tb", "a"), (), "hyp.txt, line 2: is not CoNLL-U"),
        (
            (conllu("a", "_"), conllu("a", "X", "_")),
            ("--metric", "all"),
            "line 1: a word of this sentence has no",
        ),
        (("a", "b"), ("--gtm-exponent", "nan"), "exponent must be from 1"),
        (("a", "b"), ("--meteor-weights", "1,0,6,0,8"), "takes 3 numbers"),
        (("a", "b"), ("--meteor-parameters", "2,1,1,1"), "alpha must be from 0 to 1"),
        (("a", "b"), ("--smoothing", "floor"), "no smoothing “floor”"),
        (("a", "b"), ("-o", "hyp.txt"), "is also an input"),
    ],
)
def test_bad_input_is_refused(redraft, texts, options, cause):
    write("one", "NN")
    assert cause in redraft.refusal(*files(*texts), *options)
