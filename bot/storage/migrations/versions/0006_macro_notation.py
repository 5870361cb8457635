"""A macro keeps its meaning in standard notation, beside the words that it was saved in."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("macros", sa.Column("notation", sa.Text))
