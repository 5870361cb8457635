"""The slash commands, built from the declarations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import discord
from discord.http import Route

from bot.chat.command import Command, Commands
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


def _described(name: str, description: str) -> dict[str, Any]:
    return {
        "name": name,
        "description": description,
        "description_localizations": _translations(description),
    }


def _options(command: Command) -> list[dict[str, Any]]:
    options = []
    if command.argument:
        options.append(
            _described(TEXT_OPTION, command.argument)
            | {"type": discord.AppCommandOptionType.string.value, "autocomplete": True}
            | {
                "max_length": command.max_length,
                "name_localizations": _translations(NC_("option", "text")),
            }
        )
    for number in range(1, min(command.uploads, _FILE_OPTIONS) + 1):
        file = _described("file" if number == 1 else f"file{number}", N_("A file to read"))
        options.append(file | {"type": discord.AppCommandOptionType.attachment.value})
    return options


def _slash_command(name: str, command: Command) -> dict[str, Any]:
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


def slash_commands(commands: Commands) -> list[dict[str, Any]]:
    return [
        _slash_command(name, command)
        for command in commands.listed_on("discord")
        for name in (command.name, *command.aliases)
    ]


def _holds(known: object, wanted: object) -> bool:
    """Whether Discord's copy says all that ours does. It adds ids and defaults of its own."""
    if isinstance(wanted, dict) and isinstance(known, dict):
        no_extra_options = "options" in wanted or not known.get("options")
        return no_extra_options and all(
            _holds(known.get(key), each) for key, each in wanted.items()
        )
    if isinstance(wanted, list) and isinstance(known, list):
        return len(known) == len(wanted) and all(map(_holds, known, wanted))
    return known == wanted


async def sync(client: discord.Client, commands: Commands) -> None:
    """Upload the commands only if they changed, since Discord rations that."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    known = await client.http.request(route, params={"with_localizations": "true"})
    wanted: Any = slash_commands(commands)
    if not _holds(*(sorted(each, key=lambda command: command["name"]) for each in (known, wanted))):
        await client.http.bulk_upsert_global_commands(client.application_id or 0, wanted)
