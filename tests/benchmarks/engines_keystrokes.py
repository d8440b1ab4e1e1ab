"""Keys saved by completion, for a simulated translator who types a post-edit and makes no slips."""

import re
from difflib import SequenceMatcher

import numpy as np
from rapidfuzz.distance import Levenshtein

from core.editing.words import next_word_length
from core.text.tagged import escape, plain

SEGMENTS = 100


def keystrokes(process, rows, count=SEGMENTS):
    counts = []
    for source, edited in rows[:count]:
        markup = escape(source)
        first = plain(process.translate([markup])[0].text)
        fixed = keys(edited, first, lambda typed, first=first: from_first_translation(first, typed))
        asking = keys(
            edited, first, lambda typed, markup=markup: plain(process.complete(markup, escape(typed)))
        )
        counts.append((len(edited), fixed, asking, Levenshtein.distance(first, edited)))
    totals = np.sum(counts, axis=0)
    resampled = np.random.default_rng(1).choice(counts, (1000, len(counts))).sum(axis=1)
    print(f"keystrokes: {len(counts)} post-edits; 95% intervals by resampling them")
    print(f"  typing everything: {totals[0]:,} keys")
    for name, column, base in (
        ("words from the first translation", 1, 0),
        ("completion", 2, 0),
        ("the fewest character edits to the first translation, caret moves free", 3, 0),
        ("completion, against words from the first translation", 2, 1),
    ):
        low, high = np.percentile(1 - resampled[:, column] / resampled[:, base], [2.5, 97.5])
        saved = 1 - totals[column] / totals[base]
        print(f"  {name}: {totals[column]:,} keys, {saved:.0%} saved ({low:.0%} to {high:.0%})")


def keys(wanted, grey, ask):
    """A key types a character, takes a grey word, or takes all. ``ask`` is called on departing from it."""
    done = pressed = 0
    while rest := wanted[done:]:
        word = grey[: next_word_length(grey)]
        taken = rest if grey == rest else word if word and rest.startswith(word) else rest[0]
        done, pressed = done + len(taken), pressed + 1
        grey = grey[len(taken) :] if grey.startswith(taken) else ask(wanted[:done])
    return pressed


def from_first_translation(first, typed):
    """From its next word that begins as the word in hand does, or else from an earlier one."""
    words, begun = list(re.finditer(r"\S+", first)), re.search(r"\S*$", typed)
    matcher = SequenceMatcher(None, typed[: begun.start()].split(), [word[0] for word in words])
    reached = max((block.b + block.size for block in matcher.get_matching_blocks() if block.size), default=0)
    fitting = (word for word in words[reached:] + words[:reached] if word[0].startswith(begun[0]))
    return next((first[word.start() + len(begun[0]) :] for word in fitting), "")
