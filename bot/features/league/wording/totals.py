"""What a final total of points is worth."""

from __future__ import annotations

from collections.abc import Mapping

from bot.chat.reply import Block, Reply, Table
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data, number
from bot.features.league.wording import odds
from bot.features.league.wording.names import name_among
from bot.features.league.wording.phrases import chance_text, goal_name, point_count
from core.chance import Chance
from core.league.aims import Aim
from core.league.projection import TeamOutlook
from core.league.view import LeagueView

_IN_DOUBT = 0.02
_MOST_ROWS = 8


def worth(
    t: Translator,
    view: LeagueView,
    aims: Mapping[str, Aim],
    chances: Mapping[int, Chance],
    points: int | None,
    seasons: int | None,
) -> Reply:
    """`aims` are those of the one team that was asked about, or of all."""
    state = view.state
    team, aim = next(iter(aims.items()))
    values = {
        "aim": goal_name(t, state, team, aim),
        "name": name_among(team, state.teams) if len(aims) == 1 else t("a team"),
    }
    blocks: list[Block] = []
    asked = None if points is None else chances.get(points)
    if asked and points is not None:
        blocks.append(
            t.line(
                "{aim}, for {name} ending on exactly {points}: **{chance}**",
                points=point_count(t, points),
                chance=chance_text(t, asked),
                **values,
            )
        )
    elif points is not None:
        blocks.append(
            t.line(
                "Exactly {points} is too unlikely a total for {name} to tell what it is worth.",
                points=point_count(t, points),
                name=values["name"],
            )
        )
    if rows := [[str(total), chance_text(t, chances[total])] for total in _telling(chances)]:
        blocks += [
            t.line("{aim}, for {name}, by its final points:", **values),
            Table([t("Pts"), t.in_context("column", "Chance")], rows),
        ]
    data = {
        "goal": aim.name or None,
        "points": points,
        "probability": asked.p if asked else None,
        "by_points": [[total, chance.p] for total, chance in chances.items()],
    }
    return Reply(
        [*blocks, *odds.footer(t, view, seasons, [aim.name])], data=data | method_data(seasons)
    )


def _telling(chances: Mapping[int, Chance]) -> list[int]:
    """From the last total that is hopeless to the first that is all but sure, in even steps."""
    totals = list(chances)
    if not totals:
        return []
    hopeful = [index for index, total in enumerate(totals) if chances[total].p >= _IN_DOUBT]
    doubtful = [index for index, total in enumerate(totals) if chances[total].q >= _IN_DOUBT]
    first = max(min(hopeful, default=len(totals)) - 1, 0)
    span = totals[first : max(doubtful, default=-1) + 2]
    step = -(-len(span) // _MOST_ROWS)
    return span[::-step][::-1]


def reached(
    t: Translator,
    view: LeagueView,
    outlook: TeamOutlook,
    points: int,
    chance: Chance,
    seasons: int | None,
) -> Reply:
    lines = [
        t.line(
            "{name} end the season on {points} or more: **{chance}**",
            name=name_among(outlook.row.team, view.state.teams),
            points=point_count(t, points),
            chance=chance_text(t, chance),
        ),
        t.line(
            "They have {now}, and are expected to finish on {mean}.",
            now=point_count(t, outlook.row.points),
            mean=number(outlook.points.mean, 1, trim=False),
        ),
    ]
    data = {"name": outlook.row.team, "points": points, "probability": chance.p}
    return Reply([*lines, *odds.footer(t, view, seasons, ())], data=data | method_data(seasons))
