"""Each unit's context, and the segment that wrote it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in "previous", "key", "written_by":
        op.add_column("units", sa.Column(name, sa.Text()))
    op.create_index("ix_units_written_by", "units", ["written_by"])
