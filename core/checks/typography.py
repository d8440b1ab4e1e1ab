"""Checks of spaces, punctuation and doubled words. What the source does too is never a finding."""

from collections.abc import Iterator

import regex

from .finding import Finding, Pair, quoted

_ENDINGS = {
    "a full stop": ".。．।۔։።…",
    "a question mark": "?？؟\u037e",
    "an exclamation mark": "!！",
    "a colon": ":：",
}
_AFTER_THE_END = regex.compile(r"[\s\p{Pe}\p{Pf}\p{Pi}\"'\ufffc\p{Cf}]*", regex.REVERSE)
_WITHOUT_FULL_STOPS = {"th", "lo"}
_BRACKETS = (("(（", ")）"), ("[［", "]］"), ("{", "}"), ("「", "」"))
_QUOTES = regex.compile(r"[\"“”„«»]")
_DOUBLED = regex.compile(r"(?<![.,])(?:,,|\.\.|,\.|;;)(?![.,])")
_SPACE_BEFORE = regex.compile(r"(?<=[\w)]) ([,.)]|[;:!?])(?!\w|\.|\s\.)")
_SPACE_AFTER = regex.compile(r"([(¿¡]) (?=\w)")
_NO_SPACE = regex.compile(r"(?<=\p{LC}\p{Ll})(?:[,;](?=\p{LC})|[.!?](?=\p{Lu}\p{Ll}))")
_TWO_SPACES = regex.compile(r"(?<=\S) {2,}+(?=\S)")
_REPEATED = regex.compile(r"(?<![\w'’-])(\p{L}[\p{L}\p{M}]*+)[ \u00a0]++\1(?![\w'’-])", regex.IGNORECASE)
_RIGHTLY_REPEATED = {
    "en": regex.compile(r"had had|that that"),
    "de": regex.compile(r"(?<=, (?:\w+ )?)(?:der|die|das|den|dem) \w+|Sie sie|sie Sie|sie sie"),
    "fr": regex.compile(r"(?i)nous nous|vous vous|faire faire"),
    "nl": regex.compile(r"(?i)dat dat|die die|je je|het het|zijn zijn"),
}
_REDUPLICATING = {"id", "ms", "vi", "tl", "fil", "hi", "tr", "sw", "zh", "ja", "th"}


def check_spacing(pair: Pair) -> Iterator[Finding]:
    source, target = pair.source, pair.target
    for name, index, strip in ("start", 0, str.lstrip), ("end", -1, str.rstrip):
        extra = len(target) - len(strip(target))
        if extra and not source[index:][:1].isspace():
            span = (len(target) - extra, len(target)) if index else (0, extra)
            yield pair.finding("spacing", f"A space at the {name}, where the source has none.", *span, "")
        elif not extra and source[index:][:1].isspace() and not pair.languages.target.unspaced:
            yield Finding("spacing", f"No space at the {name}, where the source has one.")
    if not _TWO_SPACES.search(source):
        for found in _TWO_SPACES.finditer(target):
            yield pair.finding(
                "spacing", f"Two spaces after {_word_before(target, found.start())}.", *found.span(), " "
            )
    allowed = ";:!?" if pair.languages.target.base == "fr" else ""
    if pair.languages.source.base != "fr":
        allowed += "".join(found[1] for found in _SPACE_BEFORE.finditer(source))
    for found in (found for found in _SPACE_BEFORE.finditer(target) if found[1] not in allowed):
        message = f"A space between {_word_before(target, found.start())} and {quoted(found[1])}."
        yield pair.finding("spacing", message, *found.span(), found[1])
    if not _SPACE_AFTER.search(source):
        for found in _SPACE_AFTER.finditer(target):
            yield pair.finding("spacing", f"A space after {quoted(found[1])}.", *found.span(), found[1])
    for found in _NO_SPACE.finditer(target):
        if target[found.start() - 2 : found.end() + 1] not in source:
            message = f"No space after {_word_before(target, found.end())}."
            yield pair.finding("spacing", message, *found.span(), f"{found[0]} ")


def check_punctuation(pair: Pair) -> Iterator[Finding]:
    source, target, languages = pair.source, pair.target, pair.languages
    ours, theirs = _ending(source, languages.source.base), _ending(target, languages.target.base)
    if ours != theirs and not {languages.source.base, languages.target.base} & _WITHOUT_FULL_STOPS:
        nothing = "no such mark"
        yield Finding(
            "punctuation", f"The source ends with {ours or nothing}, the target with {theirs or nothing}."
        )
    for opening, closing in _BRACKETS:
        balances = [
            sum(map(text.count, opening)) - sum(map(text.count, closing)) for text in (source, target)
        ]
        if balances[1] not in (0, balances[0]):
            yield Finding("punctuation", f"The brackets {opening[0]} {closing[0]} do not pair up.")
    if len(_QUOTES.findall(target)) % 2 and not len(_QUOTES.findall(source)) % 2:
        yield Finding("punctuation", "The quotation marks do not pair up.")
    for found in (found for found in _DOUBLED.finditer(target) if found[0] not in source):
        yield pair.finding(
            "punctuation", f"Doubled punctuation: {quoted(found[0])}.", *found.span(), found[0][-1]
        )
    if languages.target.base == "es":
        for opening, closing in "¿?", "¡!":
            if closing in target and opening not in target and theirs == ours != "a full stop":
                yield Finding("punctuation", f"{quoted(closing)} lacks its {quoted(opening)}.")


def check_repeated_words(pair: Pair) -> Iterator[Finding]:
    base = pair.languages.target.base
    if base in _REDUPLICATING or _REPEATED.search(pair.source):
        return
    for found in _REPEATED.finditer(pair.target):
        if not (base in _RIGHTLY_REPEATED and _RIGHTLY_REPEATED[base].match(pair.target, found.start())):
            is_noun_after_verb = found[0].split()[0].islower() and not found[0].islower()  # "sie essen Essen"
            if not is_noun_after_verb:
                yield pair.finding(
                    "repeated-word", f"{quoted(found[1])} stands twice.", *found.span(), found[1]
                )


def _ending(text: str, base: str) -> str | None:
    tail = _AFTER_THE_END.match(text)
    last = text[: tail.start() if tail else None][-1:]
    if (base == "el" and last == ";") or (base == "ja" and text.rstrip().endswith("か。")):
        return "a question mark"
    return next((name for name, marks in _ENDINGS.items() if last and last in marks), None)


def _word_before(text: str, end: int) -> str:
    return quoted(text[max(0, end - 30) : end].split()[-1])
