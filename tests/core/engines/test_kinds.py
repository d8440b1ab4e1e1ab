import subprocess
import sys

import pytest

from core.engines.kinds.registry import kinds
from core.files.disk import RESOURCES
from tests.support.projects import EN_DE, make_project, report
from tests.support.toy_engine import ShoutingKind


@pytest.fixture
def shouting(redraft, monkeypatch):
    monkeypatch.setitem(kinds(), "shout", ShoutingKind())
    redraft("engine", "add", "shout", *EN_DE)
    return make_project([("The red door.",)], ("source",))


def test_a_kind_that_is_only_registered_is_offered_installed_and_run(redraft, shouting):
    assert "apertium[:MODE] or shout." in " ".join(redraft.run("engine", "add", "--help").out.split())
    (listed,) = redraft.json("engine", "list")
    assert (listed["kind"], listed["version"], listed["capabilities"]) == ("shout", "1", "confidence")
    redraft("translate", shouting, "--engine", "shout")
    assert report(shouting)[0]["target"] == "THE RED DOOR."


def test_an_engine_of_an_unknown_kind_is_listed_and_says_why_it_cannot_start(redraft, shouting, monkeypatch):
    monkeypatch.delitem(kinds(), "shout")
    assert [one["name"] for one in redraft.json("engine", "list")] == ["shout"]
    refused = redraft.run("translate", shouting, "--engine", "shout")
    assert refused.code == 1
    assert "a kind that this release does not know" in refused.err


def test_the_descriptions_load_no_library_that_runs_models():
    script = "import sys; from core.engines.kinds.registry import kinds; kinds(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=RESOURCES.parent, text=True).split()
    assert "core.engines.kinds.neural" in loaded
    assert {"ctranslate2", "sentencepiece", "huggingface_hub"}.isdisjoint(loaded)
