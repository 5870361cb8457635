"""Find the one game that a fan speaks of, and keep what is supposed of it consistent."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace

from core.league.data import Match, Side
from core.league.finding import TypedMatch, find_team, games_to_come, with_teams_found
from core.league.in_play import MAX_GOALS_SO_FAR, LiveScore
from core.league.mistakes import LeagueMistake
from core.league.outcomes import Outcome, outcome_of
from core.league.supposing import Excluded, InPlay, Supposed
from core.league.view import LeagueView
from core.mistakes import Mistake


def with_sides_found(view: LeagueView, typed: TypedMatch, today: dt.date) -> TypedMatch:
    """With one team named, the other is its next opponent."""
    if not typed.second:
        return _against_next_opponent(view, typed, today)
    try:
        return with_teams_found(view, typed)
    except Mistake as mistake:
        if mistake.kind is LeagueMistake.AMBIGUOUS_TEAM:
            other = typed.second if mistake.position == typed.positions.first else typed.first
            opponents = set(view.directory.find(other, view.state.teams))
            meetings = [match.sides for match in view.state.left if opponents & set(match.sides)]
            fitting = (
                team
                for team in mistake.offers
                if any(team in one and opponents & set(one) - {team} for one in meetings)
            )
            mistake.offers = tuple(fitting) or mistake.offers
        raise


def _against_next_opponent(view: LeagueView, typed: TypedMatch, today: dt.date) -> TypedMatch:
    team = find_team(view, typed.first, typed.positions.first)
    games = games_to_come(view.state, team, today)
    if not games:
        raise Mistake(LeagueMistake.WRONG_NUMBER_OF_GAMES, name=team, count=0)
    match = view.state.left[games[0]]
    ground = Side.HOME if match.home == team else Side.AWAY
    if typed.ground not in (None, ground):
        raise Mistake(LeagueMistake.NOT_THE_NEXT_GAME, name=team, game=match)
    opponent = match.away if ground is Side.HOME else match.home
    return replace(typed, first=team, second=opponent, ground=ground, date=match.date)


def live_score_in(match: Match, typed: TypedMatch) -> LiveScore:
    """With the home side first."""
    assert typed.live
    if max(typed.live.goals) > MAX_GOALS_SO_FAR:
        raise Mistake(LeagueMistake.TOO_MANY_GOALS_SO_FAR, limit=MAX_GOALS_SO_FAR)
    return typed.live if match.home == typed.first else typed.live.reversed()


def outcomes_open(supposed: Supposed | None) -> set[Outcome]:
    if supposed is None or isinstance(supposed, InPlay):
        return set(Outcome)
    if isinstance(supposed, Excluded):
        return set(Outcome) - {supposed.outcome}
    return {supposed if isinstance(supposed, Outcome) else outcome_of(supposed)}


def both_of(match: Match, one: Supposed | None, other: Supposed) -> Supposed:
    """A score says more than an outcome, and two sides that do not lose have drawn."""
    shared = outcomes_open(one) & outcomes_open(other)
    scores = {supposed for supposed in (one, other) if isinstance(supposed, tuple)}
    if not shared or len(scores) > 1:
        raise Mistake(LeagueMistake.SUPPOSED_TWICE, game=match)
    if scores:
        return scores.pop()
    return shared.pop() if len(shared) == 1 else other
