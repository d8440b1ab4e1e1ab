"""Which sets of synonyms a lower-case word belongs to. Two words match if they share one."""

import gzip
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from ..files.disk import RESOURCES

# WordNet's rules of detachment, as morphy(7WN) orders them: for nouns, verbs and adjectives.
_ENDINGS = (
    *(("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("men", "man")),
    *(("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    *(("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
)
_LONGEST_WORD = 12  # in characters, of a script without spaces


def wordnet_sets(word: str) -> set[int]:
    """Those of the word and of its base forms."""
    sets, irregular = _wordnet()
    bases = irregular.get(word, [])
    if not bases and len(word) > 2 and not word.endswith("ss"):
        guesses = (word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old))
        bases = [guess for guess in guesses if guess in sets][:1]
    return {number for form in (word, *bases) for number in sets.get(form, ())}


@cache
def _wordnet() -> tuple[dict[str, list[int]], dict[str, list[str]]]:
    def lines(name: str) -> Iterable[list[str]]:
        text = gzip.decompress((RESOURCES / "wordnet" / name).read_bytes()).decode()
        return map(str.split, text.splitlines())

    irregular: dict[str, list[str]] = defaultdict(list)
    for form, *bases in lines("irregular.txt.gz"):
        irregular[form] += bases
    return _numbered(lines("synsets.txt.gz")), irregular


def _numbered(sets: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    numbers = defaultdict(list)
    for number, words in enumerate(sets):
        for word in words:
            numbers[word].append(number)
    return numbers


class Thesaurus:
    def __init__(self, sets: Iterable[Iterable[str]], stem: Callable[[str], str] | None) -> None:
        self._by_word, self._stem = _numbered(sets), stem
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        for word, numbers in self._by_word.items():
            if stem:
                self._by_stem[stem(word)] += numbers

    def sets(self, word: str) -> set[int]:
        """A thesaurus lists base forms, so a word that it lacks is looked up by its stem."""
        if word in self._by_word or not self._stem:
            return set(self._by_word.get(word, ()))
        return set(self._by_stem.get(self._stem(word), ()))

    def joined(self, characters: list[str]) -> list[str]:
        """Makes one token of each longest run that spells a listed word, which could not match otherwise."""
        tokens, start = [], 0
        while start < len(characters):
            ends = range(min(start + _LONGEST_WORD, len(characters)), start + 1, -1)
            end = next((one for one in ends if "".join(characters[start:one]) in self._by_word), start + 1)
            tokens.append("".join(characters[start:end]))
            start = end
        return tokens
