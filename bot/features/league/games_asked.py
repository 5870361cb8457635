"""Plain questions about games to come: how one will end, and what hangs on it."""

from __future__ import annotations

from collections.abc import Sequence

from bot.features.league import supposing
from bot.features.league.fixtures import days_asked
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.wording import fixtures, goals, key_games, questions
from core.league.checks import require_fixtures
from core.league.data import Side
from core.league.finding import MatchForm, TypedMatch, games_to_come, with_teams_found
from core.league.key_games import key_games as find_key_games
from core.league.mistakes import LeagueMistake
from core.league.models import match_odds
from core.league.rounds import coming_round
from core.league.table import league_table
from core.league.targets import require_target
from core.mistakes import Mistake
from grammar.league.questions import Question, Topic

_LEADERS = 3


def games_of(job: LeagueJob, teams: Sequence[str]) -> list[int]:
    """The places in `state.left` of one team's games, or of two teams' meetings, from the next."""
    state = job.view.state
    own = games_to_come(state, teams[0], job.day)
    return [index for index in own if teams[-1] in state.left[index].sides]


def one_game(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    """Of two teams, or one team's next. A bare "Reds v Blues" is as written, even if that game is
    not left, while a question about it is about the one that is."""
    state = job.view.state
    games = [state.left[index] for index in games_of(job, teams)]
    is_as_written = asked.topic is Topic.FIXTURE and not asked.is_asked
    if asked.ground:
        games = [one for one in games if (one.home == teams[0]) == (asked.ground is Side.HOME)]
    elif asked.topic is Topic.FIXTURE:
        written = [one for one in games if one.home == teams[0]]
        games = written if written or is_as_written else games
    days = days_asked(job, asked)
    on_those_days = [one for one in games if days and days.hold(one)]
    if not games and len(teams) == 1:
        raise questions.no_such_game(job.t, teams[0])
    if not games and (days or asked.next_games) and not asked.ground:
        raise Mistake(LeagueMistake.NO_MATCH_LEFT, first=teams[0], second=teams[1])
    home, away = (on_those_days or games)[0].sides if games else teams
    typed = TypedMatch(line=job.text, first=home, second=away, form=MatchForm.FIXTURE)
    reply = supposing.match_reply(job, with_teams_found(job.view, typed))
    if asked.goal_line is not None or asked.both_score:
        goals.open_with_goals(
            job.t, reply, match_odds(state, home, away), asked.goal_line, asked.both_score
        )
    if days and not on_those_days:
        reply.blocks.insert(0, fixtures.none_of_theirs_on(job.t, teams, days))
    return job.answer(reply)


def game_or_league(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    """Of two teams it is their game, unless that is far off and both could be after the title."""
    if len(teams) < 2:
        raise questions.game_or_league(job.t, teams)
    state = job.view.state
    meetings = games_of(job, teams)
    days = days_asked(job, asked)
    soon = _on_days_asked(job, asked) if days else coming_round(state, job.day)
    leaders = {row.team for row in league_table(state) if row.place <= _LEADERS}
    if set(meetings) & set(soon) or (meetings and not days and not leaders.issuperset(teams)):
        return one_game(job, asked, teams)
    raise questions.game_or_league(job.t, teams, state.left[meetings[0]] if meetings else None)


def what_hangs_on(
    job: LeagueJob, asked: Question, own: Sequence[str], sides: Sequence[str]
) -> LeagueAnswer:
    """For a fan's `own` team or else for all, and of the game of these `sides` or else of many."""
    view, state = job.view, job.view.state
    require_fixtures(view)
    if asked.target:
        require_target(state, asked.target, own[0] if own else None)
    days = days_asked(job, asked)
    is_all_left = bool(own) and not (days or asked.next_games)
    if sides:
        games = games_of(job, sides)[:1]
        if not games and len(sides) == 1:
            raise questions.no_such_game(job.t, sides[0])
        if not games:
            raise Mistake(LeagueMistake.NO_MATCH_LEFT, first=sides[0], second=sides[1])
        title = key_games.of_one_game(job.t, state.left[games[0]])
    elif days:
        games, title = _on_days_asked(job, asked), key_games.of_days(job.t, days)
    elif is_all_left:
        games, title = list(range(len(state.left))), key_games.of_the_season(job.t)
    else:
        games, title = coming_round(state, job.day), key_games.of_the_round(job.t)
    if days and not games:
        return job.answer(key_games.none_to_play(job.t, fixtures.none_on(job.t, days)))
    found = find_key_games(state, job.seed, games, own or state.teams, asked.target)
    return job.answer(key_games.at_stake(job.t, view, title, found, bool(own), bool(sides)))


def _on_days_asked(job: LeagueJob, asked: Question) -> list[int]:
    days = days_asked(job, asked)
    return [index for index, match in enumerate(job.view.state.left) if days and days.hold(match)]
