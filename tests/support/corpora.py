"""Public data that is not part of the project. REDRAFT_CORPORA names the folder that holds it."""

import csv
import os
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"
MLQE_PAIRS = ("en-de", "en-zh", "et-en", "ro-en")


def corpus(relative):
    folder = os.environ.get("REDRAFT_CORPORA")
    if not folder:
        pytest.skip("REDRAFT_CORPORA does not name the folder of public data")
    path = Path(folder) / relative
    assert path.exists(), f"{path} is missing"
    return path


def mlqe_rows(name):
    with corpus(f"data/mlqe-pe/{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
