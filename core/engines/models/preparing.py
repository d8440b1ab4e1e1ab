"""Telling what kind of model a folder holds, and making an engine's files of it."""

import hashlib
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.engines.catalogue import MODEL, SOURCE_PIECES, TARGET_PIECES, Installed
from core.engines.interface import EngineError
from core.errors import Cancelled
from core.progress import Progress
from core.text.languages import LanguagePair, best_fit, find_language, language_names

_ORIGIN = "origin.json"  # what the model says of its languages, for another engine from the same files
_SHARED_PIECES = ("spiece.model", "sentencepiece.model", "sentencepiece.bpe.model")
_HUB_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_KINDS = "an OPUS-MT, T5, CTranslate2 or Argos model"


def prepare(files: Path, folder: Path, engine: Installed, progress: Progress) -> Installed:
    try:
        origin = _convert(files, folder, progress)
    except Cancelled:
        raise
    except EngineError as error:
        raise EngineError(f"{engine.model}: {str(error).rstrip('.')}.") from error
    except Exception as error:  # a damaged model can fail anywhere in three libraries
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise EngineError(
            f"{engine.model}: cannot be used as {_KINDS} ({cause or type(error).__name__})."
        ) from error
    (folder / _ORIGIN).write_text(json.dumps(origin), encoding="utf-8")
    with (folder / MODEL / "model.bin").open("rb") as file:
        version = f"{engine.model}@{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}"
    return _for_its_pair(folder, replace(engine, version=version, adds_end=origin["adds_end"]))


def reuse(other: Path, folder: Path, engine: Installed) -> Installed:
    shutil.copytree(other, folder, dirs_exist_ok=True)
    return _for_its_pair(folder, engine)


def is_whole(folder: Path) -> bool:
    return all(
        (folder / name).is_file() for name in (f"{MODEL}/model.bin", SOURCE_PIECES, TARGET_PIECES, _ORIGIN)
    )


def _convert(files: Path, folder: Path, progress: Progress) -> dict[str, Any]:
    """Returns what the model says of itself."""
    ready, marian = _find(files, "model.bin"), _find(files, "decoder.yml")
    weights = next(filter(None, (_find(files, name) for name in _HUB_WEIGHTS)), None)
    if not (found := ready or weights or marian):
        raise EngineError(f"is not {_KINDS}: it has no model.bin, decoder.yml or {' or '.join(_HUB_WEIGHTS)}")
    near = [found.parent, *[found.parent.parent] * (found.parent != files)]
    for name in SOURCE_PIECES, TARGET_PIECES:
        candidates = (place / one for place in near for one in (name, *_SHARED_PIECES))
        if (pieces := next(filter(Path.is_file, candidates), None)) is None:
            raise EngineError("has no SentencePiece model, and Redraft reads no other kind of tokeniser")
        shutil.copyfile(pieces, folder / name)
    progress.on_step("Converting the model")
    stated = _json(near[-1] / "metadata.json") or _json(found.with_name("tokenizer_config.json"))
    pair = [
        stated.get(f"{one}_code") or stated.get(f"{other}_lang")
        for one, other in (("from", "source"), ("to", "target"))
    ]
    tasks = _json(found.with_name("config.json")).get("task_specific_params") or {}
    prompts = {name: task["prefix"] for name, task in tasks.items() if name.startswith("translation_")}
    (folder / MODEL).mkdir()
    if found is ready:
        for file in found.parent.iterdir():
            if re.fullmatch(r"model\.bin|config\.json|\w+_vocabulary\.(json|txt)", file.name):
                shutil.copyfile(file, folder / MODEL / file.name)
    else:
        spec = _hub_spec(found, folder) if found is weights else _npz_spec(found)
        spec.validate()
        spec.optimize(quantization="int8")
        spec.save(str(folder / MODEL))
    # Argos's models were trained without an end token, or add it themselves.
    adds_end = "from_code" not in stated and not _json(folder / MODEL / "config.json").get("add_source_eos")
    return {"pair": pair, "prompts": prompts, "adds_end": adds_end}


def _hub_spec(weights: Path, folder: Path) -> Any:
    from sentencepiece import SentencePieceProcessor

    from core.engines.models.converting import marian_spec, t5_spec
    from core.engines.models.weights import read_weights

    config = _json(weights.with_name("config.json"))
    if config.get("model_type") == "t5":
        pieces = SentencePieceProcessor(model_proto=(folder / SOURCE_PIECES).read_bytes())
        return t5_spec(config, read_weights(weights), list(map(pieces.id_to_piece, range(len(pieces)))))
    if config.get("model_type") != "marian":
        raise EngineError(
            f"is a model of the type “{config.get('model_type')}”, and Redraft converts only marian and t5"
        )
    source = _json(weights.with_name("vocab.json"))
    target = _json(weights.with_name("target_vocab.json")) or source
    if not source:
        raise EngineError("has no vocab.json")
    return marian_spec(
        config,
        read_weights(weights),
        (sorted(source, key=source.__getitem__), sorted(target, key=target.__getitem__)),
    )


def _npz_spec(decoder: Path) -> Any:
    import yaml
    from ctranslate2.converters import MarianConverter

    config = yaml.safe_load(decoder.read_bytes())
    model, *vocabularies = (
        str(decoder.with_name(Path(name).name)) for name in (config["models"][0], *config["vocabs"])
    )
    return MarianConverter(model, vocabularies)._load()


def _for_its_pair(folder: Path, engine: Installed) -> Installed:
    """Refuses other languages than the model's, and works out how to tell it the target."""
    origin, pair, tokens = _json(folder / _ORIGIN), engine.pair, _vocabulary(folder / MODEL)
    targets = [token for token in tokens if re.fullmatch(r">>\w+<<", token)]
    if any(re.fullmatch(r"__[a-z]{2}__|eng_Latn", token) for token in tokens):
        raise EngineError(f"{engine.model}: is an M2M or NLLB model, which Redraft cannot run.")
    if "<extra_id_0>" in tokens:
        return replace(engine, prompt=_t5_prompt(origin["prompts"], pair, engine.model))
    # Codes of three letters are often whole families of languages.
    stated = [find_language(code) if code and len(code) == 2 else None for code in origin["pair"]]
    if any(one and one.base != own.base for one, own in zip(stated, (pair.source, pair.target), strict=True)):
        raise EngineError(f"{engine.model}: is for {' → '.join(map(str, origin['pair']))}, not for {pair}.")
    index = best_fit(pair.target, (token[2:-2] for token in targets))
    if len(targets) > 1 and index is None and not stated[1]:
        raise EngineError(f"{engine.model}: does not translate into {pair.target}.")
    return replace(engine, prompt="" if index is None else targets[index])


def _t5_prompt(prompts: dict[str, str], pair: LanguagePair, model: str) -> str:
    """One that was tuned on instructions lists no tasks, and is asked in the same words."""
    if (prompt := prompts.get(f"translation_{pair.source.base}_to_{pair.target.base}")) is not None:
        return prompt
    if prompts:
        known = ", ".join(name.removeprefix("translation_").replace("_to_", " → ") for name in prompts)
        raise EngineError(f"{model}: translates {known}, not {pair}.")
    source, target = (language_names().get(one.base, one.base) for one in (pair.source, pair.target))
    return f"translate {source} to {target}: "


def _vocabulary(model: Path) -> list[str]:
    for file in (file for name in ("shared", "source") for file in model.glob(f"{name}_vocabulary.*")):
        text = file.read_text(encoding="utf-8", errors="replace")
        return (
            re.findall(r'"(>>\w+<<|__\w+__|eng_Latn|<extra_id_0>)"', text)
            if file.suffix == ".json"
            else text.split("\n")
        )
    return []


def _find(files: Path, name: str) -> Path | None:
    """In the folder, or up to three levels below it, as archives have them."""
    found = (path for depth in range(4) for path in sorted(files.glob("*/" * depth + name)))
    return next(filter(Path.is_file, found), None)


def _json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.is_file() else {}
