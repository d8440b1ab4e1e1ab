"""CoNLL-U, as taggers write it: a word a line in ten columns, and a blank line after each sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from ..errors import at_line
from ..localising import tr

TAG_COLUMNS = ("upos", "xpos")
NO_VALUE = "_"

_COLUMNS = 10
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_TEXT = re.compile(r"#\s*text\s*=(.*)", re.IGNORECASE)


@dataclass
class TaggedSentence:
    line: int
    text: str = ""
    tags: dict[str, list[str]] = field(default_factory=lambda: {name: [] for name in TAG_COLUMNS})


def is_conllu(path: Path, lines: Sequence[str]) -> bool:
    first = next((line for line in lines if line and not line.startswith("#")), "").split("\t")
    looks_so = len(first) == _COLUMNS and first[0].partition("-")[0] == "1" and NO_VALUE in first
    return looks_so or path.suffix.lower() in (".conllu", ".conll")


def read_sentences(path: Path, lines: Sequence[str]) -> list[TaggedSentence]:
    blocks = groupby(enumerate(lines, 1), lambda numbered: bool(numbered[1].strip()))
    found = (_sentence(path, list(block)) for filled, block in blocks if filled)
    return [sentence for sentence in found if sentence]


def _sentence(path: Path, block: list[tuple[int, str]]) -> TaggedSentence | None:
    """None for comments alone, unless they give an empty text."""
    sentence, stated = TaggedSentence(block[0][0]), None
    spelt: list[str] = []
    words = spelt_up_to = 0
    for number, line in block:
        if line.startswith("#"):
            if found := _TEXT.match(line):
                stated = found[1].strip()
            continue
        cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        if len(cells) != _COLUMNS or not (key := _ID.fullmatch(cells[0])):
            cause = tr(
                "is not CoNLL-U, which has a word's number and nine more columns, with tabs between them."
            )
            raise at_line(path, number, cause)
        if key[2] == ".":  # an empty node, which is not in the text
            continue
        if int(key[1]) != words + 1:
            cause = tr(
                "has word {found} where word {expected} should be. Sentences have one blank line "
                "between them, and none inside.",
                found=key[1],
                expected=words + 1,
            )
            raise at_line(path, number, cause)
        # A range such as 1-2 spells its words as the text has them: "zum" for "zu" and "dem".
        if int(key[1]) > spelt_up_to:
            spelt += cells[1], "" if "SpaceAfter=No" in cells[9].split("|") else " "
            spelt_up_to = int(key[3] or key[1])
        if not key[2]:
            words += 1
            for name, tag in zip(TAG_COLUMNS, cells[3:5], strict=True):
                sentence.tags[name].append("+".join(tag.split()) or NO_VALUE)
    if stated and not words:
        raise at_line(path, sentence.line, tr("the sentence has a text but no words."))
    sentence.text = "".join(spelt).strip() if stated is None else stated
    return sentence if words or stated is not None else None
