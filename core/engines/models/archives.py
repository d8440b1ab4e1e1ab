"""Unpacking a model's archive: ordinary files only, under limits, and never outside the folder."""

import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Generator
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import IO

from ...files.disk import explained
from ...localising import tr
from ...progress import Progress
from ..interface import EngineError

MAX_UNPACKED_BYTES = 20_000_000_000
_MAX_RATIO, _HARMLESS_BYTES, _MAX_FILES = 20, 50_000_000, 5000  # weights hardly pack at all
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError)


def unpack(archive: Path, folder: Path, progress: Progress) -> Path:
    room = min(MAX_UNPACKED_BYTES, max(_HARMLESS_BYTES, _MAX_RATIO * archive.stat().st_size))
    if not archive.is_file():  # a device may never end
        raise EngineError("{archive}: is not an ordinary file.", archive=archive)
    folder.mkdir()
    with explained(archive, "read"):
        file = archive.open("rb")
    try:
        with file, closing(_members(file)) as members:
            for number, (name, size, content) in enumerate(members):
                parts = PurePosixPath(name.replace("\\", "/")).parts
                if not parts or ".." in parts or re.match(r"[/\\]|.*:", name):
                    raise EngineError(
                        "{archive}: the path “{name}” leads out of the archive.", archive=archive, name=name
                    )
                if (room := room - size) < 0 or number >= _MAX_FILES:
                    raise EngineError(
                        "{archive}: unpacks to far more than a model of its size would.", archive=archive
                    )
                (path := folder.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
                with content, path.open("wb") as output:
                    while chunk := content.read(1 << 20):
                        progress.on_step(tr("Unpacking {name}", name=path.name))
                        output.write(chunk)
    except (*_DAMAGE, RuntimeError, ValueError) as error:  # the last two: a password, a garbled name
        raise EngineError(
            "{archive}: is damaged, or is not a zip or tar archive.", archive=archive
        ) from error
    return folder


def _members(archive: IO[bytes]) -> Generator[tuple[str, int, IO[bytes]], None, None]:
    # In this order, because a tar that ends with PyTorch's weights also passes for a zip.
    if not tarfile.is_tarfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename, entry.file_size, zipped.open(entry)
    else:
        with tarfile.open(fileobj=archive) as tarred:
            for member in tarred:
                if member.isfile() and (content := tarred.extractfile(member)):
                    yield member.name, member.size, content
            # The checksum of gzip comes after the end of the tar, where tarfile does not look.
            assert tarred.fileobj
            tarred.fileobj.read(_HARMLESS_BYTES)
