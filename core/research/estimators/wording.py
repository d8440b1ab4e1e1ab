"""How an estimator's label, classes and measures read."""

from ...estimation.trained.estimator import Estimator
from ...localising import translatable
from ...results.column import Column, NumberFormat
from ...results.display import decimals, percent
from .data import KEYSTROKES, SECONDS
from .table import HTER

TITLES = {
    "mae": "MAE",
    "rmse": "RMSE",
    "pearson": "Pearson’s r",
    "spearman": "Spearman’s ρ",
    "delta_avg": "DeltaAvg",
    "f1": "F1",
    "mcc": "MCC",
}


def label_title(label: str) -> str:
    return {
        HTER: translatable("HTER"),
        SECONDS: translatable("seconds a word"),
        KEYSTROKES: translatable("keystrokes"),
    }.get(label, label)


def in_unit(label: str) -> NumberFormat:
    return percent if label == HTER else lambda value: decimals(value, 1 if label == KEYSTROKES else 3)


def measure_column(name: str, label: str) -> Column:
    """Errors are in the label's unit."""
    return Column(
        name, TITLES.get(name, ""), in_unit(label) if name in ("mae", "rmse", "delta_avg") else decimals
    )


def classes_in_words(estimator: Estimator) -> str:
    side = "above" if estimator.scale.higher_is_worse else "below"
    limit = in_unit(estimator.label)(estimator.scale.threshold)
    return f"“More work” means {label_title(estimator.label)} {side} {limit}."


def model_in_words(estimator: Estimator) -> str:
    families = ", ".join(dict.fromkeys(estimator.indicators.values()))
    needed = " and ".join(f"“{name}”" for name in estimator.needs)
    needs = f" It needs {needed}." if needed else ""
    return (
        f"The model predicts {label_title(estimator.label)} for {estimator.languages}. It was trained on "
        f"{estimator.rows:,} rows, with {len(estimator.indicators)} indicators ({families}).{needs}"
    )
