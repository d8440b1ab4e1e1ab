"""The time left, a quote, and how accurate the estimates have been."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.estimation.forecasts.report import project_outlook
from core.localising import tr
from ui.results.dialogs import ResultDialog


def show_outlook(parent: QWidget, project_path: Path, editor: str, home: Path) -> None:
    job = partial(project_outlook, project_path, editor, home)
    ResultDialog(parent, tr("Quote and Accuracy"), job, project_path.parent).run()
