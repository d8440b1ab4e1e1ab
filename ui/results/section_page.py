"""One section of an analysis: its findings, table and charts."""

from textwrap import fill

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QScrollArea

from core.localising import tr
from core.results.charts import Chart
from core.results.column import Column, names_of
from core.results.section import Section
from ui.results.passages import PassageView
from ui.widgets.builders import STRETCH, Remark, column, frame, label, named, row, shrinking
from ui.widgets.value_table import ValueTable

_MOST_ROWS_AT_ONCE = 12
_NARROWEST_CHART, _WIDEST_CHART = 340, 520
_TITLE_WIDTH = 14
_GAP, _PADDING = 10, 6
_ALL_THE_ROOM = 1000


class SectionPage(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(tr("Findings"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._section: Section | None = None
        self.charts: list[QSvgWidget] = []
        self._cards: list[QFrame] = []
        self._title = shrinking(label(role="live"))
        self.statements = Remark()
        self.statements.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.all_columns = QCheckBox(tr("All &columns"))
        self.table = ValueTable(tr("Table"), sortable=True)
        self.passages = PassageView()
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        heading = row(self._title, self.all_columns)
        charts = row(self._grid, STRETCH)
        parts = column(heading, self.statements, self.table, self.passages, charts, STRETCH, spacing=_GAP)
        parts.setStretchFactor(self.passages, _ALL_THE_ROOM)
        parts.setContentsMargins(0, 0, _PADDING, 0)
        self.setWidget(frame(parts, "clear"))
        self.all_columns.toggled.connect(self._fill_table)

    def show_section(self, section: Section) -> None:
        self._section = section
        self._title.setText(section.title)
        self.statements.say("\n".join(section.statements))
        for part in self.table, self.all_columns:
            part.setVisible(bool(section.rows) and not section.passages)
        self.passages.setVisible(bool(section.passages))
        self.passages.show_passages(section.passages)
        self._fill_table()
        self.table.scrollToTop()
        self.table.horizontalScrollBar().setValue(0)
        self.show_charts([])
        self.verticalScrollBar().setValue(0)

    def show_charts(self, charts: list[Chart]) -> None:
        for card in self._cards:
            self._grid.removeWidget(card)
            card.hide()
            card.deleteLater()
        self.charts = [named(QSvgWidget(), chart.title) for chart in charts]
        for widget, chart in zip(self.charts, charts, strict=True):
            widget.load(chart.svg.encode())
        self._cards = [frame(row(widget, margin=_PADDING), "card") for widget in self.charts]
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        # Room for the scroll bar is always left, so that its coming and going moves nothing.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _PADDING
        across = max(1, min(len(self.charts), room // _NARROWEST_CHART))
        width = max(1, min(room // across, _WIDEST_CHART) - _GAP - 2 * _PADDING)
        for number, (widget, card) in enumerate(zip(self.charts, self._cards, strict=True)):
            drawn = widget.renderer().viewBoxF()
            widget.setFixedSize(width, round(width * drawn.height() / drawn.width()))
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(number, across), Qt.AlignmentFlag.AlignTop)

    def _fill_table(self) -> None:
        if (section := self._section) is None:
            return
        table, columns = self.table, {column.name: column for column in section.columns}
        table.values.shown = lambda name, value: columns.get(name, Column(name)).shown(value)
        if self.all_columns.isChecked():
            table.show_rows(section.rows, section.names)
        else:
            names = names_of(section.reading_columns)
            table.show_rows(section.rows, names, lambda name: fill(columns[name].heading, _TITLE_WIDTH))
        rows = min(len(section.rows), _MOST_ROWS_AT_ONCE) * table.verticalHeader().defaultSectionSize()
        edges = table.horizontalHeader().sizeHint().height() + table.horizontalScrollBar().sizeHint().height()
        table.setFixedHeight(rows + edges + 2 * table.frameWidth())
