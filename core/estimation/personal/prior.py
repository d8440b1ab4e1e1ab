"""What Redraft expects of any editor in any pair, before it has seen their work."""

import json
from dataclasses import dataclass
from functools import cache

from ...files.disk import RESOURCES

PRIOR_FILE = RESOURCES / "estimation" / "prior.json"


@dataclass(frozen=True)
class Prior:
    """Coefficients by name. Those of indicators apply to their standard scores."""

    version: int
    credit: list[str]
    centres: dict[str, float]
    spreads: dict[str, float]
    hter: dict[str, float]  # of its square root
    seconds: dict[str, float]  # of their logarithm
    words: dict[str, float]  # of the log-odds of a change


@cache
def shipped_prior() -> Prior:
    return Prior(**json.loads(PRIOR_FILE.read_text(encoding="utf-8")))
