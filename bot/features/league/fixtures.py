"""/league fixtures: the coming round, and the other games that are still to play."""

from __future__ import annotations

from bot.chat.reply import Reply
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.wording import fixtures as wording
from bot.features.league.wording.pages import Page
from core.league.checks import require_fixtures
from core.league.data import Side
from core.league.finding import find_team, games_to_come
from core.league.mistakes import LeagueMistake
from core.league.models import forecast
from core.league.periods import Days, Period, day_of, days_of
from core.league.projection import FixtureOdds
from core.league.rounds import coming_round
from core.mistakes import Mistake
from grammar.league.organising import parse_page
from grammar.league.questions import Question, Topic

_OF_NEXT_WEEK = (Period.NEXT_WEEK, Period.NEXT_WEEKEND)
_MOST_NEXT_GAMES = 24


def page_asked_for(job: LeagueJob) -> Page:
    typed, number = parse_page(job.text)
    return Page(job.subcommand, job.name, find_team(job.view, typed) if typed else None, number)


def days_asked(job: LeagueJob, asked: Question) -> Days | None:
    if asked.weekday is not None:
        return day_of(asked.weekday, job.day, asked.period in _OF_NEXT_WEEK)
    return days_of(asked.period, job.view.state, job.day) if asked.period else None


def fixtures(job: LeagueJob) -> LeagueAnswer:
    require_fixtures(job.view)
    asked = job.question(under=Topic.FIXTURES)
    if asked.topic is not Topic.FIXTURES:
        return job.answer(_listed(job, page_asked_for(job), Question(Topic.FIXTURES)))
    team = find_team(job.view, *asked.teams[0]) if asked.teams else None
    if asked.ground and not team:
        raise Mistake(LeagueMistake.NO_TEAM_GIVEN)
    reply = _listed(job, Page("fixtures", job.name, team, 1), asked)
    if asked.ground:
        reply.blocks.insert(0, wording.only_at(job.t, asked.ground))
    return job.answer(reply)


def _listed(job: LeagueJob, page: Page, asked: Question) -> Reply:
    t, state = job.t, job.view.state
    outcomes = forecast(state).outcomes() if state.left else ()
    left = list(map(FixtureOdds, state.left, outcomes))
    if page.team:
        left = [left[index] for index in games_to_come(state, page.team, job.day)]
    if asked.ground:
        left = [one for one in left if (one.match.home == page.team) == (asked.ground is Side.HOME)]
    days = days_asked(job, asked)
    if days and any(days.hold(fixture.match) for fixture in left):
        return wording.on_days(t, left, days, page, job.day)
    if page.team and left and (asked.next_games or asked.ground):
        count = min(asked.next_games or len(left), _MOST_NEXT_GAMES)
        reply = wording.next_games(t, left, count, page, job.day)
    else:
        coming = range(len(left)) if page.team else coming_round(state, job.day)
        reply = wording.outstanding(t, left, coming, page, job.day)
    if days:
        reply.blocks.insert(0, wording.none_on(t, days))
    return reply
