"""The questions about a league."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.chat.reply import Refused
from bot.chat.wording.general import offer
from bot.features.league import games
from bot.features.league.job import Done, Job
from bot.features.league.wording import charts, odds, overview, team
from core.league import focus, models, projection
from core.league.state import LeagueState
from core.league.table import league_table
from grammar.league.lines import pieces


def _projectable(job: Job) -> LeagueState:
    state = job.view.state
    if state.start and not job.view.fixtures:
        raise Refused(
            job.t.line(
                "A table alone does not say which games are left. Send them with `/league add`"
            )
        )
    return state


def table(job: Job) -> Done:
    return job.answer(overview.standings(job.t, job.view.state, league_table(job.view.state)))


def season_odds(job: Job) -> Done:
    if job.text:
        return one_team(replace(job, action="team"))
    state = _projectable(job)
    result = projection.project(state, job.seed)
    return job.answer(
        odds.every_team(job.t, job.view, result), partial(charts.positions, job.view, result)
    )


def one_team(job: Job) -> Done:
    state = _projectable(job)
    if not job.text:
        raise Refused(job.t.line("Which team?"), offer(job.t, [f"/league team {state.teams[0]}"]))
    result = focus.focus(state, job.team(job.text), job.seed)
    return job.answer(team.one_team(job.t, job.view, result), partial(charts.one_team, result))


def match(job: Job) -> Done:
    state = job.view.state
    home, away = games.teams_of(job, games.read_game(job, job.text, "vs"))
    return job.answer(team.one_match(job.t, state, models.match_odds(state, home, away)))


def what_if(job: Job) -> Done:
    t, state = job.t, _projectable(job)
    results: dict[int, tuple[int, int]] = {}
    guessed = False
    for text in pieces(job.text) or [""]:
        typed = games.read_game(job, text, "2-1")
        first, second = games.teams_of(job, typed)
        # A score is written home side first. "Spurs beat City" may be at either ground.
        found = [
            i
            for i in games.fitting(job, typed, state.left, lambda _: True, typed.kind != "score")
            if i not in results
        ]
        found = found or [
            i
            for i in games.fitting(job, typed, state.left, lambda _: True, True)
            if i not in results
        ]
        if not found:
            raise Refused(
                t.line(
                    "{first} and {second} have no game left to play.", first=first, second=second
                )
            )
        if len({state.left[index].home for index in found}) > 1:
            raise games.ask_which(job, text, typed, [state.left[index] for index in found])
        goals = games.score_for(typed, state.left[found[0]], first)
        if not goals:
            raise Refused(
                t.line("How does that game end?"),
                offer(t, [f"/league whatif {first} 2-1 {second}"]),
            )
        results[found[0]], guessed = goals, guessed or not typed.goals
    answer = projection.supposing(state, results, job.seed)
    return job.answer(
        odds.what_if(t, job.view, answer, guessed),
        partial(charts.positions, job.view, answer.after),
    )
