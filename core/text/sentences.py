"""Splitting running text into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from core.text.languages import Language

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_SINGLE_BREAKS = {"\n", "\r\n", "\r"}
_WRAP = re.compile(r"(?<![ \t])[ \t]*+(?:\r\n|\n|\r)[ \t]*")
_WRAPPED_WIDTHS = range(40, 133)
_FULL_LINE_SHARE = 0.7


def sentence_spans(text: str, language: Language | None) -> Iterator[tuple[int, int]]:
    """Start and end of each sentence, without the white space around it."""
    # sentencex silently loses a language's rules if the code has a region.
    rules = language.base if language else "en"
    for start, end in _paragraph_spans(text):
        paragraph = text[start:end].replace("\r", " ").replace("\n", " ")
        position = 0
        for sentence in filter(None, map(str.strip, sentencex.segment(rules, paragraph))):
            position = paragraph.index(sentence, position) + len(sentence)
            yield start + position - len(sentence), start + position


def unwrap(sentence: str) -> str:
    return _WRAP.sub(" ", sentence)


def _paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each line is a paragraph, except in a block that was wrapped at a fixed width."""
    for block in _blocks(text):
        width = max(len(line[0]) for line in block)
        full = [len(line[0]) >= width * _FULL_LINE_SHARE for line in block]
        wrapped = width in _WRAPPED_WIDTHS and any(
            is_full and following[0].lstrip()[0].islower()
            for is_full, (_, following) in zip(full, pairwise(block), strict=False)
        )
        start = None
        for line, is_full in zip(block, full, strict=True):
            start = line.start() if start is None else start
            if line is block[-1] or not (wrapped and is_full):
                yield start, line.end()
                start = None


def _blocks(text: str) -> Iterator[list[re.Match[str]]]:
    """Runs of lines with no blank line between them."""
    block: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if line[0].isspace():
            continue
        if block and text[block[-1].end() : line.start()] not in _SINGLE_BREAKS:
            yield block
            block = []
        block.append(line)
    if block:
        yield block
