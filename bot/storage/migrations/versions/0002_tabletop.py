"""Macros, sessions, rolls and fights."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "macros",
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("chat", sa.Text, primary_key=True, index=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "sessions",
        sa.Column("id", serial, primary_key=True),
        sa.Column("chat", sa.Text, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("master", sa.Text, nullable=False, index=True),
        sa.Column("master_name", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("started", sa.BigInteger, nullable=False),
        sa.Column("ended", sa.BigInteger),
        sa.Index("ix_sessions_place", "chat", "topic", "id"),
    )
    op.create_table(
        "rolls",
        sa.Column("id", serial, primary_key=True),
        sa.Column("chat", sa.Text, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("session", sa.BigInteger),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("expression", sa.Text, nullable=False),
        sa.Column("label", sa.Text),
        sa.Column("total", sa.BigInteger, nullable=False),
        sa.Column("outcome", sa.Text),
        sa.Column("percentile", sa.Double),
        sa.Column("expires", sa.BigInteger, index=True),
        sa.Index("ix_rolls_place", "chat", "topic", "id"),
        sa.Index("ix_rolls_session", "session", "id"),
    )
    op.create_table(
        "fights",
        sa.Column("chat", sa.Text, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("state", sa.JSON, nullable=False),
    )
