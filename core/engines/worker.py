"""What the process of an engine or of the encoder holds. Only there are their libraries loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.engines.catalogue import APERTIUM, read_manifest
from core.engines.interface import Engine, EngineError
from core.engines.translator import Translator
from core.text.languages import LanguagePair, language


def translator(folder: Path, source: str, target: str, threads: int) -> Translator:
    return Translator(_start(folder, threads), LanguagePair(language(source), language(target)))


def encoder(folder: Path, threads: int) -> object:
    from core.engines.encoder import Encoder

    with _loading():
        return Encoder(folder, threads)


def _start(folder: Path, threads: int) -> Engine:
    installed = read_manifest(folder)
    if installed.kind == APERTIUM:
        from core.engines.apertium import Apertium

        return Apertium(installed.model)
    from core.engines.neural import Neural

    with _loading():
        return Neural(folder, installed, threads)


@contextmanager
def _loading() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:
        raise EngineError(
            "its files are missing or damaged ({error}). Remove it and add it again.",
            error=str(error).strip(),
        ) from error
