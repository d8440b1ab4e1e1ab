"""Parts of the index of a memory file that may not be written to. They hold hashes and no text.

Nothing ties such a part to the file but its digest, so whoever loads one compares that.
"""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from ..errors import RedraftError
from ..files.disk import written_beside
from .index_part import IndexPart
from .index_store import checksum_of

_MOST_BYTES, _MOST_SECONDS_UNUSED = 500_000_000, 30 * 24 * 3600
_CHECKSUM_BYTES = 4

# An analysis shares the window's.
_loaded: WeakValueDictionary[tuple[Path, int], IndexPart] = WeakValueDictionary()


def cached_part(memory: Path, after: int) -> IndexPart | None:
    path = _path(memory, after)
    with suppress(OSError), path.open("rb", buffering=0) as file:
        checksum = int.from_bytes(file.read(_CHECKSUM_BYTES))
        part = _loaded.get((path, checksum))
        if part is None and (data := file.readall()) and checksum == checksum_of(data):
            part = _loaded[path, checksum] = IndexPart(data)
        if part and part.after == after:
            with suppress(OSError):
                path.touch()
            return part
    return None


def cache_part(memory: Path, part: IndexPart) -> None:
    """Does nothing if it cannot be written."""
    path, checksum = _path(memory, part.after), checksum_of(part.data)
    _loaded[path, checksum] = part
    with suppress(OSError, RedraftError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_room(path.parent, len(part.data))
        with written_beside(path) as draft, draft.open("wb") as file:
            file.write(checksum.to_bytes(_CHECKSUM_BYTES))
            file.write(part.data)


def _make_room(folder: Path, needed: int) -> None:
    """Those that were used last stay."""
    files = {path: path.stat() for path in folder.iterdir()}
    for path in sorted(files, key=lambda path: -files[path].st_mtime):
        needed += files[path].st_size
        if needed > _MOST_BYTES or time.time() - files[path].st_mtime > _MOST_SECONDS_UNUSED:
            path.unlink(missing_ok=True)


def _path(memory: Path, after: int) -> Path:
    from platformdirs import user_cache_path

    home = Path(os.environ.get("REDRAFT_HOME") or user_cache_path("Redraft", appauthor=False)).expanduser()
    return home / "search-indexes" / f"{hashlib.sha256(bytes(memory.resolve())).hexdigest()[:16]}-{after}"
