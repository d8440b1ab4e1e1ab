import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from core.errors import RedraftError
from core.estimation.cases import Case
from core.estimation.trained.model_file import load_estimator, save_estimator
from core.text.languages import language_pair
from tests.support.toy_language import WORDS, cases, examples, rows, train

# Never write these again: they stand for the models that users have. A new format adds a pair of files.
RELEASED = Path(__file__).parent / "released"
FIRST = RELEASED / "format-1.model"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def altered(tmp_path, place, value):
    parts = members(FIRST)
    holder = document = json.loads(parts["model.json"])
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    return packed(tmp_path / "altered.model", parts | {"model.json": json.dumps(document)})


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.model")), ids=lambda path: path.name)
def test_a_released_model_still_gives_the_same_estimates(path):
    estimator = load_estimator(path, language_pair("en-GB", "de"))
    for kept in json.loads(path.with_suffix(".json").read_text("utf-8")):
        (prediction,) = estimator.predict([Case(*kept["case"])])
        assert [*prediction.label, prediction.risk] == pytest.approx(kept["numbers"], abs=1e-5)
        assert list(map(list, prediction.doubtful)) == kept["doubtful"]


def test_a_saved_model_is_repeatable_and_spells_out_no_word(tmp_path):
    first, second = (train(examples(rows(40))) for _ in range(2))
    save_estimator(tmp_path / "a", first)
    save_estimator(tmp_path / "b", second)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    unseen = cases(rows(20, seed=2))
    assert load_estimator(tmp_path / "a").predict(unseen) == first.predict(unseen)
    content = b"".join(members(tmp_path / "a").values())
    assert not [word for word in [*WORDS.values(), "toy.tsv"] if len(word) > 4 and word.encode() in content]


def test_predicting_imports_neither_scipy_nor_scikit_learn():
    script = (
        "import sys, pathlib; from core.estimation import cases;"
        "from core.estimation.trained import model_file;"
        "model_file.load_estimator(pathlib.Path(sys.argv[1])).predict([cases.Case('a', 'b')]);"
        "sys.exit(bool({'scipy', 'sklearn'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script, FIRST], check=True, cwd=Path(__file__).parents[3])


def test_a_model_for_another_pair_is_refused():
    with pytest.raises(RedraftError, match="is a model for en → de, not for de → en"):
        load_estimator(FIRST, language_pair("de", "en"))


def test_foreign_files_are_refused(tmp_path):
    (tmp_path / "table").write_text("source\tmt\n")
    (tmp_path / "empty").touch()
    np.savez(tmp_path / "arrays.npz", np.zeros(3))
    packed(tmp_path / "other", {"model.json": "[]"})
    for path in tmp_path.iterdir():
        with pytest.raises(RedraftError, match=f"{path.name}: is not a model"):
            load_estimator(path)


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("format", 2, "from a later release"),
        ("format", 0, "format is unknown"),
        ("model rows", "many", "wrong kind"),
        ("model label_mean", float("nan"), "out of range"),
        ("model languages source", "nonsense!", "language is unknown"),
        ("model scale highest", -1, "no range"),
        ("model stage names", [], "do not fit"),
        ("model stage words networks", [], "do not fit"),
        ("model stage more", 1, "missing or unknown"),
        ("model without_confidence", None, "stage is missing"),
        ("model stage regressor weights type", "|O", "wrong kind"),
        ("model stage regressor weights shape", [1], "too large"),
        ("model stage regressor weights shape", [10**12], "cut short"),
    ],
)
def test_an_altered_model_is_refused(tmp_path, place, value, message):
    with pytest.raises(RedraftError, match=message):
        load_estimator(altered(tmp_path, place.split(), value))


def test_unpacking_stops_at_the_size_limit(monkeypatch):
    monkeypatch.setattr("core.estimation.trained.model_file.MAX_FILE_BYTES", FIRST.stat().st_size)
    with pytest.raises(RedraftError, match="too large"):
        load_estimator(FIRST)


def test_a_damaged_file_is_refused_or_unharmed(tmp_path):
    chance, content, path = random.Random(1), FIRST.read_bytes(), tmp_path / "damaged.model"
    asked = cases(rows(2))
    expected = load_estimator(FIRST).predict(asked)
    for turn in range(60):
        # The zip's directory is at its end.
        at = len(content) - 1 - chance.randrange(len(content) if turn % 2 else 6000)
        path.write_bytes(content[:at] + bytes([chance.randrange(256)]) + content[at + 1 :] * bool(turn % 5))
        try:
            estimator = load_estimator(path)
        except RedraftError:
            continue
        assert estimator.predict(asked) == expected
