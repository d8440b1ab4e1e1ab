"""Charts with a line for each name: of estimates, and of whole numbers in a grid."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..statistics.estimate import Estimate
from .charts import Axes, Chart, Inks, chart, label

_MOST_LINES = 30
_MOST_COLUMNS = 12
_WIDTH, _MARGIN, _LINE = 4.2, 0.9, 0.2  # inches


def interval_chart(
    title: str, estimates: Mapping[str, Estimate], x_label: str, inks: Inks, *, marks_zero: bool = False
) -> Chart:
    """A dot for each name, with its interval as a line."""
    names = list(estimates)[:_MOST_LINES]

    def draw(axes: Axes) -> None:
        if marks_zero:
            axes.axvline(0, color=inks.muted, linewidth=1)
        for line, (value, low, high) in enumerate(estimates[name].cells for name in names):
            if low is not None and high is not None:
                axes.plot([low, high], [line, line], color=inks.accent, linewidth=1.5)
            axes.plot(value, line, "o", color=inks.accent, markersize=5)
        _name_lines(axes, names)
        if all(isinstance(estimate.value, int) for estimate in estimates.values()):
            axes.locator_params(axis="x", integer=True)

    size = _WIDTH, _MARGIN + _LINE * max(3, len(names))
    return chart(title, inks, draw, x_label + _cut(len(estimates)), size=size, grid="x")


def grid_chart(
    title: str,
    all_names: Sequence[str],
    all_columns: Sequence[str],
    numbers: Mapping[tuple[str, str], float],
    x_label: str,
    inks: Inks,
) -> Chart:
    """Whole numbers by name and column, each shaded by its size."""
    names, columns = all_names[:_MOST_LINES], all_columns[:_MOST_COLUMNS]
    grid = np.array([[numbers.get((name, column), 0) for column in columns] for name in names], float)
    slanted = sum(map(len, columns)) > 36

    def draw(axes: Axes) -> None:
        from matplotlib.colors import LinearSegmentedColormap, to_rgba

        shades = LinearSegmentedColormap.from_list("", [to_rgba(inks.accent, 0), to_rgba(inks.accent, 0.55)])
        axes.pcolormesh(grid, cmap=shades, vmin=0, vmax=grid.max() or 1, linewidth=0, snap=True)
        for (line, column), number in np.ndenumerate(grid):
            text = "<1" if 0 < number <= 0.5 else f"{number:.0f}"
            axes.text(column + 0.5, line + 0.5, text, ha="center", va="center", fontsize=7.5, in_layout=False)
        axes.set_xticks(np.arange(len(columns)) + 0.5, [label(column, 17) for column in columns])
        if slanted:
            for tick in axes.get_xticklabels():
                tick.set(rotation=30, horizontalalignment="right", rotation_mode="anchor")
        _name_lines(axes, names, 0.5)
        axes.tick_params(grid_alpha=0)

    x_label += _cut(len(all_names))
    if len(all_columns) > len(columns):
        x_label += f" (first {len(columns)} columns)"
    size = _WIDTH, _MARGIN + _LINE * (max(2, len(names)) + (2 if slanted else 0))
    return chart(title, inks, draw, x_label, size=size)


def _name_lines(axes: Axes, names: Sequence[str], offset: float = 0) -> None:
    axes.set_yticks(np.arange(len(names)) + offset, [label(name) for name in _told_apart(names)])
    axes.set_ylim(len(names) - 0.5 + offset, offset - 0.5)


def _told_apart(names: Sequence[str]) -> list[str]:
    """Long names such as WMT's start alike, and would be cut before they differ."""
    start = names[0].partition(".")[0] + "."
    is_shared = len(names) > 1 and len(start) > 8 and all(name.startswith(start) for name in names)
    return [name.removeprefix(start) if is_shared else name for name in names]


def _cut(lines: int) -> str:
    return f" (first {_MOST_LINES} of {lines:,} rows)" if lines > _MOST_LINES else ""
