from core.effort import columns
from core.effort.columns import SEGMENTS, ReportColumn, names_in, names_shown
from core.effort.settings import MeasureSettings
from core.reports.tables import TABLES_WITH_METRICS
from tests.support.projects import make_project


def test_no_table_has_a_name_twice():
    for table in (*TABLES_WITH_METRICS, "visits", "events"):
        names = names_in(table, MeasureSettings(pause_ms=(300, 700, 1000)))
        assert len(set(names)) == len(names)


def test_a_column_is_shown_only_in_tables_that_have_it():
    for column in columns._columns(MeasureSettings()):
        assert {*column.shown_in, *(column.printed_in or ())} <= column.tables, column.name


def test_one_line_adds_a_column_which_is_not_shared_unless_it_says_so(redraft, monkeypatch):
    listed = [*columns._columns(MeasureSettings()), ReportColumn("new", tables=SEGMENTS, shown_in=SEGMENTS)]
    monkeypatch.setattr(columns, "_columns", lambda _settings: listed)
    project = make_project()
    assert "new" in redraft.json("report", project)[0]
    assert "new" not in redraft.json("report", project, "--no-text")[0]
    for in_terminal in False, True:
        assert names_shown("segments", MeasureSettings(), in_terminal=in_terminal)[-1] == "new"
