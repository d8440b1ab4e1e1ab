"""A metric as a plain file: TOML, or JSON if it is named so."""

import hashlib
import json
import math
from dataclasses import asdict
from pathlib import Path

from ...errors import RedraftError
from ...files.disk import refuse_other_kind, written_beside
from ...files.settings import read_json, read_toml, write_toml
from .defaults import SHIPPED
from .variables import gives_away, group_of
from .weights import Weights


def read_metric(path: Path) -> Weights:
    """A shipped metric's name will do for a path."""
    if not path.exists():
        path = SHIPPED.get(str(path), path)
    weights = read_json(path, Weights) if _is_json(path) else read_toml(path, Weights)
    try:
        check_weights(weights)
    except RedraftError as fault:
        raise RedraftError(f"{path}: {fault}") from None
    return weights


def check_weights(weights: Weights) -> None:
    for kind, numbers in (
        ("weight", weights.weights),
        ("mean", weights.means),
        ("deviation", weights.deviations),
    ):
        for name, number in numbers.items():
            group_of(name)
            if not math.isfinite(number):
                raise RedraftError(
                    "The {kind} of “{name}” must be a number, not {number}.",
                    kind=kind,
                    name=name,
                    number=number,
                )
    if not math.isfinite(weights.intercept):
        raise RedraftError("The intercept must be a number, not {intercept}.", intercept=weights.intercept)
    if not weights.variables:
        raise RedraftError("A metric needs a variable whose weight is not 0.")
    for name in (name for name in weights.variables if gives_away(name, weights.target)):
        raise RedraftError(
            "“{name}” gives away the target, {target}, so it cannot have a weight.",
            name=name,
            target=weights.target,
        )


def check_destination(path: Path) -> None:
    refuse_other_kind(path, "metric", read_metric)


def write_metric(path: Path, weights: Weights) -> None:
    check_weights(weights)
    check_destination(path)
    if _is_json(path):
        with written_beside(path) as draft:
            draft.write_text(json.dumps(asdict(weights), ensure_ascii=False, indent=1), encoding="utf-8")
    else:
        write_toml(path, weights)


def fingerprint(weights: Weights) -> str:
    """Of all that decides a score."""
    deciding = weights.transform, weights.word_unit, weights.intercept, weights.weights, weights.means
    return hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()[:8]


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"
