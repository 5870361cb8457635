"""Each chat's fight."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, Text, cast, select

from bot.chat.reply import Json
from bot.chat.request import Chat
from bot.features.fights import sheets
from bot.storage import characters
from bot.storage.engine import lock, put
from bot.storage.formats import StoredFormat
from bot.storage.schema import fights
from core.tabletop.fight import BYSTANDER, Fight
from core.tabletop.fighter import Fighter
from grammar.characters.names import character_key
from grammar.fighters import name_key


def _with_ids(fight: Json) -> Json:
    """Version 1 knew a fighter only by its name."""
    numbered = enumerate(fight.get("fighters", []), 1)
    fighters = [fighter | {"id": number} for number, fighter in numbered]
    return fight | {"fighters": fighters, "last_id": len(fighters)}


FORMAT = StoredFormat("fight", Fight, upgrades=(_with_ids,))


class Change(NamedTuple):
    before: Fight
    after: Fight


def read(connection: Connection, chat: Chat, asker: str = "") -> Fight:
    """Characters have the numbers that their sheets have now."""
    return _with_sheets(connection, _stored(connection, chat), chat, asker)


def change(
    connection: Connection, chat: Chat, step: Callable[[Fight], Fight], asker: str = ""
) -> Change:
    """Two changes to one fight never overlap, and neither do two to one character."""
    lock(connection, "fight", chat.id, chat.topic)
    stored = _stored(connection, chat)
    owners = {fighter.owner for fighter in stored.fighters if fighter.character}
    for owner in sorted(owners | {asker}):  # in one order, so that two fights cannot deadlock
        characters.hold(connection, owner)
    before = _with_sheets(connection, stored, chat, asker)
    after = step(before)
    for fighter in filter(None, (*after.fighters, after.bystander)):
        if fighter.character and fighter != before.with_id(fighter.id):
            after = after.updated(sheets.write(connection, fighter))
    if after != before:
        state = FORMAT.to_json(replace(after, bystander=None))
        put(connection, fights, chat=chat.id, topic=chat.topic, state=state)
    return Change(before, after)


def resume(connection: Connection, chat: Chat, asker: str) -> Fight:
    """Unlike `change`, it writes to no sheet: those may have changed since the fight ended."""
    lock(connection, "fight", chat.id, chat.topic)
    fight = _stored(connection, chat).resumed(name_key)
    put(connection, fights, chat=chat.id, topic=chat.topic, state=FORMAT.to_json(fight))
    return _with_sheets(connection, fight, chat, asker)


def _stored(connection: Connection, chat: Chat) -> Fight:
    query = select(fights.c.state).where(fights.c.chat == chat.id, fights.c.topic == chat.topic)
    document = connection.scalar(query)
    return FORMAT.from_json(document) if document else Fight()


def _with_sheets(connection: Connection, fight: Fight, chat: Chat, asker: str) -> Fight:
    played = [sheets.read(connection, fighter) for fighter in fight.fighters if fighter.character]
    fight = fight.updated(*played)
    character = characters.playing(connection, asker, chat.id).character if asker else None
    if not character:
        return fight
    key = character_key(character.name)
    if any((fighter.owner, fighter.character) == (asker, key) for fighter in played):
        return fight
    bystander = Fighter(character.name, 0, 0.0, asker, is_player=True, id=BYSTANDER, character=key)
    return replace(fight, bystander=sheets.with_numbers_of(character, bystander))


def withdraw(connection: Connection, user: str) -> None:
    """Take the user, and all that they added, out of every fight, and let them keep no monster."""
    mentions_user = cast(fights.c.state, Text).contains(json.dumps(user), autoescape=True)
    places = connection.execute(select(fights.c.chat, fights.c.topic).where(mentions_user)).all()
    for chat, topic in places:
        change(connection, Chat(chat, topic), lambda fight: fight.without_user(user))
