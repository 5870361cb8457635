"""Every command. To add one, declare it in a module here and list it in `COMMANDS`."""

from __future__ import annotations

from bot.chat.command import Command
from bot.features.dice import inline, odds, roll, tray
from bot.features.fights import command as initiative
from bot.features.general import forget, language
from bot.features.general import help as manual
from bot.features.league import command as league
from bot.features.macros import command as macro
from bot.features.promotion import ladder, promote
from bot.features.sessions import history, luck, secret, session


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
