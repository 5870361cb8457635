"""The state behind a message's buttons."""

from __future__ import annotations

from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from bot.storage.engine import insert_new
from bot.storage.schema import cards

_INSERT = insert(cards)


class Card(NamedTuple):
    key: str
    chat: str
    owner: str
    command: str
    language: str
    state: dict[str, Any]
    version: int
    expires: int


def add(connection: Connection, card: Card) -> None:
    connection.execute(_INSERT, card._asdict())


def add_or_find(connection: Connection, card: Card) -> Card:
    """The first card stored under this key."""
    insert_new(connection, cards, **card._asdict())
    return find(connection, card.key, 0) or card


def find(connection: Connection, key: str, now: int) -> Card | None:
    row = connection.execute(select(cards).where(cards.c.key == key, cards.c.expires > now)).first()
    return Card(*row) if row else None


def advance(connection: Connection, card: Card, state: dict[str, Any], expires: int) -> bool:
    """False if another press changed the card first."""
    unchanged = update(cards).where(cards.c.key == card.key, cards.c.version == card.version)
    changed = unchanged.values(state=state, version=card.version + 1, expires=expires)
    return connection.execute(changed).rowcount > 0
