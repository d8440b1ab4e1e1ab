"""Unpacking a model's archive: ordinary files only, under limits, and never outside the folder."""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Generator
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import IO

from core.engines.interface import EngineError
from core.progress import Progress

MAX_UNPACKED_BYTES = 20_000_000_000
_MAX_RATIO, _HARMLESS_BYTES, _MAX_FILES = 20, 50_000_000, 5000  # weights hardly pack at all


def unpack(archive: Path, folder: Path, progress: Progress) -> Path:
    room = min(MAX_UNPACKED_BYTES, max(_HARMLESS_BYTES, _MAX_RATIO * archive.stat().st_size))
    folder.mkdir()
    try:
        with closing(_members(archive)) as members:
            for number, (name, size, content) in enumerate(members):
                parts = PurePosixPath(name.replace("\\", "/")).parts
                if not parts or ".." in parts or re.match(r"[/\\]|.*:", name):
                    raise EngineError(f"{archive}: the path “{name}” leads out of the archive.")
                if (room := room - size) < 0 or number >= _MAX_FILES:
                    raise EngineError(f"{archive}: unpacks to far more than a model of its size would.")
                (path := folder.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
                with content, path.open("wb") as output:
                    while chunk := content.read(1 << 20):
                        progress.on_step(f"Unpacking {path.name}")
                        output.write(chunk)
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError) as error:
        raise EngineError(f"{archive}: is not a zip or tar archive that can be read.") from error
    return folder


def _members(archive: Path) -> Generator[tuple[str, int, IO[bytes]], None, None]:
    if zipfile.is_zipfile(archive) and not tarfile.is_tarfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            yield from (
                (one.filename, one.file_size, zipped.open(one))
                for one in zipped.infolist()
                if not one.is_dir()
            )
    else:
        with tarfile.open(archive) as tarred:
            for member in tarred:
                if member.isfile() and (content := tarred.extractfile(member)):
                    yield member.name, member.size, content
