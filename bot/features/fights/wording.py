"""The order of turns."""

from __future__ import annotations

from bot.chat.reply import Block, Reply, Style, line, stretch
from bot.locales import Translator
from core.tabletop.fight import Fight


def order(t: Translator, fight: Fight) -> Reply:
    current = fight.current
    blocks: list[Block] = []
    if current:
        blocks.append(
            t.line("Round {round}: **{name}**'s turn", round=fight.round, name=current.name)
        )
    elif fight.fighters:
        blocks.append(t.line("**Initiative**. Press Next when everyone has joined."))
    for each in fight.fighters:
        name = stretch(each.name, Style.BOLD if each == current else Style.PLAIN)
        blocks.append(line("▶ " if each == current else "· ", f"{each.total} ", name))
    data = {
        "round": fight.round,
        "current": current and current.name,
        "order": [{"name": each.name, "total": each.total} for each in fight.fighters],
    }
    return Reply(blocks, data=data)
