"""The progression chart over its timeline. The window and a saved picture are drawn by this one code.

What is drawn is bounded by the pixels that there are, however many events lie behind them.
"""

from itertools import count
from math import ceil

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from core.effort.playback.bursts import Bursts
from core.effort.playback.timeline import Marks, Spans, Timeline
from core.localising import tr, translatable
from core.results.display import duration
from ui.replay import wording
from ui.theme import Theme

_LEFT, _RIGHT, _LINE, _LANE, _GAP = 76, 24, 20, 14, 4
_LANES = (translatable("Bursts"), translatable("Pauses"), translatable("Time"))
_CELL = 2  # pixels within which marks are one
_FEW_MARKS = 1500
_PIXELS_A_SPAN, _PIXELS_A_VISIT, _PIXELS_A_TIME, _PIXELS_A_POSITION = 4, 12, 90, 28
_TIME_STEPS_S = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_MARK_NAMES = {
    "inserted": translatable("Inserted"),
    "deleted": translatable("Deleted"),
    "other": translatable("Not typed"),
}
_ALIGN, _STYLE = Qt.AlignmentFlag, Qt.BrushStyle


def plot_area(size: QSize) -> QRectF:
    top, below = _LINE + 3 * _GAP, len(_LANES) * (_LANE + _GAP) + 3 * _LINE + 2 * _GAP
    return QRectF(_LEFT, top, max(1, size.width() - _LEFT - _RIGHT), max(1, size.height() - top - below))


def lanes_bottom(plot: QRectF) -> float:
    return plot.bottom() + _GAP + len(_LANES) * (_LANE + _GAP)


class Drawing:
    def __init__(self, painter: QPainter, size: QSize, view: tuple[float, float], colours: Theme) -> None:
        self._painter, self._plot, self._colours = painter, plot_area(size), colours
        self._start, self._end = view
        self._ms_a_pixel = (self._end - self._start) / self._plot.width()
        self._inks = {"inserted": colours.accent, "deleted": colours.deleted, "other": colours.muted}
        self._brushes = {
            "active": QBrush(QColor(colours.border)),
            "away": QBrush(QColor(colours.accent), _STYLE.BDiagPattern),
            "idle": QBrush(QColor(colours.muted), _STYLE.Dense6Pattern),
            "paused": QBrush(QColor(colours.text), _STYLE.DiagCrossPattern),
            "rating": QBrush(QColor(colours.shifted)),
        }

    def draw(self, timeline: Timeline, bursts: Bursts) -> None:
        self._low, self._high = timeline.positions(self._start, self._end)
        self._scale = self._plot.height() / (self._high - self._low)
        self._positions(timeline)
        self._times(timeline.visit_starts)
        lanes = [
            QRectF(_LEFT, self._plot.bottom() + 2 * _GAP + n * (_LANE + _GAP), self._plot.width(), _LANE)
            for n in range(len(_LANES))
        ]
        for name, lane in zip(_LANES, lanes, strict=True):
            self._axis_label(tr(name), lane.center().y())
        self._spans(bursts.spans, lanes[0], QBrush(QColor(self._colours.accent)))
        self._spans(bursts.pauses, lanes[1], QBrush(QColor(self._colours.replaced)))
        for share, spans in timeline.shares.items():
            self._spans(spans, lanes[2], self._brushes[share])
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in reversed(timeline.marks):
            self._marks(mark, timeline.marks[mark])
        self._legends(timeline, bursts)

    def _x(self, ms: float) -> float:
        return _LEFT + (ms - self._start) / self._ms_a_pixel

    def _y(self, position: float) -> float:
        return self._plot.bottom() - (position - self._low) * self._scale

    def _positions(self, timeline: Timeline) -> None:
        """Of one segment, its characters; of several, where each begins."""
        plot, scale = self._plot, self._scale
        if len(timeline.bands) == 1:
            steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
            step = next(one for one in steps if one * scale >= _PIXELS_A_POSITION)
            ticks = [(position, f"{position:,}") for position in range(0, self._high + 1, step)]
        else:
            ticks = [(band.low, f"#{band.segment_id}") for band in timeline.bands if band.low < self._high]
        last = float("inf")
        for position, name in ticks:
            if position >= self._low and last - (y := round(self._y(position))) >= _LANE + _GAP:
                self._painter.setPen(QColor(self._colours.line))
                self._painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
                self._axis_label(name, y)
                last = y

    def _times(self, visit_starts: np.ndarray) -> None:
        plot, least = self._plot, self._ms_a_pixel * _PIXELS_A_TIME / 1000
        step = round(1000 * next((one for one in _TIME_STEPS_S if one >= least), ceil(least / 3600) * 3600))
        self._painter.setPen(QColor(self._colours.muted))
        for ms in range(ceil(self._start / step) * step, int(self._end) + 1, step):
            x, y = self._x(ms), lanes_bottom(plot)
            self._painter.drawLine(QLineF(x, y, x, y + _GAP))
            text = wording.clock(ms, tenths=step < 1000)
            self._painter.drawText(QRectF(x - 45, y + 2, 90, _LINE), _ALIGN.AlignCenter, text)
        shown = visit_starts[slice(*visit_starts.searchsorted([max(self._start, 1), self._end]))]
        if len(shown) * _PIXELS_A_VISIT <= plot.width():
            self._painter.setPen(QPen(QColor(self._colours.border), 1, Qt.PenStyle.DashLine))
            for x in map(self._x, shown):
                self._painter.drawLine(QLineF(x, plot.top(), x, lanes_bottom(plot)))

    def _spans(self, spans: Spans, lane: QRectF, brush: QBrush) -> None:
        """Too many to tell apart become columns, each as high as the share of its time that they take."""
        part, columns = spans.within(self._start, self._end), int(lane.width())
        if (part.stop - part.start) * _PIXELS_A_SPAN > columns:
            for x, share in enumerate(spans.coverage(self._start, self._end, columns).tolist(), _LEFT):
                self._painter.fillRect(QRectF(x, lane.bottom() - share * _LANE, 1, share * _LANE), brush)
            return
        for start, end in zip(spans.starts[part].tolist(), spans.ends[part].tolist(), strict=True):
            left, right = self._x(max(start, self._start)), self._x(min(end, self._end))
            width = max(right - left - 1, 1.5)  # neighbours stay apart, and a single key shows
            self._painter.fillRect(QRectF(left, lane.top(), width, _LANE), brush)

    def _marks(self, mark: str, marks: Marks) -> None:
        shown = marks.distinct(self._start, self._end, _CELL * self._ms_a_pixel, _CELL / self._scale)
        size = 3 if len(shown.ms) < _FEW_MARKS else 1.5
        for ms, low, high in zip(*(values.tolist() for values in shown), strict=True):
            self._mark(mark, self._x(ms), self._y(low), size, (high - low - 1) * self._scale)

    def _mark(self, mark: str, x: float, y: float, size: float, reach: float = 0) -> None:
        """A dot, a cross or a square, with a line up to the last character of a longer change."""
        painter, ink = self._painter, QColor(self._inks[mark])
        painter.setPen(QPen(ink, size / 2))
        painter.setBrush(QBrush(ink) if mark == "inserted" else QBrush())
        if reach > size:
            painter.drawLine(QLineF(x, y, x, y - reach))
        box = QRectF(x - size, y - size, 2 * size, 2 * size)
        if mark == "inserted":
            painter.drawEllipse(QPointF(x, y), size * 0.6, size * 0.6)
        elif mark == "deleted":
            painter.drawLine(box.topLeft(), box.bottomRight())
            painter.drawLine(box.bottomLeft(), box.topRight())
        else:
            painter.drawRect(box)

    def _legends(self, timeline: Timeline, bursts: Bursts) -> None:
        is_one = len(timeline.bands) == 1
        title = tr("Position in the target") if is_one else tr("Position, segment above segment")
        x = self._caption(title, _GAP * 2, _GAP)
        for mark, name in _MARK_NAMES.items():
            self._mark(mark, x + 4, _GAP + _LINE / 2, 3)
            x = self._caption(tr(name), x + 14, _GAP)
        y = lanes_bottom(self._plot) + _LINE + _GAP
        self._caption(wording.pauses_text(bursts), _GAP * 2, y + _LINE)
        x = self._caption(tr("In the whole replay:"), _GAP * 2, y)
        for share, spans in timeline.shares.items():
            if spans.total_ms:
                self._painter.fillRect(QRectF(x, y + (_LINE - _LANE) / 2, 18, _LANE), self._brushes[share])
                name = tr(wording.SHARES[share])
                x = self._caption(f"{name} {duration(spans.total_ms / 1000)}", x + 23, y)

    def _caption(self, text: str, x: float, y: float) -> float:
        """Returns where the next may begin."""
        width = self._painter.fontMetrics().horizontalAdvance(text) + 18
        self._painter.setPen(QColor(self._colours.text))
        self._painter.drawText(QRectF(x, y, width, _LINE), _ALIGN.AlignVCenter, text)
        return x + width

    def _axis_label(self, text: str, y: float) -> None:
        self._painter.setPen(QColor(self._colours.muted))
        box = QRectF(0, y - _LINE / 2, _LEFT - 10, _LINE)
        self._painter.drawText(box, _ALIGN.AlignRight | _ALIGN.AlignVCenter, text)
