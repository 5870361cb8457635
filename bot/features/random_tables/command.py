"""/table."""

from __future__ import annotations

from bot.chat.command import Command, Example, Subcommand, TextNeed
from bot.chat.permissions import people_only
from bot.chat.refusing import refusing
from bot.chat.reply import Refused, Reply, stretch
from bot.chat.request import Request
from bot.chat.wording.general import example
from bot.features.random_tables import changing, queries, rolling, wording
from bot.features.random_tables.rolling import EXAMPLE, TableState, no_such_table
from bot.services import Services
from bot.workers import LaneName
from core.messages import N_
from grammar.random_tables.tables import (
    split_times,
    table_key,
)

_LONGEST_TYPED = 4_000
_ACTIONS = N_("A table can be saved, added to, rolled, shown, renamed or deleted: `/help table`")


async def _roll(request: Request, services: Services) -> Reply:
    with refusing(request.t, wording.cause):
        name, times = split_times(request.text)
    return await rolling.roll_table(request, services, TableState(name, times))


async def _show(request: Request, services: Services) -> Reply:
    table = await services.database.read(queries.read, request.chat.id, table_key(request.text))
    if not table:
        raise await no_such_table(request, services, request.text, "show")
    return wording.shown(request.t, table)


async def _list(request: Request, services: Services) -> Reply:
    t = request.t
    names = list((await services.database.read(queries.names, request.chat.id)).values())
    if not names:
        lines = [
            t.line("This chat has no tables yet."),
            example(t, f"/table save {t.example(EXAMPLE)}"),
        ]
    else:
        lines = [
            t.line("This chat's tables: {names}", names=stretch(t.comma.join(names))),
            example(t, f"/table roll {names[0]}"),
        ]
    return Reply(list(lines), data={"tables": names})


async def _without_subcommand(request: Request, services: Services) -> Reply:
    if not request.text:
        return await _list(request, services)
    try:
        return await _roll(request, services)
    except Refused as refused:  # the word may have been meant as an action
        if not refused.reply.offers:
            refused.reply.blocks.append(request.t.line(_ACTIONS))
        raise


async def _complete_name(request: Request, services: Services) -> list[str]:
    names = await services.database.read(queries.names, request.chat.id)
    return [name for key, name in names.items() if key.startswith(table_key(request.text))]


SUBCOMMANDS = (
    Subcommand(
        "save",
        N_("save a table for this chat, typed or from a file"),
        changing.save,
        text=TextNeed.REQUIRED,
        example=EXAMPLE,
        uploads=1,
        aliases=("new", "create", "set", "import"),
        permission=people_only,
        lane=LaneName.LONG,
        max_length=_LONGEST_TYPED,
    ),
    Subcommand(
        "add",
        N_("add rows to a table"),
        changing.add,
        text=TextNeed.REQUIRED,
        example=N_("names Dee, Eli"),
        uploads=1,
        aliases=("append",),
        permission=people_only,
        lane=LaneName.LONG,
        max_length=_LONGEST_TYPED,
    ),
    Subcommand(
        "roll",
        N_("roll on a table"),
        _roll,
        text=TextNeed.REQUIRED,
        example=N_("loot"),
        complete=_complete_name,
    ),
    Subcommand(
        "show",
        N_("each row, with its chance"),
        _show,
        text=TextNeed.REQUIRED,
        example=N_("loot"),
        aliases=("odds",),
        complete=_complete_name,
    ),
    Subcommand("list", N_("this chat's tables"), _list, text=TextNeed.NONE, is_default=True),
    Subcommand(
        "rename",
        N_("give it another name"),
        changing.rename,
        text=TextNeed.REQUIRED,
        example=changing.RENAMING_EXAMPLE,
        permission=people_only,
        complete=_complete_name,
    ),
    Subcommand(
        "delete",
        N_("remove a table"),
        changing.delete,
        text=TextNeed.REQUIRED,
        example=N_("loot"),
        aliases=("remove", "del", "rm"),
        permission=people_only,
        complete=_complete_name,
    ),
)

COMMAND = Command(
    "table",
    N_("Save random tables and roll on them"),
    _without_subcommand,
    subcommands=SUBCOMMANDS,
    examples=(
        Example("save names Ada, Bram, Cole", N_("a plain list, each as likely as any other")),
        Example("save sky 2d6 2-5 rain; 6-11 sun; 12 a storm", N_("with dice of your choice")),
        Example(N_("roll 3#loot"), N_("three times")),
    ),
    page=(
        N_(
            "In a row, `[[2d6]]` rolls dice, `[[gems]]` another table, and `[[1d4#gems]]` that table so many times."
        ),
    ),
    buttons=(rolling.BUTTONS,),
    complete=_complete_name,
    in_order=True,
)
