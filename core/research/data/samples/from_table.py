"""Samples from a table: a row for each segment, or for each of its engines, editors or judges."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ....errors import RedraftError
from ....grouping import grouped
from ....localising import tr
from ....metrics.samples import Rating, Sample, Samples
from ....progress import Progress
from ....tables.cells import Cells
from ....tables.data_sets import MLQE, MLQE_REFERENCES, MQM, REPORT, STUDY_REPORT
from ....tables.reader import TablePreview, read_cells, unchecked_cells
from ....tables.roles import Holds, Roles, TableOptions, measure_of, role_of
from ....tables.sheets import header_key
from ....text.languages import Language, as_code, find_language
from ....text.tokens import nfc
from ..effort_table import check_pace
from ..items import tell_items_apart
from . import table_layouts
from .choices import TableChoices
from .columns import SAMPLE_TABLE, settle_roles
from .targets import seconds_per_word

_NO_TEXT = {"", "NA", "#N/A", "NaN", "NULL"}  # fewer than for numbers, since "-" may be a segment
_MOST_POST_EDITS = 5000
_CODES_IN_NAME = re.compile(r"[a-z]{2}(-[a-z]{2}(?![a-z]))+")


def table_to_preview(path: Path, progress: Progress) -> Cells:
    return unchecked_cells(path, SAMPLE_TABLE, TableOptions(), progress)[0]


def preview_table(table: Cells, options: TableOptions) -> TablePreview:
    """The languages matter, since columns may be named after them."""
    progress = Progress()
    cells = Cells(table.file, table.sheets, SAMPLE_TABLE, options, progress)
    with suppress(RedraftError):  # the user is about to choose
        settle_roles(cells, progress)
    # What a column of translations is has been settled, so there is no such role to choose.
    offered = SAMPLE_TABLE._replace(roles=tuple(role for role in SAMPLE_TABLE.roles if role != "target"))
    return TablePreview.of(cells)._replace(reading=offered)


def read_table_samples(path: Path, choices: TableChoices, progress: Progress) -> Samples:
    (cells,) = read_cells(path, SAMPLE_TABLE, choices, progress)
    settle_roles(cells, progress)
    samples = samples_in(cells, choices, progress)
    cells.name_left_out()
    return samples


def samples_in(cells: Cells, choices: TableChoices, progress: Progress) -> Samples:
    """Once its roles are settled."""
    path = cells.path
    roles = {role: names for role, names in cells.roles.items() if names and role in SAMPLE_TABLE.roles}
    _check_roles(cells, progress)
    notes = cells.described("The data were read from {table}", roles)
    source, target = known_languages(cells)
    target = choices.target_language or target
    if "language" in roles:
        target = _keep_language(cells, roles["language"][0], target, notes)
    if target is None:
        raise RedraftError(
            "{path}: what language are its translations in? Give the target language (--to).", path=path
        )
    rows = _rows(cells, roles)
    if cells.data_set in (REPORT, STUDY_REPORT):
        rows = table_layouts.from_report(rows, cells, notes)
    tell_items_apart(path, rows, [row.get("source") for row in rows], progress)
    samples = _samples(path, rows, roles)
    if cells.data_set is MQM:
        samples = table_layouts.from_mqm(samples, cells, notes, progress)
    if not samples:
        raise RedraftError("{path}: has no rows with MT under its header.", path=path)
    check_pace(path, list(filter(None, map(seconds_per_word, samples))), progress)
    return Samples(path.stem, choices.source_language or source, target, samples, notes)


def known_languages(cells: Cells) -> tuple[Language | None, Language | None]:
    if cells.data_set in (MLQE, MLQE_REFERENCES) and (codes := _CODES_IN_NAME.match(cells.path.name)):
        named = list(filter(None, map(find_language, codes[0].split("-"))))  # "qe" in qe-en-de is none
        if len(named) == 2:
            return named[0], named[1]
    pair = cells.data_set.languages if cells.data_set else ""
    source, _, target = pair.partition("-")
    return find_language(source), find_language(target)


def _check_roles(cells: Cells, progress: Progress) -> None:
    path, roles = cells.path, cells.roles
    if not roles.get("mt"):
        raise cells.lacking("mt")
    if cells.has("time") and "time_s" not in map(measure_of, roles):
        cells.accounted_for.update(name for name in cells.header if header_key(name) == "time")
        progress.warn(
            "{path}: “time” was not read, as its unit is unknown. Give time_s=time or time_ms=time.",
            path=path,
        )
    if roles.get("system") and len(roles["mt"]) == 1 and not (roles.get("item") or roles.get("source")):
        raise RedraftError(
            "{path}: which rows translate the same segment? Give item=NAME or source=NAME.", path=path
        )
    own = [role for role in ("pe", "time_s", "time_ms", "keystrokes", "rating") if roles.get(role)]
    if own and len(roles["mt"]) > 1:
        named = (
            tr(", unless “{system}” names another", system=roles["system"][0]) if roles.get("system") else ""
        )
        progress.warn(
            "{path}: what is under {names} was taken to belong to “{mt}”{named}.",
            path=path,
            names=", ".join(own),
            mt=roles["mt"][0],
            named=named,
        )


def _keep_language(cells: Cells, name: str, wanted: Language | None, notes: list[str]) -> Language:
    written = {text: find_language(as_code(text)) for text in dict.fromkeys(cells.texts(name))}
    fitting = {text: one for text, one in written.items() if one and (wanted is None or wanted.fit(one))}
    if not fitting or (wanted is None and len(set(fitting.values())) > 1):
        languages = ", ".join(str(one or f"“{text[:20]}”") for text, one in [*written.items()][:20])
        raise RedraftError(
            "{path}: “{name}” holds {languages}. Give one of them as the target language (--to).",
            path=cells.path,
            name=name,
            languages=languages,
        )
    wanted = wanted or next(iter(fitting.values()))
    cells.keep(name, fitting.__contains__)
    if len(fitting) < len(written):
        notes.append(f"Only the rows in {wanted} were read.")
    return wanted


def _rows(cells: Cells, roles: Roles) -> list[dict[str, Any]]:
    """By role. A role that takes several columns has its cells by column."""

    def read(role: str, name: str) -> Sequence[object]:
        if role_of(role).holds == Holds.TEXT:
            return [None if text in _NO_TEXT else nfc(text) for text in cells.texts(name)]
        if role_of(role).holds != Holds.NAME:
            return cells.numbers(role, name)
        if role == "attribute":
            return cells.attribute(name)
        return cells.names([name], needed=role == "item", are_ids=role == "item")

    rows: list[dict[str, Any]] = [{"index": index} for index in range(len(cells))]
    for role, names in roles.items():
        for row, *values in zip(rows, *(read(role, name) for name in names), strict=True):
            given = {name: value for name, value in zip(names, values, strict=True) if value is not None}
            row[measure_of(role)] = given if role in SAMPLE_TABLE.several else values[0]
    is_long = (len(roles["mt"]) == 1 and "system" in roles) or roles.keys() & {"editor", "judge"}
    by_source: dict[object, int] = {}
    for number, row in enumerate(rows, 1):
        first = by_source.setdefault(row.get("source") or number, number) if is_long else number
        row["item"] = " ".join(map(_as_id, row["item"].values())) if "item" in roles else str(first)
    return rows


def _as_id(text: str) -> str:
    """A spreadsheet may have written 12 as 12.0."""
    return text.removesuffix(".0") if text.removesuffix(".0").isdigit() else text


def _samples(path: Path, rows: list[dict[str, Any]], roles: Roles) -> list[Sample]:
    samples: list[Sample] = []
    for item, own in grouped(rows, lambda row: row["item"]).items():
        source = next((row["source"] for row in own if row.get("source")), None)
        references = [*dict.fromkeys(text for row in own for text in row.get("ref", {}).values())]
        # The rows of several judges repeat the editor's work.
        works = grouped(own, lambda row: _work_of(row) if "judge" in roles else id(row)).values()
        edited = [(alike[0], alike[0]["pe"]) for alike in works if alike[0].get("pe")]
        if len(edited) > _MOST_POST_EDITS:  # each is compared with all the others
            raise RedraftError(
                "{path}: the segment “{item}” has {number:,} post-edits; the limit is "
                "{limit:,}. Check which column tells the segments apart (item=NAME).",
                path=path,
                item=item[:40],
                number=len(edited),
                limit=_MOST_POST_EDITS,
            )
        for alike in works:
            row = alike[0]
            named = [name for name in roles["mt"] if header_key(name) == header_key(row.get("system") or "")]
            for name, text in row["mt"].items():
                system = name if len(roles["mt"]) > 1 else row.get("system") or "mt"
                sample = Sample(item, source, text, system, references=references, table_row=row["index"])
                is_worked_on = name == (named or roles["mt"])[0]
                sample.other_post_edits = [pe for of, pe in edited if not (is_worked_on and of is row)]
                samples.append(_with_work(sample, alike) if is_worked_on else sample)
    return samples


def _work_of(row: dict[str, Any]) -> tuple[object, ...]:
    return *row["mt"].values(), *map(row.get, ("system", "editor", "pe"))


def _with_work(sample: Sample, rows: list[dict[str, Any]]) -> Sample:
    ratings: dict[object, Rating] = {}
    for row in rows:
        for task, value in row.get("rating", {}).items():
            judge = row.get("judge")
            ratings.setdefault((task, judge or id(row)), Rating(task, value, judge, row.get("credibility")))
    first = rows[0]
    return replace(
        sample,
        post_edit=first.get("pe"),
        editor_attributes=first.get("attribute", {}),
        ratings=[*ratings.values()],
        editor=first.get("editor"),
        time_s=first.get("time_s"),
        keystrokes=first.get("keystrokes"),
        mt_words=first.get("mt_words"),
        mt_chars=first.get("mt_chars"),
    )
