"""A made-up language that shows what was translated: «Sävéd {name}. x», 30% longer than the English.

``python -m tests.support.pseudo_language FILE.po`` writes its catalogue.
"""

import re
import sys
from math import ceil
from pathlib import Path

from babel.messages.pofile import write_po

from app.template import template

OPENING, CLOSING = "«", "»"
_ACCENTS = str.maketrans("aeiouyAEIOU", "äéïöüýÄÉÏÖÜ")
_KEPT = re.compile(r"(\{[^{}]*\}|&\w)")


def disguised(text):
    pieces = _KEPT.split(text)
    pieces[::2] = [piece.translate(_ACCENTS) for piece in pieces[::2]]
    padding = " xxxxx" * len(text)
    return f"{OPENING}{''.join(pieces)}{padding[: max(0, ceil(0.3 * len(text)) - 2)]}{CLOSING}"


def write_pseudo_catalogue(path):
    catalogue = template()
    for message in catalogue:
        message.string = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
    with path.open("wb") as file:
        write_po(file, catalogue)
    return path


if __name__ == "__main__":
    write_pseudo_catalogue(Path(sys.argv[1]))
