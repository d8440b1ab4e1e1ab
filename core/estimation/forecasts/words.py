"""Where the tokens of a target stand among its units."""

from core.text.tagged import is_tag, readable, to_units
from core.text.tokens import graphemes, nfc, token_spans, tokenize


def unit_spans(markup: str) -> tuple[list[str], list[tuple[int, int] | None]]:
    """The tokens of its readable text, and the span of each."""
    units, text = to_units(markup), readable(markup)
    characters = iter([place for place, unit in enumerate(units) if not is_tag(unit)])
    places: list[int] = []
    waiting = next(characters, None)
    for character in text:
        places.append(waiting or 0)
        if waiting is not None and units[waiting] == character:  # or else a space that stands for a tag
            waiting = next(characters, None)
    # Tokens are composed, so a letter with a loose accent is one character of theirs but two units.
    composed, reaches, done = "", [], 0
    for cluster in graphemes(text):
        composed += (whole := nfc(cluster))
        reaches += [(places[done], places[done + len(cluster) - 1] + 1)] * len(whole)
        done += len(cluster)
    tokens = tokenize(text)
    spans = token_spans(composed, tokens)
    return tokens, [span and (reaches[span[0]][0], reaches[span[1] - 1][1]) for span in spans]
