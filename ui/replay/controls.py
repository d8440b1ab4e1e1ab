"""The readings of a replay, and the buttons that move it."""

from dataclasses import asdict

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLabel, QSlider, QStyle, QWidget

from core.effort.playback.bursts import Bursts
from core.effort.playback.steps import SHORTENED_MS, Frame
from core.effort.playback.timeline import Timeline
from core.localising import tr
from core.results.display import NOT_MEASURED
from ui import theme
from ui.replay import wording
from ui.replay.player import SPEEDS, Player
from ui.widgets.builders import button, check_box, choice, column, label, named, row, shrinking

_NOTCHES = 100_000  # not milliseconds, of which a slider holds only 24 days
_SCRUBBER_STYLE = """
QSlider {{ min-height: 24px; }}
QSlider::groove {{ height: 4px; background: {border}; border-radius: 2px; }}
QSlider::handle {{ width: 16px; margin: -6px 0; background: {accent}; border-radius: 8px; }}
QSlider::handle:focus {{ background: {text}; }}
QSlider::handle:disabled {{ background: {border}; }}
"""


class _Scrubber(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Goes straight to the click, and drags on from there."""
        self.setValue(QStyle.sliderValueFromPosition(0, _NOTCHES, int(event.position().x()), self.width()))
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the dialog steps by event


class Controls(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self.play = button(tr("Play"), player.toggle, "primary")
        self.play.setMinimumWidth(84)
        self.scrubber = named(_Scrubber(Qt.Orientation.Horizontal), tr("Time"))
        self.scrubber.setStyleSheet(_SCRUBBER_STYLE.format(**asdict(theme.current())))
        self.scrubber.setRange(0, _NOTCHES)
        self.scrubber.setSingleStep(_NOTCHES // 500)
        self.speed = choice(tr("Speed"), {f"{speed:g}×": float(speed) for speed in SPEEDS}, 1.0)
        self.shorten = check_box(tr("&Shorten long pauses"), False)
        self.shorten.setToolTip(
            tr("At normal speed, a longer pause then plays for {seconds:g} s.", seconds=SHORTENED_MS / 1000)
        )
        back = named(button("‹", lambda: player.step(-1)), tr("Previous event"))
        forward = named(button("›", lambda: player.step(1)), tr("Next event"))
        for one in back, forward:
            one.setToolTip(one.accessibleName())
            one.setAutoRepeat(True)
        self.setLayout(row(self.play, back, forward, self.scrubber, self.speed, self.shorten))
        self.scrubber.valueChanged.connect(self._scrub)
        self.speed.currentIndexChanged.connect(self._set_pace)
        self.shorten.toggled.connect(self._set_pace)
        player.moved.connect(self._follow)

    def change_speed(self, by: int) -> None:
        self.speed.setCurrentIndex(min(max(self.speed.currentIndex() + by, 0), len(SPEEDS) - 1))

    def _set_pace(self) -> None:
        self._player.speed, self._player.shorten = self.speed.currentData(), self.shorten.isChecked()

    def _scrub(self, notch: int) -> None:
        if self._player.playback:
            self._player.seek(self._player.playback.length_ms * notch / _NOTCHES)

    def _follow(self) -> None:
        player = self._player
        length = player.playback.length_ms if player.playback else 0
        self.play.setText(tr("Pause") if player.playing else tr("Play"))
        with QSignalBlocker(self.scrubber):
            self.scrubber.setValue(round(_NOTCHES * player.ms / length) if length else 0)


class Readings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._cells = row(spacing=12)
        self.clock = self._add(tr("Clock"), 4)
        self.share = self._add(tr("Kind of time"), 4)
        self.step = self._add(tr("Event"), 6)
        self.key = self._add(tr("Last key"), 4)
        self.change = self._add(tr("Latest change"), 9)
        self.change.setTextFormat(Qt.TextFormat.RichText)
        self.setLayout(self._cells)

    def show_moment(self, player: Player, frame: Frame, timeline: Timeline, bursts: Bursts) -> None:
        assert player.playback
        share = timeline.share_at(player.ms) if frame.visit else None
        kind = tr(wording.SHARES[share]) if share else NOT_MEASURED
        if share and bursts.pauses.holds(player.ms):
            kind = tr("{kind}, in a pause", kind=kind)
        elif share and bursts.spans.holds(player.ms):
            kind = tr("{kind}, in a burst", kind=kind)
        clock = tr(
            "{time} of {length}", time=wording.clock(player.ms), length=wording.clock(timeline.length_ms)
        )
        self.clock.setText(clock if player.playback.visits else NOT_MEASURED)
        self.share.setText(kind)
        self.step.setText(wording.event_text(player.playback, player.index))
        self.key.setText(wording.key_text(frame.step.key if frame.step else None))
        self.change.setText(wording.change_html(frame.step.change if frame.step else None))

    def clear(self) -> None:
        for value in self.clock, self.share, self.step, self.key, self.change:
            value.setText(NOT_MEASURED)

    def _add(self, title: str, width: int) -> QLabel:
        """Of a fixed size, so that nothing shifts while the replay runs."""
        value = shrinking(label(NOT_MEASURED, "heading"))
        value.setAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
        )
        value.setFixedHeight(self.fontMetrics().height() + 8)
        self._cells.addLayout(column(shrinking(label(title, "muted")), value, spacing=0), width)
        return value
