"""The ways of counting TER, and scores that sum over a corpus."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .. import __version__
from ..errors import choose_from
from ..localising import tr
from ..text.tokens import tokenize
from .ter import Edits, find_edits

_TERCOM_LITERALS = (("\n-", ""), ("\n", " "), ("&quot;", '"'), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"))
_TERCOM_SYMBOLS = str.maketrans({symbol: f" {symbol} " for symbol in '!"#$%&()*+/:;<=>?@[\\]^_`{|}~'})
# Order and overlap matter: tercom applies these one after another, left to right.
_TERCOM_SPLITS = (
    (re.compile(r"([^0-9])([.,])"), r"\1 \2 "),
    (re.compile(r"([.,])([^0-9])"), r" \1 \2"),
    (re.compile(r"(?<=[0-9])-"), " - "),
)


def _split_on_spaces(text: str) -> list[str]:
    return text.lower().split()


def _split_as_tercom(text: str, passes: int = 1) -> list[str]:
    text = text.rstrip().lower()
    for old, new in _TERCOM_LITERALS:
        text = text.replace(old, new)
    tokens: list[str] = []
    for word in text.split(" "):
        if word.isalnum():
            tokens.append(word)
        else:
            tokens += _split_word_as_tercom(word, passes)
    return tokens


def _split_reference_as_tercom(text: str) -> list[str]:
    # sacrebleu normalises references twice, which splits a few more tokens, as in "it's."
    return _split_as_tercom(text, passes=2)


@lru_cache(maxsize=1 << 16)
def _split_word_as_tercom(word: str, passes: int) -> tuple[str, ...]:
    for _ in range(passes):
        word = f" {word} ".translate(_TERCOM_SYMBOLS).replace("'s ", " 's ")
        for pattern, replacement in _TERCOM_SPLITS:
            word = pattern.sub(replacement, word)
        word = " ".join(word.split())
    return tuple(word.split())


class Score(NamedTuple):
    edits: float
    tokens: float

    @property
    def rate(self) -> float:
        return self.edits / self.tokens if self.tokens else float(self.edits > 0)


@dataclass(frozen=True)
class Profile:
    name: str
    tokeniser: str
    split: Callable[[str], list[str]]
    split_reference: Callable[[str], list[str]]
    keeps_case: bool = False
    banded: bool = True
    capped: bool = False

    @property
    def signature(self) -> str:
        case, cap = "mixed" if self.keeps_case else "lower", "1" if self.capped else "none"
        return f"redraft:{__version__}|profile:{self.name}|tok:{self.tokeniser}|case:{case}|cap:{cap}"

    def edits(self, hypothesis: str, reference: str) -> Edits:
        return find_edits(self.split(hypothesis), self.split_reference(reference), banded=self.banded)

    def score(self, against_each_reference: Iterable[Edits]) -> Score:
        """The fewest edits to any reference, over the references' mean length."""
        found = list(against_each_reference)
        edits = min(one.total for one in found)
        tokens = sum(one.reference_length for one in found) / len(found)
        return Score(min(edits, tokens or 1) if self.capped else edits, tokens)


EFFORT = Profile("effort", "uax29", tokenize, tokenize, keeps_case=True, banded=False)
PROFILES = {
    profile.name: profile
    for profile in (
        EFFORT,
        Profile("tercom", "space", _split_on_spaces, _split_on_spaces),
        Profile("tercom-n", "tercom", _split_as_tercom, _split_reference_as_tercom),
        Profile("wmt", "space", _split_on_spaces, _split_on_spaces, capped=True),
    )
}


def find_profile(name: str) -> Profile:
    if name not in PROFILES:
        raise choose_from(PROFILES, tr("There is no profile “{name}”.", name=name))
    return PROFILES[name]
