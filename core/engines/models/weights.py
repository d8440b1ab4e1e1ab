"""Reading a model's weights without PyTorch. A pickle may name only what tensors are made of."""

import pickle
import struct
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..interface import EngineError

Weights = dict[str, NDArray[np.float32]]

_STORAGES = {"FloatStorage": "F32", "HalfStorage": "F16", "BFloat16Storage": "BF16", "LongStorage": "I64"}
_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2", "I64": "<i8"}


class _Storage(NamedTuple):
    kind: str
    key: str


class _Tensor(NamedTuple):
    storage: _Storage
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


def read_weights(path: Path) -> Weights:
    try:
        return _read(path)
    except (EngineError, OSError, MemoryError):
        raise
    except Exception as error:  # what pickle, zipfile and safetensors say of it helps no user
        raise EngineError("its {name} is damaged or incomplete", name=path.name) from error


def _read(path: Path) -> Weights:
    if path.suffix == ".safetensors":
        from safetensors import deserialize

        tensors = deserialize(path.read_bytes())  # type: ignore[no-untyped-call]
        return {name: _floats(one["data"], one["dtype"]).reshape(one["shape"]) for name, one in tensors}
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            file.seek(0)
            return _read_old_torch(file, path.stat().st_size)
    with zipfile.ZipFile(path) as archive:
        if sum(one.file_size for one in archive.infolist()) > 2 * path.stat().st_size:
            raise EngineError("its weights are packed, which PyTorch's never are")
        index = next(name for name in archive.namelist() if name.endswith("data.pkl"))
        with archive.open(index) as file:
            described = _Unpickler(file).load()
        return _built(described, lambda one: archive.read(f"{index.removesuffix('.pkl')}/{one.key}"))


def _read_old_torch(file: IO[bytes], size: int) -> Weights:
    """Before version 1.6: three pickles of header, the tensors, their storages' keys, and then the data."""
    *_, described, keys = (_Unpickler(file).load() for _ in range(5))
    kinds = {one.storage.key: one.storage.kind for one in described.values()}
    data = {}
    for key in keys:
        (count,) = struct.unpack("<q", file.read(8))
        data[key] = file.read(max(0, min(size, count * np.dtype(_TYPES[kinds[key]]).itemsize)))
    return _built(described, lambda storage: data[storage.key])


def _built(described: dict[str, _Tensor], read: Callable[[_Storage], bytes]) -> Weights:
    storages = {
        storage: _floats(read(storage), storage.kind)
        for storage in {one.storage for one in described.values()}
    }
    weights = {}
    for name, (storage, offset, shape, strides) in described.items():
        # Unlike as_strided, this refuses to look outside the buffer.
        view = np.ndarray(shape, np.float32, storages[storage], offset * 4, tuple(4 * one for one in strides))
        if view.size > storages[storage].size:
            raise EngineError("its tensor {name} is larger than its data", name=name)
        weights[name] = view
    return weights


def _floats(data: bytes, kind: str) -> NDArray[np.float32]:
    values = np.frombuffer(data, _TYPES[kind])
    return (values.astype(np.uint32) << 16).view(np.float32) if kind == "BF16" else values.astype(np.float32)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return lambda *arguments: _Tensor(*arguments[:4])
        if (module, name) == ("torch._utils", "_rebuild_parameter"):
            return lambda tensor, *_: tensor
        if module == "torch" and name in _STORAGES:
            return _STORAGES[name]
        raise EngineError(
            "its weights ask to run {module}.{name}, and Redraft runs no code from a model",
            module=module,
            name=name,
        )

    def persistent_load(self, pid: Any) -> _Storage:
        return _Storage(str(pid[1]), str(pid[2]))
