"""A study's file and the design that it keeps."""

from dataclasses import asdict, replace
from pathlib import Path

from sqlalchemy import Connection

from ..files.settings import validated
from ..localising import tr
from ..store.settings import read_value, write_value
from .design import Design, Judging
from .design_file import with_paths

FIRST_ROUND = 1

_DESIGN, _ROUNDS = "design", "rounds"


def stored_design(connection: Connection) -> Design:
    return validated(Design, read_value(connection, _DESIGN), tr("The study’s design"))


def store_design(connection: Connection, design: Design) -> None:
    """Without the participants, who must be removable, and without the folders of this computer."""
    kept = with_paths(replace(design, participants=[]), lambda file: Path(file).name)
    write_value(connection, _DESIGN, asdict(kept))


def further_rounds(connection: Connection) -> list[Judging]:
    """From the second on."""
    return validated(list[Judging], read_value(connection, _ROUNDS) or [], tr("The study’s rounds"))


def store_round(connection: Connection, judging: Judging) -> int:
    """Returns its number."""
    rounds = [*further_rounds(connection), judging]
    write_value(connection, _ROUNDS, list(map(asdict, rounds)))
    return FIRST_ROUND + len(rounds)
