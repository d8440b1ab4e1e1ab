"""The terms, findings and comments of the current segment. It takes no room while there are none."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QScrollArea, QSizePolicy, QWidget

from core.checks.checker import Found
from core.memory.recognition import Recognised
from core.store.comments import Comment
from ui import theme
from ui.commands import shortcut_text
from ui.rich_text import message_html, muted_html, term_html, text_html
from ui.widgets import STRETCH, button, column, frame, label, rich_label, row, tooltip

_MOST_ROWS = 25
_SHARE_OF_HEIGHT = 0.45


class AidsPanel(QScrollArea):
    dismissed = Signal(object)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Terms, findings and comments")
        self.setObjectName("aids")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._shown: object = None
        self.hide()

    def sizeHint(self) -> QSize:
        content = self.widget()
        parent = self.parentWidget()
        if not content or not parent:
            return QSize()
        return QSize(
            200, min(int(parent.height() * _SHARE_OF_HEIGHT), content.heightForWidth(parent.width() - 12) + 2)
        )

    def show_aids(
        self, terms: Sequence[Recognised], findings: Sequence[Found], comments: Sequence[Comment]
    ) -> None:
        self._findings = findings
        shown = (
            [found.terms for found in terms],
            [one.finding[:2] for one in findings],
            list(comments),
            theme.current(),
        )
        if shown == self._shown:
            return
        self._shown = shown
        by_source = {found.terms[0].source: found for found in terms}
        sections: dict[tuple[str, str], list[QWidget | QLayout]] = {
            ("Comments", "comment"): [_comment(comment) for comment in comments[:_MOST_ROWS]],
            ("Terms", "insert_term"): [_term(found) for found in [*by_source.values()][:_MOST_ROWS]],
            ("Checks", "fix"): [self._finding(index) for index in range(min(len(findings), _MOST_ROWS))],
        }
        blocks = [
            column(
                row(label(title, "heading"), STRETCH, label(shortcut_text(command), "muted")),
                *rows,
                spacing=4,
            )
            for (title, command), rows in sections.items()
            if rows
        ]
        if old := self.takeWidget():
            old.deleteLater()
        content: QFrame = frame(column(*blocks, STRETCH, margin=12, spacing=10), "clear")
        self.setWidget(content)
        self.setVisible(bool(blocks))
        self.updateGeometry()

    def _finding(self, index: int) -> QLayout:
        finding, text = self._findings[index].finding, rich_label()
        text.setText(f"⚠ {muted_html(finding.check)} {message_html(finding.message)}")
        dismiss: QPushButton = button("Dismiss", partial(self._dismiss, index), "small")
        dismiss.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return row(text, column(dismiss, STRETCH, spacing=0))

    def _dismiss(self, index: int) -> None:
        self.dismissed.emit(self._findings[index])


def _term(found: Recognised) -> QWidget:
    made, terms = rich_label(), sorted(found.terms, key=lambda term: term.forbidden)
    made.setText(f"{muted_html(terms[0].source + ' →')} {', '.join(dict.fromkeys(map(term_html, terms)))}")
    if notes := "\n".join(dict.fromkeys(term.note for term in terms if term.note)):
        made.setToolTip(tooltip(notes))
    return made


def _comment(comment: Comment) -> QWidget:
    made = rich_label()
    made.setText(
        (muted_html(f"{comment.author}: ") if comment.author else "") + text_html(comment.text[:2000])
    )
    return made
