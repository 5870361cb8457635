"""Every command, in the order in which menus list them, and whom each is for."""

from __future__ import annotations

from bot.chat.command import Commands
from bot.features.characters import command as characters
from bot.features.cthulhu import command as cthulhu
from bot.features.dice import inline, tray
from bot.features.fights import command as fights
from bot.features.fights import hit_points
from bot.features.general import forget, language, settings, start
from bot.features.general.elsewhere import pointing_elsewhere
from bot.features.general.help import Audience, help_command
from bot.features.league import command as league
from bot.features.macros import command as macros
from bot.features.promotion import ladder, promote
from bot.features.promotion.children import board
from bot.features.promotion.children import command as child
from bot.features.random_tables import command as table
from bot.features.random_tables import pick
from bot.features.sessions import history, luck, session
from bot.features.targets import commands as targets
from core.messages import N_

_ROLL = pointing_elsewhere(targets.ROLL)

# /help lists a command that is in none of these as for everyone.
AUDIENCES = (
    Audience(
        "players",
        N_("Players and game masters"),
        (_ROLL, targets.ODDS),
        (
            characters.COMMAND,
            macros.COMMAND,
            targets.SECRET,
            cthulhu.COMMAND,
            tray.COMMAND,
            fights.COMMAND,
            hit_points.COMMAND,
            fights.GAME_MASTER,
            table.COMMAND,
            pick.COMMAND,
            session.COMMAND,
            history.COMMAND,
            luck.COMMAND,
        ),
    ),
    Audience(
        "parents",
        N_("Go and chess parents, and teachers"),
        (promote.COMMAND,),
        (child.COMMAND, board.COMMAND, ladder.COMMAND),
    ),
    Audience("football", N_("Football fans and organisers"), (league.COMMAND,)),
    Audience("admins", N_("Admins"), (), (settings.COMMAND, language.COMMAND, ladder.COMMAND)),
)

COMMANDS: Commands = Commands(
    [
        _ROLL,
        targets.ODDS,
        promote.COMMAND,
        child.COMMAND,
        board.COMMAND,
        ladder.COMMAND,
        league.COMMAND,
        characters.COMMAND,
        macros.COMMAND,
        targets.SECRET,
        cthulhu.COMMAND,
        *cthulhu.UNLISTED,
        tray.COMMAND,
        fights.COMMAND,
        hit_points.COMMAND,
        fights.GAME_MASTER,
        table.COMMAND,
        pick.COMMAND,
        session.COMMAND,
        history.COMMAND,
        luck.COMMAND,
        forget.COMMAND,
        inline.COMMAND,
        settings.COMMAND,
        language.COMMAND,
        help_command(lambda: COMMANDS, AUDIENCES),
        start.COMMAND,
    ]
)
