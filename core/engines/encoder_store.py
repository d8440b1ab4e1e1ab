"""The one multilingual encoder that may be installed: finding, adding and removing it."""

import json
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from core.engines.catalogue import parsed_manifest
from core.engines.installing import hidden_workshop, on_disk
from core.engines.interface import EngineError
from core.engines.models import hub, preparing
from core.engines.models.archives import unpack
from core.engines.process import EncoderProcess
from core.files.disk import explained
from core.localising import tr
from core.progress import Progress

PROPOSED_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_MANIFEST = "encoder.json"
_TRIAL = ("Test " * 200, [(0, 4)])  # long enough to use every position that will be needed


class InstalledEncoder(NamedTuple):
    model: str  # as the user named it
    digest: str
    licence: str

    @property
    def version(self) -> str:
        """Without its owner, so that a copy in a folder of the same name is the same."""
        return f"{self.model.rpartition('/')[2]}#{self.digest}"


class EncoderStore:
    def __init__(self, home: Path) -> None:
        self.folder = home / "encoder" / "installed"

    def find(self) -> InstalledEncoder | None:
        try:
            encoder = InstalledEncoder(**parsed_manifest(self.folder / _MANIFEST))
        except (OSError, ValueError, TypeError):
            return None
        return encoder if all(isinstance(one, str) for one in encoder) else None

    def size(self) -> int:
        return sum(file.stat().st_size for file in self.folder.rglob("*") if file.is_file())

    def install(self, model: str, progress: Progress) -> InstalledEncoder:
        """``model`` is a Hugging Face name, a folder or an archive."""
        if present := self.find():
            raise EngineError(
                "The encoder {model} is installed already. Remove it first.", model=present.model
            )
        with explained(self.folder.parent, "written"), hidden_workshop(self.folder.parent) as workshop:
            (folder := workshop / "encoder").mkdir()
            files, licence = workshop / "files", ""
            if path := on_disk(model):
                files, model = path if path.is_dir() else unpack(path, files, progress), path.resolve().name
            else:
                found = hub.look_up(model)
                if all(file.name != preparing.ENCODER_PIECES for file in found.files):
                    raise EngineError(
                        "{model}: has no {encoder_pieces}, so Redraft cannot use it.",
                        model=model,
                        encoder_pieces=preparing.ENCODER_PIECES,
                    )
                hub.download(found, files, progress)
                licence = found.licence
            digest = preparing.prepare_encoder(files, folder, model, progress)
            encoder = InstalledEncoder(model, digest, licence)
            (folder / _MANIFEST).write_text(json.dumps(encoder._asdict(), indent=1), encoding="utf-8")
            progress.on_step(tr("Trying the encoder"))
            _try_out(folder, model)
            progress.on_step(tr("Finishing"))
            if self.folder.exists() and not self.find():  # what is left of a damaged one
                self.folder.rename(workshop / "damaged")
            folder.rename(self.folder)
        return encoder

    def remove(self) -> None:
        """It is moved first, so that a failure leaves no part of it."""
        if not self.folder.exists():
            raise EngineError("No encoder is installed.")
        with explained(self.folder, "removed"), hidden_workshop(self.folder.parent) as workshop:
            self.folder.rename(workshop / "removed")


def _try_out(folder: Path, model: str) -> None:
    try:
        with closing(EncoderProcess(folder)) as process:
            process.compare([(_TRIAL, _TRIAL)])
    except EngineError as error:
        raise EngineError(
            "{model}: does not run, and may be damaged. {error}", model=model, error=error
        ) from error
