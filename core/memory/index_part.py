"""An immutable index of the units in one range of ids.

Units are sorted by their number of tokens. Each of 256 bitmaps says which units hold a token of that hash.
Adding up the bitmaps of a query's tokens counts, for 64 units at a time, how many tokens each can share with
it, and no unit is more similar than that count allows. The units' sketches are kept as well, shortest first
and as far as there is room: they rule out most of those that pass, whose rows would have to be read.
"""

import struct
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .sketches import close_to, shape_hash, sketcher

Integers = NDArray[np.int64]
_Bitmap = NDArray[np.uint64]

# Raise it with any change to the layout, to tokens or to shapes: stored parts are then built again.
FORMAT = 1

_HEADER = struct.Struct("<6q")
_BITMAPS, _WORD = 256, 64
_STEP = 97  # a token that comes again moves on by this many bitmaps, so that each time counts
_SKETCH_BYTES_A_UNIT = 20
_PIECES_REMEMBERED = 100_000
_TOKENS_AT_ONCE = 200_000


class IndexPart:
    """Of the units with ids above ``after``, up to ``last``. The arrays are views of ``data``."""

    after: int
    last: int
    digest: int
    size: int

    def __init__(self, data: bytes) -> None:
        self.data, self._read_up_to = data, _HEADER.size
        self.after, self.last, self.digest, self.size, classes, shapes = _HEADER.unpack_from(data)
        self._bitmaps = self._take("<u8", _BITMAPS * _words(self.size)).reshape(_BITMAPS, -1)
        self._lengths, counts = self._take("<i8", classes), self._take("<i8", classes)
        self._ids, self._shape_ids = (self._take(_id_type(self.last), n) for n in (self.size, shapes))
        self._shapes = self._take("<u4", shapes)
        self._starts = np.cumsum(np.append(0, counts))
        self._sketch_starts = self._read_up_to + np.cumsum(np.append(0, counts * self._lengths))

    def with_shape(self, shape: int) -> Iterator[int]:
        """Newest first."""
        start, end = (self._shapes.searchsorted(np.uint32(shape), side) for side in ("left", "right"))
        return map(int, self._shape_ids[start:end][::-1])

    def candidates(self, sketch: bytes, lowest: int) -> tuple[Integers, Integers]:
        """The highest percentage that they can have, and the ids, of all that may reach ``lowest``."""
        places, overlaps = self._sharing_enough(sketch, lowest)
        classes = self._starts.searchsorted(places, "right") - 1
        lengths = self._lengths[classes]
        bounds = 100 * np.minimum(overlaps, lengths) // np.maximum(lengths, len(sketch))
        starts = self._sketch_starts[classes] + (places - self._starts[classes]) * lengths
        sketched = np.flatnonzero((bounds >= lowest) & (starts + lengths <= len(self.data)))
        spans = map(slice, starts[sketched].tolist(), (starts + lengths)[sketched].tolist())
        bounds[sketched] = 0
        if close := close_to(sketch, list(map(self.data.__getitem__, spans)), lowest):
            percents, which = np.array(close).T
            bounds[sketched[which]] = percents
        return bounds[bounds >= lowest], self._ids[places[bounds >= lowest]].astype(np.int64)

    def _sharing_enough(self, sketch: bytes, lowest: int) -> tuple[Integers, Integers]:
        """Their places, and how many tokens each can have in common with the query."""
        shortest, longest = -(-lowest * len(sketch) // 100), 100 * len(sketch) // lowest
        first, end = self._lengths.searchsorted([shortest, longest + 1])
        if first == end:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        # A word of the bitmaps needs what the shortest of its units needs.
        needed = -(-lowest * np.maximum(self._lengths[first:end], len(sketch)) // 100)
        edges = -(-self._starts[first : end + 1] // _WORD)
        edges[0] = self._starts[first] // _WORD
        # Each counter starts so far below its top bit that it gets there with what it needs.
        top = len(sketch).bit_length()
        initial = ((1 << top) - needed) >> np.arange(top + 1)[:, None] & 1
        planes = np.repeat((-initial).view(np.uint64), np.diff(edges), axis=1)
        rows = _bitmaps_of(np.frombuffer(sketch, np.uint8)[None, :])[0].tolist()
        _add_up(list(planes), map(self._bitmaps[:, edges[0] : edges[-1]].__getitem__, rows))
        words = np.flatnonzero(planes[top] != 0)
        bits = np.unpackbits(planes.take(words, axis=1).view(np.uint8), axis=1, bitorder="little")
        hits = np.flatnonzero(bits[top].view(np.bool_))
        words = words[hits // _WORD] + edges[0]
        surplus = (1 << np.arange(top)) @ bits[:top, hits]
        return words * _WORD + hits % _WORD, needed[edges.searchsorted(words, "right") - 1] + surplus

    def _take(self, kind: str, count: int) -> NDArray[Any]:
        taken = np.frombuffer(self.data, kind, count, self._read_up_to)
        self._read_up_to += taken.nbytes
        return taken


class PartBuilder:
    def __init__(self) -> None:
        self._sketch_of = sketcher(_PIECES_REMEMBERED)
        self._by_length: dict[int, tuple[array[int], bytearray]] = defaultdict(
            lambda: (array("q"), bytearray())
        )
        self._shapes, self._shape_ids = array("q"), array("q")

    def add(self, units: Iterable[tuple[int, str]]) -> None:
        """Ids, which must ascend, and sources."""
        for unit_id, source in units:
            sketch = self._sketch_of(source)
            ids, sketches = self._by_length[len(sketch)]
            ids.append(unit_id)
            sketches += sketch
            if (shape := shape_hash(source)) is not None:
                self._shapes.append(shape)
                self._shape_ids.append(unit_id)

    def finish(self, after: int, last: int, digest: int) -> bytes:
        lengths = sorted(filter(None, self._by_length))
        ids, sketches = ([self._by_length[length][side] for length in lengths] for side in (0, 1))
        size, order = sum(map(len, ids)), np.argsort(self._shapes, kind="stable")
        return b"".join(
            [
                _HEADER.pack(after, last, digest, size, len(lengths), len(order)),
                self._bitmaps(lengths, size).reshape(-1).data,
                np.array([*lengths, *map(len, ids)], "<i8").data,
                *(np.array(own, _id_type(last)).data for own in ids),
                np.array(self._shape_ids, _id_type(last))[order].data,
                np.array(self._shapes, "<u4")[order].data,
                b"".join(sketches)[: _SKETCH_BYTES_A_UNIT * size],
            ]
        )

    def _bitmaps(self, lengths: list[int], size: int) -> NDArray[np.uint8]:
        bitmaps, place = np.zeros((_BITMAPS, _words(size) * _WORD // 8), np.uint8), 0
        for length in lengths:
            sketches = np.frombuffer(self._by_length[length][1], np.uint8).reshape(-1, length)
            step = _TOKENS_AT_ONCE // length + 1
            for start in range(0, len(sketches), step):
                rows, skipped = _bitmaps_of(sketches[start : start + step]), place % 8
                bits = np.zeros((_BITMAPS, skipped + len(rows)), np.bool_)
                bits[rows, skipped + np.arange(len(rows))[:, None]] = True
                packed = np.packbits(bits, axis=1, bitorder="little")
                bitmaps[:, place // 8 : place // 8 + packed.shape[1]] |= packed
                place += len(rows)
        return bitmaps


def _bitmaps_of(sketches: NDArray[np.uint8]) -> Integers:
    """The bitmap of each token, for sketches of one length."""
    codes, places = np.sort(sketches, axis=1), np.arange(sketches.shape[1])
    is_first = np.ones(codes.shape, np.bool_)
    is_first[:, 1:] = codes[:, 1:] != codes[:, :-1]
    times_before = places - np.maximum.accumulate(is_first * places, axis=1)
    return np.asarray((codes + _STEP * times_before) & (_BITMAPS - 1))


def _add_up(planes: list[_Bitmap], bitmaps: Iterable[_Bitmap]) -> None:
    """Adds to counters whose n-th bits are in the n-th plane. Taking two at a time halves the carries."""
    waiting: dict[int, _Bitmap] = {}
    scratch = np.empty_like(planes[0])

    def add(level: int, bitmap: _Bitmap) -> None:
        while (other := waiting.pop(level, None)) is not None:
            plane = planes[level]
            carry = plane & other
            plane ^= other
            carry |= np.bitwise_and(plane, bitmap, out=scratch)
            plane ^= bitmap
            level, bitmap = level + 1, carry
        waiting[level] = bitmap

    for bitmap in bitmaps:
        add(0, bitmap)
    for level, plane in enumerate(planes):
        if (left := waiting.pop(level, None)) is not None:
            add(level + 1, plane & left)
            plane ^= left


def _words(units: int) -> int:
    return -(-units // _WORD)


def _id_type(last: int) -> str:
    return "<u4" if last < 1 << 32 else "<i8"
