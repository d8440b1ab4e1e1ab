"""Real engines for tests: t5-small, fetched once a run, and Apertium."""

import os
import shutil
from pathlib import Path

import pytest

from core.engines.catalogue import Catalogue
from core.engines.installing import install
from core.progress import Progress
from core.text.languages import language_pair

T5 = "google-t5/t5-small"


@pytest.fixture(scope="session")
def t5_folder(tmp_path_factory):
    """Shared by all tests, so none may change it."""
    catalogue = Catalogue(tmp_path_factory.mktemp("engines"))
    install(catalogue, T5, language_pair("en", "de"), "t5", Progress())
    return catalogue.folder("t5")


@pytest.fixture
def t5(t5_folder):
    """The test's own catalogue, with an engine "t5" for en → de."""
    catalogue = Catalogue(Path("home").absolute())
    shutil.copytree(t5_folder, catalogue.folder("t5"), copy_function=os.link)
    return catalogue


@pytest.fixture
def apertium():
    """The test's own catalogue, with an engine "rules" for en → es."""
    if not shutil.which("apertium") and not os.environ.get("CI"):
        pytest.skip("needs apertium and apertium-eng-spa")
    catalogue = Catalogue(Path("home").absolute())
    install(catalogue, "apertium", language_pair("en", "es"), "rules", Progress())
    return catalogue
