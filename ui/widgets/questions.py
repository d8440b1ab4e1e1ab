"""Questions that are answered with yes or no."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.localising import tr
from core.store.inputs import refuse_input
from ui.widgets.builders import ask


def agrees(
    parent: QWidget, title: str, question: str, action: str, *, otherwise: str = "", problem: bool = False
) -> bool:
    refusal = otherwise or tr("Cancel")
    # Against the refusal, so that two answers that were translated alike do nothing.
    return ask(parent, title, question, action, refusal, problem=problem) != refusal


def may_replace(parent: QWidget, title: str, path: Path) -> bool:
    return not path.exists() or agrees(parent, title, tr("{path} exists already.", path=path), tr("Replace"))


def refuse_input_of_open_file(asking: QObject, output: Path) -> None:
    """Asked before replacing a file, since no answer should cost the user a client's original."""
    while parent := asking.parent():
        asking = parent
    if page := getattr(asking, "opened", None):
        refuse_input(output, page.path)
