from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.engines.catalogue import Catalogue
from core.localising import tr
from core.research.rule_impact.impact import rule_impact
from core.rules.rule import Rule
from ui.results.dialogs import ResultDialog


def show_impact(parent: QWidget, project_path: Path, rules: Sequence[Rule], catalogue: Catalogue) -> None:
    """The rules need not be the ones that the project has stored."""
    job = partial(rule_impact, project_path, list(rules), catalogue)
    ResultDialog(parent, tr("Impact of the Rules"), job, project_path.parent).run()
