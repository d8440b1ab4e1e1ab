"""A model's file: a zip of one JSON document and bare arrays of numbers. Loading it runs no code.

The document mirrors the fields of ``Estimator`` and its parts, so renaming one needs a new ``FORMAT``.
"""

import json
import math
import zipfile
import zlib
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from core.errors import RedraftError
from core.estimation.cases import IndicatorFamily
from core.estimation.trained.estimator import Estimator
from core.estimation.trained.hash_table import require
from core.files.disk import MAX_FILE_BYTES, read_bytes, written_beside
from core.localising import tr
from core.text.languages import Language, LanguagePair, find_language

FORMAT = 1
_KIND = "redraft-estimator"
_DOCUMENT = "model.json"
_MAX_DOCUMENT_BYTES = 2_000_000
_LARGEST_NUMBER = 1e30
_DAMAGE = (ValueError, KeyError, EOFError, OverflowError, RuntimeError, zipfile.BadZipFile, zlib.error)


def save_estimator(path: Path, estimator: Estimator) -> None:
    members: dict[str, bytes] = {}
    document = {"kind": _KIND, "format": FORMAT, "model": _written(estimator, members)}
    members[_DOCUMENT] = json.dumps(document, indent=1).encode()
    if sum(map(len, members.values())) > MAX_FILE_BYTES:
        raise RedraftError(
            "{path}: the model would be over {max_file_bytes} MB. Use fewer rows.",
            path=path,
            max_file_bytes=MAX_FILE_BYTES // 10**6,
        )
    with written_beside(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in members.items():
            # Without a date, so that the same data give the same file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)


def load_estimator(path: Path, languages: LanguagePair | None = None) -> Estimator:
    content = read_bytes(path)
    foreign = RedraftError("{path}: is not a model from “redraft estimate train”.", path=path)
    if not content.startswith(b"PK"):
        raise foreign
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if _DOCUMENT not in archive.namelist():
                raise foreign
            reader = _Reader(archive)
            document = json.loads(reader.member(_DOCUMENT, _MAX_DOCUMENT_BYTES))
            if not isinstance(document, dict) or document.get("kind") != _KIND:
                raise foreign
            if reader.read(int, document["format"]) > FORMAT:
                raise RedraftError(
                    "{path}: is a model from a later release. Update Redraft to use it.", path=path
                )
            require(document["format"] == FORMAT, "its format is unknown")
            estimator: Estimator = reader.read(Estimator, document["model"])
    except _DAMAGE as error:
        cause = error if type(error) is ValueError else tr("it is cut short or altered")
        raise RedraftError(
            "{path}: is a damaged model: {cause}. Copy or train it again.", path=path, cause=cause
        ) from error
    if languages and not estimator.languages.fits(languages):
        raise RedraftError(
            "{path}: is a model for {languages}, not for {other_languages}.",
            path=path,
            languages=estimator.languages,
            other_languages=languages,
        )
    return estimator


def _written(value: Any, members: dict[str, bytes]) -> Any:
    if isinstance(value, Language):
        return value.code
    if isinstance(value, np.ndarray):
        name = f"arrays/{len(members)}"
        stored = value.astype(value.dtype.newbyteorder("<"))
        members[name] = stored.tobytes()
        return {"member": name, "type": stored.dtype.str, "shape": list(value.shape)}
    if is_dataclass(value):
        return {field.name: _written(getattr(value, field.name), members) for field in fields(value)}
    return [_written(one, members) for one in value] if isinstance(value, list) else value


class _Reader:
    """Builds only the types that ``Estimator`` declares, whatever the file says."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._bytes_left = MAX_FILE_BYTES

    def member(self, name: str, most: int) -> bytes:
        entry = self._archive.getinfo(name)
        require(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), "its packing is unknown")
        require(entry.file_size <= min(most, self._bytes_left), "a part of it is too large")
        self._bytes_left -= entry.file_size
        with self._archive.open(entry) as file:
            return file.read(entry.file_size)

    def read(self, kind: Any, value: Any) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is UnionType:
            return None if value is None else self.read(arguments[0], value)
        if origin is np.ndarray:
            return self._array(np.dtype(get_args(arguments[1])[0]), self.read(dict, value))
        if origin is list:
            return [self.read(arguments[0], one) for one in self.read(list, value)]
        if origin is dict:
            return {name: self.read(arguments[1], one) for name, one in self.read(dict, value).items()}
        if kind is IndicatorFamily:
            return IndicatorFamily(self.read(str, value))
        if kind is Language:
            language = find_language(self.read(str, value))
            require(language, "a language is unknown")
            return language
        if isinstance(kind, type) and is_dataclass(kind):
            hints = get_type_hints(kind)
            require(self.read(dict, value).keys() == hints.keys(), "a part is missing or unknown")
            return kind(**{name: self.read(hint, value[name]) for name, hint in hints.items()})
        if kind is float and type(value) is int:
            value = float(value)
        require(type(value) is kind, "a value is of the wrong kind")
        require(kind is not float or abs(value) < _LARGEST_NUMBER, "a number is out of range")
        return value

    def _array(self, kind: np.dtype[Any], entry: dict[str, Any]) -> Any:
        stored, shape = kind.newbyteorder("<"), self.read(list[int], entry["shape"])
        require(entry["type"] == stored.str, "an array is of the wrong kind")
        require(len(shape) in (1, 2) and min(shape) >= 0, "an array has the wrong shape")
        size = math.prod(shape) * kind.itemsize
        content = self.member(self.read(str, entry["member"]), size)
        require(len(content) == size, "an array is cut short")
        array = np.frombuffer(content, stored).astype(kind).reshape(shape)
        require(kind.kind != "f" or (np.abs(array) < _LARGEST_NUMBER).all(), "a number is out of range")
        return array
