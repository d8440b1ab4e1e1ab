"""Variables that need no reference: cheap signals of readability, fluency and adequacy in any language.

All are counted on tokens, so text that has been tokenised already gives the same values.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import log, log1p

from rapidfuzz.distance import Indel

from .texts import SizedText, is_mark, is_unspaced

_LONG_WORD = 7  # letters, as in Björnsson's LIX
_COPIED_WORD = 4  # letters: shorter words are often shared by chance
_USUAL_RATIO = 0.3
_CARRIED_OVER = frozenset("!#$%&()*+/=?@[]€£")  # commas, dashes and quotes differ between languages
_DIGITS = re.compile(r"\d+")
_PAIRED = ("()", "[]", "{}", "«»", "「」", "『』")

READABILITY = {
    "source_words": "log of the source's words",
    "source_word_length": "log(1 + letters for each source word)",
    "source_long_words": "share of source words with seven letters or more, or of Han characters",
    "source_marks": "share of the source's tokens that are punctuation",
}
FLUENCY = {
    "fluency_repeated_words": "share of the MT's words that it has used before",
    "fluency_repeated_pairs": "share of its pairs of words that it has used before",
    "fluency_stutters": "log(1 + words or marks that follow themselves)",
    "fluency_unpaired": "1 if a bracket or quotation mark has no partner",
    "fluency_marks": "share of the MT's tokens that are punctuation",
}
ADEQUACY = {
    "quality_length_ratio": "log of the MT's letters over the source's",
    "quality_length_gap": "how far the log of the length ratio is beyond the usual ±0.3",
    "quality_copied": "share of the MT's words that stand in the source, in lower case",
    "quality_names_lost": "share of the source's words that have a capital and are not in the MT",
    "quality_numbers": "log(1 + numbers that only source or MT has)",
    "quality_marks": "log(1 + brackets, symbols, ? and ! that only source or MT has)",
    "quality_repetition": "how much more often the MT repeats a pair of words than the source does",
    "quality_similarity": "share of characters that source and MT have in the same order",
}


def readability_values(source: SizedText) -> tuple[float, ...]:
    words = _words(source)
    long = sum(len(word) >= _LONG_WORD or _is_han(word) for word in words)
    return log(source.words), log1p(_letters(source) / source.words), _share(long, words), _marks(source)


def fluency_values(mt: SizedText) -> tuple[float, ...]:
    words = [word.lower() for word in _words(mt)]
    text = _folded(mt.written)
    unpaired = text.count('"') % 2 or any(text.count(two[0]) != text.count(two[1]) for two in _PAIRED)
    return (
        _repeated(words),
        _repeated(pairwise(words)),
        log1p(sum(one.lower() == other.lower() and one != "." for one, other in pairwise(mt.tokens))),
        float(unpaired),
        _marks(mt),
    )


def adequacy_values(source: SizedText, mt: SizedText) -> tuple[float, ...]:
    source_words, words = _words(source), _words(mt)
    in_source, in_mt = set(source_words), set(words)
    ratio = log1p(_letters(mt)) - log1p(_letters(source))
    copied = sum(len(word) >= _COPIED_WORD and word.islower() and word in in_source for word in words)
    lost = sum(word[0].isupper() and word not in in_mt for word in source_words[1:])
    return (
        ratio,
        max(abs(ratio) - _USUAL_RATIO, 0),
        _share(copied, words),
        _share(lost, source_words),
        log1p(_unshared(*(_DIGITS.findall(_folded(text.written)) for text in (source, mt)))),
        log1p(
            _unshared(*(filter(_CARRIED_OVER.__contains__, _folded(text.written)) for text in (source, mt)))
        ),
        max(_repeated(pairwise(words)) - _repeated(pairwise(source_words)), 0),
        Indel.normalized_similarity("".join(source_words).lower(), "".join(words).lower()),
    )


def _words(text: SizedText) -> list[str]:
    return [token for token in text.tokens if not is_mark(token)]


def _letters(text: SizedText) -> float:
    return sum(map(len, text.tokens)) + text.letters - len(text.written)


def _marks(text: SizedText) -> float:
    return _share(sum(map(is_mark, text.tokens)), text.tokens)


def _is_han(token: str) -> bool:
    return is_unspaced(token) and unicodedata.name(token[0], "").startswith("CJK")


def _folded(text: str) -> str:
    """Full-width digits and marks as their ASCII twins."""
    return unicodedata.normalize("NFKC", text)


def _share(count: int, among: list[str]) -> float:
    return count / max(len(among), 1)


def _repeated(things: Iterable[object]) -> float:
    counts = Counter(things)
    return (counts.total() - len(counts)) / max(counts.total(), 1)


def _unshared(one: Iterable[str], other: Iterable[str]) -> int:
    balance = Counter(one)
    balance.subtract(other)
    return sum(map(abs, balance.values()))
