"""The characters that XML cannot hold. The editor checks for them, without loading a parser."""

import re

FORBIDDEN_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def legal(text: str) -> str:
    """With a space for each character that XML forbids."""
    return FORBIDDEN_CHARACTER.sub(" ", text)
