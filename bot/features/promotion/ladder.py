"""/ladder."""

from __future__ import annotations

from bot.chat.command import Command, Example
from bot.chat.permissions import admins_only
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.features.promotion import queries
from bot.features.promotion.answering import rung_chances
from bot.features.promotion.reading import read_ladder
from bot.features.promotion.wording.ladder import ladder_table, ladder_to_copy, what_was_replaced
from bot.services import Services
from core.messages import N_
from grammar.promotion.orders import asks_to_show


def _only_looks(request: Request) -> bool:
    return not request.text or asks_to_show(request.text)


async def _admins_to_change(request: Request, services: Services) -> None:
    if not _only_looks(request):
        await admins_only(request, services)


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    own_ladder = await services.database.read(queries.own_ladder, request.chat.id)
    if _only_looks(request):
        return ladder_to_copy(t, own_ladder, await rung_chances(request, services, own_ladder))
    ladder = await read_ladder(request, services)
    # First, so that a ladder that takes too long to count is not saved.
    chances = await rung_chances(request, services, ladder)
    await services.database.write(queries.change_ladder, request.chat.id, ladder)
    reply = ladder_table(t, ladder or None, chances)
    reply.blocks.insert(0, t.line("Saved."))
    reply.blocks += what_was_replaced(t, own_ladder, ladder)
    return reply


COMMAND = Command(
    "ladder",
    N_("Show or set this chat's promotion rules"),
    run,
    argument=N_("Ranks and their rules, or reset"),
    examples=(
        Example("", N_("show the rules")),
        Example("1-2k 5of7; 3-5k 4of7", N_("replace them (admins)")),
        Example("reset", N_("go back to the built-in rules")),
    ),
    permission=_admins_to_change,
    in_order=True,
)
