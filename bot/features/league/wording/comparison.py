"""Teams side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.chat.reply import Line, NextQuestion, Reply
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data, number
from bot.features.league.wording import odds
from bot.features.league.wording.names import name_among, name_in_column
from bot.features.league.wording.phrases import verdict
from bot.features.league.wording.targets import target_data, target_name, target_verdict
from core.chance import Chance
from core.league.projection import TeamOutlook
from core.league.state import LeagueState
from core.league.strengths import Quality, Strengths, at_the_extreme
from core.league.targets import Target, chance_of
from core.league.view import LeagueView
from core.messages import N_

_WORTH_SHOWING = 0.01
_BETTER = {
    Quality.ATTACK: N_("Better attack: **{teams}**"),
    Quality.DEFENCE: N_("Better defence: **{teams}**"),
    Quality.OVERALL: N_("Stronger team: **{teams}**"),
}


class Compared(NamedTuple):
    outlooks: list[TeamOutlook]
    above: Chance | None  # that the first of two finishes above the second
    strengths: Strengths
    seasons: int | None

    @property
    def teams(self) -> list[str]:
        return [outlook.row.team for outlook in self.outlooks]


def side_by_side(
    t: Translator,
    view: LeagueView,
    compared: Compared,
    target: Target | None,
    qualities: Sequence[Quality],
) -> Reply:
    """It opens with what was asked: a target, the teams' strength, or else who finishes higher."""
    state, teams = view.state, compared.teams
    by_team = {one.team: one for one in compared.strengths.teams}
    strengths = [by_team[team] for team in teams]

    def row(label: str, figures: Iterable[object]) -> Line:
        named = zip((name_among(team, state.teams) for team in teams), figures, strict=True)
        listed = " · ".join(f"{name} {figure}" for name, figure in named)
        return t.line("**{zone}**: {chances}", zone=label, chances=listed)

    def chances(part: Target) -> list[Chance]:
        found = (chance_of(state, one, part, compared.seasons) for one in compared.outlooks)
        return [chance for chance in found if chance]

    def race(part: Target) -> Line:
        figures = (target_verdict(t, part, chance) for chance in chances(part))
        return row(target_name(t, state, teams[0], part), figures)

    points = [
        row(t("Points now"), (one.row.points for one in compared.outlooks)),
        row(
            t("Expected final points"),
            (number(one.points.mean, 1, trim=False) for one in compared.outlooks),
        ),
    ]
    ratings = [
        row(t("Would score, against an average side"), (f"{one.scores:.2f}" for one in strengths)),
        row(t("Would let in"), (f"{one.concedes:.2f}" for one in strengths)),
    ]
    above = list(_above(t, state, compared))
    zones: list[Target] = []
    if target:
        zones = [target]
        lines = [race(target), *above, *points]
    elif qualities:
        lines = [*_better(t, state, compared, qualities), *ratings, *above, *points]
    else:
        zones = [
            zone
            for zone in compared.outlooks[0].zones
            if len(found := chances(zone)) == len(teams)
            and max(chance.p for chance in found) >= _WORTH_SHOWING
        ]
        lines = [*above, *points, *map(race, zones), *ratings]
    data = [
        odds.team_data(outlook) | {"goals_for": one.scores, "goals_against": one.concedes}
        for outlook, one in zip(compared.outlooks, strengths, strict=True)
    ]
    reply = Reply(
        [*lines, *odds.footer(t, view, compared.seasons, zones)],
        data={"teams": data, "p_above": compared.above.p if compared.above else None},
        next_questions=[
            NextQuestion(
                t("Odds for {name}", name=name_in_column(team, state.teams)), f"/league team {team}"
            )
            for team in teams
        ],
    )
    reply.data |= method_data(compared.seasons)
    if target:
        asked = {team: chance.p for team, chance in zip(teams, chances(target), strict=True)}
        reply.data |= target_data(target) | {"chances": asked}
    return reply


def _above(t: Translator, state: LeagueState, compared: Compared) -> Iterator[Line]:
    if len(compared.teams) != 2:
        return
    if not compared.above:
        yield t.line("They are in different groups, so neither finishes above the other.")
        return
    first, second = (name_among(team, state.teams) for team in compared.teams)
    for higher, lower, chance in (
        (first, second, compared.above),
        (second, first, compared.above.opposite),
    ):
        yield t.line(
            "{first} finish above {second}: **{chance}**",
            first=higher,
            second=lower,
            chance=verdict(t, "", chance),
        )


def _better(
    t: Translator, state: LeagueState, compared: Compared, qualities: Sequence[Quality]
) -> Iterator[Line]:
    own = [one for one in compared.strengths.teams if one.team in compared.teams]
    for quality in qualities:
        best = at_the_extreme(compared.strengths._replace(teams=own), quality, is_best=True)
        names = t.comma.join(name_among(team, state.teams) for team in best)
        yield t.line(_BETTER[quality], teams=t("neither") if len(best) == len(own) else names)
