"""Predictions against the truth, and what each further indicator adds."""

import numpy as np

from ...estimation.trained.importance import Importance
from ...results.charts import Axes, Chart, Inks, chart, in_percent
from ...results.charts import label as cut
from .table import HTER
from .wording import label_title

_MOST_POINTS = 1500
_MOST_BANDS, _ROWS_A_BAND = 10, 5


def scatter_chart(title: str, label: str, predicted: np.ndarray, actual: np.ndarray, inks: Inks) -> Chart:
    def draw(axes: Axes) -> None:
        shown = np.random.default_rng(1).permutation(len(actual))[:_MOST_POINTS]
        alpha = 0.3 if len(shown) > 100 else 0.8
        axes.plot(predicted[shown], actual[shown], "o", color=inks.accent, markersize=3, alpha=alpha, mew=0)
        ends = predicted.min(), predicted.max()
        axes.plot(ends, ends, "--", color=inks.text, linewidth=1, label="exactly right")
        axes.legend(loc="upper left")
        if label == HTER:
            in_percent(axes.xaxis)
            in_percent(axes.yaxis)

    some = f", {_MOST_POINTS:,} rows at random" if len(actual) > _MOST_POINTS else ""
    return chart(title, inks, draw, f"Predicted {_axis(label)}{some}", f"Actual {_axis(label)}")


def ranking_chart(label: str, ranked: np.ndarray, inks: Inks) -> Chart:
    """``ranked`` holds the true values, from the least predicted work to the most."""
    bands = np.array_split(ranked, int(np.clip(len(ranked) // _ROWS_A_BAND, 1, _MOST_BANDS)))

    def draw(axes: Axes) -> None:
        places = np.arange(len(bands)) + 1
        axes.plot(places, [band.mean() for band in bands], "o-", color=inks.accent, markersize=4)
        axes.axhline(ranked.mean(), linestyle="--", color=inks.text, linewidth=1, label="mean of all")
        axes.set_xticks(places)
        axes.legend()
        if label == HTER:
            in_percent(axes.yaxis)

    x_label = "Equal parts, from the least predicted work to the most"
    return chart("Does the ranking hold?", inks, draw, x_label, f"Mean actual {_axis(label)}")


def selection_chart(importance: Importance, inks: Inks) -> Chart:
    def draw(axes: Axes) -> None:
        axes.plot([0, *(one.explained for one in importance.indicators)], color=inks.accent)
        if size := importance.smallest:
            axes.axvline(size, linestyle="--", color=inks.text, linewidth=1, label=f"smallest set: {size}")
            axes.legend(loc="lower right")
        axes.locator_params(axis="x", integer=True)
        in_percent(axes.yaxis)

    return chart("What further indicators add", inks, draw, "Indicators", "Variance explained (%)")


def _axis(label: str) -> str:
    return "HTER (%)" if label == HTER else cut(label_title(label))
