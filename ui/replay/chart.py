"""The chart as a widget: it seeks, zooms, follows the replay, and saves what it shows."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPaintDevice, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from core.effort.playback.bursts import Bursts
from core.effort.playback.timeline import Timeline
from core.errors import RedraftError
from core.files.disk import written_beside
from core.localising import in_english, tr
from ui import theme
from ui.replay.drawing import Drawing, lanes_bottom, plot_area

_NARROWEST_MS = 1000
_SAVED_SIZE, _SAVED_SCALE = QSize(1200, 500), 3
_LEAD = 0.1  # of the view, kept before the playhead when the view turns a page


class ReplayChart(QWidget):
    sought = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Progression chart and timeline"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(180)
        self.view = (0.0, 1.0)
        self._data: tuple[Timeline, Bursts] | None = None
        self._message, self._ms = "", 0.0
        self._picture, self._picture_of = QImage(), object()

    def show_message(self, message: str) -> None:
        self._data, self._message = None, message
        self.setAccessibleDescription(message)
        self.update()

    def show_data(self, timeline: Timeline, bursts: Bursts) -> None:
        if not self._data or self._data[0] is not timeline:
            self.view = (0, max(timeline.length_ms, _NARROWEST_MS))
        self.show_message("")
        self._data = timeline, bursts

    def follow(self, ms: float) -> None:
        self._ms, (start, end) = ms, self.view
        if not start <= ms <= end:
            self._look_at(ms - (end - start) * _LEAD, end - start)
        self.update()

    def zoom(self, factor: float, around: float | None = None) -> None:
        (start, end), fixed = self.view, self._ms if around is None else around
        width = max((end - start) / factor, _NARROWEST_MS)
        self._look_at(fixed - (fixed - start) * width / (end - start), width)

    def save(self, path: Path) -> None:
        """The time on view, in English and in the light theme, which suits paper."""
        if path.suffix.lower() not in (".png", ".svg"):
            raise RedraftError("{path}: Redraft saves the chart as .png or .svg.", path=path)
        buffer = QBuffer()
        with in_english():
            if path.suffix.lower() == ".svg":
                drawing = QSvgGenerator()
                drawing.setOutputDevice(buffer)
                drawing.setResolution(self.logicalDpiY())
                drawing.setViewBox(QRect(0, 0, _SAVED_SIZE.width(), _SAVED_SIZE.height()))
                drawing.setTitle(tr("Progression chart and timeline"))
                self._draw(drawing, _SAVED_SIZE, theme.LIGHT)
            else:
                self._image(_SAVED_SIZE, _SAVED_SCALE, theme.LIGHT).save(buffer, "PNG")  # type: ignore[call-overload]
        with written_beside(path) as draft:
            draft.write_bytes(buffer.data().data())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Playing moves only the playhead, over a picture that is kept."""
        colours, plot = theme.current(), plot_area(self.size())
        wanted = self._data, self.view, self.size(), self.devicePixelRatio(), colours
        if wanted != self._picture_of:
            self._picture = self._image(self.size(), self.devicePixelRatio(), colours)
            self._picture_of = wanted
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._picture)
            painter.setPen(QColor(colours.accent if self.hasFocus() else colours.border))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(QPen(QColor(colours.text), 2))
            start, end = self.view
            if not self._data:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._message)
            elif start <= self._ms <= end:
                x = plot.left() + plot.width() * (self._ms - start) / (end - start)
                painter.drawLine(QLineF(x, plot.top(), x, lanes_bottom(plot)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._data and event.buttons() & Qt.MouseButton.LeftButton:
            self.sought.emit(self._ms_at(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.5 ** (event.angleDelta().y() / 120), self._ms_at(event.position().x()))

    def _ms_at(self, x: float) -> float:
        plot, (start, end) = plot_area(self.size()), self.view
        return start + (end - start) * min(max((x - plot.left()) / plot.width(), 0), 1)

    def _look_at(self, start: float, width: float) -> None:
        if self._data:
            whole = max(self._data[0].length_ms, _NARROWEST_MS)
            start = max(min(start, whole - width), 0)
            self.view = (start, min(start + width, whole))
            self.update()

    def _image(self, size: QSize, scale: float, colours: theme.Theme) -> QImage:
        image = QImage(size * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(QColor(colours.base))
        self._draw(image, size, colours)
        return image

    def _draw(self, device: QPaintDevice, size: QSize, colours: theme.Theme) -> None:
        if self._data:
            with QPainter(device) as painter:
                painter.setFont(self.font())
                Drawing(painter, size, self.view, colours).draw(*self._data)
