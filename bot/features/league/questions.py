"""/league with no subcommand: a team, a zone, a game or a plain question."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.chat.command import Subcommand, TextNeed
from bot.features.league import asking, games_asked, seasons_asked, supposing, table_asked
from bot.features.league.answering import AnswerWork
from bot.features.league.fixtures import fixtures
from bot.features.league.handlers import ONE_TEAM_OR_ALL, TEAM_ARGUMENT, asks, complete_team
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.leaving import ask_if_a_team_left
from bot.features.league.nearest import not_understood
from bot.features.league.ratings import ratings
from bot.features.league.rooting import root
from bot.features.league.trend import season_trend
from bot.features.league.wording import charts, targets, team
from bot.workers import LaneName
from core.league.checks import require_fixtures
from core.league.data import Places
from core.league.finding import find_team
from core.league.focus import focus
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.projection import project
from core.league.targets import Target, aim_for, chance_of, require_target
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.organising import parse_page
from grammar.league.questions import Question, Topic

_ABOUT_TEAMS: dict[Topic, Callable[[LeagueJob, Question, Sequence[str]], LeagueAnswer]] = {
    Topic.FIXTURE: games_asked.one_game,
    Topic.MEETING: games_asked.one_game,
    Topic.NEXT_GAME: games_asked.one_game,
    Topic.UNCLEAR_WIN: games_asked.game_or_league,
    Topic.COMPARISON: seasons_asked.compare,
    Topic.RUN_IN: seasons_asked.run_in,
    Topic.TOTAL: seasons_asked.total,
    Topic.CHANGE: seasons_asked.change,
    Topic.GAP: table_asked.gap,
    Topic.FORM: table_asked.form,
    Topic.RESULTS: table_asked.played,
}
_READING_THE_TEXT: dict[Topic, AnswerWork] = {
    Topic.TABLE: asking.table,
    Topic.FIXTURES: fixtures,
    Topic.ROOT: root,
    Topic.TREND: season_trend,
    Topic.RATINGS: ratings,
}


def question(subcommands: Sequence[str], job: LeagueJob) -> LeagueAnswer:
    job.subcommand = ""  # for the commands that a refusal offers
    if not job.text:  # it was only a league's name
        return asking.table(job)
    ask_if_a_team_left(job, KnownTeams(job.view))
    asked = job.question()
    if asked.topic is Topic.WHAT_IF or supposing.is_a_what_if(job):
        return supposing.what_if(job)
    if asked.topic is Topic.OTHER:
        return _game_or_refusal(job, asked, subcommands)
    if asked.topic is Topic.BEYOND:
        raise not_understood(job, asked, ())
    teams = [find_team(job.view, *name) for name in asked.teams]
    if len(set(teams)) < len(teams):
        raise not_understood(job, asked, ())
    if answer := _ABOUT_TEAMS.get(asked.topic):
        return answer(job, asked, teams)
    if asked.topic is Topic.KEY_GAMES or asked.game:
        sides = [find_team(job.view, *name) for name in asked.game]
        return games_asked.what_hangs_on(job, asked, teams, sides)
    if asked.topic is Topic.TARGET and asked.target:
        if not teams:
            return _race(job, asked.target)
        return _one_chance(job, teams[0], asked.target, asked)
    if work := _READING_THE_TEXT.get(asked.topic):
        return work(job)
    about_them = replace(job, text=" ".join(teams))
    if asked.topic is Topic.ODDS:
        return asking.season_odds(about_them)
    job.subcommand = "team"  # for the command that is offered if none is named
    return asking.one_team(about_them)


def _unless_a_question(work: AnswerWork, job: LeagueJob) -> LeagueAnswer:
    """A question may open with a subcommand's word, as "odds on Reds going down" and "fixtures
    hardest for whom?" do. Then that word is read as part of it."""
    name, _ = parse_page(job.text)
    if not name or KnownTeams(job.view).called(name):
        return work(job)
    asked = job.question()
    may_be_a_name = not asked.teams or job.subcommand == "team"
    if asked.topic is Topic.OTHER and may_be_a_name and not asked.is_asked:
        return work(job)  # which takes it for a team's name
    job.text = f"{job.subcommand} {job.text}"
    return question((), job)


def _race(job: LeagueJob, target: Target) -> LeagueAnswer:
    view = job.view
    require_fixtures(view)
    require_target(view.state, target)
    projection = project(view.state, job.seed)
    return job.answer(
        targets.race(job.t, view, projection, target),
        partial(charts.positions, view, projection, job.today),
    )


def _one_chance(job: LeagueJob, name: str, target: Target, asked: Question) -> LeagueAnswer:
    """The figure that was asked for, and then all about the team."""
    view, state = job.view, job.view.state
    require_fixtures(view)
    require_target(state, target, name)
    aim = aim_for(state, name, target)
    prospects = focus(state, name, job.seed, aim)
    reply = team.one_team(job.t, view, prospects, target)
    if asked.asks_if_settled and (
        own := chance_of(state, prospects.outlook, target, prospects.seasons)
    ):
        reply.blocks.insert(1, targets.whether_settled(job.t, own))
    if asked.is_missed:  # a team that finishes above those places has not missed out
        wanted = target if target == "promotion" else Places(1, aim.lowest_place)
        if chance := chance_of(state, prospects.outlook, wanted, prospects.seasons):
            reply.blocks.insert(0, targets.missed(job.t, state, name, aim, chance.opposite))
            reply.data["p_missed"] = chance.q
    return job.answer(reply, partial(charts.one_team, view, prospects, job.today))


def _game_or_refusal(job: LeagueJob, asked: Question, subcommands: Sequence[str]) -> LeagueAnswer:
    try:
        typed = supposing.typed_what_if(job)
    except Mistake as mistake:
        if asked.has_score and mistake.kind is not LeagueMistake.CANNOT_SUPPOSE:
            raise
        raise not_understood(job, asked, subcommands) from mistake
    if not asked.has_score and not supposing.names_known_teams(job, typed):
        raise not_understood(job, asked, subcommands)
    return supposing.without_subcommand(job, typed)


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
RATINGS_AND_FIXTURES = (
    Subcommand(
        "ratings",
        N_("each team's attack and defence"),
        asks(partial(_unless_a_question, ratings)),
        argument=ONE_TEAM_OR_ALL,
        aliases=("rating", "strength", "strengths"),
        lane=LaneName.LONG,
        complete=complete_team,
        in_help=False,
    ),
    Subcommand(
        "fixtures",
        N_("the coming round, and all games still to play"),
        asks(partial(_unless_a_question, fixtures)),
        argument=ONE_TEAM_OR_ALL,
        aliases=("schedule", "outstanding", "remaining"),
        lane=LaneName.LONG,
        complete=complete_team,
    ),
)
