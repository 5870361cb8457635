"""Bring a database up to the newest schema."""

from __future__ import annotations

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.storage.drafts import drafting
from bot.storage.engine import lock

log = logging.getLogger(__name__)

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
    if connection.dialect.name != "sqlite":  # replicas that start together take turns
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        lock(connection, "migrations")
        revision = revision_of(connection)
    if revision and revision not in REVISIONS:
        raise NewerSchema(revision)
    if revision and connection.dialect.name == "sqlite":
        _back_up(Path(connection.engine.url.database or ""), revision)
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, target)


def _back_up(path: Path, revision: str) -> None:
    """The caller holds the write lock, so nothing can change between this and the migration."""
    copy = path.with_name(f"{path.name}.schema-{revision}.backup")
    with (
        drafting(copy) as draft,
        closing(sqlite3.connect(path)) as live,
        closing(sqlite3.connect(draft)) as backup,
    ):
        live.backup(backup)
    log.info("Copied the database to %s before migrating it", copy)
