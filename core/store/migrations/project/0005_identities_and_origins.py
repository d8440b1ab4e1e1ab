"""Which file a shared memory is, what it has yet to be told, and where units and inputs came from."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table in "units", "suggestions":
        for name in "changed_at", "author", "note", "language":
            op.add_column(table, sa.Column(name, sa.Text()))
    op.add_column("memories", sa.Column("identity", sa.Text()))
    op.create_table(
        "unit_changes",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("branch", sa.Text(), nullable=False),
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("source_hash", sa.Integer(), nullable=False),
        sa.Column("confirmed_by", sa.Text()),
    )
    # Memories have so far noted the id of the last unit that they were given.
    op.execute(
        """INSERT INTO unit_changes SELECT id, '', assignment_id, source_hash, NULL FROM units
        WHERE assignment_id IS NOT NULL"""
    )
    op.execute("DROP TRIGGER events_no_update")
    op.execute(
        """CREATE TRIGGER events_no_update BEFORE UPDATE ON events
        WHEN old.cause != 'unrecorded'
            OR old.seq < (SELECT max(seq) FROM events WHERE assignment_id = old.assignment_id)
        BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"""
    )
    # Of the files that came before, only names are known.
    names = op.get_bind().exec_driver_sql(
        """SELECT termbase FROM terms UNION SELECT name FROM memories WHERE kind = 'imported'
        UNION SELECT provider || ending FROM (
            SELECT DISTINCT provider FROM suggestions
            WHERE origin = 'mt' AND provider IS NOT NULL AND engine_version IS NULL
        ), (SELECT '' AS ending UNION SELECT '.txt')"""
    )
    if inputs := [{"name": name} for (name,) in names]:
        op.get_bind().exec_driver_sql("INSERT INTO settings VALUES ('inputs', ?)", (json.dumps(inputs),))
