"""Backups. A backup is a SQLite database, whichever kind it came from."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, delete, func, insert, select
from sqlalchemy.exc import SQLAlchemyError

from bot.storage.database import reason_for
from bot.storage.engine import begin, describe, open_engine
from bot.storage.migrate import REVISIONS, NewerSchema, migrate, revision_of
from bot.storage.schema import metadata

_ROWS_AT_ONCE = 1_000
_NOT_USERS_DATA = ("handled", "feed_files")


class TransferError(Exception):
    """Says what went wrong. Nothing was changed."""


@contextmanager
def _transaction(url: str, writing: bool) -> Iterator[Connection]:
    engine = open_engine(url)
    # One snapshot for all tables, which SQLite's reads have anyway.
    snapshot = {} if writing or url.startswith("sqlite") else {"isolation_level": "REPEATABLE READ"}
    try:
        with engine.execution_options(**snapshot).begin() as connection:
            begin(connection, writing)
            yield connection
    except (SQLAlchemyError, OSError, NewerSchema) as error:
        raise TransferError(f"Nothing was changed: {reason_for(error)}") from None
    finally:
        engine.dispose()


def _address(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def _copy(source: Connection, target: Connection, tables: MetaData) -> int:
    copied = 0
    for table in tables.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).mappings()
        for some in rows.partitions():
            target.execute(insert(table), list(map(dict, some)))
            copied += len(some)
    return copied


def backup(url: str, path: Path) -> int:
    """It keeps the schema that the database has, so it is safe to take before an upgrade."""
    if path.exists():
        raise TransferError(f"{path} already exists. Choose another name.")
    if not path.parent.is_dir():
        raise TransferError(f"There is no folder {path.parent}.")
    if url.startswith("sqlite") and not Path(describe(url)).exists():
        raise TransferError(f"There is no database at {describe(url)}.")
    with (
        _transaction(url, writing=False) as source,
        tempfile.TemporaryDirectory(dir=path.parent) as folder,
    ):
        revision, draft = revision_of(source), Path(folder, "draft")
        if revision not in REVISIONS:
            raise NewerSchema(revision) if revision else TransferError("The database is empty.")
        with _transaction(_address(draft), writing=True) as target:
            migrate(target, revision)
            tables = MetaData()
            tables.reflect(target, only=lambda name, _: name != "alembic_version")
            copied = _copy(source, target, tables)
        draft.chmod(0o600)
        draft.rename(path)
    return copied


def restore(path: Path, url: str, replace: bool) -> int:
    """A backup from an older version is migrated on the way. The file itself is not changed."""
    with tempfile.TemporaryDirectory() as folder:
        working = Path(shutil.copyfile(path, Path(folder, "copy")))
        if (log := Path(f"{path}-wal")).exists():  # a database that was not closed
            shutil.copyfile(log, f"{working}-wal")
        with (
            _transaction(_address(working), writing=True) as source,
            _transaction(url, writing=True) as target,
        ):
            if not revision_of(source):
                raise TransferError(f"{path} is not an Oddsbot backup.")
            migrate(source)
            migrate(target)
            for table in metadata.sorted_tables:
                if (
                    not replace
                    and table.name not in _NOT_USERS_DATA
                    and target.execute(select(table).limit(1)).first()
                ):
                    raise TransferError(
                        "The database already holds data. Back it up, then add --replace to discard it."
                    )
                target.execute(delete(table))
            copied = _copy(source, target, metadata)
            for table in metadata.sorted_tables:
                if "id" in table.c and target.dialect.name != "sqlite":
                    sequence = func.pg_get_serial_sequence(table.name, "id")
                    target.execute(
                        select(func.setval(sequence, func.coalesce(func.max(table.c.id), 1)))
                    )
    return copied
