"""Plain files that people write by hand, read into dataclasses."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..errors import RedraftError
from ..localising import tr
from .decoding import decode
from .disk import read_bytes, written_beside

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")

_MOST_BYTES = 2_000_000
# tomllib's time and memory grow with the square of a key's parts.
_DEEP_KEY = re.compile(r"""(?<![^\n{,\[])(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){100}""")
_CAUSES = {"unexpected_keyword_argument": "is not a setting that Redraft knows", "missing": "is missing"}


class Strict:
    """A dataclass with this base refuses a misspelt name."""

    __pydantic_config__ = {"extra": "forbid", "coerce_numbers_to_str": True}  # noqa: RUF012


def read_toml(path: Path, shape: type[T]) -> T:
    import tomllib

    if _DEEP_KEY.search(text := _text(path)):
        raise RedraftError("{path}: has a key that is more than 100 levels deep.", path=path)
    try:
        written = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        refusal = tr("{path}: is not valid TOML: {error}.", path=path, error=str(error)[:200])
        if "\\" in str(error) or "hex" in str(error):
            refusal += tr(" Put text with a \\ between single quotes.")
        raise RedraftError(refusal) from error
    return validated(shape, written, str(path))


def read_json(path: Path, shape: type[T]) -> T:
    from pydantic_core import from_json  # unlike json, it refuses half of a surrogate pair

    try:
        written = from_json(_text(path))
    except ValueError as error:
        raise RedraftError("{path}: is not valid JSON: {error}.", path=path, error=error) from error
    return validated(shape, written, str(path))


def write_toml(path: Path, value: object) -> None:
    """Leaves out what is at its default."""
    import tomli_w

    written = _adapter(cast(Any, type(value))).dump_python(value, exclude_defaults=True)
    with written_beside(path) as draft:
        draft.write_text(tomli_w.dumps(written, multiline_strings=True), encoding="utf-8")


def validated(shape: type[T], data: object, where: str) -> T:
    from pydantic import ValidationError

    try:
        return cast(T, _adapter(cast(Any, shape)).validate_python(data))
    except ValidationError as error:
        # A misspelt name is both unknown and missing, and the first is the cause.
        first = min(error.errors(), key=lambda one: one["type"] == "missing")
        place = " ".join(
            str(step + 1) if isinstance(step, int) else f"“{step[:60]}”" for step in first["loc"]
        )
        cause = _CAUSES.get(first["type"]) or first["msg"].removeprefix("Input ")
        raise RedraftError(f"{where}: {place} {cause}.") from None


def _text(path: Path) -> str:
    return decode(read_bytes(path, _MOST_BYTES), path)[0]


@cache
def _adapter(shape: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(shape)
