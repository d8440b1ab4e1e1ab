import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLocale, Qt, QTranslator
from PySide6.QtWidgets import QDialogButtonBox

from app.template import ROOT
from core.localising import tr, use_catalogue
from tests.support.pseudo_language import write_pseudo_catalogue
from ui.language import choose_language, language_names

HOME = Path("home")
_IN_A_LANGUAGE = """
import pathlib, sys, pytest, core.localising
assert core.localising.use_catalogue(pathlib.Path(sys.argv[1])) == []
sys.exit(pytest.main(sys.argv[2:]))
"""


@pytest.fixture
def choose(qapp):
    yield lambda preference: choose_language(qapp, preference, HOME)
    use_catalogue(None)
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)
    qapp.setLayoutDirection(Qt.LayoutDirection.LeftToRight)


def put(code, text):
    (HOME / "translations").mkdir(parents=True, exist_ok=True)
    (HOME / "translations" / f"{code}.po").write_text(text, encoding="utf-8")


def qts_cancel():
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    return box.buttons()[0].text().replace("&", "")


@pytest.mark.parametrize(
    ("system", "preference", "shown"),
    [
        ("de_AT", "", ("Speichern", "Abbrechen")),
        ("de_AT", "en", ("Save", "Cancel")),
        ("en_GB", "de", ("Speichern", "Abbrechen")),
        ("fr_FR", "", ("Save", "Cancel")),
        ("de_AT", "fr", ("Save", "Cancel")),
    ],
)
def test_qt_speaks_a_language_only_if_redraft_does(choose, monkeypatch, system, preference, shown):
    put("de", 'msgid "Save"\nmsgstr "Speichern"')
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert choose(preference) == ""
    assert (tr("Save"), qts_cancel()) == shown
    assert language_names(HOME) == {"en": "English", "de": "Deutsch (de)"}


def test_the_layout_follows_the_script(choose, qapp):
    put("he", "")
    choose("he")
    assert qapp.isRightToLeft()


def test_faults_are_named(choose):
    put("de", "Dear translator")
    assert "de.po cannot be read" in choose("de")
    put("de", 'msgid "Gap {number}"\nmsgstr "Lücke {Nummer}"')
    assert "“Gap {number}”" in choose("de")


def test_every_screen_passes_through_the_catalogue(tmp_path):
    catalogue = write_pseudo_catalogue(tmp_path / "pseudo.po")
    options = (
        "-q",
        "--tb=short",
        "--show-capture=no",
        "-p",
        "no:cacheprovider",
        f"--basetemp={tmp_path / 'inner'}",
    )
    command = sys.executable, "-c", _IN_A_LANGUAGE, catalogue, "tests/ui/pseudo_screens.py", *options
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
