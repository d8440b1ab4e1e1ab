"""Each unit's date, author, note and language. A project is no longer known by its path."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in "changed_at", "author", "note", "language", "written_in":
        op.add_column("units", sa.Column(name, sa.Text()))
    # A writer was "PROJECT-PATH:ASSIGNMENT", and its mark "written_by:PROJECT-PATH".
    op.execute(
        """UPDATE units SET written_by = substr(written_by, 1, instr(written_by, '-') - 1)
            || substr(written_by, instr(written_by, ':')) WHERE instr(written_by, '-')"""
    )
    connection = op.get_bind()
    marks = connection.exec_driver_sql(
        """SELECT substr(name, 1, instr(name, '-') - 1), max(CAST(value AS INTEGER)) FROM settings
        WHERE name GLOB 'written_by:*-*' GROUP BY 1"""
    ).all()
    connection.exec_driver_sql("DELETE FROM settings WHERE name GLOB 'written_by:*-*'")
    for name, last in marks:
        connection.exec_driver_sql("INSERT INTO settings VALUES (?, ?)", (name, json.dumps({"": last})))
