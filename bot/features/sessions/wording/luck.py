"""The luck report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts.specs import RowChart
from bot.chat.reply import Json, Line, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, percent, whole
from core.messages import N_
from core.tabletop.history import PastRoll
from core.tabletop.luck import Luck

_PLAYERS_SHOWN = 10


class Scope(NamedTuple):
    """The rolls that were looked at, of all the players."""

    is_a_session: bool
    judged: int
    left_out: int


def _shown(players: Sequence[Luck], asker: str) -> list[Luck]:
    """In a crowd: the asker, the unusual, and then whoever rolled most."""
    by_claim = sorted(
        players, key=lambda luck: (luck.owner != asker, not luck.unusual, -luck.rolls)
    )
    return [luck for luck in players if luck in by_claim[:_PLAYERS_SHOWN]]


def word(t: Translator, players: Sequence[Luck], scope: Scope, asker: str) -> Reply:
    reply = Reply(
        [_verdict(t, players)], data={"players": list(map(_data, players)), "method": "exact"}
    )
    for luck in _shown(players, asker):
        reply.blocks += _about_player(t, luck)
    rolls = t.plural("{n} roll", "{n} rolls", scope.judged + scope.left_out)
    if scope.is_a_session:
        covered = t("This session, {rolls}.", rolls=rolls)
    else:
        covered = t("The latest {rolls}.", rolls=rolls)
    reply.blocks.append(
        t.line("{scope} Figures are average percentiles, and fair dice average 50.", scope=covered)
    )
    if scope.left_out:
        message = N_("Not judged: {count} with no better or worse result, such as a table's.")
        reply.blocks.append(t.line(message, count=whole(scope.left_out)).as_optional())
    return reply


def _verdict(t: Translator, players: Sequence[Luck]) -> Line:
    if unusual := [luck.name for luck in players if luck.unusual]:
        return t.line(
            "**Unusual luck:** {names}. Fair dice do this to some player at 1 table in 20.",
            names=stretch(t.comma.join(unusual)),
        )
    return t.line("**No curse:** all of this is ordinary for fair dice.")


def _about_player(t: Translator, luck: Luck) -> list[Line]:
    def describe(roll: PastRoll) -> Line:
        return t.line("{total} on {dice}", total=whole(roll.total), dice=stretch(roll.expression))

    if luck.average < 0.5:
        message = N_("{name}: **{average}** over {rolls}. As low or lower: {chance} of the time.")
    else:
        message = N_("{name}: **{average}** over {rolls}. As high or higher: {chance} of the time.")
    played = t.comma.join(luck.characters)
    summary = t.line(
        message,
        name=stretch(f"{luck.name} ({played})" if played else luck.name),
        average=number(100 * luck.average, 1),
        rolls=t.plural("{n} roll", "{n} rolls", luck.rolls),
        chance=percent(luck.as_extreme, 0),
    )
    if luck.rolls == 1:
        return [summary]
    best, worst = describe(luck.best), describe(luck.worst)
    return [summary, t.line("Best {best} · worst {worst}", best=best, worst=worst).as_optional()]


def _data(luck: Luck) -> Json:
    return {
        "name": luck.name,
        "rolls": luck.rolls,
        "percentile": 100 * luck.average,
        "probability": luck.as_extreme,
        "unusual": luck.unusual,
        "best": luck.best.total,
        "worst": luck.worst.total,
    }


def chart(players: Sequence[Luck], asker: str, t: Translator) -> RowChart:
    shown = _shown(players, asker)
    return RowChart(
        title=t("Luck"),
        subtitle=t("Grey is ordinary for that many rolls"),
        axis=t("Average percentile"),
        rows=[(luck.name, luck.average, number(100 * luck.average, 0)) for luck in shown],
        marked=[index for index, luck in enumerate(shown) if luck.unusual],
        bands=[luck.ordinary for luck in shown],
    )
