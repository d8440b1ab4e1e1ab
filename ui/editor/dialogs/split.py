from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from core.errors import RedraftError
from core.localising import tr
from core.store.segments import Segment
from core.text.cuts import cut, first_cut, proportional_cut
from core.text.languages import LanguagePair
from core.text.tagged import plain
from ui.widgets.builders import label
from ui.widgets.dialog import Dialog, form
from ui.widgets.text.text_view import TextView


class SplitDialog(Dialog):
    """The text after each caret is shaded. The target's follows the source's until it is moved itself."""

    def __init__(
        self, parent: QWidget, segment: Segment, pair: LanguagePair, font: QFont, in_source: int | None
    ) -> None:
        super().__init__(parent, tr("Split Segment"))
        self._segment, self._follows = segment, True
        self.source = TextView(tr("Source"), pair.source, font)
        self.target = TextView(tr("Target"), pair.target, font)
        for view, text in (self.source, segment.source), (self.target, segment.target):
            view.load(text)
            view.setMinimumHeight(110)
            view.setProperty("role", "box")
            view.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            view.cursorPositionChanged.connect(view.shade_rest)
        self.source.cursorPositionChanged.connect(self._follow_source)
        self.target.cursorPositionChanged.connect(self._stop_following)
        fields = form((tr("&Source"), self.source), (tr("&Target"), self.target))
        advice = label(tr("Click where the second segment should begin. Its text is shaded."), "muted")
        self.lay_out(advice, fields, action=tr("Split"), width=680)
        fields.setRowVisible(1, bool(segment.target))
        self.resize(680, 360 if segment.target else 240)
        self.source.set_caret(in_source or first_cut(segment.source))
        self.source.setFocus()

    def submit(self) -> None:
        if not all(plain(part).strip() for part in cut(self._segment.source, self.source.caret)[:2]):
            raise RedraftError("Both parts need some of the source’s text.")
        self.offsets = self.source.caret, self.target.caret

    def _follow_source(self) -> None:
        if self._follows:
            self.target.set_caret(
                proportional_cut(self._segment.source, self.source.caret, self._segment.target)
            )

    def _stop_following(self) -> None:
        self._follows = self._follows and not self.target.hasFocus()
