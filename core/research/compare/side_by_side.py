"""The segments where two engines differ most."""

from functools import partial

import numpy as np
from rapidfuzz.distance import LCSseq

from ...metrics.catalogue import Metric
from ...metrics.differences import Piece
from ...metrics.samples import Samples
from ...results.column import plain_columns
from ...results.phrases import score_text
from ...results.section import Passage, PassageText, Section, unmarked_texts
from ...text.tokens import nfc, token_spans, tokenize
from .lineup import Lineup

_SIDES = "engine", "mt", "score", "against", "against_mt", "against_score"
_COLUMNS = plain_columns("item", "source", "reference", *_SIDES, "difference")
_MOST_REFERENCES_SHOWN = 3


def side_by_side(
    samples: Samples, lineup: Lineup, metric: Metric, scores: dict[str, np.ndarray], most: int
) -> Section:
    """``scores`` has two engines' score for each segment."""
    (first, own), (second, other) = scores.items()
    differences = np.round(own - other, 12)
    gains = differences if metric.higher_is_better else -differences
    places = [place for place in np.argsort(-abs(gains), kind="stable")[:most] if gains[place]]
    section = Section("differences", "Largest differences", _COLUMNS)
    counts = (
        f"By {metric.title}, “{first}” is better in {(gains > 0).sum():,} segments and “{second}” in "
        f"{(gains < 0).sum():,}; {(gains == 0).sum():,} are tied."
    )
    marks = "Marked words are those that the other engine lacks in that place."
    section.statements = [f"{counts} {marks}" if places else counts]
    shown, language = partial(score_text, metric), samples.target_language
    for place in places:
        item, source, references = lineup.items[place], lineup.sources[place], lineup.references[place]
        texts = lineup.outputs[first][place], lineup.outputs[second][place]
        sides = (first, texts[0], float(own[place])), (second, texts[1], float(other[place]))
        section.add(item, source, references[0], *sides[0], *sides[1], float(differences[place]))
        context = unmarked_texts("Source", [source], samples.source_language)
        context += unmarked_texts("Reference", references[:_MOST_REFERENCES_SHOWN], language)
        marked = [
            PassageText(f"{name}, {metric.title} {shown(score)}", pieces, language)
            for (name, _, score), pieces in zip(sides, mark_differences(*texts), strict=True)
        ]
        better = first if gains[place] > 0 else second
        heading = f"Segment {item}: “{better}” is better by {shown(abs(gains[place]))}"
        section.passages.append(Passage(heading, context, marked))
    return section


def mark_differences(first: str, second: str) -> tuple[list[Piece], list[Piece]]:
    """Each text whole, with the tokens marked that are outside their longest common subsequence."""
    first, second = nfc(first), nfc(second)
    own, other = tokenize(first), tokenize(second)
    blocks = LCSseq.editops(own, other).as_matching_blocks()
    return (
        _pieces(first, own, {one.a + step for one in blocks for step in range(one.size)}),
        _pieces(second, other, {one.b + step for one in blocks for step in range(one.size)}),
    )


def _pieces(text: str, tokens: list[str], shared: set[int]) -> list[Piece]:
    pieces, done = list[Piece](), 0
    for place, span in enumerate(token_spans(text, tokens)):
        if span and place not in shared:
            if pieces and place - 1 not in shared:
                pieces[-1] = Piece("replacement", pieces[-1].text + text[done : span[1]])
            else:
                pieces += Piece("kept", text[done : span[0]]), Piece("replacement", text[slice(*span)])
            done = span[1]
    return [piece for piece in (*pieces, Piece("kept", text[done:])) if piece.text]
