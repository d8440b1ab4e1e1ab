"""Choosing the window's language. This comes before the rest of ``ui`` is imported."""

from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from core.files.disk import RESOURCES
from core.localising import HOME_CATALOGUES, use_catalogue

ENGLISH = "en"
_SHIPPED = RESOURCES / "translations"
_FAULTS_NAMED = 3


def catalogues(home: Path) -> dict[str, Path]:
    """By language code, such as ``pt_BR``. A file in the user's home takes the place of a shipped one."""
    folders = _SHIPPED, home / HOME_CATALOGUES
    return {path.stem.replace("-", "_"): path for folder in folders for path in sorted(folder.glob("*.po"))}


def language_names(home: Path) -> dict[str, str]:
    """The languages on offer, by code, each named in itself."""
    return {ENGLISH: "English"} | {code: _own_name(code) for code in catalogues(home)}


def choose_language(application: QApplication, preference: str, home: Path) -> str:
    """An empty preference means the system's language. Returns what is wrong with the catalogue, if any."""
    offered = catalogues(home)
    wanted = [preference] if preference else QLocale.system().uiLanguages(QLocale.TagSeparator.Underscore)
    code = next((code for code in wanted if code in offered or code == ENGLISH), ENGLISH)
    if code not in offered:
        return ""
    try:
        faulty = use_catalogue(offered[code])
    except (OSError, ValueError) as error:
        return f"{offered[code]} cannot be read as a translation, so the window is in English: {error}"
    qt_texts = QTranslator(application)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if qt_texts.load(QLocale(code), "qtbase", "_", folder):
        application.installTranslator(qt_texts)
    application.setLayoutDirection(QLocale(code).textDirection())
    if not faulty:
        return ""
    named = ", ".join(f"“{message}”" for message in faulty[:_FAULTS_NAMED])
    return (
        f"{offered[code]}: translations that lack a plural form, or whose placeholders differ from the "
        f"English ones, are not used ({len(faulty):,} in all): {named}"
    )


def _own_name(code: str) -> str:
    name = QLocale(code).nativeLanguageName()
    return f"{name} ({code})" if name else code
