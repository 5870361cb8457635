"""The state behind a message's buttons.

A large state is mostly one label or one line many times over, so it is stored compressed. It also
counts against its owner's allowance.
"""

from __future__ import annotations

import base64
import json
import zlib
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from bot.storage import allowances, plain_sql
from bot.storage.engine import compact_json, insert_new
from bot.storage.schema import button_states

_LARGE_BYTES = 4_000
_PACKED = "zlib"


class ButtonState(NamedTuple):
    key: str
    chat: str
    owner: str
    command: str
    language: str
    state: Any  # a document in one of the command's formats
    version: int  # how many presses have changed it
    expires: int


_INSERT = """
    INSERT INTO cards ("key", chat, owner, command, language, state, version, expires, charged)
    VALUES (:key, :chat, :owner, :command, :language, :state, :version, :expires, :charged)
"""
_FIND = select(*(button_states.c[name] for name in ButtonState._fields)).where(
    button_states.c.key == bindparam("key"), button_states.c.expires > bindparam("now")
)


def add(connection: Connection, stored: ButtonState) -> bool:
    """False if it is large, and its owner has no room for it."""
    state, charged = compact_json(stored.state), 0
    if len(state) > _LARGE_BYTES:
        state = compact_json(_packed(stored.state))
        charged = len(state)
        if not allowances.charge(connection, stored.owner, charged):
            return False
    plain_sql.execute(connection, _INSERT, stored._asdict() | {"state": state, "charged": charged})
    return True


def add_or_find(connection: Connection, stored: ButtonState) -> ButtonState:
    """The first that was stored under this key."""
    insert_new(connection, button_states, **stored._asdict() | {"state": _packed(stored.state)})
    return find(connection, stored.key, now=0) or stored


def find(connection: Connection, key: str, now: int) -> ButtonState | None:
    row = connection.execute(_FIND, {"key": key, "now": now}).first()
    return ButtonState(*row)._replace(state=_unpacked(row.state)) if row else None


def advance(connection: Connection, stored: ButtonState, state: Any, expires: int) -> bool:
    """False if another press changed it first."""
    change = (
        update(button_states)
        .where(button_states.c.key == stored.key, button_states.c.version == stored.version)
        .values(state=_packed(state), version=stored.version + 1, expires=expires)
    )
    return connection.execute(change).rowcount > 0


def _packed(document: Any) -> Any:
    """A small one stays as it is."""
    if len(compact_json(document)) <= _LARGE_BYTES:
        return document
    # Unescaped, so that a long Chinese label recurs within the compressor's reach.
    content = compact_json(document, ensure_ascii=False).encode()
    return {_PACKED: base64.b64encode(zlib.compress(content)).decode()}


def _unpacked(document: Any) -> Any:
    if isinstance(document, dict) and document.keys() == {_PACKED}:
        return json.loads(zlib.decompress(base64.b64decode(document[_PACKED])))
    return document
