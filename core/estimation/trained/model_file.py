"""A model's file: a zip of a JSON document, bare arrays and the record of training. Loading runs no code.

The document mirrors the fields of ``Estimator`` and its parts, so renaming one needs a new ``FORMAT``.
"""

import json
import math
import zipfile
import zlib
from dataclasses import asdict, fields, is_dataclass
from io import BytesIO
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from ...errors import RedraftError
from ...files.disk import MAX_FILE_BYTES, read_bytes, refuse_other_kind, written_beside
from ...files.names import MODEL_SUFFIX
from ...localising import tr
from ...text.languages import Language, LanguagePair, find_language
from ..cases import IndicatorFamily
from .estimator import Estimator
from .hash_table import require
from .record import TrainingRecord

FORMAT = 1
_KIND = "redraft-estimator"
_DOCUMENT, _RECORD = "model.json", "training.json"
_MAX_DOCUMENT_BYTES = 2_000_000
_MAX_RECORD_BYTES = 100_000_000  # the fingerprints of six million sources
_LARGEST_NUMBER = 1e30
_DAMAGE = (ValueError, KeyError, EOFError, OverflowError, RuntimeError, zipfile.BadZipFile, zlib.error)


def save_estimator(path: Path, estimator: Estimator, record: TrainingRecord | None = None) -> None:
    members: dict[str, bytes] = {}
    document = {"kind": _KIND, "format": FORMAT, "model": _written(estimator, members)}
    members[_DOCUMENT] = json.dumps(document, indent=1).encode()
    if sum(map(len, members.values())) > MAX_FILE_BYTES:
        raise RedraftError(
            "{path}: the model would be over {megabytes} MB. Use fewer rows.",
            path=path,
            megabytes=MAX_FILE_BYTES // 10**6,
        )
    with written_beside(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in members.items():
            # Without a date, so that the same data give the same file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
        if record:
            archive.writestr(zipfile.ZipInfo(_RECORD), json.dumps(asdict(record)), zipfile.ZIP_DEFLATED)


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
            "{path}: is a model for {languages}, not for {wanted}.",
            path=path,
            languages=estimator.languages,
            wanted=languages,
        )
    return estimator


def load_record(path: Path) -> TrainingRecord | None:
    """Of a file that ``load_estimator`` has accepted. None if the estimator was saved alone."""
    from pydantic import TypeAdapter

    try:
        with zipfile.ZipFile(path) as archive:
            if _RECORD not in archive.namelist():
                return None
            return TypeAdapter(TrainingRecord).validate_json(
                _Reader(archive).member(_RECORD, _MAX_RECORD_BYTES)
            )
    except (OSError, *_DAMAGE) as error:
        raise RedraftError(
            "{path}: the record of its training is damaged. Copy or train it again.", path=path
        ) from error


def check_destination(path: Path) -> None:
    refuse_other_kind(path, "model", load_estimator)


def models_beside(data: Path) -> list[Path]:
    """The newest first."""
    models = (path for path in data.parent.glob(f"*{MODEL_SUFFIX}") if path.is_file())
    return sorted(models, key=lambda path: -path.stat().st_mtime)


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
