"""Charts as SVG, the same in the window and on the HTML page."""

import io
import re
import threading
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import matplotlib.axes
    from matplotlib.axis import Axis

Axes: TypeAlias = "matplotlib.axes.Axes"  # by name, since matplotlib is slow to import

_EMPTY_GLYPH = re.compile(r'(<path id="[^"]+")(?= transform)')  # the space, which Qt would warn about
_BEYOND_THE_FONT = re.compile("[^\\0-\\u024f\\u0391-\\u045f\\u2010-\\u2027\\u2212\\u2264\\u2265]")
_NOT_IN_XML = re.compile("[\\0-\\x1f\\ufffe\\uffff]")
_DRAWING = threading.Lock()  # matplotlib's settings and fonts are shared by all threads


class Inks(NamedTuple):
    text: str = "#1f2933"
    muted: str = "#616e7c"
    line: str = "#dfe3e8"
    accent: str = "#2563b8"


class Chart(NamedTuple):
    title: str
    svg: str


def chart(
    title: str,
    inks: Inks,
    draw: Callable[[Axes], object],
    x_label: str = "",
    y_label: str = "",
    *,
    size: tuple[float, float] = (4.2, 2.3),
    grid: Literal["x", "y"] = "y",
) -> Chart:
    """What ``draw`` puts on the axes, in the common style. Any text is drawn as it stands, in any script.

    Pass users' names through ``label``, so that a long one leaves room for the data. ``size`` is in inches.
    """
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    svg = io.StringIO()
    with _DRAWING, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        matplotlib.rcParams.update(
            {
                "svg.hashsalt": title,  # ids that stay apart within one page
                "text.parse_math": False,
                "text.color": inks.text,
                "font.size": 8,
                "font.family": "DejaVu Sans",
                "legend.frameon": False,
            }
        )
        figure = Figure(figsize=size, layout="constrained")
        axes = figure.subplots()
        figure.suptitle(label(title, int(size[0] * 11)), x=0.01, ha="left", fontsize=10, fontweight="bold")
        draw(axes)
        _style(axes, x_label, y_label, grid, inks)
        texts = (*axes.get_xticklabels(), *axes.get_yticklabels(), *figure.findobj(Text))
        if any(_BEYOND_THE_FONT.search(text.get_text()) for text in texts):
            matplotlib.rcParams["svg.fonttype"] = "none"  # the viewer has the fonts, and joins the letters
        metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(svg, format="svg", transparent=True, dpi=200, metadata=metadata)
    drawing = _EMPTY_GLYPH.sub(r'\1 d="M0 0"', svg.getvalue().partition("<svg")[2])
    return Chart(title, f"<svg{drawing}")


def label(name: object, longest: int = 22) -> str:
    """A user's name for something, on one line and cut to fit beside an axis."""
    text = " ".join(_NOT_IN_XML.sub(" ", str(name)).split())
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def in_percent(axis: "Axis") -> None:
    """Ticks for fractions, as whole percentages without the sign."""
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(
        FuncFormatter(lambda share, _: f"{round(share * 100, 6) + 0:g}".replace("-", "−"))
    )


def _style(axes: Axes, x_label: str, y_label: str, grid: Literal["x", "y"], inks: Inks) -> None:
    axes.set_xlabel(x_label, fontsize=8.5, color=inks.muted)
    axes.set_ylabel(y_label, fontsize=8.5, color=inks.muted)
    axes.tick_params(labelsize=8, colors=inks.muted, length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(inks.line)
    axes.grid(axis=grid, color=inks.line)
    axes.set_axisbelow(True)
