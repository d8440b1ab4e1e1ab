"""Samples from a table: a row for each segment, or for each of its engines, editors or judges."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from core.effort.segment import PLAUSIBLE_SECONDS_PER_WORD
from core.errors import RedraftError
from core.grouping import grouped
from core.localising import tr
from core.metrics.samples import Rating, Sample, Samples
from core.progress import Progress
from core.research.data.items import tell_items_apart
from core.research.data.samples import columns, table_layouts
from core.research.data.samples.choices import TableChoices
from core.research.data.samples.columns import REPEATABLE, find_roles, known_keys
from core.research.data.samples.targets import seconds_per_word
from core.tables.numbers import decimal_mark
from core.tables.reader import Cells, TablePreview, best_sheets, listed_columns, names_in, refuse_absent
from core.tables.roles import Layout, Roles, measure_of
from core.tables.sheets import header_key
from core.text.languages import Language, as_code, find_language
from core.text.tokens import nfc

_NO_TEXT = {"", "NA", "#N/A", "NaN", "NULL"}  # fewer than for numbers, since "-" may be a segment
_NUMBERS = ("time_s", "time_ms", "keystrokes", "credibility", "mt_words", "mt_chars")
_MOST_POST_EDITS = 5000
_PAIR_IN_NAME = re.compile(r"[a-z]{2}-[a-z]{2}(?![a-z])")


def preview_table(path: Path, progress: Progress) -> tuple[TablePreview, Language | None, Language | None]:
    """With the source and target languages, if it is a data set that is known."""
    sheet = best_sheets(path, None, known_keys({}), progress)[0]
    roles, layout = find_roles(names_in(sheet), {})
    return TablePreview.of(sheet, roles, layout), *known_languages(path, layout)


def read_table_samples(path: Path, choices: TableChoices, progress: Progress) -> Samples:
    cells = Cells(path, best_sheets(path, choices.encoding, known_keys(choices.columns), progress), progress)
    return samples_in(path, cells, choices, progress)


def samples_in(path: Path, cells: Cells, choices: TableChoices, progress: Progress) -> Samples:
    refuse_absent(path, cells.header, choices.columns)
    found, layout = find_roles(cells.header, choices.columns)
    roles = {role: names for role, names in found.items() if names}
    _check_roles(path, cells.header, found, progress)
    notes = _describe(path, roles, layout)
    source, target = known_languages(path, layout)
    target = choices.target_language or target
    if "language" in roles:
        target = _keep_language(path, cells, roles["language"][0], target, notes)
    if target is None:
        raise RedraftError(
            "{path}: what language are its translations in? Give the target language (--to).", path=path
        )
    rows = _rows(cells, roles)
    if layout in (columns.REPORT, columns.STUDY_REPORT):
        rows = table_layouts.from_report(rows, cells, notes)
    tell_items_apart(path, rows, [row.get("source") for row in rows], progress)
    samples = _samples(path, rows, roles)
    if layout is columns.MQM:
        samples = table_layouts.from_mqm(samples, path, choices.encoding, notes, progress)
    if not samples:
        raise RedraftError("{path}: has no rows with MT under its header.", path=path)
    paces, (lowest, highest) = list(filter(None, map(seconds_per_word, samples))), PLAUSIBLE_SECONDS_PER_WORD
    if paces and not lowest <= median(paces) <= highest:
        progress.warn(
            tr(
                "{path}: the median time is {median:,.3f} seconds a word. Check its unit.",
                path=path,
                median=median(paces),
            )
        )
    return Samples(path.stem, choices.source_language or source, target, samples, notes)


def known_languages(path: Path, layout: Layout | None) -> tuple[Language | None, Language | None]:
    in_name = layout in (columns.MLQE, columns.MLQE_REFERENCES) and _PAIR_IN_NAME.match(path.name)
    source, _, target = (in_name[0] if in_name else layout.languages if layout else "").partition("-")
    return find_language(source), find_language(target)


def _check_roles(path: Path, header: list[str], roles: Roles, progress: Progress) -> None:
    if not roles.get("mt"):
        raise RedraftError(
            "{path}: which column holds the MT? Give mt=NAME. Its columns are {listed_columns}.",
            path=path,
            listed_columns=listed_columns(header),
        )
    for role, names in roles.items():
        if len(names) > 1 and role not in REPEATABLE:
            raise RedraftError(
                "{path}: “{names}” and “{other_names}” could each be the {role}. Choose one.",
                path=path,
                names=names[0],
                other_names=names[1],
                role=role,
            )
    if roles.get("time_s") and roles.get("time_ms"):
        raise RedraftError(
            "{path}: time_s and time_ms are the same measure. Choose a column for only one.", path=path
        )
    if "time" in map(header_key, header) and "time_s" not in map(measure_of, roles):
        progress.warn(
            tr(
                "{path}: “time” was not read, as its unit is unknown. Give time_s=time or time_ms=time.",
                path=path,
            )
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
            tr(
                "{path}: what is under {names} was taken to belong to “{mt}”{named}.",
                path=path,
                names=", ".join(own),
                mt=roles["mt"][0],
                named=named,
            )
        )


def _describe(path: Path, roles: Roles, layout: Layout | None) -> list[str]:
    taken = "; ".join(f"{role} from “{'” and “'.join(names)}”" for role, names in roles.items())
    known = f", which has the columns of {layout.name}" if layout else ""
    return [f"The data were read from {path.name}{known}: {taken}.", *filter(None, [layout and layout.note])]


def _keep_language(
    path: Path, cells: Cells, name: str, wanted: Language | None, notes: list[str]
) -> Language:
    written = {text: find_language(as_code(text)) for text in dict.fromkeys(cells.texts(name))}
    fitting = {text: one for text, one in written.items() if one and (wanted is None or wanted.fit(one))}
    if not fitting or (wanted is None and len(set(fitting.values())) > 1):
        held = ", ".join(str(one or f"“{text[:20]}”") for text, one in [*written.items()][:20])
        raise RedraftError(
            "{path}: “{name}” holds {held}. Give one of them as the target language (--to).",
            path=path,
            name=name,
            held=held,
        )
    wanted = wanted or next(iter(fitting.values()))
    cells.keep(name, fitting.__contains__)
    if len(fitting) < len(written):
        notes.append(f"Only the rows in {wanted} were read.")
    return wanted


def _rows(cells: Cells, roles: Roles) -> list[dict[str, Any]]:
    """By role. A role that takes several columns has its cells by column."""
    numeric = [name for role in (*_NUMBERS, "rating") for name in roles.get(role, ())]
    mark = decimal_mark(text for name in numeric for text in cells.texts(name))

    def read(role: str, name: str) -> Sequence[object]:
        if role in ("source", "mt", "pe", "ref"):
            return [None if text in _NO_TEXT else nfc(text) for text in cells.texts(name)]
        if role in (*_NUMBERS, "rating"):
            return cells.numbers(role, name, mark)
        if role == "attribute":
            return cells.attribute(name)
        return cells.names([name], needed=role == "item", are_ids=role == "item")

    rows: list[dict[str, Any]] = [{"index": index} for index in range(len(cells))]
    for role, names in roles.items():
        for row, *values in zip(rows, *(read(role, name) for name in names), strict=True):
            given = {name: value for name, value in zip(names, values, strict=True) if value is not None}
            row[measure_of(role)] = given if role in REPEATABLE else values[0]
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
                "{most_post_edits:,}. Check which column tells the segments apart (item=NAME).",
                path=path,
                item=item[:40],
                number=len(edited),
                most_post_edits=_MOST_POST_EDITS,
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
