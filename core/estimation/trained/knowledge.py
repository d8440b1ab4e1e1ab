"""What is learned about the two languages and their words, and the indicators that follow from it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..cases import IndicatorFamily
from .hash_table import Floats, Indexes, Keys, Mask, joined
from .indicators import Indicators
from .language_model import LanguageModel, TokenLikelihoods
from .lexical import Features, LexicalWeights
from .lexicon import Lexicon, Links
from .texts import TokenArrays, highest

_WORD_PENALTY, _SEGMENT_PENALTY = 20.0, 15.0
_COVERED = 0.1  # the chance from which a word counts as translated
_FLOOR = 0.005
_FREQUENT = 6.5  # the rarity below which a word is taken for a function word


class Material(NamedTuple):
    """What there is to learn from. Truths are NaN where they are not known."""

    source: TokenArrays
    mt: TokenArrays
    labels: Floats
    bad: Floats  # for each token of the MT
    good_source: TokenArrays
    good_target: TokenArrays  # post-edits and references; the MT where a row has neither
    good_rows: Indexes

    def only(self, chosen: Mask) -> "Material":
        good = chosen[self.good_rows]
        return Material(
            self.source.only(chosen),
            self.mt.only(chosen),
            self.labels[chosen],
            self.bad[chosen[self.mt.owners]],
            self.good_source.only(good),
            self.good_target.only(good),
            (np.cumsum(chosen) - 1)[self.good_rows[good]],
        )


@dataclass(frozen=True)
class Knowledge:
    source_words: LanguageModel
    target_words: LanguageModel
    target_endings: LanguageModel
    lexicon: Lexicon
    source_weights: LexicalWeights
    mt_weights: LexicalWeights
    word_weights: LexicalWeights
    pair_weights: LexicalWeights

    @classmethod
    def learn(cls, material: Material) -> "Knowledge":
        source, mt, good = material.source, material.mt, material.good_target
        return cls(
            LanguageModel.learn(source, source.words),
            LanguageModel.learn(good, good.words),
            LanguageModel.learn(good, good.endings),
            Lexicon.learn(material.good_source, good),
            LexicalWeights.learn(Features.of_segments(source), material.labels, _SEGMENT_PENALTY),
            LexicalWeights.learn(Features.of_segments(mt), material.labels, _SEGMENT_PENALTY),
            LexicalWeights.learn(_word_features(mt), material.bad, _WORD_PENALTY),
            LexicalWeights.learn(_pair_features(source, mt), material.bad, _WORD_PENALTY),
        )

    def add_indicators(self, found: Indicators, source: TokenArrays) -> None:
        mt = found.mt
        given = self.source_words.read(source, source.words)
        made = self.target_words.read(mt, mt.words)
        endings = self.target_endings.read(mt, mt.endings)
        found.add(
            IndicatorFamily.COMPLEXITY,
            source_surprise=source.mean(given.surprise),
            source_rarity=source.mean(given.rarity),
            source_unknown=source.mean(given.frequency == 0),
            source_content_words=source.mean(given.rarity > _FREQUENT),
            source_new_bigrams=source.mean(given.new_bigram),
            source_new_trigrams=source.mean(given.new_trigram),
            translations_per_word=source.mean(self.lexicon.translations[source.stems]),
            source_lexical=self.source_weights.score(Features.of_segments(source)),
        )
        found.add_words(
            IndicatorFamily.FLUENCY,
            mt_surprise=made.surprise,
            mt_rarity=made.rarity,
            mt_context_gain=made.rarity - made.surprise,
            mt_unknown=made.frequency == 0,
            mt_new_bigrams=made.new_bigram,
            mt_new_trigrams=made.new_trigram,
            mt_ending_gain=endings.rarity - endings.surprise,
            mt_new_endings=endings.new_trigram,
            mt_lexical_words=self.word_weights.score(_word_features(mt)),
        )
        found.add(IndicatorFamily.FLUENCY, mt_lexical=self.mt_weights.score(Features.of_segments(mt)))
        found.add_words(
            IndicatorFamily.ADEQUACY, lexical_pairs=self.pair_weights.score(_pair_features(source, mt))
        )
        self._add_coverage(found, source, given, made)

    def _add_coverage(
        self, found: Indicators, source: TokenArrays, given: TokenLikelihoods, made: TokenLikelihoods
    ) -> None:
        mt = found.mt
        links = Links.between(source, mt)
        forward, backward = self.lexicon.forward[links.keys], self.lexicon.backward[links.keys]
        alike = (source.onsets[links.source] == mt.onsets[links.target]) & (mt.letters[links.target] > 3)
        same = source.words[links.source] == mt.words[links.target]
        strength = np.maximum(np.sqrt(forward * backward), np.maximum(0.5 * same, 0.2 * alike))

        def for_mt(values: Floats) -> Floats:
            return highest(links.target, values, len(mt.words))

        def for_source(values: Floats) -> Floats:
            return highest(links.source, values, len(source.words))

        support, cover = for_mt(strength), for_source(strength)
        best = (strength == support[links.target]) & (strength > 0)
        near = for_mt(strength * links.nearness)
        # The better a source word is known, the more it says that none of its translations is there.
        missed: Floats = np.where(cover < _COVERED, np.log1p(given.frequency), 0)
        closeness = links.nearness**4

        def nearby(values: Floats) -> Floats:
            sums = np.bincount(links.target, closeness * values[links.source], len(near))
            return sums / (np.bincount(links.target, closeness, len(near)) + 1e-9)

        found.add_words(
            IndicatorFamily.ADEQUACY,
            mt_translation_chance=np.log(for_mt(forward) + _FLOOR),
            mt_back_translation_chance=np.log(for_mt(backward) + _FLOOR),
            mt_support=np.sqrt(support),
            mt_aligned=support >= _COVERED,
            mt_unsupported_known=(support < _COVERED) * np.log1p(made.frequency),
            mt_displacement=(support - near) / (support + _FLOOR),
            mt_second_best=for_mt(best * (cover[links.source] - strength)),
            aligned_source_rarity=for_mt(best * given.rarity[links.source]),
            nearby_source_cover=nearby(cover),
            nearby_source_missed=nearby(missed),
            copied_unknown=(for_mt(same * 1.0) > 0) & (made.frequency == 0),
            invented_words=(support == 0) & (made.frequency == 0),
        )
        found.add(
            IndicatorFamily.ADEQUACY,
            source_translation_chance=source.mean(np.log(for_source(backward) + _FLOOR)),
            source_aligned=source.mean(cover >= _COVERED),
            source_missed=source.mean(missed),
            source_aligned_idf=_share(source, cover >= _COVERED, given.rarity),
            mt_aligned_idf=_share(mt, support >= _COVERED, made.rarity),
        )


def _share(texts: TokenArrays, chosen: Mask, weights: Floats) -> Floats:
    return texts.total(chosen * weights) / (texts.total(weights) + 1e-9)


def _word_features(mt: TokenArrays) -> Features:
    def beside(keys: Keys, own: Keys) -> list[Keys]:
        return [joined(mt.shifted(keys, step), own) for step in (-1, 1)]

    return Features.of_words(
        mt.written,
        mt.stems,
        mt.endings,
        mt.shifted(mt.words, -1),
        mt.shifted(mt.words, 1),
        *beside(mt.words, mt.words),
        *beside(mt.endings, mt.endings),
    )


def _pair_features(source: TokenArrays, mt: TokenArrays) -> Features:
    """Each word of the MT with the source words that stand at about its place."""
    links = Links.between(source, mt)
    near = links.nearness > 0.5
    copied = np.isin(mt.within_text(mt.words), source.within_text(source.words)).astype(np.uint64)
    own = Features.of_words(joined(mt.words, copied), joined(mt.endings, copied))
    rows, strengths = links.target[near], links.nearness[near] ** 2
    return Features(
        np.concatenate([own.rows, rows, rows]),
        np.concatenate([own.keys, links.keys[near], source.words[links.source[near]]]),
        np.concatenate([own.strengths, strengths, strengths / 2]),
        own.size,
    )
