"""The slash commands, built from the declarations."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter

import discord

from bot.adapters.discord import internals
from bot.chat.command import Command, Commands
from bot.chat.reply import Json
from bot.chat.translator import Translator
from bot.locales.languages import LANGUAGES, Language
from core.messages import N_, NC_

TEXT_OPTION = "text"

_FILE_OPTIONS = 5
_SERVER_AND_USER_INSTALLS = [0, 1]
_EVERYWHERE = [0, 1, 2]  # servers, the bot's direct messages and other private channels


def _localised(text_in: Callable[[Language], str | None]) -> dict[str, str]:
    return {
        locale: text
        for language in LANGUAGES
        for locale in language.discord_locales
        if (text := text_in(language))
    }


def _translations(message: str) -> dict[str, str]:
    return _localised(lambda language: Translator(language)(message))


def _described(name: str, description: str) -> Json:
    return {
        "name": name,
        "description": description,
        "description_localizations": _translations(description),
    }


def _options(command: Command) -> list[Json]:
    options = []
    if command.argument:
        text = _described(TEXT_OPTION, command.argument) | {
            "type": discord.AppCommandOptionType.string.value,
            "autocomplete": True,
            "max_length": command.max_length,
            "name_localizations": _translations(NC_("option", "text")),
        }
        options.append(text)
    for number in range(1, min(command.uploads, _FILE_OPTIONS) + 1):
        file = _described("file" if number == 1 else f"file{number}", N_("A file to read"))
        options.append(file | {"type": discord.AppCommandOptionType.attachment.value})
    return options


def _slash_command(name: str, command: Command) -> Json:
    payload = _described(name, command.summary) | {
        "type": discord.AppCommandType.chat_input.value,
        "integration_types": _SERVER_AND_USER_INSTALLS,
        "contexts": _EVERYWHERE,
    }
    if options := _options(command):
        payload["options"] = options
    if name == command.name and (names := _localised(command.name_in)):
        payload["name_localizations"] = names
    return payload


def slash_commands(commands: Commands) -> list[Json]:
    return [
        _slash_command(name, command)
        for command in commands.listed_on("discord")
        for name in (command.name, *command.aliases)
    ]


def _says_all_of(theirs: object, ours: object) -> bool:
    """Whether Discord's copy says all that ours does. It adds ids and defaults of its own."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        if theirs.get("options") and "options" not in ours:
            return False
        return all(_says_all_of(theirs.get(key), value) for key, value in ours.items())
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(theirs) == len(ours) and all(map(_says_all_of, theirs, ours))
    return theirs == ours


async def sync(client: discord.Client, commands: Commands) -> None:
    """Upload the commands only if they changed, since Discord rations that."""
    theirs = await internals.download_commands(client)
    ours = slash_commands(commands)
    by_name = itemgetter("name")
    if not _says_all_of(sorted(theirs, key=by_name), sorted(ours, key=by_name)):
        await internals.upload_commands(client, ours)
