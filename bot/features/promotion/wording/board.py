"""The board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.reply import Json, Line, Reply, Table, command_text
from bot.chat.translator import Translator
from bot.chat.wording.general import example
from bot.chat.wording.numbers import method_data
from bot.features.promotion.wording import children, phrases
from bot.locales.languages import ENGLISH
from core.chance import Chance
from core.promotion.board import MOST_ON_BOARD, Passes, passes
from core.promotion.children import Child
from core.promotion.planning import Plan
from grammar.promotion.names import name_key
from grammar.promotion.spelling import spell


class BoardRow(NamedTuple):
    child: Child
    plan: Plan
    chance: Chance


def board(t: Translator, rows: Sequence[BoardRow], left_out: int) -> Reply:
    passing = passes([row.chance for row in rows])
    trials = min((row.chance.trials for row in rows if row.chance.trials), default=None)
    data = {"children": list(map(_data, rows)), "passed_mean": passing.mean} | method_data(trials)
    if not rows:
        empty = t.line("Nobody is on the board. Add a child with `/child add`, or paste a list.")
        return Reply([empty, example(t, t("/board add 5of7 Ann 3-1; Ben 2-2"))], data=data)
    reply = Reply([_headline(t, rows, passing), _table(t, rows)], data=data)
    if left_out:
        message = t.line(
            "A board holds {limit} children, so {count} more are left out.",
            limit=MOST_ON_BOARD,
            count=left_out,
        )
        reply.blocks.append(message)
    if any(not row.plan.query.strength and not row.child.current.is_over for row in rows):
        reply.blocks.append(t.line("Each game is taken as even, unless I was told otherwise."))
    if trials:
        reply.blocks.append(t.line("A chance marked ≈ is simulated."))
    reply.blocks.append(t.line("In the order added: this is not a ranking."))
    return reply


def to_put_back(t: Translator, pasted: Sequence[Child]) -> list[Line]:
    if not pasted:
        return []
    rows = (f"{child.name} {spell(child.current.query, ENGLISH.vocabulary)}" for child in pasted)
    command = command_text(f"/board add {'; '.join(rows)}")
    return [t.line("To put that back: {command}", command=command).as_optional()]


def _data(row: BoardRow) -> Json:
    record = row.child.current.record
    return {
        "name": row.child.name,
        "wins": record.wins + record.byes,
        "losses": record.losses,
        "probability": row.chance.p,
    }


def _headline(t: Translator, rows: Sequence[BoardRow], passing: Passes) -> Line:
    if all(row.chance.certain or not row.chance.possible for row in rows):
        return t.line("**{passed} of {count}** have passed.", passed=passing.low, count=len(rows))
    return t.line(
        "About **{mean} of {count}** will pass, most likely {low} to {high}.",
        mean=f"{passing.mean:.1f}",
        count=len(rows),
        low=passing.low,
        high=passing.high,
    )


def _table(t: Translator, rows: Sequence[BoardRow]) -> Table:
    uses = Counter(name_key(row.child.name) for row in rows)
    cells = []
    for row in rows:
        child = row.child
        name = children.with_owner(t, child) if uses[name_key(child.name)] > 1 else child.name
        cells.append([name, phrases.record(t, child.current.record), _prospect(t, row)])
    return Table([], cells, left=(0,))


def _prospect(t: Translator, row: BoardRow) -> str:
    if row.child.current.ranks_gained:
        return t("passed")
    if not row.chance.possible:
        return t("next time")
    text = phrases.chance(row.chance)
    return f"≈{text}" if row.chance.trials else text
