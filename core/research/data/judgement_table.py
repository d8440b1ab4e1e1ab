"""Reading a table of judgements: WMT's rankings, Google's MQM errors, or a tidy one."""

from dataclasses import replace
from pathlib import Path

from core.errors import RedraftError
from core.files.decoding import decode
from core.files.disk import read_bytes
from core.grouping import grouped
from core.judging.tasks import Form, Task
from core.localising import tr, tr_n, translatable
from core.progress import Progress
from core.research.data.answers import Judged
from core.research.data.items import tell_items_apart
from core.research.data.judgement_layouts import LAYOUTS, NUMERIC_ROLES, WHOLE_ROLES, task_of
from core.research.data.study_data import StudyData
from core.tables import delimited, xlsx
from core.tables.records import column_key, records, without_summaries
from core.tables.sheets import Row
from core.tables.table import is_table, read_table

_WANTED = translatable(
    "header with the columns “judge”, “item” and “value”, nor that of WMT's rankings or of MQM errors"
)


def recognises(path: Path, encoding: str | None) -> bool:
    """Whether it has the header of a table of judgements. An unreadable file is refused."""
    if not is_table(path):
        return False
    data = read_bytes(path)
    if path.suffix.lower() == ".xlsx":
        return bool(xlsx.read_sheets(data, path, _score)[0])
    return delimited.read_sheet(decode(data, path, encoding, None)[0], path, _score) is not None


def read_judgement_table(path: Path, encoding: str | None, progress: Progress) -> StudyData:
    table = read_table(read_bytes(path), path, encoding, _score, tr(_WANTED), progress)
    header = table.sheets[0].header
    layout = next(layout for layout in LAYOUTS if layout.fits(header))
    sheets = [sheet for sheet in table.sheets if layout.fits(sheet.header)]
    for name in [
        *table.sheets_passed_over,
        *(one.name for one in table.sheets if not layout.fits(one.header)),
    ]:
        progress.warn(tr("{path}: the sheet “{name}” was not read.", path=path, name=name))
    roles = {**layout.optional, **layout.needed}
    every = [one for sheet in sheets for one in records(path, sheet, roles, NUMERIC_ROLES, WHOLE_ROLES)]
    found = without_summaries(every, progress)
    data = StudyData(path.stem, judgements=list(layout.read(progress.track(tr("Reading judgements"), found))))
    if not data.judgements:
        raise RedraftError("{path}: holds no judgements.", path=path)
    tell_items_apart(path, data.judgements, [row.get("source") for row in data.judgements], progress)
    for name, rows in grouped(data.judgements, lambda row: str(row["task"])).items():
        data.tasks[name] = _task(path, name, rows, progress)
        if "showing" not in map(column_key, header):
            _warn_of_repeats(path, data.tasks[name], rows, progress)
    _warn_of_like_names(path, data.judgements, progress)
    return data


def _task(path: Path, name: str, rows: list[Row], progress: Progress) -> Task:
    task = task_of(name)
    points = range(1, len(task.labels) + 1)
    if points and not {row["value"] for row in rows} <= {None, *points}:
        progress.warn(
            tr(
                "{path}: “{name}” has values other than 1 to {number}, so it is read as an unknown scale.",
                path=path,
                name=name,
                number=len(points),
            )
        )
        return replace(task, labels=())
    return task


def _warn_of_repeats(path: Path, task: Task, rows: list[Row], progress: Progress) -> None:
    """They may differ in a column that Redraft does not know."""
    if task.form in (Form.RANKING, Form.ERRORS):
        return
    judged = Judged(task, rows)
    if repeats := len(judged.answers) - len(judged.first_answers):
        progress.warn(
            tr_n(
                "{path}: “{name}” has {count:,} row with the judge, item and system of an earlier one. Such "
                "repeats count only in agreement within a judge.",
                "{path}: “{name}” has {count:,} rows with the judge, item and system of an earlier one. Such "
                "repeats count only in agreement within a judge.",
                repeats,
                path=path,
                name=task.name,
            )
        )


def _warn_of_like_names(path: Path, rows: list[Row], progress: Progress) -> None:
    for column in "task", "judge", "system":
        names = sorted({str(row[column]) for row in rows if row.get(column)})
        for alike in grouped(names, lambda name: name.casefold().rstrip(".")).values():
            if len(alike) > 1:
                progress.warn(
                    tr(
                        "{path}: “{alike}” and “{other_alike}” were taken as two {column}s.",
                        path=path,
                        alike=alike[0],
                        other_alike=alike[1],
                        column=column,
                    )
                )


def _score(header: list[str]) -> int:
    return any(layout.fits(header) for layout in LAYOUTS)
