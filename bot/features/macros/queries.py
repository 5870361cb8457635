"""Saved rolls."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select

from bot.storage.engine import lock, put
from bot.storage.schema import macros

MAX_MACROS = 200


class Shelf(NamedTuple):
    """Whose macros: one person's, or one chat's."""

    owner: str = ""
    chat: str = ""
    topic: str = ""


def _on(shelf: Shelf) -> list[ColumnElement[bool]]:
    return [macros.c[column] == value for column, value in shelf._asdict().items()]


def read(connection: Connection, *shelves: Shelf) -> list[dict[str, str]]:
    query = select(macros.c.name, macros.c.text).order_by(macros.c.name)
    found = (connection.execute(query.where(*_on(shelf))) for shelf in shelves)
    return [{row.name: row.text for row in rows} for rows in found]


def save(connection: Connection, shelf: Shelf, new: Mapping[str, str]) -> dict[str, str] | None:
    """Returns the texts that were replaced, or `None` if there is no room for all of them."""
    lock(connection, "macros", *shelf)
    (old,) = read(connection, shelf)
    if len(old | dict(new)) > MAX_MACROS:
        return None
    for name, text in new.items():
        put(connection, macros, **shelf._asdict(), name=name, text=text)
    return {name: old[name] for name, text in new.items() if old.get(name, text) != text}


def remove(connection: Connection, shelf: Shelf, name: str) -> None:
    connection.execute(delete(macros).where(*_on(shelf), macros.c.name == name))
