"""The slash commands, built from the declarations."""

from __future__ import annotations

from typing import Any

import discord
from discord.http import Route

from bot.chat.command import Command
from bot.features.registry import visible_commands
from bot.locales import CHINESE, later

TEXT_OPTION = "text"

_FILE_OPTIONS = 5
_SERVER_AND_USER_INSTALLS = [0, 1]
_EVERYWHERE = [0, 1, 2]  # servers, the bot's direct messages and other private channels


def _in_chinese(simplified: str, traditional: str | None = None) -> dict[str, str]:
    return {"zh-CN": simplified, "zh-TW": traditional or simplified}


def _described(name: str, description: str) -> dict[str, Any]:
    return {
        "name": name,
        "description": description,
        "description_localizations": _in_chinese(CHINESE(description)),
    }


def _options(command: Command) -> list[dict[str, Any]]:
    options = []
    if command.argument:
        options.append(
            _described(TEXT_OPTION, command.argument)
            | {"type": discord.AppCommandOptionType.string.value, "autocomplete": True}
            | {"max_length": command.max_length, "name_localizations": _in_chinese("内容", "內容")}
        )
    for number in range(1, min(command.uploads, _FILE_OPTIONS) + 1):
        file = _described("file" if number == 1 else f"file{number}", later("A file to read"))
        options.append(file | {"type": discord.AppCommandOptionType.attachment.value})
    return options


def slash_commands() -> list[dict[str, Any]]:
    return [
        _described(name, command.summary)
        | {"type": 1, "integration_types": _SERVER_AND_USER_INSTALLS, "contexts": _EVERYWHERE}
        | ({"options": options} if (options := _options(command)) else {})
        | (
            {"name_localizations": _in_chinese(*command.chinese[:2])}
            if name == command.name
            else {}
        )
        for command in visible_commands("discord")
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


async def sync(client: discord.Client) -> None:
    """Upload the commands only if they changed, since Discord rations that."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    known = await client.http.request(route, params={"with_localizations": "true"})
    wanted: Any = slash_commands()
    if not _holds(*(sorted(each, key=lambda command: command["name"]) for each in (known, wanted))):
        await client.http.bulk_upsert_global_commands(client.application_id or 0, wanted)
