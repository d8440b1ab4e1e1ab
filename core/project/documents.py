"""The documents that a project holds."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from ..errors import RedraftError
from ..formats.document import Json
from ..store.schema import documents, segments
from ..store.segments import document_names


class StoredDocument(NamedTuple):
    name: str
    format: str
    layout: Json
    original: bytes


def read_stored(connection: Connection, name: str | None) -> list[StoredDocument]:
    """The named document, or all of them."""
    query = select(*(documents.c[column] for column in StoredDocument._fields)).order_by(documents.c.id)
    found = connection.execute(query if name is None else query.filter_by(name=name)).all()
    if not found:
        names = ", ".join(document_names(connection))
        raise RedraftError("There is no document “{name}”. The project has {names}.", name=name, names=names)
    return list(map(StoredDocument._make, found))


def only_document(connection: Connection, name: str | None) -> StoredDocument:
    first, *others = read_stored(connection, name)
    if others:
        names = ", ".join(document_names(connection))
        raise RedraftError("The project has several documents. Name one of {names}.", names=names)
    return first


def places(connection: Connection) -> dict[int, Json]:
    return {row.id: row.place for row in connection.execute(select(segments.c.id, segments.c.place))}
