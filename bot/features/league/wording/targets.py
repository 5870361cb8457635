"""The chances of one part of the table: a zone, staying up, or some places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from bot.chat.reply import Block, Json, Line, Reply, Table
from bot.chat.translator import Translator
from bot.chat.wording.numbers import span
from bot.features.league.wording import next_questions, odds
from bot.features.league.wording.names import ROOMY, name_among, name_in_column
from bot.features.league.wording.phrases import (
    SMALLEST_CHANCE,
    aim_name,
    goal_name,
    group_name,
    verdict,
    zone_name,
)
from core.chance import Chance
from core.league.aims import SAFETY, Aim
from core.league.data import Places
from core.league.projection import Projection
from core.league.state import LeagueState
from core.league.targets import Target, TargetChance, contenders
from core.league.view import LeagueView


def target_name(t: Translator, state: LeagueState, team: str, target: Target) -> str:
    if target == SAFETY:
        return aim_name(t, state, team, SAFETY)
    if isinstance(target, str):
        return zone_name(t, target, bool(state.groups))
    if target == Places(-1, -1):
        return t("Last place")
    if target.first < 0:
        return t("Bottom {count}", count=-target.first)
    if target.first == target.last:
        return t("Place {place}", place=target.first)
    return t("Top {count}", count=target.last)


def target_verdict(t: Translator, target: Target, chance: Chance) -> str:
    return verdict(t, target if isinstance(target, str) else span(t, *target), chance)


def target_data(target: Target) -> Json:
    return {"zone": target} if isinstance(target, str) else {"places": list(target)}


def one_chance(t: Translator, state: LeagueState, team: str, target: Target, figure: str) -> Line:
    return t.line(
        "{aim}, for {name}: **{chance}**",
        aim=target_name(t, state, team, target),
        name=name_among(team, state.teams),
        chance=figure,
    )


def missed(t: Translator, state: LeagueState, team: str, aim: Aim, chance: Chance) -> Line:
    return t.line(
        "{name} miss out ({aim}): **{chance}**",
        name=name_among(team, state.teams),
        aim=goal_name(t, state, team, aim),
        chance=verdict(t, "", chance),
    )


def whether_settled(t: Translator, chance: Chance) -> Line:
    """It is open if both ends were seen. That one was never seen proves nothing."""
    if chance.certain or not chance.possible:
        return t.line("That is mathematically settled.")
    if chance.p and chance.q:
        return t.line("That is not mathematically settled yet.")
    return t.line("Every simulated season ends that way, but I have no proof that it is settled.")


def race(t: Translator, view: LeagueView, projection: Projection, target: Target) -> Reply:
    state = view.state
    everyone = contenders(state, projection.teams, target, projection.seasons)
    blocks: list[Block] = []
    for group in state.tables:
        if own := [one for one in everyone if one.outlook.row.team in group.teams]:
            name = target_name(t, state, group.teams[0], target)
            if state.groups:
                name = t.comma.join([group_name(t, group.name), name])
            blocks += [t.line("**{zone}**", zone=name), *_in_the_race(t, state, own, target)]
    chances = {outlook.row.team: chance.p for outlook, chance in everyone}
    return Reply(
        [*blocks, *odds.footer(t, view, projection.seasons, [target])],
        data=odds.projection_data(projection) | target_data(target) | {"chances": chances},
        next_questions=next_questions.after_race(t, state, everyone, target),
    )


def _in_the_race(
    t: Translator, state: LeagueState, teams: Sequence[TargetChance], target: Target
) -> Iterator[Block]:
    """Most teams stay up, so there it is the safe ones that go unnamed."""

    def interest(one: TargetChance) -> tuple[float, bool]:
        chance = one.chance.opposite if target == SAFETY else one.chance
        return chance.p, chance.possible

    named = [one for one in teams if interest(one)[0] >= SMALLEST_CHANCE]
    rows = [
        [
            str(outlook.row.place),
            name_in_column(outlook.row.team, state.teams, ROOMY),
            str(outlook.row.points),
            target_verdict(t, target, chance),
        ]
        for outlook, chance in named
    ]
    yield Table(["", t("Team"), t("Pts"), t.in_context("column", "Chance")], rows, left=(1,))
    if others := [one for one in teams if interest(one)[0] < SMALLEST_CHANCE]:
        bound = target_verdict(t, target, max(others, key=interest).chance)
        yield t.line("Every other team: {chance}", chance=bound)
