"""A made-up table of post-edits, in which an engine leaves some words untranslated."""

import random

from tests.support.projects import write_table

HEADER = "id", "doc", "src", "mt", "pe", "hter", "stars", "keystrokes", "model_score"


def edited_rows(count=90, seed=1):
    chance, rows = random.Random(seed), []
    for number in range(count):
        words = chance.choices(range(len(_SOURCE)), k=chance.randint(6, 14))
        share = chance.random() * 0.6
        left = [chance.random() < share for _ in words]
        mt = " ".join((_SOURCE if bad else _TARGET)[word] for word, bad in zip(words, left, strict=True))
        source, edited = (" ".join(side[word] for word in words) for side in (_SOURCE, _TARGET))
        hter = sum(left) / len(words)
        stars = round(5 - 5 * hter + chance.gauss(0, 0.3), 2)
        rows.append((number + 1, f"d{number // 15}", source, mt, edited, hter, stars, 6 * sum(left), -hter))
    return rows


def edited_table(name, count=90, seed=1):
    return write_table(name, HEADER, edited_rows(count, seed))


_SOURCE, _TARGET = (
    [first + vowel + ending for first in firsts for vowel in "aeiou"]
    for firsts, ending in (("bdfg", "ling"), ("klmn", "chen"))
)
