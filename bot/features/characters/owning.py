"""Make, choose, list, rename, delete, export and import characters."""

from __future__ import annotations

from dataclasses import replace

from sqlalchemy import Connection

from bot.chat.reply import Refused, Reply, joined
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.uploads import read_uploads
from bot.chat.wording.general import example, offer
from bot.chat.work import run_in_worker, run_priced
from bot.features.characters import files, finding
from bot.features.characters.setting import Editing
from bot.features.characters.showing import sheet_of
from bot.features.characters.wording.sheet import heading
from bot.features.dice.settings import dialect_of
from bot.features.dice.shelves import macros_of
from bot.services import Services
from bot.storage import characters
from core.tabletop.character import MAX_CHARACTERS, MAX_NAME_LENGTH, Character
from grammar.characters.introduction import parse_introduction, unquoted
from grammar.characters.names import character_key, means_nobody
from grammar.renaming import Renaming, read_renaming


def check_name(t: Translator, name: str, command: str) -> None:
    if not 0 < len(name) <= MAX_NAME_LENGTH or not character_key(name):
        said = t.line("Give the character a name of up to {limit} letters.", limit=MAX_NAME_LENGTH)
        raise Refused(said, example(t, f"/char {command} Thorin"))
    if means_nobody(name):
        raise Refused(
            t.line("“{name}” means playing as yourself, so choose another name.", name=name)
        )


def _taken(t: Translator, other: Character) -> Refused:
    said = t.line("You already have a character called {name}.", name=other.name)
    offers = [f"/char use {other.name}"]
    return Refused(said, offer(t, offers), offers=offers)


async def _add(request: Request, services: Services, character: Character) -> Reply:
    t, database, owner = request.t, services.database, request.user.id
    reply = await sheet_of(request, services, character)
    if not await database.write(characters.add, owner, request.chat.id, character):
        if other := await database.read(characters.find, owner, character.name):
            raise _taken(t, other)
        raise Refused(
            t.line(
                "You can have at most {limit} characters. Delete one first.", limit=MAX_CHARACTERS
            )
        )
    reply.blocks[0] = t.line("You now play {character}", character=heading(t, character))
    return reply


async def new(request: Request, services: Services) -> Reply:
    name, game, edits = parse_introduction(request.text)
    check_name(request.t, name, "new")
    character = Character(name, game)
    if edits:
        editing = await Editing.of(request, services, edits)
        character, _ = await run_priced(request, services, editing.set, character)
    return await _add(request, services, character)


async def use(request: Request, services: Services) -> Reply:
    t, owner, chat = request.t, request.user.id, request.chat.id
    if means_nobody(request.text):
        await services.database.write(characters.deactivate, owner, chat)
        said = t.line("You now roll as yourself here, {name}.", name=request.user.name)
        return Reply([said], data={"name": None})
    character = await finding.named(request, services)
    if not await services.database.write(characters.activate, owner, chat, character.name):
        raise Refused(t.line("You have no character called “{name}”.", name=character.name))
    said = t.line("You now play {character}", character=heading(t, character))
    return Reply([said], data={"name": character.name})


async def listing(request: Request, services: Services) -> Reply:
    t, owner = request.t, request.user.id
    owned = await services.database.read(characters.all_of, owner)
    playing = await services.database.read(characters.playing, owner, request.chat.id)
    active = playing.character.name if playing.character else None
    reply = Reply(data={"characters": [character.name for character in owned], "active": active})
    for character in owned:
        marks = [t("playing here")] if character.name == active else []
        reply.blocks.append(joined([heading(t, character), *marks]))
    if not owned:
        reply.blocks = finding.no_characters(t).reply.blocks
    elif active:
        reply.blocks.append(t.line("To roll as yourself: `/char use none`").as_optional())
    else:
        reply.blocks.append(offer(t, [f"/char use {owned[0].name}"]))
    return reply


def _rename(connection: Connection, owner: str, old: str, new_name: str) -> Character | None:
    """Returns the other character that has the name, if there is one, and changes nothing."""
    characters.hold(connection, owner)
    other = characters.find(connection, owner, new_name)
    if other and character_key(new_name) != character_key(old):
        return other
    characters.change(connection, owner, old, lambda found: replace(found, name=new_name))
    return None


async def rename(request: Request, services: Services) -> Reply:
    t, text = request.t, " ".join(request.text.split())
    owned = await services.database.read(characters.all_of, request.user.id)
    typed = read_renaming(text, (character.name for character in owned))
    if not typed.is_certain:
        raise await _old_name_or_new(request, services, typed)
    if typed.old:
        asked = replace(request, text=typed.old)
        old = (await finding.named(asked, services, is_exact=True, then=f" to {typed.new}")).name
    else:
        old = (await finding.active(request, services)).name
    name = typed.new
    check_name(t, name, "rename")
    if other := await services.database.write(_rename, request.user.id, old, name):
        raise _taken(t, other)
    return Reply(
        [t.line("{old} is now called **{name}**.", old=old, name=name)], data={"name": name}
    )


async def _old_name_or_new(request: Request, services: Services, typed: Renaming) -> Refused:
    """A text such as "Thorin Oakenshield" is as likely one longer name as two."""
    t = request.t
    playing = await services.database.read(characters.playing, request.user.id, request.chat.id)
    offers = [f"/char rename {typed.old} to {typed.new}"]
    if playing.character:
        offers.append(f"/char rename {playing.character.name} to {typed.old} {typed.new}")
    return Refused(t.line("What should the new name be?"), offer(t, offers), offers=offers)


async def delete(request: Request, services: Services) -> Reply:
    """The reply has it as a file, so that nothing is lost."""
    t, name = request.t, (await finding.named(request, services, is_exact=True)).name
    removed = await services.database.write(characters.remove, request.user.id, name)
    if not removed:
        raise Refused(t.line("You have no character called “{name}”.", name=name))
    said = t.line("Deleted {name}. To undo that, send this file with `/char import`", name=name)
    return Reply([said], data={"name": name}, files=[files.write(removed)])


async def export(request: Request, services: Services) -> Reply:
    character = await finding.named_or_active(request, services)
    said = request.t.line("To load this file, send it with `/{prefix} import`", prefix="char")
    return Reply([said], data={"name": character.name}, files=[files.write(character)])


async def import_file(request: Request, services: Services) -> Reply:
    t, owner = request.t, request.user.id
    if not request.uploads:
        raise Refused(t.line("Attach a file from `/char export` to that command."))
    ((_, content),) = await read_uploads(request)
    macros = (await macros_of(request, services)).saved
    character = await run_in_worker(
        request, services, files.read, t, content, macros, dialect_of(request)
    )
    character = replace(character, name=unquoted(request.text) or character.name)
    check_name(t, character.name, "import")
    other = await services.database.read(characters.find, owner, character.name)
    if other == character:
        return await use(replace(request, text=character.name), services)
    if other:
        raise Refused(
            t.line("You already have a character called {name}.", name=other.name),
            t.line(
                "Delete that one first, or send the file with another name after `/char import`"
            ),
        )
    return await _add(request, services, character)
