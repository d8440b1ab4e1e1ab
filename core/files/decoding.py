import codecs
import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import RedraftError
from ..progress import Progress
from ..text.languages import Language, language

# Python has these codecs too. They can give halves of characters, or take hours.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
# The detector does not know these languages. Each shares its encodings with one that it knows.
_WRITTEN_LIKE = dict.fromkeys(("af", "ca", "eu", "fil", "gl", "lb", "nb", "nn", "oc", "sw", "tl"), "en")
_WRITTEN_LIKE |= {"bs-Latn": "hr", "sr-Latn": "hr", "az-Latn": "tr", "fo": "is", "yue": "zh"}
# These keep their accented small letters in one range. Without any, "Où" would pass for "O˘".
_LATIN_ON_A_MAC = ("mac-iceland", "mac-latin2", "mac-roman", "mac-turkish")
_LETTER_ON_A_MAC = re.compile(rb"[\x80-\x9f]")
_MARKS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")  # UTF-32's begins like UTF-16's
_WITHOUT_MARK = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}

Languages = Sequence[Language | None]  # those that a file is written in, with None for an unknown one


def decode(
    data: bytes,
    path: Path,
    named: str | None = None,
    progress: Progress | None = None,
    languages: Languages = (),
) -> tuple[str, str]:
    """The text without a byte-order mark, and the encoding that it was read in."""
    encoding = named or _detect(data, languages)
    if encoding is None:
        raise RedraftError("{path}: is not a text file.", path=path)
    if progress and not (named or data.isascii() or encoding.lower().startswith("utf")):
        progress.warn(
            "{path}: is not Unicode throughout, and was read as {encoding}. Check its text.",
            path=path,
            encoding=encoding,
        )
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise RedraftError(
                "{path}: Redraft does not read the encoding “{encoding}”.", path=path, encoding=encoding
            )
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError as error:
        raise RedraftError(
            "{path}: “{encoding}” is not the name of a text encoding.", path=path, encoding=encoding[:40]
        ) from error
    except UnicodeError as error:
        raise RedraftError(
            "{path}: is not {encoding} text ({error}). Name its encoding.",
            path=path,
            encoding=encoding,
            error=error,
        ) from error


def mark_and_codec(data: bytes, encoding: str) -> tuple[bytes, str]:
    """The byte-order mark of a file that was read in that encoding, and the codec of what follows it."""
    name = codecs.lookup(encoding).name
    for codec in _MARKS if name.startswith("utf") else ():
        if data.startswith(mark := "\ufeff".encode(codec)):
            return mark, codec
    return b"", _WITHOUT_MARK.get(name, name)


def _detect(data: bytes, languages: Languages) -> str | None:
    from chardet import EncodingEra, detect

    candidates = _encodings_of(languages)
    # Nobody's files come in DOS or mainframe code pages, or in those that look like ASCII, but a short
    # text can pass for one of them.
    found = detect(
        data,
        max_bytes=len(data) + 1,
        encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC,
        include_encodings=candidates,
        exclude_encodings=("hz", "utf-7", *(() if _LETTER_ON_A_MAC.search(data) else _LATIN_ON_A_MAC)),
        no_match_encoding="cp1252" if candidates is None or "cp1252" in candidates else "utf-8",
        prefer_superset=not data.isascii(),
    )
    return found["encoding"]


def _encodings_of(languages: Languages) -> list[str] | None:
    """Unicode, and the older encodings of these languages. A few words can pass for those of any other."""
    from chardet.registry import REGISTRY

    known = {code for one in REGISTRY.values() for code in one.languages}
    wanted = set()
    for one in languages:
        if one is None:
            return None
        code = _WRITTEN_LIKE.get(f"{one.base}-{one.script}") or _WRITTEN_LIKE.get(one.base, one.base)
        wanted |= (
            {code} if code in known else {other for other in known if language(other).script == one.script}
        )
    if not languages:
        return None
    return [name for name, one in REGISTRY.items() if not one.languages or wanted.intersection(one.languages)]
