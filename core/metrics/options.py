"""Every metric's settings."""

import math
from dataclasses import dataclass, field

from ..errors import RedraftError, choose_from
from ..localising import tr
from ..text.languages import Language
from .profiles import EFFORT, Profile

TOKENS = ("auto", "space", "uax29")
SMOOTHINGS = ("exp", "add-one", "none")
STAGES = ("exact", "stem", "synonym")


@dataclass(frozen=True)
class MeteorOptions:
    """The defaults are Meteor 1.5's for English."""

    alpha: float = 0.85  # the weight of recall against precision
    beta: float = 0.2  # the exponent of fragmentation
    gamma: float = 0.6  # the largest penalty
    delta: float = 0.75  # the weight of content words against function words
    weights: tuple[float, ...] = (1.0, 0.6, 0.8)  # of each of STAGES
    stages: tuple[str, ...] | None = None  # None for all that the language has
    function_words: frozenset[str] = frozenset()  # without any, all words weigh the same
    thesaurus: frozenset[frozenset[str]] = frozenset()  # sets of synonyms; for English it replaces WordNet

    def __post_init__(self) -> None:
        for name, value in ("alpha", self.alpha), ("gamma", self.gamma), ("delta", self.delta):
            if not 0 <= value <= 1:
                raise RedraftError(
                    "METEOR's {name} must be from 0 to 1, not {value:g}.", name=name, value=value
                )
        if not 0 <= self.beta < math.inf:
            raise RedraftError("METEOR's beta must be 0 or more, not {beta:g}.", beta=self.beta)
        if len(self.weights) != len(STAGES) or not all(0 <= weight <= 1 for weight in self.weights):
            raise RedraftError("METEOR takes three weights from 0 to 1: for exact, stem and synonym matches.")
        for stage in self.stages or ():
            if stage not in STAGES:
                raise choose_from(STAGES, tr("There is no METEOR stage “{name}”.", name=stage))
        if self.stages is not None and "exact" not in self.stages:
            raise RedraftError("METEOR's stages must include “exact”.")


@dataclass(frozen=True)
class Options:
    language: Language
    profile: Profile = EFFORT  # the tokens of TER, WER, PER, CDER and GTM
    tokens: str = "auto"  # those of BLEU, NIST and METEOR
    smoothing: str = "exp"
    gtm_exponent: float = 1.0
    meteor: MeteorOptions = field(default_factory=MeteorOptions)

    def __post_init__(self) -> None:
        if self.tokens not in TOKENS:
            raise choose_from(TOKENS, tr("There is no tokeniser “{name}”.", name=self.tokens))
        if self.smoothing not in SMOOTHINGS:
            raise choose_from(SMOOTHINGS, tr("There is no smoothing “{name}”.", name=self.smoothing))
        if not 1 <= self.gtm_exponent <= 10:
            raise RedraftError(
                "GTM's exponent must be from 1 to 10, not {gtm_exponent:g}.", gtm_exponent=self.gtm_exponent
            )
