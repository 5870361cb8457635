"""/league with no subcommand: a team, a zone, a game or a plain question."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from bot.chat.command import Subcommand, TextNeed
from bot.chat.reply import Refused
from bot.features.league import asking, supposing
from bot.features.league.answering import AnswerWork
from bot.features.league.fixtures import fixtures
from bot.features.league.handlers import ONE_TEAM_OR_ALL, TEAM_ARGUMENT, asks, complete_team
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.ratings import ratings
from bot.features.league.rooting import root
from bot.features.league.trend import season_trend
from bot.features.league.wording import charts, targets, team
from bot.features.league.wording import questions as wording
from bot.workers import LaneName
from core.league.checks import require_fixtures
from core.league.finding import MatchForm, TypedMatch, find_team, with_teams_found
from core.league.focus import focus
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.projection import project
from core.league.statements import Statement, TypedDeduction
from core.league.targets import Target, aim_for, require_target
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.questions import Question, Topic
from grammar.text import fold


def question(subcommands: Sequence[str], job: LeagueJob) -> LeagueAnswer:
    job.subcommand = ""  # for the commands that a refusal offers
    if not job.text:  # it was only a league's name
        return asking.table(job)
    asked = job.question()
    if asked.topic is Topic.WHAT_IF:
        return supposing.what_if(job)
    if asked.topic is Topic.OTHER:
        return _game_or_refusal(job, asked, subcommands)
    teams = [find_team(job.view, *name) for name in asked.teams]
    about_them = replace(job, text=" ".join(teams))
    match asked.topic:
        case Topic.TARGET if asked.target and teams:
            return _one_chance(job, teams[0], asked.target)
        case Topic.TARGET if asked.target and not asked.needs_a_team:
            return _race(job, asked.target)
        case Topic.ODDS:
            return asking.season_odds(about_them)
        case Topic.TABLE:
            return asking.table(job)
        case Topic.FIXTURES:
            return fixtures(job)
        case Topic.ROOT:
            return root(job)
        case Topic.TREND:
            return season_trend(job)
        case Topic.RATINGS:
            return ratings(job)
        case Topic.FIXTURE | Topic.MEETING:
            form = MatchForm.FIXTURE if asked.topic is Topic.FIXTURE else MatchForm.WIN
            typed = TypedMatch(line=job.text, first=teams[0], second=teams[1], form=form)
            return job.answer(supposing.match_reply(job, with_teams_found(job.view, typed)))
        case Topic.UNCLEAR_WIN:
            raise wording.game_or_league(job.t, teams[0])
    return asking.one_team(about_them)


def _unless_a_question(work: AnswerWork, job: LeagueJob) -> LeagueAnswer:
    """As in "odds relegation" and "odds of Arsenal winning the league"."""
    teams = KnownTeams(job.view)
    if not job.text or teams.called(job.text):
        return work(job)
    asked = job.question()
    is_plain = asked.topic in (Topic.TEAM, Topic.TARGET, Topic.FIXTURE, Topic.MEETING)
    return question((), job) if is_plain else work(job)


def _race(job: LeagueJob, target: Target) -> LeagueAnswer:
    view = job.view
    require_fixtures(view)
    require_target(view.state, target)
    projection = project(view.state, job.seed)
    return job.answer(
        targets.race(job.t, view, projection, target),
        partial(charts.positions, view, projection, job.today),
    )


def _one_chance(job: LeagueJob, name: str, target: Target) -> LeagueAnswer:
    """The figure that was asked for, and then all about the team."""
    view, state = job.view, job.view.state
    require_fixtures(view)
    require_target(state, target, name)
    prospects = focus(state, name, job.seed, aim_for(state, name, target))
    reply = team.one_team(job.t, view, prospects, target)
    return job.answer(reply, partial(charts.one_team, view, prospects, job.today))


def _game_or_refusal(job: LeagueJob, asked: Question, subcommands: Sequence[str]) -> LeagueAnswer:
    """A fixture or a match in play has one reading. A result may be real, or only supposed."""
    statements: list[Statement] = []
    try:
        statements = supposing.typed_what_if(job).statements
    except Mistake as mistake:
        is_of_a_score = asked.has_score and mistake.kind is not LeagueMistake.UNREADABLE_MATCH
        if is_of_a_score or (mistake.kind is LeagueMistake.NEGATED_RESULT and mistake.offers):
            raise
    games = [one for one in statements if isinstance(one, TypedMatch)]
    if not statements or (asked.unknown and not asked.has_score and len(asked.teams) < 2):
        raise _not_understood(job, asked, subcommands)
    if len(games) == len(statements) == 1 and (games[0].live or games[0].form is MatchForm.FIXTURE):
        return supposing.one_match(job)
    if any(game.live for game in games):
        return supposing.what_if(job)
    real = None
    if len(games) == len(statements) and all(game.goals for game in games):
        real = f"result {job.text}"
    elif len(statements) == 1 and isinstance(only := statements[0], TypedDeduction):
        real = f"deduct {only.team.text} {only.points}"
    raise wording.supposed_or_real(job.t, job.text, real)


def _not_understood(job: LeagueJob, asked: Question, subcommands: Sequence[str]) -> Refused:
    """A word may be a subcommand that is misspelt or out of place, or a misspelt team."""
    view = job.view
    words = [word for name in asked.unknown for word in fold(name.text).split()]
    meant = [name for word in words for name in get_close_matches(word, subcommands, 1, 0.75)][:1]
    if not asked.teams:
        first, _, rest = job.text.partition(" ")
        near = [f"{name} {rest}".strip() for name in get_close_matches(fold(first), subcommands, 1)]
        teams = view.directory.suggest(job.text, view.state.teams)
        return wording.no_such_word(job.t, job.text, [*(f"team {name}" for name in teams), *near])
    name = asked.teams[0].text
    with suppress(Mistake):
        name = find_team(view, name)
    unclear = job.t.comma.join(name.text for name in asked.unknown) or job.text
    near = [f"{subcommand} {name}" for subcommand in meant]
    if len(asked.teams) == 2 and not asked.unknown:
        near = [f"match {name} v {asked.teams[1].text}"]
    return wording.not_understood(job.t, unclear, name, near)


SUBCOMMANDS = (
    Subcommand(
        "odds",
        N_("every team's chances"),
        asks(partial(_unless_a_question, asking.season_odds)),
        argument=ONE_TEAM_OR_ALL,
        lane=LaneName.LONG,
        complete=complete_team,
    ),
    Subcommand(
        "team",
        N_("one team, and the points it needs"),
        asks(partial(_unless_a_question, asking.one_team)),
        text=TextNeed.REQUIRED,
        argument=TEAM_ARGUMENT,
        example="Northgate",
        lane=LaneName.LONG,
        complete=complete_team,
    ),
)
