"""The Python interface of ``import redraft``. Each function loads what it needs when it is called."""

from core.api.analysis import Analysis
from core.api.calls import RedraftWarning
from core.api.estimators import evaluate, predict, train
from core.api.projects import create, export, report
from core.api.research import agreement, analyse_study, compare, correlate, score
from core.errors import RedraftError

__all__ = [
    "Analysis",
    "RedraftError",
    "RedraftWarning",
    "agreement",
    "analyse_study",
    "compare",
    "correlate",
    "create",
    "evaluate",
    "export",
    "predict",
    "report",
    "score",
    "train",
]
