"""The demo: a short guide to a bicycle, with real MT and a small memory and some terms."""

from pathlib import Path

from core.files.disk import RESOURCES, explained
from core.files.names import DEMO_NAME

_FILES = RESOURCES / "demo"
_NOTE = (
    "Demo. The text, the memory and the terms were written for Redraft. "
    "The MT is the unedited output of the model google-t5/t5-small (beam 4)."
)


def demo_project(folder: Path) -> Path:
    """Makes it the first time; after that, it keeps what the user has done in it."""
    path = folder / DEMO_NAME
    if not path.exists():
        from core.formats.document import ReadOptions
        from core.progress import Progress
        from core.project.importing.creating import create_project
        from core.project.importing.inputs import Inputs
        from core.store.settings import ProjectSettings
        from core.text.languages import language

        with explained(folder, "written"):
            folder.mkdir(parents=True, exist_ok=True)
        inputs = Inputs(
            [_FILES / "city-bike.txt"],
            mt=[_FILES / "t5-small.txt"],
            memories=[_FILES / "bike-manuals.tmx"],
            termbases=[_FILES / "bike-terms.csv"],
            options=ReadOptions(language("en"), language("de"), encoding="utf-8"),
        )
        create_project(path, inputs, Progress(), ProjectSettings(note=_NOTE))
    return path
