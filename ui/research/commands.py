"""Analyses of the open project or study, or of any table. Each loads only when it is asked for."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget


def _analyse_table(parent: QWidget, _opened: Path | None, _home: Path) -> None:
    from ui.results.dialogs import analyse_table

    analyse_table(parent)


def _agreement(parent: QWidget, _opened: Path | None, _home: Path) -> None:
    from ui.research.agreement import AgreementDialog

    AgreementDialog(parent).run()


def _compare(parent: QWidget, opened: Path | None, _home: Path) -> None:
    from ui.research.compare import CompareDialog

    CompareDialog(parent, opened).run()


def _correlate(parent: QWidget, opened: Path | None, _home: Path) -> None:
    from ui.research.correlate import CorrelateDialog

    CorrelateDialog(parent, opened).run()


def _fit(parent: QWidget, opened: Path | None, _home: Path) -> None:
    from ui.research.task_metric.fit import fit_metric

    fit_metric(parent, opened)


def _apply(parent: QWidget, opened: Path | None, _home: Path) -> None:
    from ui.research.task_metric.apply import ApplyDialog

    ApplyDialog(parent, opened).run()


def _train(parent: QWidget, opened: Path | None, home: Path) -> None:
    from ui.research.estimators.train import train_estimator

    train_estimator(parent, opened, home)


def _evaluate(parent: QWidget, opened: Path | None, home: Path) -> None:
    from ui.research.estimators.evaluate import EvaluateDialog

    EvaluateDialog(parent, opened, home).run()


def _encoder(parent: QWidget, _opened: Path | None, home: Path) -> None:
    from ui.research.estimators.encoder import EncoderDialog

    EncoderDialog(parent, home).run()


HANDLERS: dict[str, Callable[[QWidget, Path | None, Path], None]] = {
    "analyse_table": _analyse_table,
    "agreement": _agreement,
    "compare": _compare,
    "correlate": _correlate,
    "fit_metric": _fit,
    "apply_metric": _apply,
    "train_estimator": _train,
    "evaluate_estimator": _evaluate,
    "encoder": _encoder,
}
