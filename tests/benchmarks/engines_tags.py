"""How often a pair of tags around one word lands around exactly that word's translation.

The gold is automatic. Two words translate each other if each is the other's best partner by Dice's
coefficient over the training rows. A case is a source with the one, once, whose MT has the other, once.
Such words are common and translate one to one, so rare words, compounds and phrases will do worse.
"""

import random
import re
from collections import Counter
from itertools import product

from core.text.tagged import escape, plain

SEGMENTS, LEAST_TOGETHER, LEAST_DICE = 200, 4, 0.4
_WORD = re.compile(r"\w+")


def tags(process, rows, training, count=SEGMENTS):
    partners, chance, cases = word_pairs(training), random.Random(1), []
    for source, _ in rows:
        words = _WORD.findall(source.lower())
        known = [
            one
            for one in _WORD.finditer(source)
            if one[0].lower() in partners and words.count(one[0].lower()) == 1
        ]
        if known and len(cases) < count:
            cases.append((source, chance.choice(known)))
    marked = [
        f"{escape(source[: word.start()])}<1>{word[0]}</1>{escape(source[word.end() :])}"
        for source, word in cases
    ]
    right, total = Counter(), 0
    for (source, word), translation in zip(cases, process.translate(marked), strict=True):
        gold, text = partners[word[0].lower()], plain(translation.text).lower()
        if (words := _WORD.findall(text)).count(gold) == 1:
            place = len(_WORD.findall(source[: word.start()])) + 0.5
            enclosed = re.search("<1>(.*)</1>", translation.text.lower())[1]
            total += 1
            right["Redraft"] += enclosed == gold
            right["Redraft, with other words too"] += gold in _WORD.findall(enclosed)
            right["as far along in words"] += (
                words[int(place * len(words) / len(_WORD.findall(source)))] == gold
            )
    print(f"tags: {total} of {len(cases)} tagged words have their partner in the MT; the pair encloses it")
    for name, number in right.items():
        print(f"  {name}: {number / total:.1%}")


def word_pairs(rows):
    """Without words that are only copied, which are too easy to find."""
    sources, targets, together = Counter(), Counter(), Counter()
    for row in rows:
        source, target = (sorted(set(_WORD.findall(text.lower()))) for text in row)
        sources.update(source)
        targets.update(target)
        together.update(product(source, target))
    dice = {
        (one, other): 2 * times / (sources[one] + targets[other])
        for (one, other), times in together.items()
        if times >= LEAST_TOGETHER
    }
    rising = sorted(dice, key=dice.get)
    forward, backward = dict(rising), {other: one for one, other in rising}
    return {
        one: other
        for one, other in forward.items()
        if backward[other] == one and dice[one, other] >= LEAST_DICE and one != other and len(one) > 3
    }
