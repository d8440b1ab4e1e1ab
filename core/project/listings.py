"""A project's terms and comments as tables."""

from sqlalchemy import Connection

from ..memory.terms import read_terms
from ..store.comments import read_comments
from ..store.segments import read_segments
from ..tables.sheets import Row
from ..tables.table import Table


def terms_table(connection: Connection) -> Table:
    """It can be imported again as it is."""
    rows: list[Row] = [
        one.term._asdict() | {"id": one.id, "termbase": one.termbase} for one in read_terms(connection)
    ]
    return Table("terms", ("id", "source", "target", "forbidden", "note", "termbase"), rows)


def comments_table(connection: Connection) -> Table:
    segments = {segment.id: segment for segment in read_segments(connection)}
    rows = [
        segments[comment.segment_id]._asdict()
        | {"comment": comment.text, "author": comment.author, "written_at": comment.written_at}
        for comment in read_comments(connection)
    ]
    return Table("comments", ("id", "comment", "author", "written_at", "document", "source", "target"), rows)
