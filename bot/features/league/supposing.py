"""/league match and /league whatif: games that are still to come, or under way."""

from __future__ import annotations

from functools import partial

from bot.chat.command import Subcommand, TextNeed
from bot.chat.reply import Reply
from bot.features.league.handlers import asks, complete_team
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.wording import changes
from bot.features.league.wording import match as match_wording
from bot.features.league.wording import what_if as wording
from bot.workers import LaneName
from core.league.checks import require_fixtures
from core.league.finding import TypedMatch, find_team, match_meant, with_teams_found
from core.league.in_play import expected_goals, final_scores, outcomes_of
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.models import match_odds
from core.league.supposing import supposing
from core.league.targets import require_target
from core.league.what_ifs import find_suppositions, live_score_in
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.days import Calendar
from grammar.league.what_ifs import TypedWhatIf, parse_match, parse_what_if


def one_match(job: LeagueJob) -> LeagueAnswer:
    games = parse_match(job.text, KnownTeams(job.view), Calendar(job.today, looks_ahead=True))
    if len(games.matches) > 1:
        raise Mistake(LeagueMistake.ONE_MATCH_ONLY)
    reply = match_reply(job, with_teams_found(job.view, games.matches[0]))
    reply.blocks += changes.not_used(job.t, games.unused)
    return job.answer(reply)


def match_reply(job: LeagueJob, typed: TypedMatch) -> Reply:
    state = job.view.state
    odds = match_odds(state, *match_meant(typed, state, job.day))
    if not typed.live:
        goals = typed.score_in(odds.match) if typed.goals else None
        return match_wording.one_match(job.t, state, odds, typed_score=goals)
    live = live_score_in(odds.match, typed)
    scores = final_scores(expected_goals(odds.scores), live)
    from_here = odds._replace(scores=scores, outcomes=outcomes_of(scores))
    return match_wording.in_play(job.t, state, from_here, live, odds.outcomes)


def typed_what_if(job: LeagueJob) -> TypedWhatIf:
    calendar = Calendar(job.today, looks_ahead=True)
    return parse_what_if(job.text, KnownTeams(job.view), calendar, job.view.state.rules.zones)


def what_if(job: LeagueJob) -> LeagueAnswer:
    view = job.view
    require_fixtures(view)
    typed = typed_what_if(job)
    asked = [(find_team(view, *name) if name else None, target) for name, target in typed.asked]
    for team, target in asked:
        require_target(view.state, target, team)
    scenario = find_suppositions(view, typed.statements, job.day)
    answer = supposing(view.state, scenario.suppositions, job.seed, job.day)
    reply = wording.what_if(job.t, view, scenario, answer, asked)
    reply.blocks += changes.not_used(job.t, typed.unused)
    targets = [target for _, target in asked]
    return job.answer(reply, partial(wording.chart, view, scenario, answer, targets, job.today))


SUBCOMMANDS = (
    Subcommand(
        "match",
        N_("win, draw, loss and likely scores"),
        asks(one_match),
        text=TextNeed.REQUIRED,
        example="Northgate vs Red Foxes",
        complete=complete_team,
    ),
    Subcommand(
        "whatif",
        N_("how a result would change the odds"),
        asks(what_if),
        text=TextNeed.REQUIRED,
        example="Northgate 2-1 Red Foxes",
        aliases=("what-if",),
        lane=LaneName.LONG,
        complete=complete_team,
    ),
)
