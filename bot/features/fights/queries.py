"""Each chat's initiative order."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import reduce

from sqlalchemy import Connection, Text, cast, select

from bot.chat.request import Chat
from bot.storage.engine import lock, put
from bot.storage.schema import fights
from core.tabletop.fight import Fight, Fighter


def read(connection: Connection, chat: Chat) -> Fight:
    query = select(fights.c.state).where(fights.c.chat == chat.id, fights.c.topic == chat.topic)
    state = connection.scalar(query) or {"fighters": []}
    return Fight(**state | {"fighters": tuple(Fighter(**each) for each in state["fighters"])})


def change(
    connection: Connection, chat: Chat, step: Callable[[Fight], Fight]
) -> tuple[Fight, Fight]:
    """The fight before and after. Two changes to one fight never overlap."""
    lock(connection, "fight", chat.id, chat.topic)
    before = read(connection, chat)
    if (after := step(before)) != before:
        put(connection, fights, chat=chat.id, topic=chat.topic, state=asdict(after))
    return before, after


def withdraw(connection: Connection, user: str) -> None:
    def without_user(fight: Fight) -> Fight:
        return reduce(Fight.without, [each for each in fight.fighters if each.owner == user], fight)

    mentions = cast(fights.c.state, Text).contains(json.dumps(user), autoescape=True)
    for chat, topic in connection.execute(
        select(fights.c.chat, fights.c.topic).where(mentions)
    ).all():
        change(connection, Chat(chat, topic), without_user)
