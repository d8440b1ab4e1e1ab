"""Of the rules that are precise alone, those that add something to the known ones and to each other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nsmallest
from itertools import islice
from operator import attrgetter

import regex

from ...errors import RedraftError
from ...localising import tr
from ...progress import Progress
from ..rule import POST, Rule
from .candidates import CandidateRule
from .corrections import atoms, folded
from .trials import Confirmed, RuleTrial, gain, tried

FEWEST_TIMES = 2
_MOST_OFFERS, _MOST_WEIGHED = 500, 3000  # they bound the work after each segment
_LATEST = 40  # of a rule's segments, on which it is tried beside the others


@dataclass(frozen=True)
class Thresholds:
    """The defaults come from cross-validation: python -m tests.benchmarks.rules --choose"""

    times: int = 3
    narrowed_times: int = 4  # for a rule that needs a neighbouring word or a word of the source
    precision: float = 0.8

    def __post_init__(self) -> None:
        if min(self.times, self.narrowed_times) < FEWEST_TIMES:
            raise RedraftError(
                "A correction must be made at least {fewest} times to be learned.", fewest=FEWEST_TIMES
            )
        if not 0 < self.precision <= 1:
            raise RedraftError("The precision is a fraction above 0 and at most 1, such as 0.8.")

    def fewest(self, candidate: CandidateRule) -> int:
        return max(self.times, self.narrowed_times if candidate.narrowed else 0)

    def met(self, candidate: CandidateRule, right: int, fired: int) -> bool:
        return right >= self.fewest(candidate) and right / fired >= self.precision


class Chooser:
    """Remembers its verdicts, since few of them change with one more segment."""

    def __init__(self, confirmed: Confirmed, known: Sequence[Rule], thresholds: Thresholds) -> None:
        self.known, self.thresholds, self._confirmed = tuple(known), thresholds, confirmed
        post = [rule for rule in known if rule.stage == POST]
        self._in_use = [rule for rule in post if rule.enabled]
        self._declined = [replace(rule, enabled=True) for rule in post if not rule.enabled]
        self._held = {(rule.find, rule.replace, rule.if_source) for rule in post}
        self._starts: dict[int, str] = {}
        self._verdicts: dict[CandidateRule, tuple[object, bool]] = {}

    def choose(self, trials: Iterable[RuleTrial], progress: Progress) -> list[RuleTrial]:
        """The greatest gain first, which is also the order in which to run them."""
        chosen: list[RuleTrial] = []
        firing: defaultdict[int, list[Rule]] = defaultdict(list)
        chains = _Chains(
            CandidateRule(one.find, one.replace, one.match_case) for one in self._in_use if not one.regex
        )
        for trial in nsmallest(_MOST_WEIGHED, trials, key=attrgetter("rank")):
            if (trial.rule.find, trial.rule.replace, trial.rule.if_source) in self._held:
                continue
            latest = islice(reversed(trial.gains), max(_LATEST, 2 * self.thresholds.fewest(trial.candidate)))
            earlier = [(number, tuple(firing.get(number, ()))) for number in latest]
            if self._verdicts.get(trial.candidate, (None,))[0] != earlier:
                self._verdicts[trial.candidate] = earlier, self._adds(trial, earlier)
                progress.on_step(tr("Choosing rules"))
            if self._verdicts[trial.candidate][1] and not chains.links(trial.candidate):
                chosen.append(trial)
                chains.add(trial.candidate)
                for number in trial.gains:
                    firing[number].append(trial.rule)
            if len(chosen) == _MOST_OFFERS:
                break
        return chosen

    def _adds(self, trial: RuleTrial, earlier: list[tuple[int, tuple[Rule, ...]]]) -> bool:
        gains, untouched = [], True
        for number, rules in earlier:
            source, mt, post_edit = self._confirmed.texts[number]
            if (before := tried(rules, self._start(number), source)) == mt:
                gains.append(trial.gains[number])
                continue
            after = tried([trial.rule], before, source)
            if after != before:
                gains.append(gain(before, after, post_edit))
            untouched &= after != before and gains[-1] == trial.gains[number]
        return untouched or self.thresholds.met(trial.candidate, sum(one > 0 for one in gains), len(gains))

    def _start(self, number: int) -> str:
        """The MT after the rules in use. What a declined rule would have mended is no evidence either."""
        if number not in self._starts:
            source, mt, post_edit = self._confirmed.texts[number]
            text = tried(self._in_use, mt, source)
            for rule in self._declined:
                if (after := tried([rule], text, source)) != text and gain(text, after, post_edit) > 0:
                    text = after
            self._starts[number] = text
        return self._starts[number]


class _Chains:
    """Finds rules of which one would rewrite what the other writes."""

    def __init__(self, rules: Iterable[CandidateRule]) -> None:
        self._by_atom: defaultdict[str, list[CandidateRule]] = defaultdict(list)
        for rule in rules:
            self.add(rule)

    def add(self, rule: CandidateRule) -> None:
        for atom in _atoms_of(rule):
            self._by_atom[atom].append(rule)

    def links(self, rule: CandidateRule) -> bool:
        others = {other for atom in _atoms_of(rule) for other in self._by_atom.get(atom, ())}
        return any(_feeds(rule, other) or _feeds(other, rule) for other in others)


@lru_cache(maxsize=1 << 14)
def _atoms_of(rule: CandidateRule) -> set[str]:
    return set(atoms(folded(f"{rule.find} {rule.replace}"))) or {" "}


def _feeds(one: CandidateRule, other: CandidateRule) -> bool:
    was, written = _parted(one.find, other.match_case), _parted(one.replace, other.match_case)
    sought, left = _parted(other.find, other.match_case), _parted(other.replace, other.match_case)
    return (sought in written and sought not in was) or (written in sought and written not in left)


@lru_cache(maxsize=1 << 16)
def _parted(text: str, match_case: bool) -> str:
    """So that ``in`` finds whole words only."""
    pieces = (piece for run in regex.split(r"(\s)", text) for piece in atoms(run) or [run] if piece)
    parted = "\0" + "".join(f"{piece}\0" for piece in pieces)
    return parted if match_case else folded(parted)
