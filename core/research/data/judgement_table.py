"""Reading a table of judgements: WMT's rankings, Google's MQM errors, or a tidy one."""

from dataclasses import replace
from pathlib import Path

from ...errors import RedraftError
from ...grouping import grouped
from ...judging.tasks import Form, Task
from ...localising import tr, tr_n
from ...progress import Progress
from ...tables.reader import cells_in
from ...tables.roles import TableOptions
from ...tables.sheets import Row
from ...tables.table import TableFile
from .answers import Judged
from .items import tell_items_apart
from .judgement_layouts import JUDGEMENT_TABLE, judgement_rows, task_of
from .study_data import StudyData


def judgements_in(file: TableFile, options: TableOptions, progress: Progress) -> StudyData:
    path, tables = (
        file.path,
        [cells.checked() for cells in cells_in(file, JUDGEMENT_TABLE, options, progress)],
    )
    data = StudyData(path.stem)
    data.judgements += progress.track(tr("Reading judgements"), judgement_rows(tables))
    if not data.judgements:
        raise RedraftError("{path}: holds no judgements.", path=path)
    tell_items_apart(path, data.judgements, [row.get("source") for row in data.judgements], progress)
    for name, rows in grouped(data.judgements, lambda row: str(row["task"])).items():
        data.tasks[name] = _task(path, name, rows, progress)
        if not tables[0].column("showing"):
            _warn_of_repeats(path, data.tasks[name], rows, progress)
    _warn_of_like_names(path, data.judgements, progress)
    for cells in tables:
        cells.name_left_out()
    return data


def _task(path: Path, name: str, rows: list[Row], progress: Progress) -> Task:
    task = task_of(name)
    points = range(1, len(task.labels) + 1)
    if points and not {row["value"] for row in rows} <= {None, *points}:
        progress.warn(
            "{path}: “{name}” has values other than 1 to {number}, so it is read as an unknown scale.",
            path=path,
            name=name,
            number=len(points),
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
                    "{path}: “{first}” and “{second}” were taken as two {column}s.",
                    path=path,
                    first=alike[0],
                    second=alike[1],
                    column=column,
                )
