"""OPUS-MT's own releases: Marian's npz weights, which CTranslate2 converts, and what lies beside them."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from ctranslate2.converters import MarianConverter

from ..interface import EngineError

_MAX_RATIO = 20


def npz_spec(decoder: Path, scratch: Path) -> Any:
    try:
        config = yaml.safe_load(decoder.read_bytes())
        # Some name the folders of the machine that trained them.
        model, *vocabularies = (
            decoder.with_name(Path(name).name) for name in (config["models"][0], *config["vocabs"])
        )
    except (yaml.YAMLError, LookupError, TypeError) as error:
        raise EngineError("its decoder.yml is damaged") from error
    for file in model, *vocabularies:
        if not file.is_file():
            raise EngineError("has no {name}", name=file.name)
    with zipfile.ZipFile(model) as arrays:
        if sum(one.file_size for one in arrays.infolist()) > _MAX_RATIO * model.stat().st_size:
            raise EngineError("unpacks to far more than a model of its size would")
    # Opened here, because the converter would leave it open, and Windows could not delete it.
    with model.open("rb") as opened, TemporaryDirectory(dir=scratch) as folder:
        return MarianConverter(opened, [str(_as_yaml(one, Path(folder))) for one in vocabularies])._load()


def _as_yaml(vocabulary: Path, folder: Path) -> Path:
    """Later releases list one token a line, which the converter cannot read."""
    if vocabulary.suffix in (".yml", ".yaml"):
        return vocabulary
    if vocabulary.suffix == ".spm":
        raise EngineError("has its vocabulary inside SentencePiece, which Redraft does not convert")
    tokens = vocabulary.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    lines = (
        f"'{token}': {number}\n" for number, token in enumerate(one.replace("'", "''") for one in tokens)
    )
    (folder / vocabulary.name).write_text("".join(lines), encoding="utf-8")
    return folder / vocabulary.name
