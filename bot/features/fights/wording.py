"""Replies about a fight."""

from __future__ import annotations

from enum import Enum

from bot.chat.reply import Line, Reply, Style, line_of, stretch
from bot.chat.translator import Translator
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.fight import Fight, FightMistake

CAUSES: dict[Enum, str] = {
    FightMistake.NO_FIGHTERS: N_("Nobody is in the fight yet. Join with `/init join 1d20+3`"),
    FightMistake.TOO_MANY_FIGHTERS: N_("Nobody was added: the limit is {limit} in a fight."),
    FightMistake.NO_EARLIER_TURN: N_("There is no earlier turn."),
}


def cause(t: Translator, mistake: Mistake) -> Line:
    return t.line(CAUSES[mistake.kind], **mistake.values)


def order(t: Translator, fight: Fight) -> Reply:
    current, reply = fight.current, Reply()
    if current:
        reply.blocks.append(
            t.line("Round {round}: **{name}**'s turn", round=fight.round, name=current.name)
        )
    elif fight.fighters:
        reply.blocks.append(t.line("**Initiative**. Press Next when everyone has joined."))
    for fighter in fight.fighters:
        mark, style = ("▶", Style.BOLD) if fighter == current else ("·", Style.PLAIN)
        reply.blocks.append(line_of(f"{mark} {fighter.total} ", stretch(fighter.name, style)))
    reply.data = {
        "round": fight.round,
        "current": current.name if current else None,
        "order": [{"name": fighter.name, "total": fighter.total} for fighter in fight.fighters],
    }
    return reply
