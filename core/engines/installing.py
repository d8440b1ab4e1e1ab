"""Adding an engine. It is put together in a hidden folder, tried out, and only then given its name."""

import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from filelock import FileLock, Timeout

from core.engines import apertium
from core.engines.catalogue import APERTIUM, NEURAL, Catalogue, Installed, write_manifest
from core.engines.interface import EngineError
from core.engines.models import hub, preparing
from core.engines.models.archives import unpack
from core.engines.process import EngineProcess
from core.files.disk import explained
from core.localising import tr
from core.progress import Progress
from core.text.languages import LanguagePair

_UNFINISHED = ".unfinished-"


class Download(NamedTuple):
    """What adding a model would fetch."""

    download_bytes: int
    licence: str


def proposed_model(pair: LanguagePair) -> str:
    return f"Helsinki-NLP/opus-mt-{pair.source.base}-{pair.target.base}"


def proposed_name(model: str) -> str:
    """One that the catalogue accepts."""
    name = re.sub(r"(?i)\.(zip|argosmodel|tgz|tar(\.\w+)?)$", "", Path(model).name)
    return re.sub(r"[^\w .+-]+", "-", name)[:60].strip(" .+-") or "engine"


def needs_download(catalogue: Catalogue, model: str) -> bool:
    return not _is_apertium(model) and not on_disk(model) and not _twin(catalogue, model)


def look_up(model: str) -> Download:
    """Asks the hub, and downloads nothing."""
    found = hub.look_up(model)
    return Download(sum(file.size for file in found.files), found.licence)


def install(catalogue: Catalogue, model: str, pair: LanguagePair, name: str, progress: Progress) -> Installed:
    """``model`` is a Hugging Face name, a folder, an archive, or "apertium" with an optional ":MODE"."""
    if (destination := catalogue.folder(name)).exists():
        raise EngineError(
            "An engine “{name}” is installed already. Remove it, or choose another name.", name=name
        )
    engine = Installed(name, NEURAL, pair.source.code, pair.target.code, model, "")
    with explained(catalogue.root, "written"), hidden_workshop(catalogue.root) as workshop:
        (folder := workshop / "engine").mkdir()
        if _is_apertium(model):
            engine = _apertium(engine, pair)
        elif path := on_disk(model):
            files = path if path.is_dir() else unpack(path, workshop / "files", progress)
            engine = preparing.prepare(files, folder, replace(engine, model=path.resolve().name), progress)
        elif twin := _twin(catalogue, model):
            engine = preparing.reuse(
                catalogue.folder(twin.name),
                folder,
                replace(twin, name=name, source=engine.source, target=engine.target),
            )
        else:
            found = hub.look_up(model)
            hub.download(found, workshop / "files", progress)
            engine = preparing.prepare(
                workshop / "files", folder, replace(engine, licence=found.licence), progress
            )
            engine = replace(engine, version=f"{model}@{found.revision[:12]}")
        write_manifest(folder, engine)
        progress.on_step(tr("Trying the engine"))
        _try_out(folder, engine, pair)
        progress.on_step(tr("Finishing"))
        folder.rename(destination)
    return engine


def _try_out(folder: Path, engine: Installed, pair: LanguagePair) -> None:
    try:
        with closing(EngineProcess(folder, engine, pair)) as process:
            process.translate(["Test"])
    except EngineError as error:
        if engine.kind != NEURAL:
            raise
        raise EngineError(
            "{model}: does not run, and may be damaged. {error}", model=engine.model, error=error
        ) from error


def _is_apertium(model: str) -> bool:
    return model.lower().partition(":")[0] == APERTIUM


def on_disk(model: str) -> Path | None:
    with suppress(OSError, RuntimeError):  # too long for a path, or the home of nobody
        if model and (path := Path(model).expanduser()).exists():
            return path
    return None


def _apertium(engine: Installed, pair: LanguagePair) -> Installed:
    version, fitting = apertium.version(), apertium.fitting_modes(pair)
    mode = engine.model.partition(":")[2] or next(iter(fitting), "")
    if mode not in fitting:
        raise EngineError(
            "Apertium has no {mode} for {pair} here. It has {names}.",
            mode=mode or "mode",
            pair=pair,
            names=", ".join(apertium.modes()) or "none",
        )
    return replace(engine, kind=APERTIUM, model=mode, version=f"{version} {mode}", licence="GPL")


def _twin(catalogue: Catalogue, model: str) -> Installed | None:
    """An engine made from the same download, whose files serve again."""
    twins = (one for one in catalogue.engines() if one.model == model and one.version.startswith(f"{model}@"))
    return next((one for one in twins if preparing.is_whole(catalogue.folder(one.name))), None)


@contextmanager
def hidden_workshop(root: Path) -> Iterator[Path]:
    """A folder that goes afterwards. One that a killed process left goes now."""
    root.mkdir(parents=True, exist_ok=True)
    for lock in root.glob(f"{_UNFINISHED}*/lock"):
        with suppress(Timeout):
            FileLock(lock, blocking=False).acquire().lock.release()
            shutil.rmtree(lock.parent, ignore_errors=True)
    workshop = Path(mkdtemp(prefix=_UNFINISHED, dir=root))
    try:
        with FileLock(workshop / "lock"):
            yield workshop
    finally:
        shutil.rmtree(workshop, ignore_errors=True)
