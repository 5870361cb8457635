"""A roll's repeats share its row, and running totals hold what each session and person has."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("rolls", sa.Column("times", sa.Integer, nullable=False, server_default="1"))
    op.add_column("rolls", sa.Column("repeats", sa.Text))
    for table in ("rolls", "cards"):
        op.add_column(table, sa.Column("charged", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "sessions", sa.Column("roll_count", sa.Integer, nullable=False, server_default="0")
    )
    op.create_table(
        "allowances",
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("used", sa.BigInteger, nullable=False),
    )

    is_sqlite = op.get_bind().dialect.name == "sqlite"
    texts = "name || expression || coalesce(label, '')"
    length = f"length(CAST({texts} AS BLOB))" if is_sqlite else f"octet_length({texts})"
    op.execute(f"UPDATE rolls SET charged = 200 + {length}")
    op.execute("INSERT INTO allowances SELECT owner, sum(charged) FROM rolls GROUP BY owner")
    op.execute(
        "UPDATE sessions SET roll_count = (SELECT count(*) FROM rolls WHERE session = sessions.id)"
    )
    if is_sqlite:  # what was forgotten before now is still in free pages: see erasure.py
        op.execute("PRAGMA user_version = 1")
