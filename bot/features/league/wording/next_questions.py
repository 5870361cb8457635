"""The buttons under an answer, for what a fan would ask next."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import NextQuestion
from bot.chat.translator import Translator
from bot.features.league.wording.names import ROOMY, name_in_column
from core.league.focus import Focus
from core.league.projection import Projection, TeamOutlook
from core.league.rounds import rounds_played
from core.league.rules import RELEGATION_ZONES
from core.league.state import LeagueState
from core.league.targets import Target, TargetChance
from grammar.league.standard import target_as_typed

_LEAST_DOUBT = 0.01
_ROUNDS_FOR_A_TREND = 3
_TEAMS_OFFERED = 2


def after_odds(t: Translator, state: LeagueState, projection: Projection) -> list[NextQuestion]:
    questions = [_odds_for(t, state, team) for team in _in_the_races(projection)]
    return [*questions, *_about_the_league(t, state, "/league trend")]


def after_race(
    t: Translator, state: LeagueState, teams: Sequence[TargetChance], target: Target
) -> list[NextQuestion]:
    """About the teams that are least sure of those places."""
    by_doubt = sorted(teams, key=lambda one: abs(one.chance.p - 0.5))
    questions = [
        _odds_for(t, state, outlook.row.team, target)
        for outlook, chance in by_doubt[:_TEAMS_OFFERED]
        if _is_in_doubt(chance.p)
    ]
    return [*questions, *_about_the_league(t, state, _command("trend", target))]


def after_team(
    t: Translator, state: LeagueState, focus: Focus, target: Target | None
) -> list[NextQuestion]:
    team = focus.outlook.row.team
    questions = []
    if focus.decider:
        questions.append(NextQuestion(t("Whom to root for"), _command(f"root {team}", target)))
    if focus.left:
        questions.append(NextQuestion(t("Next games"), f"/league fixtures {team}"))
    questions += _trend(t, state, _command(f"trend {team}", target))
    return [*questions, NextQuestion(t("Every team's chances"), _command("odds", target))]


def _command(start: str, target: Target | None) -> str:
    return f"/league {start} {target_as_typed(target)}" if target else f"/league {start}"


def _odds_for(
    t: Translator, state: LeagueState, team: str, target: Target | None = None
) -> NextQuestion:
    label = t("Odds for {name}", name=name_in_column(team, state.teams, ROOMY))
    return NextQuestion(label, _command(f"team {team}", target))


def _about_the_league(t: Translator, state: LeagueState, trend: str) -> list[NextQuestion]:
    games = [NextQuestion(t("Next games"), "/league fixtures")] if state.left else []
    return [*games, *_trend(t, state, trend), NextQuestion(t("League table"), "/league table")]


def _trend(t: Translator, state: LeagueState, command: str) -> list[NextQuestion]:
    has_a_course = len(rounds_played(state)) >= _ROUNDS_FOR_A_TREND
    return [NextQuestion(t("The season so far"), command)] if has_a_course else []


def _in_the_races(projection: Projection) -> list[str]:
    """The favourite for the first prize that is still open, and whoever is least sure of staying up."""
    teams = []
    for zone in projection.teams[0].zones:
        chances = {
            outlook.row.team: outlook.zones[zone].p
            for outlook in projection.teams
            if zone in outlook.zones and _is_in_doubt(outlook.zones[zone].p)
        }
        if chances and zone not in RELEGATION_ZONES:
            teams.append(max(chances, key=chances.__getitem__))
            break
    threatened = min(projection.teams, key=lambda outlook: abs(_danger(outlook) - 0.5))
    if _is_in_doubt(_danger(threatened)):
        teams.append(threatened.row.team)
    return list(dict.fromkeys(teams))


def _danger(outlook: TeamOutlook) -> float:
    return sum(outlook.zones[zone].p for zone in RELEGATION_ZONES if zone in outlook.zones)


def _is_in_doubt(p: float) -> bool:
    return _LEAST_DOUBT < p < 1 - _LEAST_DOUBT
