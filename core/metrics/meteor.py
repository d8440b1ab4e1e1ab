"""METEOR (Denkowski and Lavie 2014) with exact, stem and synonym matches, and no paraphrases."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from hashlib import sha256

import numpy as np

from ..errors import RedraftError
from ..localising import tr
from ..progress import Progress
from ..text.stems import new_stemmer
from .meteor_alignment import Stage, align, count_chunks
from .meteor_tokens import normalised_tokens
from .metric import Metric, Numbers, Pair, ratio, signed
from .options import STAGES, Options
from .synonyms import Thesaurus, wordnet_sets
from .tokenisers import UAX29, chosen_tokeniser

_STEM, _SYNONYM = STAGES.index("stem"), STAGES.index("synonym")
_remembered = lru_cache(maxsize=1 << 16)


class Meteor(Metric):
    """A row is that of the best reference: weighted matches and length of the hypothesis, the same of the
    reference, then chunks and matches."""

    name, title = "meteor", "METEOR"
    width = 6

    def __init__(self, options: Options) -> None:
        settings = self._settings = options.meteor
        language, stem = options.language, new_stemmer(options.language.base)
        thesaurus = Thesaurus(settings.thesaurus, stem) if settings.thesaurus else None
        synonyms = thesaurus.sets if thesaurus else wordnet_sets if language.base == "en" else None
        wanted = STAGES if settings.stages is None else settings.stages
        self._stages: list[Stage] = []
        ran = ["exact"]
        if "stem" in wanted and stem:
            self._stages.append((_STEM, _remembered(lambda word: (stem(word),))))
            ran.append("stem")
        if "synonym" in wanted and synonyms:
            self._stages.append((_SYNONYM, _remembered(synonyms)))
            ran.append("synonym")
        if missing := [stage for stage in settings.stages or () if stage not in ran]:
            lacking = tr("Snowball has no stemmer") if missing[0] == "stem" else tr("it needs a thesaurus")
            raise RedraftError(
                "METEOR's {stage} stage cannot run: {lacking} for {language}.",
                stage=missing[0],
                lacking=lacking,
                language=language,
            )

        chosen = chosen_tokeniser(options)
        tokens = chosen.name if chosen else "norm"
        self._split: Callable[[str], list[str]] = partial(normalised_tokens, base=language.base)
        if chosen is UAX29 and language.unspaced and thesaurus and "synonym" in ran:
            tokens += "+thesaurus"
            self._split = lambda text: thesaurus.joined(UAX29.split(text.lower()))
        elif chosen:
            self._split = lambda text: chosen.split(text.lower())

        source = _digest(" ".join(sorted(one)) for one in settings.thesaurus) if thesaurus else "wordnet-3.0"
        numbers = settings.alpha, settings.beta, settings.gamma, settings.delta
        self.signature = signed(
            f"tok:{tokens}|case:lower|stages:{'+'.join(ran)}",
            *([f"synonyms:{source}"] if "synonym" in ran else []),
            f"function-words:{_digest(settings.function_words) if settings.function_words else 'none'}",
            f"params:{'+'.join(f'{number:g}' for number in numbers)}",
            f"weights:{'+'.join(f'{settings.weights[STAGES.index(stage)]:g}' for stage in ran)}",
            f"lang:{language}",
        )

    def _rows(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Sequence[float]]:
        for text, texts in pairs:
            hypothesis = self._split(text)
            rows = [self._row(hypothesis, self._split(other)) for other in texts]
            yield rows[self.score(np.array(rows, float)).argmax() if len(rows) > 1 else 0]

    def _row(self, hypothesis: list[str], reference: list[str]) -> list[float]:
        matches, weights = align(hypothesis, reference, self._stages), self._settings.weights
        own, theirs = self._word_weights(hypothesis), self._word_weights(reference)
        chunks = count_chunks(matches)
        whole = chunks == 1 and len(matches) == len(hypothesis) == len(reference)
        return [
            *(sum([own[i] * weights[stage] for i, stage in matches.values()]), sum(own)),
            *(sum([theirs[j] * weights[stage] for j, (_, stage) in matches.items()]), sum(theirs)),
            *(0 if whole else chunks, len(matches)),
        ]

    def _word_weights(self, words: list[str]) -> list[float]:
        delta, function_words = self._settings.delta, self._settings.function_words
        if not function_words:
            return [1] * len(words)
        return [1 - delta if word in function_words else delta for word in words]

    def score(self, sums: Numbers) -> Numbers:
        (precision, recall, penalty), alpha = self._parts(sums), self._settings.alpha
        mean = ratio(precision * recall, alpha * precision + (1 - alpha) * recall)
        return np.asarray(mean * (1 - penalty)).clip(0, 1)

    def details(self, sums: Numbers) -> dict[str, float | list[float]]:
        return dict(zip(("precision", "recall", "penalty"), map(float, self._parts(sums)), strict=True))

    def _parts(self, sums: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        precision, recall, fragmentation = (ratio(sums[..., n], sums[..., n + 1]) for n in (0, 2, 4))
        penalty = self._settings.gamma * fragmentation**self._settings.beta * (fragmentation > 0)
        return precision, recall, penalty


def _digest(lines: Iterable[str]) -> str:
    """Names a list by what it holds, in whatever order or file it came."""
    return sha256("\n".join(sorted(lines)).encode()).hexdigest()[:8]
