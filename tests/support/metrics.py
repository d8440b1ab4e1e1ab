"""Scoring in a line, and published examples of scores."""

import numpy as np

from core.formats.word_lists import read_function_words
from core.metrics.catalogue import MeteorOptions, Options, make_metric
from core.metrics.options import STAGES
from core.progress import Progress
from core.text.languages import language
from tests.support.corpora import corpus

GUNMAN = "The gunman was shot dead by police ."
GUNMAN_REFERENCES = [
    "The gunman was shot to death by the police .",
    "The hit man was killed by the police forces .",
    "Police killed the gunman .",
    "The gunman was shot dead by the police .",
]


def scores(name, hypotheses, references, code="en", **options):
    """Of the corpus, and of each segment."""
    metric = make_metric(name, Options(language(code), **options))
    statistics = metric.statistics(hypotheses, references, Progress())
    return float(metric.score(statistics.sum(axis=0))), metric.segment_scores(statistics).tolist()


def score(name, hypothesis, *references, code="en", **options):
    return scores(name, [hypothesis], [references], code, **options)[1][0]


PUBLISHED = (0.2764, 0.2846, 0.2988)  # Meteor 1.5 on its own example, stage by stage


def against_meteor_15(stages):
    """The score of Meteor's example with so many stages, the segments' scores, and Meteor's own."""
    folder = corpus("data/meteor-example")
    hypotheses, references = (
        (folder / name).read_text("utf-8").splitlines() for name in ("system1.hyp", "reference")
    )
    function_words = read_function_words(folder / "english.function-words", Progress())
    settings = MeteorOptions(stages=STAGES[:stages], function_words=function_words)
    total, segments = scores("meteor", hypotheses, [[one] for one in references], meteor=settings)
    return total, np.array(segments), np.loadtxt(folder / "meteor15.system1.tsv", skiprows=1)[:, stages]
