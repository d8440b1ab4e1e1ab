"""The terms that a project holds."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from ..errors import RedraftError
from ..formats.document import Term
from ..store.schema import terms

OWN_TERMBASE = "This project"


class StoredTerm(NamedTuple):
    id: int
    termbase: str
    term: Term


def read_terms(connection: Connection) -> list[StoredTerm]:
    rows = connection.execute(select(terms).order_by(terms.c.id))
    return [
        StoredTerm(row.id, row.termbase, Term(row.source, row.target, row.forbidden, row.note))
        for row in rows
    ]


def replace_termbase(connection: Connection, name: str, new: Iterable[Term]) -> int:
    rows = [term._asdict() | {"termbase": name} for term in dict.fromkeys(new)]
    connection.execute(delete(terms).filter_by(termbase=name))
    if rows:
        connection.execute(insert(terms), rows)
    return len(rows)


def save_term(connection: Connection, term: Term, term_id: int | None = None) -> None:
    """Changes the term with that id or the same texts, or else adds it.

    It becomes the project's own, so that a new version of its termbase does not undo the change.
    """
    term = term._replace(source=" ".join(term.source.split()), target=" ".join(term.target.split()))
    if not term.target or not (term.source or term.forbidden):
        raise RedraftError(
            "A term needs a source and a translation. Only a forbidden one may lack the source."
        )
    which = {"id": term_id} if term_id else {"source": term.source, "target": term.target}
    values = term._asdict() | {"termbase": OWN_TERMBASE}
    if not connection.execute(update(terms).filter_by(**which).values(values)).rowcount:
        connection.execute(insert(terms).values(values))


def delete_term(connection: Connection, term_id: int) -> None:
    if not connection.execute(delete(terms).filter_by(id=term_id)).rowcount:
        raise RedraftError("There is no term {term_id}.", term_id=term_id)
