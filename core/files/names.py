"""The names of Redraft's own kinds of file."""

from pathlib import Path

DEMO_NAME = "Demo.redraft"  # in the home folder
MEMORY_SUFFIX = ".redraft-tm"
PROJECT_SUFFIX = ".redraft"
MODEL_SUFFIX = ".redraft-model"  # the usual one; any name will do
STUDY_SUFFIX = ".redraft-study"
PACKAGE_SUFFIX = ".redraft-task"


def unused_name(name: str, taken: set[str]) -> str:
    """Numbers the name if need be, keeping its extension."""
    suffix = Path(name).suffix
    names = [name, *(f"{name.removesuffix(suffix)} ({number + 2}){suffix}" for number in range(len(taken)))]
    return next(one for one in names if one not in taken)
