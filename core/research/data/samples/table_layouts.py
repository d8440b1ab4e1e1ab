"""What the tables of Redraft and of MQM need beyond a choice of columns."""

import re
from typing import Any

from ....grouping import firsts, grouped
from ....metrics.samples import Sample
from ....progress import Progress, counted
from ....tables.cells import Cells
from ....tables.roles import TableOptions
from ....text.tagged import readable
from ..items import unmarked
from ..judgement_table import judgements_in
from .ratings import ratings_of

_REFERENCE = re.compile(r"ref[-._]?[A-Z0-9]?")


def from_report(rows: list[dict[str, Any]], cells: Cells, notes: list[str]) -> list[dict[str, Any]]:
    """A report names the engine only where the editor started from it, and holds the MT before any rules."""
    kept, corrected = [], 0
    others = map(cells.texts, ("origin", "status", "measured_in", "hter", "mt_ter"))
    for row, origin, status, measured_in, hter, mt_ter in zip(rows, *others, strict=True):
        if origin != "mt":
            continue
        row["mt"] = {name: readable(text) for name, text in row["mt"].items()}
        row |= {role: readable(row[role]) for role in ("source", "pe") if row.get(role)}
        if status not in ("confirmed", "") or (not mt_ter and not measured_in):
            row |= dict.fromkeys(("pe", "editor", "time_s", "keystrokes"))
        elif measured_in or hter != mt_ter:  # the effort is that of all parts, or of another text
            corrected += 1
            row |= dict.fromkeys(("time_s", "keystrokes"))
        kept.append(row)
    if len(kept) < len(rows):
        notes.append(f"Left out: {counted(len(rows) - len(kept), 'row')} whose starting text was not MT.")
    if corrected:
        notes.append(
            f"Left out: the time and keys of {counted(corrected, 'row')} split or corrected by rules."
        )
    return kept


def from_mqm(samples: list[Sample], cells: Cells, notes: list[str], progress: Progress) -> list[Sample]:
    """The table has a row for each error, and holds the references among its systems."""
    ratings, sentences = ratings_of(judgements_in(cells.file, TableOptions(), progress))
    samples = firsts(samples, lambda one: (one.item, one.system))
    human = [one for one in samples if _REFERENCE.fullmatch(one.system)]
    references = grouped(human, lambda one: one.item)
    names = dict.fromkeys(one.system for one in human)
    notes += [*sentences, *(f"The system “{name}” was taken as a reference." for name in names)]
    for one in samples:
        one.mt, one.source = unmarked(one.mt), one.source and unmarked(one.source)
        one.ratings = ratings.get((one.item, one.system, None), [])
    for one in samples:
        one.references = one.references + [reference.mt for reference in references.get(one.item, ())]
    return [one for one in samples if one.system not in names]
