"""The luck report."""

from __future__ import annotations

from collections.abc import Sequence

from bot.charts.specs import RowChart
from bot.chat.reply import Block, Line, PastRoll, Reply, stretch
from bot.chat.wording.numbers import number, percent, whole
from bot.locales import Translator
from core.tabletop.luck import Luck

_PLAYERS_SHOWN = 10


def _shown(found: Sequence[Luck], asker: str) -> list[Luck]:
    """In a crowd: the asker, the unusual, and then whoever rolled most."""
    first = sorted(found, key=lambda each: (each.player != asker, not each.unusual, -each.rolls))
    return [each for each in found if each in first[:_PLAYERS_SHOWN]]


def _name(luck: Luck, entries: Sequence[PastRoll]) -> str:
    return next(each.name for each in entries if each.owner == luck.player)


def word(
    t: Translator, found: Sequence[Luck], entries: Sequence[PastRoll], in_session: bool, asker: str
) -> Reply:
    unusual = t.comma.join(_name(each, entries) for each in found if each.unusual)
    blocks: list[Block] = [
        t.line(
            "**Unusual luck:** {names}. Fair dice do this to some player at 1 table in 20.",
            names=stretch(unusual),
        )
        if unusual
        else t.line("**No curse:** all of this is ordinary for fair dice.")
    ]
    for luck in _shown(found, asker):
        values = {
            "name": stretch(_name(luck, entries)),
            "average": number(100 * luck.average, 1),
            "rolls": t.count("{n} roll", "{n} rolls", luck.rolls),
            "chance": percent(luck.as_extreme, 0),
        }
        if luck.average < 0.5:
            blocks.append(
                t.line(
                    "{name}: **{average}** over {rolls}. As low or lower: {chance} of the time.",
                    **values,
                )
            )
        else:
            blocks.append(
                t.line(
                    "{name}: **{average}** over {rolls}. As high or higher: {chance} of the time.",
                    **values,
                )
            )
        best, worst = (
            t.line("{total} on {dice}", total=whole(each.total), dice=stretch(each.expression))
            for each in (entries[luck.best], entries[luck.worst])
        )
        blocks.append(
            Line(t.line("Best {best} · worst {worst}", best=best, worst=worst).parts, optional=True)
        )
    rolls = t.count("{n} roll", "{n} rolls", len(entries))
    scope = (
        t("This session, {rolls}.", rolls=rolls)
        if in_session
        else t("The latest {rolls}.", rolls=rolls)
    )
    blocks.append(
        t.line("{scope} Figures are average percentiles, and fair dice average 50.", scope=scope)
    )
    players = [
        {
            "name": _name(each, entries),
            "rolls": each.rolls,
            "percentile": 100 * each.average,
            "probability": each.as_extreme,
            "unusual": each.unusual,
            "best": entries[each.best].total,
            "worst": entries[each.worst].total,
        }
        for each in found
    ]
    return Reply(blocks, data={"players": players, "method": "exact"})


def chart(
    found: Sequence[Luck], entries: Sequence[PastRoll], asker: str, t: Translator
) -> RowChart:
    shown = _shown(found, asker)
    return RowChart(
        title=t("Luck"),
        subtitle=t("Grey is ordinary for that many rolls"),
        axis=t("Average percentile"),
        rows=[
            (_name(each, entries), each.average, number(100 * each.average, 0)) for each in shown
        ],
        marked=[index for index, each in enumerate(shown) if each.unusual],
        bands=[each.ordinary for each in shown],
    )
