"""Reading another tool's table of effort: a row for each participant and segment."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import cast

import regex

from core.effort.segment import PLAUSIBLE_SECONDS_PER_WORD
from core.errors import RedraftError
from core.localising import tr, tr_n
from core.progress import Progress
from core.research.data import judgement_table
from core.research.data.effort_columns import KEY_ROLES, REDRAFT, find_roles, known_keys
from core.research.data.effort_rows import attributes_in, effort_rows
from core.research.data.items import tell_items_apart
from core.research.data.study_data import StudyData
from core.store.suggestions import Origin
from core.tables.numbers import decimal_mark
from core.tables.reader import Cells, TablePreview, best_sheets, listed_columns, names_in, refuse_absent
from core.tables.roles import Layout, Roles, measure_of
from core.tables.sheets import Cell, Row, header_key
from core.text.tokens import UNSPACED, count_words

_FROM_SCRATCH = {"ht", "t", "none", "scratch", "from scratch", "human", "human translation", "translation"}
_HIGHEST_USUAL_HTER = 2
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def read_outside_table(path: Path, encoding: str | None, chosen: Roles, progress: Progress) -> StudyData:
    """Of effort or of judgements."""
    if not chosen and judgement_table.recognises(path, encoding):
        return judgement_table.read_judgement_table(path, encoding, progress)
    return read_effort_table(path, encoding, chosen, progress)


def preview_table(path: Path, progress: Progress) -> TablePreview | None:
    """None for a table of judgements, whose columns need no choosing."""
    if judgement_table.recognises(path, None):
        return None
    sheet = best_sheets(path, None, known_keys({}), progress)[0]
    return TablePreview.of(sheet, *find_roles(names_in(sheet), {}))


def read_effort_table(path: Path, encoding: str | None, chosen: Roles, progress: Progress) -> StudyData:
    cells = Cells(path, best_sheets(path, encoding, known_keys(chosen), progress), progress)
    roles, layout = find_roles(cells.header, chosen)
    _refuse_gaps(path, cells.header, chosen, roles)
    if layout is REDRAFT:
        cells.keep("status", "confirmed".__eq__)
        cells.keep("editor", bool)  # what came confirmed in a client's file is nobody's work
    attributes = attributes_in(cells, roles)
    rows = effort_rows(cells, roles, attributes, progress)
    signatures = {text.partition("|seed:")[0] for text in cells.texts("signature")}
    is_ours = layout is REDRAFT or all(text.startswith("redraft:") for text in signatures)
    if is_ours:
        _add_own_columns(rows, cells)
    if roles.get("source"):
        tell_items_apart(path, rows, cells.texts(roles["source"][0]), progress)
    elif is_ours and "source" not in chosen:  # a report without text
        tell_items_apart(path, rows, [row["source_words"] for row in rows], progress)
    if layout is REDRAFT:
        rows = _as_measured(rows, cells)
    if not rows:
        raise RedraftError("{path}: has no rows of finished work under its header.", path=path)
    _check_sense(path, rows, roles, progress)
    data = StudyData(path.stem, rows, list(attributes))
    if (
        roles.get("source")
        and not roles.get("source_words")
        and _is_unspaced(cells.texts(roles["source"][0]))
    ):
        data.word_unit = "character"
    data.conditions = list(dict.fromkeys(str(row["condition"]) for row in rows))
    edited = {row["condition"] for row in rows if row.get("hter") is not None or row.get("edits") is not None}
    named = [name for name in data.conditions if header_key(name) in _FROM_SCRATCH]
    unedited = [name for name in data.conditions if edited and name not in edited]
    data.from_scratch = named if named or layout is REDRAFT else unedited
    data.baseline = (data.from_scratch or data.conditions)[0]
    data.procedure = _describe(path, roles, layout, data.from_scratch)
    if len(signatures) == 1:
        data.signature = signatures.pop()
    elif is_ours and len({text.partition("|")[2] for text in signatures}) > 1:
        progress.warn(
            tr(
                "{path}: its rows were not all measured in the same way, as “signature” shows. Export them "
                "again with one version and the same settings.",
                path=path,
            )
        )
    return data


def _is_unspaced(sources: list[str]) -> bool:
    """Whether most of what was counted as words is characters, as in Chinese."""
    text = "\n".join(dict.fromkeys(sources))
    return 2 * len(regex.findall(UNSPACED, text)) > count_words(text)


def _refuse_gaps(path: Path, header: list[str], chosen: Roles, roles: Roles) -> None:
    refuse_absent(path, header, chosen)
    columns = listed_columns(header)
    if missing := [role for role in KEY_ROLES if role not in roles]:
        raise RedraftError(
            "{path}: which column holds the {missing}? Give {missing}=NAME, or {missing}= if none does. "
            "Its columns are {columns}.",
            path=path,
            missing=missing[0],
            columns=columns,
        )
    measures = Counter(measure_of(role) for role, names in roles.items() if names)
    if twice := [measure for measure, times in measures.items() if times > 1]:
        both = " and ".join(role for role in roles if measure_of(role) == twice[0])
        raise RedraftError(
            "{path}: {both} are the same measure. Choose a column for only one of them.", path=path, both=both
        )
    if "time_s" not in map(measure_of, roles):
        raise RedraftError(
            "{path}: which column holds the time, and in what unit? Give time_s=NAME or time_ms=NAME, or "
            "time_s= if none does. Its columns are {columns}.",
            path=path,
            columns=columns,
        )
    if not measures.keys() & {"source_words", "source"}:
        raise RedraftError(
            "{path}: which column holds the source’s length or text? Give source_words=NAME or "
            "source=NAME. Its columns are {columns}.",
            path=path,
            columns=columns,
        )


def _add_own_columns(rows: list[Row], cells: Cells) -> None:
    """Those that only Redraft's tables have, and that therefore need no role."""
    amounts = ("idle_s", "mt_ter")
    mark = decimal_mark(text for name in (*amounts, "time_s") for text in cells.texts(name))
    columns: dict[str, Sequence[Cell]] = {
        "origin": [text if text in set(Origin) else None for text in cells.texts("origin")],
        "mt_abandoned": [_TRUTHS.get(text.casefold()) for text in cells.texts("mt_abandoned")],
        **{name: cells.numbers(name, name, mark) for name in amounts},
    }
    for name in filter(cells.header.__contains__, columns):
        for row, value in zip(rows, columns[name], strict=True):
            row[name] = value


def _as_measured(rows: list[Row], cells: Cells) -> list[Row]:
    """In Redraft's report, a split segment's first part has all the effort; ``engine`` may be a memory."""
    ids = [text.removesuffix(".0") for text in cells.texts("id")]
    by_id = dict(zip(ids, rows, strict=True))
    kept = []
    for row, own, first in zip(rows, ids, cells.texts("measured_in"), strict=True):
        by_id[own] = row  # in stacked reports, the nearest above
        whole = by_id.get(first.removesuffix(".0"), row)
        if whole is row:
            kept.append(row)
        else:
            for length in {"source_words", "source_chars"} & row.keys():
                whole[length] = cast(int, whole[length] or 0) + cast(int, row[length] or 0)
    for row, origin in zip(rows, cells.texts("origin"), strict=True):
        row["engine"] = row.get("engine") if origin == "mt" else None
    return kept


def _check_sense(path: Path, rows: list[Row], roles: Roles, progress: Progress) -> None:
    rates = [cast(float, row["hter"]) for row in rows if row.get("hter")]
    if roles.get("hter") and rates and median(rates) > _HIGHEST_USUAL_HTER:
        name = roles["hter"][0]
        raise RedraftError(
            "{path}: “{name}” holds values such as {median:g}, too high for fractions. If they are per "
            "cent, give hter_percent={name}.",
            path=path,
            name=name,
            median=median(rates),
        )
    if roles.get("hter_percent") and rates and max(rates) <= _HIGHEST_USUAL_HTER / 100:
        progress.warn(
            tr(
                "{path}: no HTER is above {rates:.1%}. Check that “{hter_percent}” is in per cent.",
                path=path,
                rates=max(rates),
                hter_percent=roles["hter_percent"][0],
            )
        )
    paces = [
        cast(float, row["time_s"]) / cast(int, row["source_words"])
        for row in rows
        if row.get("time_s") and row["source_words"]
    ]
    lowest, highest = PLAUSIBLE_SECONDS_PER_WORD
    if paces and not lowest <= median(paces) <= highest:
        progress.warn(
            tr(
                "{path}: the median time is {median:,.3f} seconds a word. Check the unit of time.",
                path=path,
                median=median(paces),
            )
        )
    if repeats := len(rows) - len({tuple(row[role] for role in KEY_ROLES) for row in rows}):
        progress.warn(
            tr_n(
                "{path}: {count:,} row with the participant, item and condition of an earlier one. All were "
                "counted.",
                "{path}: {count:,} rows with the participant, item and condition of an earlier one. All were "
                "counted.",
                repeats,
                path=path,
            )
        )


def _describe(path: Path, roles: Roles, layout: Layout | None, from_scratch: list[str]) -> list[str]:
    taken = "; ".join(
        f"{role} from {' and '.join(f'“{name}”' for name in names)}" for role, names in roles.items() if names
    )
    known = f", which has the columns of {layout.name}" if layout else ""
    sentences = [f"Effort was read from {path.name}{known}, and is as that table measured it: {taken}."]
    sentences += [layout.note] if layout and layout.note else []
    return sentences + [f"“{name}” was taken for translation from scratch." for name in from_scratch]
