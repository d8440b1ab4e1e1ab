"""The neural engine, on CTranslate2."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import regex
from sentencepiece import SentencePieceProcessor

from core.engines.catalogue import MODEL, SOURCE_PIECES, TARGET_PIECES, Installed
from core.engines.interface import Engine, Link, Output, Span
from core.text.tokens import UNSPACED

BEAM, BATCH_TOKENS = 4, 1024

_SPACE, _END = "▁", "</s>"
_LAST_WORD = regex.compile(rf"(?:(?!{UNSPACED})[\p{{L}}\p{{M}}\p{{N}}])+", regex.REVERSE)
_FIRST_WORD = regex.compile(rf"\s*(?:{UNSPACED}{{1,4}}|[\w'’-]+|\S)")
_CANDIDATES, _ALTERNATIVES, _PIECES_A_WORD = 300, 10, 6
_STEPS_IN_A_WORD, _LEAST_WEIGHT = 3, 0.02


class Neural(Engine):
    def __init__(self, folder: Path, engine: Installed, threads: int) -> None:
        self._source, self._target = (
            SentencePieceProcessor(model_proto=(folder / name).read_bytes())
            for name in (SOURCE_PIECES, TARGET_PIECES)
        )
        self._prompt = (
            [engine.prompt] if engine.prompt.startswith(">>") else self._pieces(self._source, engine.prompt)
        )
        self._end = [_END] * engine.adds_end
        self.device = "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
        try:
            self._load(folder, threads)
        except (RuntimeError, ValueError):
            if self.device == "cpu":
                raise
            self.device = "cpu"  # a GPU without its libraries
            self._load(folder, threads)

    def knows(self, text: str) -> bool:
        return self._source.unk_id() not in self._source.encode(text)

    def translate(
        self, sentences: Sequence[str], *, linked: bool = False, wary: bool = False
    ) -> list[Output]:
        sources = [self._tokens(sentence) for sentence in sentences]
        options = {"no_repeat_ngram_size": 3, "repetition_penalty": 1.2} if wary else {}
        outputs: dict[int, Output] = {}
        for batch in _batches(sources):
            own = [sources[index] for index in batch]
            results = self._decode(own, None, beam_size=BEAM, return_attention=linked, **options)
            outputs |= {
                index: self._output(sentences[index], result)
                for index, result in zip(batch, results, strict=True)
            }
        return [outputs[index] for index in range(len(sentences))]

    def complete(self, sentence: str, prefix: str, *, linked: bool = False) -> Output:
        source, forced = self._tokens(sentence), self._pieces(self._target, prefix)
        if begun := _LAST_WORD.match(prefix):
            forced = self._with_begun_word(source, prefix[: begun.start()], begun[0])
        (result,) = self._decode(
            [source], forced, beam_size=1, return_attention=linked, return_alternatives=not linked
        )
        output = self._output(sentence, result)
        # SentencePiece normalises the prefix, and what was typed must stay as it is.
        length = _length_of(self._text(self._pieces(self._target, prefix)), output.text)
        rest, shift = output.text[length:], len(prefix.rstrip()) - length
        if prefix[-1:].isspace():
            shift, rest = (
                shift + len(prefix) - len(prefix.rstrip()) - len(rest) + len(rest.lstrip()),
                rest.lstrip(),
            )
        links = [
            link._replace(target=(link.target[0] + shift, link.target[1] + shift)) for link in output.links
        ]
        return output._replace(text=prefix + rest, links=links)

    def alternatives(self, sentence: str, prefix: str) -> list[str]:
        forced = self._pieces(self._target, prefix)
        found = self._next(self._tokens(sentence), forced, _ALTERNATIVES, _PIECES_A_WORD)
        starts_word = not prefix.strip() or prefix[-1].isspace()
        texts = (
            "".join(one).removesuffix(_END).replace(_SPACE, " ")
            for one in found
            if one[0][0] == _SPACE or not starts_word
        )
        return list(dict.fromkeys(word[0].strip() for word in map(_FIRST_WORD.match, texts) if word))

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        results = self._translator.score_batch(
            [self._tokens(source) for source, _ in pairs],
            [self._pieces(self._target, target) for _, target in pairs],
            max_batch_size=BATCH_TOKENS,
            batch_type="tokens",
            max_input_length=0,
        )
        return [sum(result.log_probs) / max(1, len(result.log_probs)) for result in results]

    def _load(self, folder: Path, threads: int) -> None:
        precision = "int8" if "int8" in ctranslate2.get_supported_compute_types(self.device) else "auto"
        self._translator = ctranslate2.Translator(
            str(folder / MODEL), self.device, compute_type=precision, intra_threads=threads
        )
        self._translator.translate_batch([self._tokens("a")], max_decoding_length=1)

    def _decode(self, sources: list[list[str]], forced: list[str] | None, **options: Any) -> list[Any]:
        """By default CTranslate2 would cut long input short, and let a model repeat itself for long."""
        longest = 2 * max(map(len, sources)) + len(forced or ()) + 10
        options = {"max_decoding_length": longest, "return_scores": True} | options
        return list(
            self._translator.translate_batch(
                sources,
                [forced] if forced else None,
                max_input_length=0,
                disable_unk=True,
                return_end_token=True,
                **options,
            )
        )

    def _next(self, source: list[str], forced: list[str], count: int, length: int) -> list[list[str]]:
        options = {"num_hypotheses": count, "max_decoding_length": len(forced) + length, "beam_size": 1}
        (result,) = self._decode([source], forced, return_alternatives=True, **options)
        return [pieces for hypothesis in result.hypotheses if (pieces := hypothesis[len(forced) :])]

    def _with_begun_word(self, source: list[str], before: str, begun: str) -> list[str]:
        """Half a word would be cut into pieces that the model has never seen, so it chooses its own."""
        forced = self._pieces(self._target, before)
        wanted = _SPACE * (not before.strip() or before[-1].isspace()) + begun
        for _ in range(_STEPS_IN_A_WORD):
            pieces = (piece for piece, *_ in self._next(source, forced, _CANDIDATES, 1))
            piece = next((one for one in pieces if one.startswith(wanted) or wanted.startswith(one)), None)
            if piece is None:
                break
            forced, wanted = [*forced, piece], wanted[len(piece) :]
            if not wanted:
                return forced
        return self._pieces(self._target, before + begun)

    def _output(self, sentence: str, result: Any) -> Output:
        pieces = result.hypotheses[0]
        own = pieces[:-1] if pieces[-1:] == [_END] else pieces
        text, links = self._text(own), []
        if result.attention:
            sources = _spans(sentence, self._pieces(self._source, sentence))
            for target, row in zip(_spans(text, own), result.attention[0], strict=False):
                weights = row[len(self._prompt) : len(self._prompt) + len(sources)]
                total = sum(weights) or 1  # without what goes to the prompt and the end
                links += [
                    Link(span, target, one / total)
                    for span, one in zip(sources, weights, strict=False)
                    if one > _LEAST_WEIGHT * total
                ]
        return Output(text, math.exp(result.scores[0]), links, own is not pieces)

    def _tokens(self, sentence: str) -> list[str]:
        return [*self._prompt, *self._pieces(self._source, sentence), *self._end]

    @staticmethod
    def _pieces(processor: SentencePieceProcessor, text: str) -> list[str]:
        return list(processor.encode(text, out_type=str))

    def _text(self, pieces: list[str]) -> str:
        return str(self._target.decode_pieces(pieces)).replace(_SPACE, " ").strip()


def _batches(sources: Sequence[Sequence[str]]) -> list[list[int]]:
    """Indexes, sorted by length so that little is padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(sources)), key=lambda index: -len(sources[index])):
        if not batches or (len(batches[-1]) + 1) * len(sources[batches[-1][0]]) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(index)
    return batches


def _spans(text: str, pieces: Sequence[str]) -> list[Span]:
    """Where each piece stands. One that was normalised takes as many characters from where the last ended."""
    spans, position = [], 0
    for piece in (piece.lstrip(_SPACE) for piece in pieces):
        found = text.find(piece, position, position + len(piece) + 8)
        start = position + text[position : position + 1].isspace() if found < 0 or not piece else found
        position = min(len(text), start + len(piece))
        spans.append((min(start, position), position))
    return spans


def _length_of(prefix: str, text: str) -> int:
    return len(prefix) if text.startswith(prefix) else len(text)
