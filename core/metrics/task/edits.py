"""Variables from an MT and its own post-edit. They are cheap, because every report computes them."""

from collections import Counter
from math import log, log1p, sqrt

from rapidfuzz.distance import Indel, LCSseq, Levenshtein

from .texts import SizedText, is_mark

_STEM = 4  # letters: a word that keeps them has only been inflected

LENGTH = {
    "mt_words": "log of the MT's words",
    "mt_tokens": "log(1 + the MT's tokens, which include punctuation)",
    "mt_fixed_cost": "1 / the MT's words: a cost that each segment has once",
    "mt_letters": "log(1 + the MT's characters)",
    "mt_capitals": "log(1 + the MT's capitals, at most one for each word), a sign of names",
}
EDITS = {
    "edit_none": "1 if the MT was left as it was",
    "edit_characters": "square root of the share of characters changed (Levenshtein)",
    "edit_tokens": "share of tokens changed (Levenshtein)",
    "edit_typed": "log(1 + characters that had to be typed, for each MT word)",
    "edit_erased": "log(1 + characters that had to be erased, for each MT word)",
    "edit_places": "log(1 + separate places edited)",
    "edit_place_rate": "log(1 + separate places edited, for each MT word)",
    "edit_new_words": "log(1 + tokens that the MT lacks)",
    "edit_new_stems": "log(1 + words whose first four letters the MT lacks)",
    "edit_dropped": "log(1 + characters of the tokens that were dropped)",
    "edit_moved": "log(1 + tokens that were moved)",
    "edit_case": "log(1 + tokens changed in case alone)",
    "edit_punctuation": "log(1 + marks added or dropped)",
}


def length_values(mt: SizedText) -> tuple[float, ...]:
    tokens, capitals = len(mt.tokens) * mt.words_a_token, min(sum(map(str.isupper, mt.written)), mt.words)
    return log(mt.words), log1p(tokens), 1 / mt.words, log1p(mt.letters), log1p(capitals)


def edit_values(mt: SizedText, post_edit: SizedText) -> tuple[float, ...]:
    if mt.written == post_edit.written:
        return (1.0,) + (0.0,) * (len(EDITS) - 1)
    kept = LCSseq.similarity(mt.written, post_edit.written)
    typed = (len(post_edit.written) - kept) * post_edit.letters_a_character
    erased = (len(mt.written) - kept) * mt.letters_a_character

    places, in_place, was_equal = 0, 0, True
    for step in Indel.opcodes(mt.tokens, post_edit.tokens):
        equal = step.tag == "equal"
        places += was_equal and not equal
        in_place += step.src_end - step.src_start if equal else 0
        was_equal = equal

    before, after = ([token.lower() for token in text.tokens] for text in (mt, post_edit))
    in_place_but_for_case = LCSseq.similarity(before, after)
    balance = Counter(after)
    balance.subtract(before)
    new = {token: count for token, count in balance.items() if count > 0}
    dropped = {token: -count for token, count in balance.items() if count < 0}
    stems = {token[:_STEM] for token in before}
    # In a script without spaces a character is a stem, however short.
    shortest = _STEM if post_edit.words_a_token == 1 else 1
    new_stems = sum(
        count
        for token, count in new.items()
        if len(token) >= shortest and token[:_STEM] not in stems and not is_mark(token)
    )
    return (
        0.0,
        sqrt(Levenshtein.normalized_distance(mt.written, post_edit.written)),
        Levenshtein.normalized_distance(mt.tokens, post_edit.tokens),
        log1p(typed / mt.words),
        log1p(erased / mt.words),
        log1p(places),
        log1p(places / mt.words),
        log1p(sum(new.values()) * post_edit.words_a_token),
        log1p(new_stems * post_edit.words_a_token),
        log1p(sum(len(token) * count for token, count in dropped.items()) * mt.letters_a_character),
        log1p((len(before) - sum(dropped.values()) - in_place_but_for_case) * mt.words_a_token),
        log1p(in_place_but_for_case - in_place),
        log1p(sum(count for token, count in (new | dropped).items() if is_mark(token))),
    )
