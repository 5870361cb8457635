"""/ladder."""

from __future__ import annotations

from bot.chat.command import Command, Example
from bot.chat.permissions import admins_to_change
from bot.chat.reply import Refused, Reply, command_text
from bot.chat.request import Request
from bot.features.promotion.wording import mistakes, replies
from bot.services import Services
from bot.storage import chats
from core.messages import N_
from core.mistakes import Mistake
from core.promotion.event import Rule
from core.promotion.ladder import SHANGHAI, Ladder, Rung
from grammar.promotion.parser import parse_ladder
from grammar.promotion.spelling import spell_ladder
from grammar.promotion.words import simplified

_RESETS = ("reset", "default", "clear", "重置", "默认", "默認", "恢复", "恢復")


async def own_ladder(request: Request, services: Services) -> Ladder | None:
    rows = await services.database.read(chats.setting, request.chat.id, "ladder")
    return tuple(Rung(low, high, Rule(*rule)) for low, high, *rule in rows) if rows else None


async def run(request: Request, services: Services) -> Reply:
    t, chinese = request.t, request.t.language.code.startswith("zh")
    if request.text:
        try:
            ladder = () if simplified(request.text) in _RESETS else parse_ladder(request.text)
        except Mistake as mistake:
            example = f"/ladder {spell_ladder(SHANGHAI[:2], chinese)}"
            raise Refused(*mistakes.explain(t, mistake, request.text, [example])) from None
        rows = [[each.lowest, each.highest, each.rule.halves, each.rule.games] for each in ladder]
        await services.database.write(chats.change_setting, request.chat.id, "ladder", rows or None)
    own = await own_ladder(request, services)
    reply = replies.ladder_table(t, own or SHANGHAI, own is not None)
    if request.text:
        reply.blocks.insert(0, t.line("Saved."))
    else:
        copy = command_text(f"/ladder {spell_ladder(own or SHANGHAI, chinese)}")
        reply.blocks[-1] = t.line(
            "Admins can copy this, change it and send it: {command}", command=copy
        )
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
    permission=admins_to_change,
    in_order=True,
)
