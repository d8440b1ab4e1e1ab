"""The report's charts as SVG, the same in the window and on the HTML page."""

import io
import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.formats.sheets import Cell
from core.reports.overview import Overview

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POINTS_AS_SHAPES = 3000
_EMPTY_GLYPH = re.compile(r'(<path id="[^"]+")(?= transform)')  # the space, which Qt would warn about


class Inks(NamedTuple):
    text: str = "#1f2933"
    muted: str = "#616e7c"
    line: str = "#dfe3e8"
    accent: str = "#2563b8"


class Chart(NamedTuple):
    title: str
    svg: str


def draw_charts(overview: Overview, inks: Inks) -> list[Chart]:
    import matplotlib
    from matplotlib.figure import Figure

    unit = overview.languages.source.word_unit
    from_mt = [row for row in overview.segments if (row["status"], row["origin"]) == ("confirmed", "mt")]
    plans = (
        ("HTER of post-edited MT", _hter_histogram, from_mt, ("hter",), "HTER", "Segments"),
        (f"Seconds a {unit}", _points, overview.timed, ("id", "seconds_per_word"), "Segment", "Seconds"),
        (
            f"Seconds a {unit} against HTER",
            _points,
            overview.timed,
            ("hter", "seconds_per_word"),
            "HTER",
            "Seconds",
        ),
    )
    charts = []
    for title, draw, rows, columns, x_label, y_label in plans:
        figure = Figure(figsize=(4.2, 2.3), layout="constrained")
        axes = figure.subplots()
        axes.set_title(title, loc="left", fontsize=10, fontweight="bold", color=inks.text)
        if (data := _numbers(rows, columns)).size:
            draw(axes, data, inks)
            _style(axes, x_label, y_label, inks)
        else:
            axes.set_axis_off()
            message = "No confirmed MT yet" if rows is from_mt else "No timed segments yet"
            axes.text(0.5, 0.5, message, ha="center", fontsize=9, color=inks.muted, transform=axes.transAxes)
        svg = io.StringIO()
        with matplotlib.rc_context({"svg.hashsalt": title}):  # ids that stay apart within one page
            metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
            figure.savefig(svg, format="svg", transparent=True, dpi=200, metadata=metadata)
        drawing = _EMPTY_GLYPH.sub(r'\1 d="M0 0"', svg.getvalue().partition("<svg")[2])
        charts.append(Chart(title, f"<svg{drawing}"))
    return charts


def _numbers(rows: list[dict[str, Cell]], columns: tuple[str, ...]) -> np.ndarray:
    values = np.array([[row.get(column) for column in columns] for row in rows], float).reshape(
        -1, len(columns)
    )
    return np.asarray(values[~np.isnan(values).any(axis=1)].T)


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


def _style(axes: "Axes", x_label: str, y_label: str, inks: Inks) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    if x_label == "Segment":
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    elif axes.collections:
        axes.set_xlim(-0.02, max(0.2, axes.get_xlim()[1]))
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0, ""))
    axes.set_xlabel("HTER, %" if x_label == "HTER" else x_label, fontsize=8.5, color=inks.muted)
    axes.set_ylabel(y_label, fontsize=8.5, color=inks.muted)
    axes.tick_params(labelsize=8, colors=inks.muted, length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(inks.line)
    axes.grid(axis="y", color=inks.line)
    axes.set_axisbelow(True)
