"""How an estimator's label, classes and measures read."""

from collections.abc import Callable

from core.estimation.trained.estimator import Estimator
from core.localising import translatable
from core.research.estimators.data import KEYSTROKES, SECONDS
from core.research.estimators.table import HTER
from core.results.phrases import decimals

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


def percent(share: float) -> str:
    return f"{decimals(share * 100, 1)}%"


def in_unit(label: str) -> Callable[[float], str]:
    return percent if label == HTER else lambda value: decimals(value, 1 if label == KEYSTROKES else 3)


def formats_of(label: str) -> dict[str, Callable[[float], str]]:
    """Of the measures, by column."""
    errors = dict.fromkeys(("mae", "rmse", "delta_avg"), in_unit(label))
    return dict.fromkeys((*TITLES, "precision", "recall", "accuracy"), decimals) | errors


def classes_in_words(estimator: Estimator) -> str:
    side, limit = (
        "above" if estimator.higher_is_worse else "below",
        in_unit(estimator.label)(estimator.threshold),
    )
    return f"“More work” means {label_title(estimator.label)} {side} {limit}."


def model_in_words(estimator: Estimator) -> str:
    families = ", ".join(dict.fromkeys(estimator.indicators.values()))
    needed = " and ".join(f"“{name}”" for name in estimator.needs)
    needs = f" It needs {needed}." if needed else ""
    return (
        f"The model predicts {label_title(estimator.label)} for {estimator.languages}. It was trained on "
        f"{estimator.rows:,} rows, with {len(estimator.indicators)} indicators ({families}).{needs}"
    )
