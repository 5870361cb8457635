"""Each chat's own ladder."""

from __future__ import annotations

from sqlalchemy import Connection

from bot.features.promotion import upgrades
from bot.storage import chats
from bot.storage.formats import StoredFormat
from core.promotion.ladder import Ladder

LADDER_FORMAT: StoredFormat[Ladder] = StoredFormat("ladder", Ladder, (upgrades.ladder_from_rows,))
_SETTING = "ladder"


def own_ladder(connection: Connection, chat: str) -> Ladder | None:
    document = chats.setting(connection, chat, _SETTING)
    return LADDER_FORMAT.from_json(document) if document else None


def change_ladder(connection: Connection, chat: str, ladder: Ladder) -> None:
    """An empty one clears it."""
    document = LADDER_FORMAT.to_json(ladder) if ladder else None
    chats.change_setting(connection, chat, _SETTING, document)
