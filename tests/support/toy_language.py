"""A toy language pair whose engine has known faults, so that what a model should find is known."""

import random

from core.estimation.cases import Case, Example, Examples, IndicatorFamily, Signals
from core.estimation.trained.training import TrainingOptions, train_estimator
from core.progress import Progress
from core.text.languages import language_pair

PAIR = language_pair("en", "de")
_GLOSSARY = """water:Wasser tank:Behälter lid:Deckel filter:Sieb cup:Tasse milk:Milch steam:Dampf button:Taste
light:Lampe tray:Schale beans:Bohnen door:Tür fill:füllen open:öffnen close:schließen clean:reinigen
press:drücken empty:leeren warm:heiß small:klein red:rot slowly:langsam daily:täglich again:erneut"""
WORDS = dict(entry.split(":") for entry in _GLOSSARY.split())
MISTRANSLATED = {"tank": "Panzer", "light": "leicht", "press": "Zeitung"}


def example(number, chance):
    """The engine always mistranslates three words, and leaves one word in ten untranslated."""
    source = chance.sample(sorted(WORDS), chance.randint(4, 10))
    good = [WORDS[word] for word in source]
    mt = [word if chance.random() < 0.1 else MISTRANSLATED.get(word, WORDS[word]) for word in source]
    hter = sum(one != other for one, other in zip(mt, good, strict=True)) / len(good)
    return Example(Case(" ".join(source), " ".join(mt)), str(number), hter, " ".join(good))


def rows(count, seed=1):
    chance = random.Random(seed)
    return [example(number, chance) for number in range(count)]


def examples(some, label="hter", pair=PAIR):
    return Examples("toy.tsv", pair, label, list(some))


def cases(some):
    return [row.case for row in some]


class Oracle:
    """A signaller that was told which words are bad."""

    name, version = "engine:oracle", "1"

    def __init__(self, bad_words):
        self.bad_words, self.families = bad_words, {"doubt": IndicatorFamily.CONFIDENCE}

    def signals(self, cases, spans, progress):
        return [
            Signals({}, {"doubt": [float(span in self.bad_words[case]) for span in own]})
            for case, own in zip(cases, spans, strict=True)
        ]


def train(examples, options=None, signallers=(), progress=None):
    return train_estimator(examples, options or TrainingOptions(), signallers, progress or Progress())[0]
