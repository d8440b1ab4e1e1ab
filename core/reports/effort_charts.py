"""The effort report's three charts."""

from array import array
from collections.abc import Callable
from functools import partial
from math import nan
from typing import TYPE_CHECKING, Any

import numpy as np

from core.effort.cache.current import TIMED
from core.localising import translatable
from core.results.charts import Chart, Inks, chart, in_percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLOTTED_COLUMNS = ("id", "status", "origin", "hter", "seconds_per_word", TIMED)
_MOST_POINTS_AS_SHAPES = 3000
# They are drawn in English, as on the exported page, but read aloud in the window's language.
_HISTOGRAM_TITLE = translatable("HTER of post-edited MT")
_TITLES_BY_UNIT = {
    "word": (translatable("Seconds a word"), translatable("Seconds a word against HTER")),
    "character": (translatable("Seconds a character"), translatable("Seconds a character against HTER")),
}


class Plotted:
    """The few numbers of each row that the charts need."""

    def __init__(self) -> None:
        self._hters, self._timed = array("d"), array("d")

    def add(self, *values: Any) -> None:
        """Those of ``PLOTTED_COLUMNS``."""
        segment_id, status, origin, hter, seconds, is_timed = values
        if hter is not None and (status, origin) == ("confirmed", "mt"):
            self._hters.append(hter)
        if is_timed and seconds is not None:
            self._timed.extend((segment_id, nan if hter is None else hter, seconds))

    def charts(self, unit: str, inks: Inks) -> list[Chart]:
        timed = np.array(self._timed).reshape(-1, 3).T
        edited = timed[1:, ~np.isnan(timed[1])]
        speed, against_hter = _TITLES_BY_UNIT[unit]
        plans = (
            (_HISTOGRAM_TITLE, _hter_histogram, np.array([self._hters]), "HTER, %", "Segments"),
            (speed, _points, timed[::2], "Segment", "Seconds"),
            (against_hter, _points, edited, "HTER, %", "Seconds"),
        )
        charts = []
        for title, draw, data, x_label, y_label in plans:
            if data.size:
                charts.append(chart(title, inks, partial(_plot, draw, data, x_label, inks), x_label, y_label))
            else:
                message = "No timed segments yet" if draw is _points else "No confirmed MT yet"
                charts.append(chart(title, inks, partial(_say, message, inks)))
        return charts


def _hter_histogram(axes: "Axes", data: np.ndarray, inks: Inks) -> None:
    """Untouched MT has a bar of its own; then come tenths, each including its upper end."""
    tenths = np.minimum(np.ceil(np.round(data[0] * 10, 9)), 10).astype(int)
    axes.bar(range(11), np.bincount(tenths, minlength=11), color=inks.accent, width=0.8)
    axes.set_xticks(range(11), ["0", *(f"≤{tenth}0" for tenth in range(1, 10)), ">90"])
    axes.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]


def _points(axes: "Axes", data: np.ndarray, inks: Inks) -> None:
    many = data.shape[1] > _MOST_POINTS_AS_SHAPES
    axes.scatter(
        data[0], data[1], s=4 if many else 18, color=inks.accent, alpha=0.75, linewidths=0, rasterized=many
    )
    axes.set_ylim(0, data[1].max() * 1.1 or 1)


def _plot(
    draw: Callable[["Axes", np.ndarray, Inks], None], data: np.ndarray, x_label: str, inks: Inks, axes: "Axes"
) -> None:
    from matplotlib.ticker import MaxNLocator

    draw(axes, data, inks)
    if x_label == "Segment":
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    elif axes.collections:
        axes.set_xlim(-0.02, max(0.2, axes.get_xlim()[1]))
        in_percent(axes.xaxis)


def _say(message: str, inks: Inks, axes: "Axes") -> None:
    axes.set_axis_off()
    axes.text(0.5, 0.5, message, ha="center", fontsize=9, color=inks.muted, transform=axes.transAxes)
