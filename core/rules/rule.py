"""A rule, and applying rules to a text."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import regex

from ..errors import RedraftError
from ..files.settings import Strict
from ..formats.document import MAX_SEGMENT_CHARACTERS
from ..metrics.samples import Firing
from ..text.replacing import Replace, replaced
from ..text.tagged import plain

Stage = Literal["pre", "post"]
PRE: Stage = "pre"
POST: Stage = "post"

MOST_RULES = 2000
_LONGEST_FIND = 1000


class RuleError(RedraftError):
    """The message names the rule."""


@dataclass(frozen=True)
class Rule(Strict):
    name: str
    stage: Stage
    find: str
    replace: str
    regex: bool = False
    whole_words: bool = True
    match_case: bool = False
    if_source: str = ""  # words that the source must hold, for a post-editing rule to fire
    kind: str = ""  # a label of the user's, such as "spelling"
    weight: float = 1.0
    enabled: bool = True


def apply_rules(
    rules: Iterable[Rule], stage: Stage, markup: str, source: str = ""
) -> tuple[str, list[Firing]]:
    """Each enabled rule of the stage runs once, in order, on what the one before it left."""
    firings = []
    for rule in (rule for rule in rules if rule.enabled and rule.stage == stage):
        wanted, pattern, condition = _compiled(rule)
        if condition and not condition.search(plain(source)):
            continue
        try:
            markup, times = replaced(markup, pattern, wanted)
        except TimeoutError:
            raise RuleError(
                "The rule “{name}” timed out. Make its pattern simpler.", name=rule.name
            ) from None
        except (regex.error, IndexError) as error:
            raise RuleError(
                "The rule “{name}” has a faulty replacement: {error}.", name=rule.name, error=error
            ) from error
        if times and len(markup) > MAX_SEGMENT_CHARACTERS:
            raise RuleError(
                "The rule “{name}” makes a text longer than {limit:,} characters.",
                name=rule.name,
                limit=MAX_SEGMENT_CHARACTERS,
            )
        if times:
            firings.append(Firing(rule.name, rule.stage, rule.kind, rule.weight, times))
    return markup, firings


def check_rules(rules: Sequence[Rule]) -> None:
    if len(rules) > MOST_RULES:
        raise RuleError(
            "There are {number:,} rules; the limit is {limit:,}.", number=len(rules), limit=MOST_RULES
        )
    names = Counter(rule.name for rule in rules)
    for number, rule in enumerate(rules, 1):
        faults = {
            "has no name": not rule.name.strip(),
            "has the name of another": names[rule.name] > 1,
            "has nothing to find": not rule.find,
            f"finds more than {_LONGEST_FIND:,} characters": len(rule.find) > _LONGEST_FIND,
            "needs a number as its weight": not math.isfinite(rule.weight),
            "changes the source, so it takes no “if_source”": rule.stage == PRE and rule.if_source,
        }
        for fault in (fault for fault, holds in faults.items() if holds):
            name = f"“{rule.name}”" if rule.name.strip() else number
            raise RuleError("The rule {name} {fault}.", name=name, fault=fault)
        _compiled(rule)


@lru_cache(maxsize=4 * MOST_RULES)
def _compiled(rule: Rule) -> "tuple[Replace, regex.Pattern[str], regex.Pattern[str] | None]":
    wanted = Replace(rule.find, rule.replace, rule.match_case, rule.whole_words, rule.regex)
    condition = Replace(rule.if_source, "", whole_words=True).pattern() if rule.if_source else None
    try:
        return wanted, wanted.pattern(), condition
    except regex.error as error:
        raise RuleError(
            "The rule “{name}” has a faulty pattern: {error}.", name=rule.name, error=error
        ) from error
