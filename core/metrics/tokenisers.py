"""The tokens of the metrics that do not take a TER profile's."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..text.tokens import tokenize
from .options import Options

_FIRST_SYMBOL = 2  # the code points below it are free to mask tokens with


class Tokeniser(NamedTuple):
    name: str
    split: Callable[[str], list[str]]


SPACE = Tokeniser("space", str.split)
UAX29 = Tokeniser("uax29", tokenize)


def chosen_tokeniser(options: Options) -> Tokeniser | None:
    """None leaves the choice to the metric. The usual tokenisers cannot split text without spaces."""
    if options.tokens == "space":
        return SPACE
    return UAX29 if options.tokens == "uax29" or options.language.unspaced else None


def bleu_tokeniser(options: Options) -> Tokeniser:
    """sacrebleu's, except where that needs MeCab or has none for the script."""
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
    from sacrebleu.tokenizers.tokenizer_zh import TokenizerZh

    chinese = options.tokens == "auto" and options.language.base == "zh"
    if not chinese and (chosen := chosen_tokeniser(options)):
        return chosen
    spaced: Callable[[str], str] = (TokenizerZh if chinese else Tokenizer13a)()
    return Tokeniser("zh" if chinese else "13a", lambda text: spaced(text.rstrip()).split())


def as_symbols(texts: Iterable[Sequence[str]]) -> list[str]:
    """Each text with one character a token, so that runs of tokens are quick to cut, find and compare."""
    symbols: dict[str, str] = {}
    return [
        "".join(
            [symbols.get(one) or symbols.setdefault(one, chr(_FIRST_SYMBOL + len(symbols))) for one in text]
        )
        for text in texts
    ]
