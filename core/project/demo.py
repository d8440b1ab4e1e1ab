"""The demo: a short guide to a bicycle, with real MT and a small memory and some terms."""

from pathlib import Path

from ..files.disk import RESOURCES, explained
from ..files.names import DEMO_NAME

_FILES = RESOURCES / "demo"
_NOTE = (
    "Demo. The text, the memory and the terms were written for Redraft. "
    "The MT is the unedited output of the model google-t5/t5-small (beam 4)."
)


def demo_project(folder: Path) -> Path:
    """Makes it the first time; after that, it keeps what the user has done in it."""
    path = folder / DEMO_NAME
    if not path.exists():
        from ..formats.document import ReadOptions
        from ..progress import Progress
        from ..store.settings import ProjectSettings
        from ..text.languages import language
        from .importing.creating import create_project
        from .importing.inputs import Inputs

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
