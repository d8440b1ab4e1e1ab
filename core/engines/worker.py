"""What the process of an engine or of the encoder holds. Only there are their libraries loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.engines.catalogue import read_manifest
from core.engines.interface import EngineError
from core.engines.kinds.description import EngineKind
from core.engines.translator import Translator
from core.text.languages import LanguagePair, language


def translator(kind: EngineKind, folder: Path, source: str, target: str, threads: int) -> Translator:
    with _loading():
        engine = kind.start(read_manifest(folder), folder, threads)
    return Translator(engine, LanguagePair(language(source), language(target)))


def encoder(folder: Path, threads: int) -> object:
    from core.engines.encoder import Encoder

    with _loading():
        return Encoder(folder, threads)


@contextmanager
def _loading() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:
        raise EngineError(
            "its files are missing or damaged ({error}). Remove it and add it again.",
            error=str(error).strip(),
        ) from error
