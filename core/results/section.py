"""What an analysis gives. The window, the HTML page and the command line show the same sections."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from core.metrics.differences import Piece
from core.results import display
from core.results.charts import Chart, Inks
from core.tables.sheets import Cell, Row
from core.text.languages import Language

LEVEL = 0.05  # of significance


def p_text(p: float, /) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


P_FORMATS: dict[str, Callable[[float], str]] = dict.fromkeys(("p", "p_holm"), p_text)


class PassageText(NamedTuple):
    caption: str
    pieces: list[Piece]
    language: Language | None


class Passage(NamedTuple):
    """One row as texts for reading: ``context`` one under another, then ``sides`` beside each other."""

    heading: str
    context: list[PassageText]
    sides: list[PassageText]


@dataclass
class Section:
    name: str  # of its table, for --table
    title: str
    columns: list[str]
    rows: list[Row]
    on_screen: list[str] = field(default_factory=list)  # the columns for reading; empty for all
    statements: list[str] = field(default_factory=list)  # result in words, or why there is no number
    methods: list[str] = field(default_factory=list)  # sentences for the methods paragraph
    charts: list[Callable[[Inks], Chart]] = field(default_factory=list)  # drawn only when they are shown
    titles: dict[str, str] = field(default_factory=dict)  # of columns, where the name will not do
    # Of numbers on screen, by column.
    formats: dict[str, Callable[[float], str]] = field(default_factory=dict)
    wording: dict[str, dict[str, str]] = field(default_factory=dict)  # of codes on screen, by column
    passages: list[Passage] = field(default_factory=list)  # one a row, shown in place of the table

    @property
    def reading_columns(self) -> list[str]:
        return self.on_screen or self.columns

    @property
    def text_columns(self) -> set[str]:
        return {one for one in self.columns if any(isinstance(row.get(one), str) for row in self.rows)}

    def column_title(self, column: str, word_unit: str) -> str:
        return self.titles.get(column) or display.column_title(column, word_unit)

    def shown(self, column: str, value: Cell) -> str:
        if isinstance(value, str):
            return self.wording.get(column, {}).get(value, value)
        if value is not None and column in self.formats:
            return self.formats[column](value)
        return display.shown(column, value)
