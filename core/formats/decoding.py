import codecs
from pathlib import Path

from core.errors import RedraftError
from core.localising import tr
from core.progress import Progress

# Python has these codecs too. They can give halves of characters, or take hours.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}


def decode(
    data: bytes, path: Path, named: str | None = None, progress: Progress | None = None
) -> tuple[str, str]:
    """The text without a byte-order mark, and the encoding that it was read in."""
    encoding = named or _detect(data)
    if encoding is None:
        raise RedraftError(tr("{path}: is not a text file.", path=path))
    if progress and not (named or data.isascii() or encoding.lower().startswith("utf")):
        progress.warn(
            tr(
                "{path}: is not Unicode throughout, and was read as {encoding}. Check its text.",
                path=path,
                encoding=encoding,
            )
        )
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise RedraftError(
                tr("{path}: Redraft does not read the encoding “{encoding}”.", path=path, encoding=encoding)
            )
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError as error:
        raise RedraftError(
            tr("{path}: “{encoding}” is not the name of a text encoding.", path=path, encoding=encoding[:40])
        ) from error
    except UnicodeError as error:
        raise RedraftError(
            tr(
                "{path}: is not {encoding} text ({error}). Name its encoding.",
                path=path,
                encoding=encoding,
                error=error,
            )
        ) from error


def _detect(data: bytes) -> str | None:
    from chardet import EncodingEra, detect

    # Nobody's files come in DOS or mainframe code pages, or in those that look like ASCII, but a short
    # text can pass for one of them.
    found = detect(
        data,
        max_bytes=len(data) + 1,
        encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC,
        exclude_encodings=("hz", "utf-7"),
        prefer_superset=not data.isascii(),
    )
    return found["encoding"]
