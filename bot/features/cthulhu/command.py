"""/cthulhu, and the commands behind those dot commands that no slash spells."""

from __future__ import annotations

from functools import partial

from bot.chat.command import Command, Subcommand, TextNeed
from bot.chat.permissions import people_only
from bot.features.characters import showing
from bot.features.cthulhu import changes, checks, madness, opposed, orders, unnamed
from bot.features.cthulhu.wording import sheets
from bot.features.dice import buttons
from bot.features.sessions import secret
from core.messages import N_
from grammar import dots
from grammar.cthulhu.sheets import MAX_SHEET

SUBCOMMANDS = (
    Subcommand(
        "check",
        N_("a skill check, from your sheet or with a number"),
        checks.check,
        text=TextNeed.REQUIRED,
        example=N_("hard listen 60 bonus"),
        aliases=("ra", "rc"),
    ),
    Subcommand(
        "versus",
        N_("an opposed check, against a number or another player"),
        opposed.versus,
        text=TextNeed.REQUIRED,
        example=N_("brawl 60 dodge 45"),
        aliases=("rav", "vs", "opposed"),
    ),
    Subcommand(
        "set",
        N_("save or change your investigator's values"),
        orders.set_values,
        text=TextNeed.REQUIRED,
        example=N_("listen 65 str 50 san 60"),
        aliases=("st",),
        permission=people_only,
        max_length=MAX_SHEET,
    ),
    Subcommand(
        "sanity",
        N_("a Sanity roll, whose loss comes off your sheet"),
        changes.sanity,
        text=TextNeed.REQUIRED,
        example="1/1d6",
        aliases=("sc",),
    ),
    Subcommand(
        "improve",
        N_("improvement checks, whose gains go on your sheet"),
        changes.improve,
        text=TextNeed.REQUIRED,
        example=N_("listen stealth"),
        aliases=("en",),
    ),
    Subcommand(
        "bout",
        N_("a bout of madness, played round by round"),
        madness.in_real_time,
        aliases=("ti",),
    ),
    Subcommand(
        "aftermath",
        N_("a bout of madness, summed up afterwards"),
        madness.in_summary,
        aliases=("li",),
    ),
    Subcommand(
        "investigator",
        N_("roll the characteristics of new investigators"),
        checks.investigators,
        example="3",
    ),
    Subcommand(
        "name",
        N_("name your investigator"),
        orders.rename,
        example=N_("Harvey"),
        aliases=("nn", "rename"),
        permission=people_only,
    ),
)

COMMAND = Command(
    "cthulhu",
    N_("Call of Cthulhu: checks, Sanity and your investigator"),
    unnamed.run,
    subcommands=SUBCOMMANDS,
    page=(
        N_(
            "Short forms: `.ra` check, `.rav` versus, `.st` set, `.sc` sanity, `.en` improve, `.coc` investigator, `.nn` name. `.r` rolls, `.rd` rolls a d100, and `.rh` and `.rah` are secret."
        ),
        N_("In a group the short forms need `/settings listen on`"),
        *sheets.SHEET_HELP[1:],
    ),
    buttons=(buttons.BUTTONS, opposed.BUTTONS, showing.BUTTONS),
    in_order=True,
)

_unlisted = partial(Command, summary=COMMAND.summary, platforms=())
_secret = partial(_unlisted, permission=people_only, buttons=secret.COMMAND.buttons, secret=True)
UNLISTED = (
    _unlisted(dots.USUAL_DIE, run=checks.usual_die, buttons=(buttons.BUTTONS,)),
    _secret(dots.SECRET_USUAL_DIE, run=checks.secret_usual_die),
    _secret(dots.SECRET_CHECK, run=checks.secret_check),
)
