"""Tokens like those of Meteor's ``-norm``, in every script with spaces."""

import regex

from ..text.tokens import nfc

_PLAIN = str.maketrans({"‘": "'", "’": "'", "`": "'", "“": '"', "”": '"', "–": "-"})
_LETTER, _WORD = r"[\p{L}\p{M}]", r"[\p{L}\p{M}\p{N}]"
_SEPARATE = regex.compile(r"\.{2,}|(?<!\d),|,(?!\d)|[^\p{L}\p{M}\p{N}\s.,'-]")
_JOINING_HYPHEN = regex.compile(rf"(?<={_WORD}|\.)-(?={_WORD})")
_QUOTE = regex.compile(rf"(?<!{_WORD})'|'(?!{_LETTER})")
_APOSTROPHE = regex.compile(rf"(?<={_WORD})'(?={_LETTER})")
# It opens the next token in "it's" and closes the last in "l'eau".
_APOSTROPHES = {"en": " '", "fr": "' ", "it": "' ", "ca": "' "}
_TITLES = {"mr", "mrs", "ms", "dr", "prof", "st", "gen", "sen", "rep", "gov", "col", "lt", "sgt", "rev", "vs"}


def normalised_tokens(text: str, base: str) -> list[str]:
    text = nfc(text).translate(_PLAIN).replace("''", '"').replace("--", "-")
    text = _SEPARATE.sub(r" \g<0> ", text)
    if "-" in text:
        text = _JOINING_HYPHEN.sub(" ", text)
    if "'" in text:
        text = _APOSTROPHE.sub(_APOSTROPHES.get(base, " ' "), _QUOTE.sub(" ' ", text))
    words, tokens = text.split(), []
    for following, word in enumerate(words, 1):
        if word[-1] != "." or not word.strip("."):
            tokens.append(word.lower())
            continue
        before = word[:-1]
        if "." in before and any(map(str.isalpha, before)):  # U.S. equals US
            tokens.append(before.replace(".", "").lower())
        elif following < len(words) and (_is_abbreviation(before) or words[following][0].islower()):
            tokens.append(word.lower())
        else:
            tokens += before.lower(), "."
    return tokens


def _is_abbreviation(word: str) -> bool:
    return (len(word) == 1 and word.isupper()) or word.lower() in _TITLES
