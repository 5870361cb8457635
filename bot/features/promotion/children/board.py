"""/board."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from bot.chat.command import Command, Subcommand, TextNeed
from bot.chat.permissions import people_only
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.features.promotion.children import pasting, queries
from bot.features.promotion.children.cards import BOARD
from bot.features.promotion.children.choosing import complete_name
from bot.features.promotion.children.renaming import rename
from bot.features.promotion.children.taking_off import take_off
from bot.features.promotion.children.undoing import undo
from bot.features.promotion.wording import board as wording
from bot.features.promotion.wording.class_lists import no_such_action
from bot.services import Services
from core.chance import Chance
from core.messages import N_, NC_
from core.promotion import answers
from core.promotion.board import MOST_ON_BOARD, chances_of
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.planning import Plan
from grammar.promotion.orders import asks_to_show, is_everyone, opening_order

_MOST_ON_THE_LOOP = 2
_LONGEST_LIST = 4_000


async def chances_for(request: Request, services: Services, plans: list[Plan]) -> list[Chance]:
    job = partial(chances_of, plans, services.lasting_seed)
    if all(map(answers.is_quick, plans)):
        if len(set(plans)) <= _MOST_ON_THE_LOOP:
            return job(0.0)  # nothing quick is simulated
        return await services.workers.quick.run(request.user.id, job, 0.0)
    return await services.workers.long.run_sized(request.user.id, job)


async def draw(request: Request, services: Services) -> Reply:
    children = await services.database.read(queries.on_board, request.chat.id, services.now())
    playing = []
    for child in children:
        with suppress(ImpossibleQuery):  # no rule has been given yet
            playing.append((child, child.current.plan()))
    shown = playing[:MOST_ON_BOARD]
    chances = await chances_for(request, services, [plan for _, plan in shown])
    rows = [
        wording.BoardRow(child, plan, chance)
        for (child, plan), chance in zip(shown, chances, strict=True)
    ]
    reply = wording.board(request.t, rows, left_out=len(playing) - len(shown))
    reply.live = BOARD
    return reply


async def _show(request: Request, services: Services) -> Reply:
    if request.uploads:
        return await _add(request, services)
    if order := opening_order(request.text):
        raise Refused(*no_such_action(request.t, order))
    if request.text and not is_everyone(request.text) and not asks_to_show(request.whole_text):
        return await _add(request, services)
    return await draw(request, services)


async def _add(request: Request, services: Services) -> Reply:
    await people_only(request, services)
    remarks = await pasting.paste(request, services, says_add=request.subcommand == "add")
    reply = await draw(request, services)
    reply.blocks += remarks
    return reply


async def _clear(request: Request, services: Services) -> Reply:
    if request.text and not is_everyone(request.text):  # "clear Ben" must not take the whole class
        return await take_off(request, services)
    t, chat, user = request.t, request.chat.id, request.user.id
    shown = await services.database.read(queries.on_board, chat, services.now())
    await services.database.write(queries.remove_pasted, chat, user)
    theirs = [child for child in shown if child.is_pasted and child.owner.id == user]
    said = t.line("The rows that you pasted are off the board.")
    return Reply([said, *wording.to_put_back(t, theirs)], outdates=BOARD)


COMMAND = Command(
    BOARD,
    N_("Every child in today's event, kept up to date"),
    _show,
    subcommands=(
        Subcommand(
            "show",
            N_("post the board"),
            _show,
            text=TextNeed.NONE,
            is_default=True,
            aliases=("list", "view", "display", "refresh", "status"),
        ),
        Subcommand(
            "add",
            N_("paste a list of children, or send a sheet"),
            _add,
            example=NC_("example", "5of7 Ann 3-1; Ben 2-2"),
            uploads=1,
            aliases=("update", "set", "edit", "change", "import"),
            max_length=_LONGEST_LIST,
        ),
        Subcommand(
            "rename",
            N_("change a nickname"),
            rename,
            text=TextNeed.REQUIRED,
            example=NC_("example", "Ben Benny"),
        ),
        Subcommand(
            "undo",
            N_("take back the last result"),
            undo,
            example=NC_("example", "Ben"),
            complete=complete_name,
        ),
        Subcommand(
            "remove",
            N_("take a child off the board"),
            take_off,
            text=TextNeed.REQUIRED,
            example=NC_("example", "Ben"),
            aliases=("delete",),
        ),
        Subcommand("clear", N_("take off the rows that you pasted"), _clear, text=TextNeed.NONE),
    ),
    page=(
        N_(
            "A sheet needs a column of names, and a record, wins and losses, or one for each round."
        ),
        N_("Pasted rows are yours to change, and go a week after their last change."),
    ),
    redraw=draw,
    live_across_topics=True,
    in_order=True,
)
