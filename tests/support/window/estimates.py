"""Waiting for the estimates, and reading them off the grid."""

from ui.editor.grid.model import GridColumn


def settle(user, estimating=None):
    estimating = estimating or user.window.workspace.estimates
    user.qtbot.waitUntil(lambda: not estimating.busy, timeout=30_000)


def badges(user):
    model = user.page.model
    return [model.index(row, GridColumn.ESTIMATE).data() for row in range(model.rowCount())]
