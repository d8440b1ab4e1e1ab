"""The search index of one file: stored parts, and a tail of the units that were added since."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from sqlalchemy import Connection

from ..errors import Cancelled, RedraftError, StorageError
from ..processes import parent
from ..progress import Progress
from ..store.connections import fetch
from . import index_store as store
from .index_cache import cache_part, cached_part
from .index_part import IndexPart
from .sketches import close_to, shape_hash, sketch_of

_MOST_SCANNED = 12_000  # reading more into the tail would hold up typing
_SECONDS_BEFORE_RETRY = 60
_CANDIDATES_AT_ONCE = 256


class FuzzyIndex:
    """Names every unit that a full scan would find, among few others. For one thread at a time."""

    def __init__(
        self, shared: Path | None = None, store_in_file: Callable[[IndexPart], bool] | None = None
    ) -> None:
        """``shared`` is the path of a memory file, which may be replaced or be read-only."""
        self._shared, self._store_in_file = shared, store_in_file
        self._listed: list[store.Stored] | None = None
        self._parts: list[IndexPart] = []
        self._built: list[IndexPart] = []  # those of them that the file does not hold
        self._tail, self._is_doubted = _Tail(0), False
        self._building: _Building | None = None
        self.is_behind = False  # some units cannot be found until a part has been built

    @property
    def is_building(self) -> bool:
        return bool(self._building and self._building.is_alive())

    @property
    def failure(self) -> str | None:
        return self._building.failure if self._building else None

    def doubt(self) -> None:
        """Someone else has changed the file, and may have put another in its place."""
        self._is_doubted = True

    def catch_up(self, connection: Connection, progress: Progress, *, wait: bool) -> None:
        """Unless it may ``wait``, it leaves building to the background, and may then be behind."""
        self._take_built()
        if (listed := store.list_parts(connection)) != self._listed or self._is_doubted:
            self._choose_parts(connection, listed)
        last, room = store.last_id(connection), _MOST_SCANNED - len(self._tail.ids)
        is_new = last > self._tail.last
        self.is_behind = is_new and store.count_after(connection, self._tail.last, room + 1) > room
        if self.is_behind and wait:
            self._build_now(connection, last, progress)
        elif is_new and not self.is_behind:
            self._tail.extend(connection, last)
        if (self.is_behind or len(self._tail.ids) > store.MOST_UNINDEXED) and not (wait or self._building):
            last = max(last, self._tail.last)
            after = store.start_of_next(self._parts, last)
            self._building = _Building(store.file_of(connection), after, last, self._keep)

    def search(self, source: str, lowest: int) -> Iterator[tuple[int, int]]:
        """The highest percentage that it can have, and the id, of each candidate: best and newest first."""
        if not (sketch := sketch_of(source)):
            return
        near = [(bound, self._tail.ids[at]) for bound, at in close_to(sketch, self._tail.sketches, lowest)]
        found = [part.candidates(sketch, max(lowest, 1)) for part in self._parts]
        bounds, ids = np.hstack([np.array(near, np.int64).reshape(-1, 2).T, *found])
        order = np.lexsort((ids, bounds))[::-1]
        for start in range(0, len(order), _CANDIDATES_AT_ONCE):
            some = order[start : start + _CANDIDATES_AT_ONCE]
            yield from zip(bounds[some].tolist(), ids[some].tolist(), strict=True)

    def with_shape_of(self, source: str) -> Iterator[int]:
        """The ids of those that may differ from it in numbers alone, newest first."""
        if (shape := shape_hash(source)) is not None:
            yield from reversed(self._tail.by_shape.get(shape, ()))
            for part in reversed(self._parts):
                yield from part.with_shape(shape)

    def unstored(self) -> list[IndexPart]:
        self._take_built()
        return self._built

    def close(self) -> None:
        if self._building:
            self._building.stop()
        self._listed, self._parts, self._built, self._building = None, [], [], None

    def _choose_parts(self, connection: Connection, listed: list[store.Stored]) -> None:
        parts, built, covered = [], [], 0
        while True:
            stored = store.load_part(connection, listed, covered)
            other = self._built_part(connection, covered, stored.last if stored else covered)
            if not (part := other or stored):
                break
            parts.append(part)
            built += [part] if other else []
            covered = part.last
        if self._tail.after != covered or (self._is_doubted and not self._tail.is_true_to(connection)):
            self._tail = _Tail(covered)
        self._listed, self._parts, self._built, self._is_doubted = listed, parts, built, False

    def _built_part(self, connection: Connection, after: int, beyond: int) -> IndexPart | None:
        part = next((one for one in self._built if one.after == after), None)
        is_trusted = self._shared is None or (part in self._parts and not self._is_doubted)
        if part is None and self._shared:
            part = cached_part(self._shared, after)
        if part is None or part.last <= beyond:
            return None
        return part if is_trusted or part.digest == store.digest_of(connection, after, part.last) else None

    def _take_built(self) -> None:
        building = self._building
        if building and not building.is_alive() and time.monotonic() >= building.retry_at:
            self._building = None
            if building.part:
                self._add_built(building.part)

    def _add_built(self, part: IndexPart) -> None:
        self._built, self._listed = [*(one for one in self._built if one.after < part.after), part], None

    def _build_now(self, connection: Connection, last: int, progress: Progress) -> None:
        after, part = store.start_of_next(self._parts, last), None
        digest = store.digest_of(connection, after, last)
        with suppress(StorageError):  # locked by this very transaction
            file = store.file_of(connection)
            data = parent.run_apart(store.build_from_file, file, after, last, digest, progress=progress)
            part = IndexPart(data) if data else None
        if part is None or part.digest != digest:  # only this transaction sees these units
            part = store.build_here(connection, after, last, progress)
        if self._shared:
            cache_part(self._shared, part)
        self._add_built(part)
        self._parts = [*(one for one in self._parts if one.after < after), part]
        self._tail, self.is_behind = _Tail(last), False

    def _keep(self, part: IndexPart) -> None:
        if self._shared and not (self._store_in_file and self._store_in_file(part)):
            cache_part(self._shared, part)


class _Tail:
    def __init__(self, after: int) -> None:
        self.after = self.last = after
        self.ids: list[int] = []
        self.sketches: list[bytes] = []
        self.by_shape: dict[int, list[int]] = defaultdict(list)
        self._digest = 0

    def extend(self, connection: Connection, last: int) -> None:
        digest = store.digest_of(connection, self.last, last)
        for unit_id, source in fetch(
            connection, "SELECT id, source FROM units WHERE id > ? ORDER BY id", self.last
        ):
            self.ids.append(unit_id)
            self.sketches.append(sketch_of(source))
            if (shape := shape_hash(source)) is not None:
                self.by_shape[shape].append(unit_id)
        self.last, self._digest = last, self._digest + digest

    def is_true_to(self, connection: Connection) -> bool:
        return self._digest == store.digest_of(connection, self.after, self.last)


class _Building(threading.Thread):
    """Only waits for the child process that does the work."""

    def __init__(self, file: Path, after: int, last: int, keep: Callable[[IndexPart], None]) -> None:
        super().__init__(daemon=True)
        self._arguments, self._keep, self._is_unwanted = (file, after, last, None), keep, False
        self.part: IndexPart | None = None
        self.failure: str | None = None
        self.retry_at = 0.0
        self.start()

    def run(self) -> None:
        try:
            self.part = IndexPart(
                parent.run_apart(store.build_from_file, *self._arguments, progress=Progress(self._step))
            )
            self._keep(self.part)
        except RedraftError as error:
            self.failure, self.retry_at = str(error), time.monotonic() + _SECONDS_BEFORE_RETRY
        except Cancelled:
            return

    def stop(self) -> None:
        self._is_unwanted = True
        self.join()

    def _step(self, _message: str) -> None:
        if self._is_unwanted:
            raise Cancelled
