"""Snowball's stemmers."""

from collections.abc import Callable

import Stemmer


def new_stemmer(code: str) -> Callable[[str], str] | None:
    """For a language's code without its region, if there is one. Threads cannot use it at the same time."""
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer("no" if code in ("nb", "nn") else code, 0).stemWord
    except KeyError:
        return None
    return stem
