"""Plain questions about how the season ends that no subcommand answers."""

from __future__ import annotations

from collections.abc import Sequence

from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.wording import comparison, questions, run_ins, since, totals
from core.league.aims import aim_of
from core.league.checks import require_fixtures
from core.league.models import season_forecast
from core.league.projection import Projection, project
from core.league.rivals import finishes_above
from core.league.run_ins import chances_of_winning, difficulties
from core.league.simulation import SimulatedSeasons, simulate
from core.league.since import as_it_stood
from core.league.strengths import strengths_of
from core.league.targets import aim_for, contenders, places_of, require_target
from core.league.totals import reaches, worth_of_totals
from grammar.league.questions import Question

_IN_A_RACE = 0.01  # the least chance of each end of it


def _checked(job: LeagueJob, asked: Question, teams: Sequence[str]) -> None:
    require_fixtures(job.view)
    if asked.target:
        require_target(job.view.state, asked.target)
        for team in teams:
            require_target(job.view.state, asked.target, team)


def _played_out(job: LeagueJob) -> tuple[SimulatedSeasons, Projection]:
    state = job.view.state
    expected = season_forecast(state)
    simulated = simulate(state, expected, job.seed)
    return simulated, project(state, job.seed, expected, simulated)


def compare(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    _checked(job, asked, teams)
    state = job.view.state
    simulated, projection = _played_out(job)
    outlooks = {outlook.row.team: outlook for outlook in projection.teams}
    compared = comparison.Compared(
        outlooks=[outlooks[team] for team in teams],
        above=finishes_above(state, simulated, *teams) if len(teams) == 2 else None,
        strengths=strengths_of(state),
        seasons=projection.seasons,
    )
    return job.answer(
        comparison.side_by_side(job.t, job.view, compared, asked.target, asked.qualities)
    )


def run_in(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    """Of the teams that are named, or else those in a race, or else all."""
    _checked(job, asked, teams)
    state = job.view.state
    race = None if teams else asked.target
    if race:
        projection = project(state, job.seed)
        chances = contenders(state, projection.teams, race, projection.seasons)
        teams = [one.row.team for one, chance in chances if min(chance.p, chance.q) >= _IN_A_RACE]
    shown = teams if teams or race else state.teams
    reply = run_ins.ranked(job.t, state, difficulties(state), shown, race, asked.hardest_first)
    if len(shown) == 1 and (games := chances_of_winning(state, shown[0])):
        reply.blocks += run_ins.extremes(job.t, games)
    return job.answer(reply)


def total(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    _checked(job, asked, teams)
    t, view, state = job.t, job.view, job.view.state
    simulated, projection = _played_out(job)
    own = next((one for one in projection.teams if one.row.team in teams), None)
    points = asked.total.points if asked.total else None
    if own and asked.total and points is not None:
        points += own.row.points if asked.total.is_further else 0
        if points < own.row.points:
            raise questions.has_more_points(t, state, own.row.team, own.row.points)
        if not asked.total.asks_if_enough:
            chance = reaches(state, simulated, own.row.team, points)
            return job.answer(totals.reached(t, view, own, points, chance, projection.seasons))
    if target := asked.target:
        able = [team for team in teams or state.teams if places_of(state, team, target)]
        aims = {team: aim_for(state, team, target) for team in able}
    elif own and (aim := aim_of(state, own)):
        aims = {own.row.team: aim}
    else:
        raise questions.enough_for_what(t, state, teams, points or 0)
    chances = worth_of_totals(state, simulated, aims)
    return job.answer(totals.worth(t, view, aims, chances, points, projection.seasons))


def change(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    _checked(job, asked, teams)
    state = job.view.state
    day = asked.since.date(job.day) if asked.since else None
    earlier = as_it_stood(state, day)
    notes = []
    if day and earlier is state and state.played:
        notes, day = [since.nothing_since(job.t, day)], None
        earlier = as_it_stood(state, day)
    now = project(state, job.seed)
    then = now if earlier is state else project(earlier, job.seed)
    moved = since.ThenAndNow(day, earlier, then, now)
    reply = since.moves(job.t, job.view, moved, next(iter(teams), None), asked.target)
    reply.blocks[:0] = notes
    return job.answer(reply)
