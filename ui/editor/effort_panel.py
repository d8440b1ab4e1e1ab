from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.metrics.differences import Mark, Piece
from core.progress import counted, listed
from core.reports.display import NOT_MEASURED, ORIGIN_NAMES, shown
from core.text.languages import Language
from ui.rich_text import changes_html, marked
from ui.widgets import STRETCH, column, label, rich_label, row, scrolling, shrinking

if TYPE_CHECKING:
    from core.effort.segment import SegmentEffort

LONGEST_WHOLE, _CONTEXT = 1500, 40  # characters
_EDIT_KINDS: dict[str, tuple[Mark, str]] = {
    "insertions": ("inserted", "inserted"),
    "deletions": ("deleted", "deleted"),
    "substitutions": ("replacement", "replaced"),
    "shifts": ("shifted", "moved"),
}


class EffortPanel(QWidget):
    def __init__(self, language: Language) -> None:
        super().__init__(accessibleName="Effort")
        self._language = language
        self.hter, self.time, self.keys, self.pauses = (label(NOT_MEASURED, "live") for _ in range(4))
        figures = row(spacing=14)
        captions = {"HTER": self.hter, "Time": self.time, "Keys": self.keys, "Pauses ≥ 1 s": self.pauses}
        for caption, figure in captions.items():
            figure.setAccessibleDescription(caption)
            figures.addLayout(column(figure, label(caption, "muted"), spacing=0), 1)
        self.counts, self.changes = rich_label(), rich_label()
        self._note = shrinking(label(role="muted", wrap=True))
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        details = scrolling(column(self._note, self.counts, self.changes, STRETCH))
        self.setLayout(column(label("Effort in this segment", "heading"), figures, details, margin=12))

    def clear(self) -> None:
        for figure in self.hter, self.time, self.keys, self.pauses:
            figure.setText(NOT_MEASURED)
        for text in self.counts, self.changes, self._note:
            text.clear()

    def show_time(self, effort: "SegmentEffort") -> None:
        seconds = effort.values.get("time_s")
        self.time.setText(_clock(seconds) if isinstance(seconds, float) else NOT_MEASURED)
        self.keys.setText(shown("keystrokes", effort.values.get("keystrokes")))
        self.pauses.setText(shown("pauses_1000", effort.values.get("pauses_1000")))

    def show_edits(self, effort: "SegmentEffort", changes: Sequence[Piece], editor_id: int) -> None:
        values = effort.values
        self.hter.setText(shown("hter", values.get("hter")))
        counts = (
            marked(mark, f"\u00a0{values[name]}\u00a0{word}\u00a0")
            for name, (mark, word) in _EDIT_KINDS.items()
            if values.get(name)
        )
        self.counts.setText(" ".join(counts))
        self.changes.setText(changes_html(shortened(changes), self._language) if values.get("edits") else "")
        parts = [segment.id for segment in effort.family.live]
        together = f"These figures are for {listed(parts, 'segment')} together. " * (len(parts) > 1)
        self._note.setText(together + _explanation(effort, editor_id))
        for text in self.counts, self._note:
            text.setVisible(bool(text.text()))


def shortened(changes: Sequence[Piece]) -> Iterator[Piece]:
    """In a very long text, the changes would be hard to find, and laying it out would hold up a key."""
    if sum(len(piece.text) for piece in changes) <= LONGEST_WHOLE:
        yield from changes
        return
    room = LONGEST_WHOLE
    for mark, pieces in groupby(changes, lambda piece: piece.mark):
        text = "".join(piece.text for piece in pieces)
        yield Piece(mark, text if len(text) <= 3 * _CONTEXT else f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}")
        if (room := room - min(len(text), 3 * _CONTEXT)) < 0:
            yield Piece("kept", " …")
            return


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def _explanation(effort: "SegmentEffort", editor_id: int) -> str:
    if effort.work.settled and effort.work.editor_id != editor_id:
        whose = f"{effort.values['editor']}’s" if effort.values["editor"] else "the imported"
        return f"These figures are for {whose} work. Yours is logged as review and not added to them."
    if effort.start is None:
        return "Translated from scratch, so there is no HTER."
    against = (
        "the imported text"
        if effort.start.origin == "imported"
        else "the propagated text"
        if effort.start.origin == "propagated"
        else f"the {ORIGIN_NAMES[effort.start.origin]}"
    )
    if effort.hter is None:
        return f"Your changes against {against} appear here."
    if effort.values.get("edits"):
        return ""
    tags = int(effort.values.get("tag_edits") or 0)
    return f"No words changed against {against}" + (f"; {counted(tags, 'tag edit')}." if tags else ".")
