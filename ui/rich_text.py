"""Users' text as HTML for labels. Each kind of edit has a shape as well as a colour."""

from collections.abc import Iterable
from html import escape

from core.metrics.differences import Mark, Piece
from core.text.languages import Language
from core.text.tagged import runs
from ui import theme


def marked(mark: Mark, text: str) -> str:
    colours = theme.current()
    styles = {
        "inserted": (colours.inserted, colours.inserted_fill, "text-decoration: underline"),
        "deleted": (colours.deleted, colours.deleted_fill, "text-decoration: line-through"),
        "replaced": (colours.replaced, colours.replaced_fill, "text-decoration: line-through"),
        "replacement": (colours.replaced, colours.replaced_fill, "font-weight: 600"),
        "shifted": (colours.shifted, colours.shifted_fill, "font-style: italic"),
    }
    if mark == "kept":
        return escape(text)
    ink, fill, shape = styles[mark]
    return f'<span style="color: {ink}; background: {fill}; {shape}">{escape(text)}</span>'


def changes_html(pieces: Iterable[Piece], language: Language) -> str:
    return _paragraph("".join(marked(*piece) for piece in pieces), language)


def markup_html(markup: str, language: Language) -> str:
    colours = theme.current()
    chip = f'<span style="color: {colours.accent}; background: {colours.current}">{{}}</span>'
    return _paragraph(
        "".join(escape(text) + (tag and chip.format(escape(tag))) for text, tag in runs(markup)), language
    )


def _paragraph(html: str, language: Language) -> str:
    direction = "rtl" if language.right_to_left else "ltr"
    return f'<div dir="{direction}" style="white-space: pre-wrap">{html}</div>'
