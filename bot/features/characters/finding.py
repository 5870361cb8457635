"""Find the character that a command is about."""

from __future__ import annotations

from difflib import get_close_matches

from bot.chat.reply import Refused, stretch
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.general import offer, shortened
from bot.services import Services
from bot.storage import characters
from core.tabletop.character import MAX_NAME_LENGTH, Character
from grammar.characters.introduction import unquoted
from grammar.characters.names import character_key

_MOST_OFFERS = 4


def no_characters(t: Translator) -> Refused:
    return Refused(
        t.line(
            "You have no character yet. Make one: `/char new Thorin`, or for Call of Cthulhu `/char new Harvey coc`"
        )
    )


async def active(request: Request, services: Services) -> Character:
    t, owner = request.t, request.user.id
    playing = await services.database.read(characters.playing, owner, request.chat.id)
    if playing.character:
        return playing.character
    owned = await services.database.read(characters.all_of, owner)
    if not owned:
        raise no_characters(t)
    offers = [f"/char use {character.name}" for character in owned[:_MOST_OFFERS]]
    raise Refused(t.line("You are not playing a character here."), offer(t, offers), offers=offers)


async def named(
    request: Request, services: Services, is_exact: bool = False, then: str = ""
) -> Character:
    """By the request's text. Unless it `is_exact`, the start of one name will do.

    In an offer, `then` follows the name.
    """
    t, key = request.t, character_key(unquoted(request.text))
    owned = await services.database.read(characters.all_of, request.user.id)
    if not owned:
        raise no_characters(t)
    by_key = {character_key(character.name): character for character in owned}
    begun = [other for other in by_key if key and other.startswith(key)]
    if key in by_key:
        return by_key[key]
    if len(begun) == 1 and not is_exact:
        return by_key[begun[0]]
    near = begun or get_close_matches(key[: 2 * MAX_NAME_LENGTH], by_key) or list(by_key)
    offers = [
        f"/char {request.subcommand} {by_key[other].name}{then}" for other in near[:_MOST_OFFERS]
    ]
    said = t.line("Which character?")
    if key:
        said = t.line(
            "You have no character called “{name}”.", name=stretch(shortened(request.text))
        )
    raise Refused(said, offer(t, offers), offers=offers)


async def named_or_active(request: Request, services: Services) -> Character:
    return await (named if request.text else active)(request, services)


async def complete_name(request: Request, services: Services) -> list[str]:
    owned = await services.database.read(characters.all_of, request.user.id)
    typed = character_key(request.text)
    return [found.name for found in owned if character_key(found.name).startswith(typed)]
