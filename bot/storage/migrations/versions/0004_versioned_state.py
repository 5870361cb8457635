"""Button state, fights, ladders and leagues are now written with a kind and a version.

No table changes, and older documents are upgraded as they are read. This revision is here so that
an older Oddsbot, which could not read the new ones, leaves the database alone.
"""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
