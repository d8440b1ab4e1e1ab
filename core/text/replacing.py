"""Find and replace in markup. Tags are never found, and stay where they are."""

import math
from dataclasses import dataclass

import regex

from .tagged import OBJECT, Flat, from_units, is_tag
from .tokens import SPACED_LETTER

_SECONDS_A_TEXT = 1
_MOST_REPEATS = 100_000
# Whether it is of a group or of one character, and at least how often.
_REPEAT = regex.compile(r"(\)\s*+)?\{\s*+0*([0-9]{1,9})")
_GROUP = regex.compile(r"\\\\(*SKIP)(*FAIL)|(\\g<[^>]*>|\\[1-9][0-9]?(?![0-9]))")
# All of a pattern that is not text to find: lookarounds, escapes, sets, anchors and the heads of groups.
_SYNTAX = regex.compile(
    r"\(\?<?[=!](?:\\.|[^()\\])*+\)|\\[pPN]\{[^}]*\}|\\[gL]<[^>]*>|\\[xuU][0-9a-fA-F]+|\\[a-zA-Z]"
    r"|\[(?:\\.|[^\]\\])*+\]|[$^]|\(\?(?:P?<\w+>|[a-zA-Z-]+[:)])"
)
_IN_WORD = rf"(?:{SPACED_LETTER}|_)"
# A hit may not continue a word of a script with spaces. Other scripts, and punctuation, have no such edge.
_EDGE = rf"(?:(?<!{_IN_WORD})|(?!{_IN_WORD}))"


@dataclass(frozen=True)
class Replace:
    find: str
    replacement: str
    match_case: bool = False
    whole_words: bool = False
    is_pattern: bool = False

    def pattern(self) -> "regex.Pattern[str]":
        """Raises ``regex.error``."""
        written = self.find if self.is_pattern else regex.escape(self.find)
        whole = rf"{_EDGE}(?:{written}){_EDGE}" if self.whole_words else written
        if self.is_pattern and _repeats(written) > _MOST_REPEATS:
            raise regex.error(f"it repeats more than {_MOST_REPEATS:,} times")
        try:
            return regex.compile(whole, 0 if self.match_case else regex.IGNORECASE)
        except (ValueError, KeyError, OverflowError, RecursionError) as error:  # such as flags that clash
            raise regex.error(str(error)) from error


def _repeats(pattern: str) -> int:
    """At most so many copies of one piece. Compiling spells them all out, and no timeout covers that."""
    found = [(bool(group), max(1, int(times))) for group, times in _REPEAT.findall(pattern)]
    longest_run = max((times for is_group, times in found if not is_group), default=1)
    return longest_run * math.prod(times for is_group, times in found if is_group)


def replaced(markup: str, pattern: "regex.Pattern[str]", wanted: Replace) -> tuple[str, int]:
    """The new text, and in how many places it changed. Raises ``TimeoutError`` for a runaway pattern."""
    if "<" not in markup and not pattern.search(markup, timeout=_SECONDS_A_TEXT):
        return markup, 0
    flat = Flat(markup)
    hits = [
        one for one in pattern.finditer(flat.text, timeout=_SECONDS_A_TEXT) if one[0] and OBJECT not in one[0]
    ]
    units, times = list(flat.units), 0
    for hit in reversed(hits):
        start, end = flat.span(*hit.span())
        new = _replacement(hit, wanted)
        if new != hit[0]:
            units[start:end] = [*new.replace(OBJECT, ""), *filter(is_tag, units[start:end])]
            times += 1
    return from_units(units), times


def _replacement(hit: "regex.Match[str]", wanted: Replace) -> str:
    """A word that starts a sentence or is in capitals stays so, unless the case is what is being mended.

    What a pattern's groups carry over has its own case already.
    """
    found, sought, parts = hit[0], wanted.find, [wanted.replacement]
    if wanted.is_pattern:
        sought = _SYNTAX.sub("", wanted.find)
        parts = [hit.expand(part) for part in _GROUP.split(wanted.replacement)]
    new, written, carried = "".join(parts), "".join(parts[::2]), parts[1::2]
    letters = _letters(sought)
    is_respelt = wanted.is_pattern and _letters(new).casefold() == _letters(found).casefold()
    if (
        wanted.match_case
        or new.casefold() == sought.casefold()
        or (is_respelt and written != written.lower())
    ):
        return new
    replaces_letters = letters or len(_letters(found)) > len(_letters("".join(carried)))
    if found.isupper() and len(_letters(found)) > 1 and replaces_letters and not letters.isupper():
        return new.upper()
    is_carried = any(part and found.startswith(part) for part in carried)
    is_sought = found[0] in regex.findall(r"(?:^|\|)\W*+(\w)", sought)
    return new[:1].upper() + new[1:] if found[0].isupper() and not (is_carried or is_sought) else new


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))
