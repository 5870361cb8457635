"""Say why a roll cannot use a value that its asker expects it to."""

from __future__ import annotations

from contextlib import suppress

from sqlalchemy import Connection

from bot.chat.reply import Line, Refused, command_text
from bot.chat.request import Request
from bot.features.dice.shelves import Macros
from bot.services import Services
from bot.storage import characters
from bot.storage.database import StorageError
from core.tabletop.character import Character, Ruleset
from core.tabletop.character_rules import source_of
from grammar.characters.names import value_key, value_name
from grammar.characters.rolls import value_lacking
from grammar.characters.values import first_with_a_value_in
from grammar.dice.names import end_of_name, macro_name
from grammar.vocabulary import words_for


def check_for_lacking_value(request: Request, macros: Macros, text: str) -> None:
    """Or "athletics adv" would be a d20 with a label, and without the bonus."""
    character, t = macros.character, request.t
    name = value_lacking(character, text) if character else None
    if character and name and not end_of_name(macro_name(text), 0, macros.saved):
        key = source_of(character.game, value_key(character.game, name))
        source = value_name(character.game, key, t.language.vocabulary)
        number = 60 if character.game is Ruleset.CTHULHU else 14
        raise Refused(
            t.line("{name} has no “{value}” yet.", name=character.name, value=name),
            t.line(
                "Put the number in the roll, or set {value}, as in {command}",
                value=source,
                command=command_text(f"/char set {source} {number}"),
            ),
        )


def death_save_hint(request: Request, text: str) -> list[Line]:
    if macro_name(text) not in words_for("fights.hit_points.death_save"):
        return []
    return [request.t.line("A dying character makes a death save with `/hp death save`.")]


async def idle_character_hint(request: Request, services: Services, text: str) -> list[Line]:
    """For someone who made a character in one chat, and rolls its values in another."""
    with suppress(StorageError):
        if owner := await services.database.read(_first_with_a_value, request.user.id, text):
            said = request.t.line(
                "{name} is not active in this chat. To use those values: {command}",
                name=owner.name,
                command=command_text(f"/char use {owner.name}"),
            )
            return [said]
    return []


def _first_with_a_value(connection: Connection, owner: str, text: str) -> Character | None:
    return first_with_a_value_in(characters.all_of(connection, owner), text)
