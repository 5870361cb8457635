"""Bring a database up to the newest schema."""

from __future__ import annotations

from pathlib import Path

from sqlalchemy import Connection, inspect, text

_FOLDER = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name.partition("_")[0] for path in _FOLDER.glob("versions/[0-9]*.py"))


class NewerSchema(Exception):
    def __init__(self, revision: str) -> None:
        super().__init__(
            f"it was written by a newer Oddsbot (schema {revision}, and this one knows "
            f"{REVISIONS[-1]}). Upgrade Oddsbot, or restore a backup from before the upgrade."
        )


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def migrate(connection: Connection, target: str = REVISIONS[-1]) -> None:
    """Call inside a transaction that may write."""
    revision = revision_of(connection)
    if revision == target:
        return
    if revision and revision not in REVISIONS:
        raise NewerSchema(revision)
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, target)
