"""Whose remaining games are the easiest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from bot.chat.reply import Block, Line, Reply, Table
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number
from bot.features.league.wording.names import name_among, name_in_column
from bot.features.league.wording.phrases import match_text, rough_percent
from bot.features.league.wording.targets import target_name
from core.league.data import Match
from core.league.state import LeagueState
from core.league.targets import Target
from core.messages import N_


def ranked(
    t: Translator,
    state: LeagueState,
    difficulties: Mapping[str, float],
    teams: Sequence[str],
    race: Target | None,
    hardest_first: bool,
) -> Reply:
    """`race` is what the `teams` were chosen for."""
    playing = (team for team in teams if team in difficulties)
    shown = sorted(playing, key=difficulties.__getitem__, reverse=hardest_first)
    games = {team: len(state.left_for(team)) for team in shown}
    blocks: list[Block] = []
    if race:
        name = target_name(t, state, state.teams[0], race)
        blocks.append(t.line("Of the teams for which this is open: {zone}", zone=name))
    if not shown:
        return Reply([*blocks, t.line("No games are left to compare.")], data={"run_ins": []})
    blocks.append(_opening(t, state, difficulties, shown, hardest_first))
    if len(shown) > 1:
        rows = [
            [
                name_in_column(team, state.teams),
                str(games[team]),
                number(difficulties[team], 1, trim=False),
            ]
            for team in shown
        ]
        header = [t("Team"), t.in_context("column", "Games"), t.in_context("column", "Difficulty")]
        blocks.append(Table(header, rows, left=(0,)))
    blocks.append(t.line("1 is only the weakest team at home, and 10 only the strongest away."))
    if state.awaits_split:
        blocks.append(t.line("The games after the split are not counted."))
    data = [
        {"name": team, "games_left": games[team], "difficulty": difficulties[team]}
        for team in shown
    ]
    return Reply(blocks, data={"run_ins": data})


def extremes(t: Translator, games: Sequence[tuple[Match, float]]) -> list[Line]:
    """Of one team's games, which come from the hardest, each with its chance of winning."""
    ends = (
        (N_("Hardest game: {game}, with a {chance} chance of winning."), games[0]),
        (N_("Easiest game: {game}, with a {chance} chance of winning."), games[-1]),
    )
    return [
        t.line(said, game=match_text(t, match), chance=rough_percent(p))
        for said, (match, p) in ends[: len(games)]
    ]


def _opening(
    t: Translator,
    state: LeagueState,
    difficulties: Mapping[str, float],
    shown: Sequence[str],
    hardest_first: bool,
) -> Line:
    first = difficulties[shown[0]]
    if len(shown) == 1:
        return t.line(
            "The run-in of {name} has difficulty **{hardness}/10**. From the hardest, that ranks {rank} of {teams}.",
            name=name_among(shown[0], state.teams),
            hardness=number(first, 1),
            rank=1 + sum(other > first for other in difficulties.values()),
            teams=len(difficulties),
        )
    level = [team for team in shown if round(difficulties[team], 1) == round(first, 1)]
    names = t.comma.join(name_among(team, state.teams) for team in level)
    if hardest_first:
        return t.line("Hardest run-in: **{teams}**", teams=names)
    return t.line("Easiest run-in: **{teams}**", teams=names)
