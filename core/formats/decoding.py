from pathlib import Path

import chardet

from core.errors import RedraftError

_LOOK_LIKE_ASCII = ("hz", "utf-7")


def decode(data: bytes, path: Path, encoding: str | None = None) -> tuple[str, str]:
    """The text without a byte-order mark, and the encoding that it was read in."""
    encoding = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=_LOOK_LIKE_ASCII
        )["encoding"]
    )
    if encoding is None:
        raise RedraftError(f"{path}: is not a text file.")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError as error:
        raise RedraftError(f"{path}: “{encoding}” is not the name of a text encoding.") from error
    except UnicodeError as error:
        raise RedraftError(f"{path}: is not {encoding} text ({error}). Name its encoding.") from error
