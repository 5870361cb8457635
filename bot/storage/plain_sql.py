"""For the few statements that every roll runs, where SQLAlchemy would cost more than the database.

They are written in what SQLite and PostgreSQL have in common, with `:name` for a value.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Mapping
from functools import cache
from typing import Any

from sqlalchemy import Connection, CursorResult, text


def execute(
    connection: Connection, sql: str, values: Mapping[str, object]
) -> sqlite3.Cursor | CursorResult[Any]:
    driver = connection.connection.dbapi_connection
    if isinstance(driver, sqlite3.Connection):
        return driver.execute(sql, values)
    return connection.exec_driver_sql(_for_postgresql(sql), values)


@cache  # keyed by the source's own statements
def _for_postgresql(sql: str) -> str:
    from sqlalchemy.dialects.postgresql import psycopg

    return str(text(sql).compile(dialect=psycopg.dialect()))  # type: ignore[no-untyped-call]
