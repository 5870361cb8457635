"""/ladder."""

from __future__ import annotations

from bot.chat.command import Command, require_admin
from bot.chat.reply import Refused, Reply, command
from bot.chat.request import Request
from bot.features.promotion.wording import mistakes as problems
from bot.features.promotion.wording import replies
from bot.locales import later
from bot.services import Services
from bot.storage import chats
from core.mistakes import Problem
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
    t, chinese = request.t, request.t.language == "zh"
    if request.text:
        await require_admin(request)
        try:
            ladder = () if simplified(request.text) in _RESETS else parse_ladder(request.text)
        except Problem as problem:
            example = f"/ladder {spell_ladder(SHANGHAI[:2], chinese)}"
            raise Refused(*problems.explain(t, problem, request.text, [example])) from None
        rows = [[each.lowest, each.highest, each.rule.halves, each.rule.games] for each in ladder]
        await services.database.write(chats.change_setting, request.chat.id, "ladder", rows or None)
    own = await own_ladder(request, services)
    reply = replies.ladder_table(t, own or SHANGHAI, own is not None)
    if request.text:
        reply.blocks.insert(0, t.line("Saved."))
    else:
        copy = command(f"/ladder {spell_ladder(own or SHANGHAI, chinese)}")
        reply.blocks[-1] = t.line(
            "Admins can copy this, change it and send it: {command}", command=copy
        )
    return reply


COMMAND = Command(
    "ladder",
    ("级别", "級別"),
    later("Show or set this chat's promotion rules"),
    run,
    argument=later("Ranks and their rules, or reset"),
    examples=(
        ("", later("show the rules")),
        ("1-2k 5of7; 3-5k 4of7", later("replace them (admins)")),
        ("reset", later("go back to the built-in rules")),
    ),
    in_order=True,
)
