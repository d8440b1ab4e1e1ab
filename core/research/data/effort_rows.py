"""Turning the cells of another tool's table into effort rows."""

from collections.abc import Sequence

from core.localising import tr
from core.progress import Progress
from core.research.data.effort_columns import KEY_ROLES, ROLES
from core.tables.numbers import decimal_mark
from core.tables.reader import Cells
from core.tables.roles import Roles, measure_of
from core.tables.sheets import Cell, Row
from core.text.tokens import count_words, nfc

_NAMES = (*KEY_ROLES, "engine", "text")


def attributes_in(cells: Cells, roles: Roles) -> dict[str, list[Cell]]:
    """One that is named like a role gets another name."""
    names = roles.get("attribute", ())
    return {f"{name} (attribute)" if name in ROLES else name: cells.attribute(name) for name in names}


def effort_rows(
    cells: Cells, roles: Roles, attributes: dict[str, list[Cell]], progress: Progress
) -> list[Row]:
    columns = {role: _names(cells, role, roles[role]) for role in _NAMES if role in roles}
    if roles.get("text") and roles["item"]:
        columns["item"] = _apart(columns["text"], columns["item"])
    if roles.get("source"):
        sources = [nfc(text) for text in cells.texts(roles["source"][0])]
        columns["source_words"] = [count_words(text) if text else None for text in sources]
        columns["source_chars"] = [len(text) or None for text in sources]
    numeric = {
        role: names for role, names in roles.items() if names and role not in (*_NAMES, "source", "attribute")
    }
    mark = decimal_mark(text for names in numeric.values() for name in names for text in cells.texts(name))
    for role, names in numeric.items():
        progress.on_step(tr("Reading {names}", names=names[0]))
        parts = zip(*(cells.numbers(role, name, mark) for name in names), strict=True)
        columns[measure_of(role)] = [None if None in part else sum(filter(None, part)) for part in parts]
    columns |= attributes
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _names(cells: Cells, role: str, names: Sequence[str]) -> Sequence[Cell]:
    if names:
        return cells.names(names, needed=role in KEY_ROLES, are_ids=role == "item")
    if role == "item":
        return range(1, len(cells) + 1)
    return ["all" if role in KEY_ROLES else None] * len(cells)


def _apart(texts: Sequence[Cell], items: Sequence[Cell]) -> Sequence[Cell]:
    """Where each text numbers its segments anew, the number alone does not name one."""
    pairs = list(zip(texts, items, strict=True))
    named = {pair for pair in pairs if pair[0] is not None}
    return (
        items
        if len(named) == len({item for _, item in named})
        else [f"{text}:{item}" for text, item in pairs]
    )
