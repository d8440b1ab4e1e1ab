"""Texts side by side, whole and with their differences marked."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from core.localising import tr
from core.results.section import Passage, PassageText
from ui import theme
from ui.widgets.builders import SELECTABLE
from ui.widgets.rich_text import changes_html, muted_html


class PassageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self.setAccessibleName(tr("Segments"))
        self.setTextInteractionFlags(SELECTABLE)

    def show_passages(self, passages: Sequence[Passage]) -> None:
        self.setHtml("".join(map(_passage_html, passages)))


def _passage_html(passage: Passage) -> str:
    span = max(1, len(passage.sides))
    rows = [f'<td colspan="{span}" bgcolor="{theme.current().line}"><b>{escape(passage.heading)}</b></td>']
    rows += [f'<td colspan="{span}">{_text_html(text)}</td>' for text in passage.context]
    rows += ["".join(f'<td width="{100 // span}%">{_text_html(text)}</td>' for text in passage.sides)]
    body = "".join(f"<tr>{row}</tr>" for row in rows if row)
    return f'<table width="100%" cellspacing="0" cellpadding="5" style="margin-bottom: 14px">{body}</table>'


def _text_html(text: PassageText) -> str:
    return muted_html(text.caption) + changes_html(text.pieces, text.language)
