"""Numbers looked up by hashed words, which is the form of all that a model learns about text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


def require(condition: object, what: str) -> None:
    """Each part of a model checks itself when it is made, so that a damaged file cannot load."""
    if not condition:
        raise ValueError(what)


def joined(first: Keys, second: Keys | int) -> Keys:
    """The keys of ordered pairs."""
    mixed = first * _MIXER
    keys: Keys = (mixed ^ (mixed >> np.uint64(29))) + np.asarray(second, np.uint64)
    return keys


@dataclass(frozen=True)
class HashTable:
    keys: Keys  # ascending
    values: NDArray[np.float32]

    def __post_init__(self) -> None:
        require(self.keys.ndim == 1 and self.keys.shape == self.values.shape, "a table is uneven")
        require((self.keys[1:] > self.keys[:-1]).all(), "a table is out of order")

    @classmethod
    def of(cls, keys: Keys, values: Floats | Indexes) -> "HashTable":
        return cls(keys, values.astype(np.float32))

    @classmethod
    def summing(cls, keys: Keys) -> "HashTable":
        return cls.of(*np.unique(keys, return_counts=True))

    def __getitem__(self, keys: Keys) -> Floats:
        """0 for a key that it lacks."""
        if not len(self.keys):
            return np.zeros(keys.shape)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.values[places], 0).astype(np.float64)


def require_counts(*tables: HashTable) -> None:
    require(all((table.values >= 0).all() for table in tables), "a count is negative")
