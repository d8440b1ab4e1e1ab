"""Translation edit rate (Snover et al. 2006): greedy shifts, then Levenshtein edits."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple, TypeVar

from rapidfuzz.distance import LCSseq, Levenshtein

from .alignment import DELETE, INSERT, KEEP, SUBSTITUTE, align

# tercom's limits, as sacrebleu applies them.
_MAX_SHIFT_LENGTH = 10
_MAX_SHIFT_DISTANCE = 50
_MAX_CANDIDATES = 1000

_LATIN_1 = "".join(map(chr, range(1, 256)))
_Tokens = TypeVar("_Tokens", str, list[int])


class Shift(NamedTuple):
    start: int
    length: int
    destination: int


class Edits(NamedTuple):
    """How a hypothesis becomes a reference: first ``moves`` in order, then ``steps``."""

    moves: tuple[Shift, ...]
    steps: str

    @property
    def insertions(self) -> int:
        return self.steps.count(INSERT)

    @property
    def deletions(self) -> int:
        return self.steps.count(DELETE)

    @property
    def substitutions(self) -> int:
        return self.steps.count(SUBSTITUTE)

    @property
    def shifts(self) -> int:
        return len(self.moves)

    @property
    def total(self) -> int:
        return len(self.moves) + len(self.steps) - self.steps.count(KEEP)

    @property
    def reference_length(self) -> int:
        return len(self.steps) - self.deletions

    def reordering(self) -> tuple[list[int], set[int]]:
        """The hypothesis's token indexes in their order after the shifts, and those that were moved."""
        order = list(range(len(self.steps) - self.insertions))
        moved: set[int] = set()
        for start, length, destination in self.moves:
            moved.update(order[start : start + length])
            order = _shifted(order, start, length, destination)
        return order, moved


def find_edits(hypothesis: Sequence[str], reference: Sequence[str], *, banded: bool) -> Edits:
    if hypothesis == reference:
        return Edits((), KEEP * len(reference))
    alphabet = _LATIN_1 if len(reference) <= len(_LATIN_1) else map(chr, range(1, len(reference) + 1))
    symbols = dict(zip(reference, alphabet, strict=False))
    goal = "".join(map(symbols.__getitem__, reference))
    # Tokens that the reference lacks match nothing, so one symbol serves for them all.
    current = "".join(map(symbols.get, hypothesis, repeat("\0")))

    steps = align(current, goal, banded)
    # No order of the tokens keeps more than those which both sides have, and then no shift can help.
    longest, kept = max(len(current), len(goal)), steps.count(KEEP)
    if len(steps) == longest and kept in (len(current) - current.count("\0"), len(goal)):
        return Edits((), steps)
    moves: list[Shift] = []
    budget = _MAX_CANDIDATES
    shared = LCSseq.similarity("".join(sorted(current)), "".join(sorted(goal)))
    least = longest - shared
    while len(steps) - steps.count(KEEP) > least and (
        candidates := _candidates(current, goal, steps, budget)
    ):
        budget -= len(candidates)
        best = _best_shift(current, goal, steps, candidates, banded) if budget > 0 else None
        if best is None:
            break
        move, current, steps = best
        moves.append(move)
    return Edits(tuple(moves), steps)


def _candidates(current: str, goal: str, steps: str, budget: int) -> list[tuple[int, int, int]]:
    """Every run that equals a run of the goal and is wrong on both sides, with each place to put it.

    Duplicates stay in, because sacrebleu counts them against its budget.
    """
    own_steps = steps.replace(INSERT, "")
    anchors = [i for i, step in enumerate(own_steps) if step != KEEP and current[i] != "\0"]
    goal_wrong = steps.replace(DELETE, "").replace(INSERT, SUBSTITUTE)

    # places[j]: how many tokens of the hypothesis the alignment has used up before goal token j.
    places, used = [0], 0
    for step in steps:
        if step != INSERT:
            used += 1
        if step != DELETE:
            places.append(used)

    found = []
    size, goal_size = len(current), len(goal)
    # Each run is reached once, from its first wrong token.
    for anchor in anchors:
        token, limit = current[anchor], anchor + _MAX_SHIFT_DISTANCE + 1
        twin = goal.find(token, anchor - _MAX_SHIFT_DISTANCE if anchor > _MAX_SHIFT_DISTANCE else 0, limit)
        while twin >= 0:
            offset, end = twin - anchor, anchor + 1
            while end < size and end + offset < goal_size and current[end] == goal[end + offset]:
                end += 1
            start = anchor
            while anchor - start < _MAX_SHIFT_LENGTH:
                first = start + offset
                wrong = goal_wrong.find(SUBSTITUTE, first, end + offset)
                if wrong >= 0:  # or every run from here is right already
                    shortest = max(anchor - start, wrong - first) + 1
                    for length in range(shortest, min(end - start, _MAX_SHIFT_LENGTH) + 1):
                        if start < places[first + 1] <= start + length:
                            break
                        previous = -1
                        for place in places[first : first + length + 1]:
                            if place != previous:
                                found.append((start, length, place))
                                previous = place
                start -= 1
                if start < 0 or not first or own_steps[start] != KEEP or current[start] != goal[first - 1]:
                    break
            if len(found) >= budget:
                return found
            twin = goal.find(token, twin + 1, limit)
    return found


def _best_shift(
    current: str, goal: str, steps: str, candidates: list[tuple[int, int, int]], banded: bool
) -> tuple[Shift, str, str] | None:
    """The shift that saves most. Ties go to the longest, the earliest start, the earliest place."""
    cost = len(steps) - steps.count(KEEP)
    ranked = []
    for start, length, place in candidates:
        text = _shifted(current, start, length, place)
        distance = Levenshtein.distance(text, goal)
        if distance < cost:
            ranked.append((distance, -length, start, place, text))
    ranked.sort()

    # The band can only add to a distance, so aligning best first ends as soon as one bound holds.
    best, best_rank = None, (cost, -_MAX_SHIFT_LENGTH - 1, 0, 0)
    for distance, negative_length, start, place, text in ranked:
        if (distance, negative_length, start, place) >= best_rank:
            break
        new_steps = align(text, goal, banded)
        rank = (len(new_steps) - new_steps.count(KEEP), negative_length, start, place)
        if rank < best_rank:
            best, best_rank = (Shift(start, -negative_length, place), text, new_steps), rank
    return best


def _shifted(tokens: _Tokens, start: int, length: int, place: int) -> _Tokens:
    end = start + length
    if place < start:
        return tokens[:place] + tokens[start:end] + tokens[place:start] + tokens[end:]
    if place <= end:  # tercom counts a place inside the run from the run's end
        place += length
    return tokens[:start] + tokens[end:place] + tokens[start:end] + tokens[place:]
