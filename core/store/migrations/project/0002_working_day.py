"""Locks, comments, terms, dismissed findings, memories with contexts and penalties, and engines' MT."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table, name in (
        ("segments", "key"),
        ("suggestions", "adapted"),
        ("suggestions", "engine_version"),
        ("suggestions", "warning"),
        ("units", "previous"),
        ("units", "key"),
    ):
        op.add_column(table, sa.Column(name, sa.Text()))
    op.add_column("suggestions", sa.Column("confidence", sa.Float()))
    op.add_column("assignments", sa.Column("writer", sa.Text(), nullable=False, server_default="prefill"))
    op.add_column("assignments", sa.Column("locked", sa.Boolean(), nullable=False, server_default="0"))
    op.execute(
        """UPDATE assignments SET writer = coalesce((
            SELECT CASE WHEN cause IN ('prefill', 'import') THEN cause ELSE 'editor' END FROM events
            WHERE assignment_id = assignments.id AND kind IN ('change', 'confirm') ORDER BY seq DESC LIMIT 1
        ), 'prefill')"""
    )
    op.add_column("memories", sa.Column("penalty", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("memories", sa.Column("writable", sa.Boolean(), nullable=False, server_default="0"))
    op.execute("UPDATE memories SET writable = kind != 'shared'")
    op.create_index("ix_sources_text", "sources", ["text"])
    op.create_index("ix_segment_parents_child_id", "segment_parents", ["child_id"])
    op.create_table(
        "comments",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("segment_id", sa.Integer(), sa.ForeignKey("segments.id"), nullable=False, index=True),
        sa.Column("author", sa.Text()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("written_at", sa.Text()),
    )
    op.create_table(
        "terms",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("termbase", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("forbidden", sa.Boolean(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
    )
    op.create_table(
        "dismissals",
        sa.Column("segment_id", sa.Integer(), sa.ForeignKey("segments.id"), primary_key=True),
        sa.Column("check", sa.Text(), primary_key=True),
        sa.Column("message", sa.Text(), primary_key=True),
    )
