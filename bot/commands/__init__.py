"""Every command. To add one, declare it in a module here and list it in `COMMANDS`."""

from __future__ import annotations

from bot.chat.command import Command
from bot.commands import (
    forget,
    history,
    initiative,
    inline,
    ladder,
    language,
    league,
    luck,
    macro,
    manual,
    odds,
    promote,
    roll,
    secret,
    session,
    tray,
)


def visible_commands(platform: str) -> list[Command]:
    return [command for command in COMMANDS if platform in command.platforms]


def find_command(name: str) -> Command | None:
    return _BY_NAME.get(name)


COMMANDS = (
    roll.COMMAND,
    odds.COMMAND,
    promote.COMMAND,
    ladder.COMMAND,
    league.COMMAND,
    macro.COMMAND,
    secret.COMMAND,
    tray.COMMAND,
    initiative.COMMAND,
    session.COMMAND,
    history.COMMAND,
    luck.COMMAND,
    forget.COMMAND,
    inline.COMMAND,
    language.COMMAND,
    *manual.declare(visible_commands, find_command),
)
_BY_NAME = {name: each for each in COMMANDS for name in (each.name, *each.aliases, *each.chinese)}
