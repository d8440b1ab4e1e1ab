"""Getting at a model's files, whether the user names a folder, an archive or a model on Hugging Face."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...progress import Progress
from ..interface import EngineError
from . import hub
from .archives import unpack


class FetchedModel(NamedTuple):
    files: Path
    name: str
    licence: str = ""
    revision: str | None = None  # of a download


def on_disk(model: str) -> Path | None:
    with suppress(OSError, RuntimeError):  # too long for a path, or the home of nobody
        if model and (path := Path(model).expanduser()).exists():
            return path
    return None


def fetch(model: str, scratch: Path, progress: Progress, *, needed: str | None = None) -> FetchedModel:
    """A model without the ``needed`` file is not downloaded."""
    files = scratch / "files"
    if path := on_disk(model):
        return FetchedModel(path if path.is_dir() else unpack(path, files, progress), path.resolve().name)
    found = hub.look_up(model)
    if needed and all(file.name != needed for file in found.files):
        raise EngineError("{model}: has no {file}, so Redraft cannot use it.", model=model, file=needed)
    hub.download(found, files, progress)
    return FetchedModel(files, model, found.licence, found.revision)
