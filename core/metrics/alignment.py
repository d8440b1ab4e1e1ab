"""Levenshtein alignment with tercom's choice among equally cheap paths.

That choice decides which shifts TER tries, and rapidfuzz's differs on about a quarter of real pairs.
Both sides are strings with one character a token. An alignment is a string with one letter a step.
"""

import math

from rapidfuzz.distance.Levenshtein import distance

KEEP, SUBSTITUTE, DELETE, INSERT = "=", "s", "d", "i"

_BAND_HALF_WIDTH = 25  # sacrebleu's
_MOST_TOKENS_TO_PROBE = 64  # one machine word, for rapidfuzz


def align(hypothesis: str, reference: str, banded: bool) -> str:
    """Walking back from the end, prefers the diagonal, then a deletion, then an insertion."""
    is_short = len(reference) <= _MOST_TOKENS_TO_PROBE
    steps = _align_by_probing(hypothesis, reference) if is_short else _align_by_rows(hypothesis, reference)
    if not banded or len(reference) < _BAND_HALF_WIDTH or not hypothesis:
        return steps
    # The search in a band finds the same path whenever the free one stays inside it. A path is never
    # further from the corner-to-corner line than its insertions or deletions take it.
    drift = max(steps.count(INSERT), steps.count(DELETE))
    if drift * max(1, len(reference) / len(hypothesis)) < _BAND_HALF_WIDTH - 1:
        return steps
    band = _band(len(hypothesis), len(reference))
    return steps if _stays_inside(steps, band) else _align_in_band(hypothesis, reference, band)


def _align_by_probing(hypothesis: str, reference: str) -> str:
    """Asks rapidfuzz for the one or two cells that decide each edit, which for a sentence beats any table."""
    i, j, cost, backwards = len(hypothesis), len(reference), distance(hypothesis, reference), ""
    while cost and i and j:
        i -= 1
        j -= 1
        if hypothesis[i] == reference[j]:
            backwards += KEEP
            continue
        cost -= 1
        before = hypothesis[:i]
        if distance(before, reference[:j]) == cost:
            backwards += SUBSTITUTE
        elif distance(before, reference[: j + 1]) == cost:
            backwards += DELETE
            j += 1
        else:
            backwards += INSERT
            i += 1
    return (DELETE * i + INSERT * j if cost else KEEP * i) + backwards[::-1]


def _align_by_rows(hypothesis: str, reference: str) -> str:
    i, j = len(hypothesis), len(reference)
    while i and j and hypothesis[i - 1] == reference[j - 1]:
        i -= 1
        j -= 1
    backwards = KEEP * (len(hypothesis) - i)
    shared, shorter = 0, min(i, j)
    while shared < shorter and hypothesis[shared] == reference[shared]:
        shared += 1

    if shared < shorter:
        rows = _difference_rows(hypothesis[shared:i], reference[shared:j])
        while i > shared and j > shared:
            if hypothesis[i - 1] == reference[j - 1]:
                backwards += KEEP
            else:
                same_as_diagonal, dearer_than_above = rows[i - shared - 1]
                column = 1 << (j - shared - 1)
                if not same_as_diagonal & column:
                    backwards += SUBSTITUTE
                elif dearer_than_above & column:
                    backwards += DELETE
                    j += 1
                else:
                    backwards += INSERT
                    i += 1
            i -= 1
            j -= 1

    # One side is now a prefix of the other, so every remaining cell costs |i - j|.
    while i != j:
        if i and j and hypothesis[i - 1] == reference[j - 1]:
            backwards += KEEP
            i -= 1
            j -= 1
        elif i > j:
            backwards += DELETE
            i -= 1
        else:
            backwards += INSERT
            j -= 1
    return KEEP * i + backwards[::-1]


def _difference_rows(hypothesis: str, reference: str) -> list[tuple[int, int]]:
    """Myers' bit-parallel edit distance, keeping what the walk back needs from each row."""
    matches = dict.fromkeys(hypothesis, 0)
    bit = 1
    for token in reference:
        if token in matches:
            matches[token] |= bit
        bit += bit
    everything = rising = bit - 1
    falling = 0
    rows = []
    for token in hypothesis:
        equal = matches[token] | falling
        same_as_diagonal = (((equal & rising) + rising) ^ rising) | equal
        dearer = falling | ((same_as_diagonal | rising) ^ everything)
        rows.append((same_as_diagonal, dearer))
        dearer += dearer + 1
        falling = same_as_diagonal & dearer & everything
        rising = ((same_as_diagonal & rising) << 1 | ~(same_as_diagonal | dearer)) & everything
    return rows


def _band(rows: int, columns: int) -> list[range]:
    """The columns that sacrebleu looks at in each row."""
    slope = columns / rows
    reach = math.ceil(slope / 2 + _BAND_HALF_WIDTH) if slope / 2 > _BAND_HALF_WIDTH else _BAND_HALF_WIDTH
    band = [range(columns + 1)]
    for row in range(1, rows + 1):
        centre = math.floor(row * slope)
        end = columns + 1 if row == rows else min(columns + 1, centre + reach)
        band.append(range(max(0, centre - reach), end))
    return band


def _stays_inside(steps: str, band: list[range]) -> bool:
    i = j = 0
    for step in steps:
        i += step != INSERT
        j += step != DELETE
        if j not in band[i]:
            return False
    return True


def _align_in_band(hypothesis: str, reference: str, band: list[range]) -> str:
    outside = len(hypothesis) + len(reference) + 1
    costs = [{j: j for j in band[0]}]
    for token, columns in zip(hypothesis, band[1:], strict=True):
        above, row, cost = costs[-1].get, {}, outside
        for j in columns:
            diagonal = above(j - 1, outside) + (token != reference[j - 1])
            row[j] = cost = min(diagonal, above(j, outside) + 1, cost + 1)
        costs.append(row)

    i, j, backwards = len(hypothesis), len(reference), ""
    while i:
        differs = hypothesis[i - 1] != reference[j - 1]
        if costs[i][j] == costs[i - 1].get(j - 1, outside) + differs:
            step = SUBSTITUTE if differs else KEEP
        else:
            step = DELETE if costs[i][j] == costs[i - 1].get(j, outside) + 1 else INSERT
        backwards += step
        i -= step != INSERT
        j -= step != DELETE
    return INSERT * j + backwards[::-1]
