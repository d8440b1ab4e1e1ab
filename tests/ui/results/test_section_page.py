from core.results.column import plain_columns
from core.results.section import Section
from ui.results.section_page import SectionPage


def test_another_section_starts_at_its_first_row_and_column(qtbot):
    columns = [f"column_{number}" for number in range(30)]
    first, second = (
        Section(name, name, plain_columns(*columns), [dict.fromkeys(columns, name)] * 50) for name in "ab"
    )
    qtbot.addWidget(page := SectionPage())
    page.show()
    page.show_section(first)
    bars = page.table.verticalScrollBar(), page.table.horizontalScrollBar()
    qtbot.waitUntil(lambda: all(bar.maximum() for bar in bars))
    for bar in bars:
        bar.setValue(bar.maximum())
    page.show_section(second)
    assert [bar.value() for bar in bars] == [0, 0]
