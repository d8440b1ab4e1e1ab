"""Setting up a project's checks, and their findings as a table."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection

from ..checks.checker import CHECKS, SERIOUS, Checker, Found
from ..checks.spelling import Dictionaries
from ..errors import choose_from
from ..localising import tr
from ..memory.recognition import TermIndex
from ..memory.terms import read_terms
from ..progress import Progress
from ..store.settings import read_languages, read_settings
from ..tables.table import Table


def make_checker(
    connection: Connection, dictionaries: Dictionaries, progress: Progress, only: Collection[str] = ()
) -> Checker:
    """With the checks that the project has on, or ``only`` the named ones."""
    if unknown := [name for name in only if name not in CHECKS]:
        raise choose_from(CHECKS, tr("There is no check “{name}”.", name=unknown[0]))
    off = CHECKS.keys() - only if only else set(read_settings(connection).checks_off or ())
    pair = read_languages(connection)
    speller = None if "spelling" in off else dictionaries.speller(pair.target)
    if speller is None and "spelling" not in off and not pair.target.unspaced:
        progress.warn(
            "Spelling is not checked: no Hunspell dictionary for {target} was found.", target=pair.target
        )
    return Checker(_term_index(connection), speller, off)


def serious_checker(connection: Connection, without: Collection[str] = ()) -> Checker:
    """With the serious ones among the checks that the project has on."""
    off = {*(CHECKS.keys() - SERIOUS), *(read_settings(connection).checks_off or ()), *without}
    return Checker(_term_index(connection), None, off)


def _term_index(connection: Connection) -> TermIndex:
    return TermIndex((stored.term for stored in read_terms(connection)), read_languages(connection))


def findings_table(found: Iterable[Found]) -> Table:
    rows = [segment._asdict() | finding._asdict() for segment, finding, _ in found]
    return Table("findings", ("id", "check", "message", "document", "source", "target"), rows)
