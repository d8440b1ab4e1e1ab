"""Taking part in a study in the window."""

from PySide6.QtWidgets import QLabel

from tests.support.studies import design, make_study
from ui.editor.grid.model import GridColumn


def open_file(user, path):
    user.window.close_project()
    user.window.open_project(path)
    return user.window.opened


def start(user, **changes):
    """Opens the file of a study with one condition, and begins its first part."""
    page = open_file(user, make_study(design(**changes))["Ann"])
    user.press("Return")
    return page


def on_view(user):
    """All text that the window shows in labels, the grid and the editor."""
    texts = [one.text() for one in user.window.findChildren(QLabel) if one.isVisible()]
    page = getattr(user.window.opened.work, "page", None)
    if page and page.grid.isVisible():
        model, shown = page.model, [one for one in GridColumn if not page.grid.isColumnHidden(one)]
        texts += [model.index(row, one).data() for row in range(model.rowCount()) for one in shown]
    return " ".join(texts)
