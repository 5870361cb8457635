"""/league match and /league whatif: games that are still to come, or under way."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from bot.chat.command import Subcommand, TextNeed
from bot.chat.reply import Reply
from bot.features.league.editing import further_deduction
from bot.features.league.handlers import asks, complete_team
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.misread_names import misread_names_refused
from bot.features.league.wording import changes, in_play, readings
from bot.features.league.wording import match as match_wording
from bot.features.league.wording import what_if as wording
from bot.features.league.wording.questions import supposed_or_real
from bot.workers import LaneName
from core.league.aims import SAFETY, aim_of
from core.league.checks import require_fixtures
from core.league.data import Places
from core.league.finding import MatchForm, TypedMatch, find_team, match_meant
from core.league.in_play import expected_goals, final_scores, outcomes_of
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.models import match_odds
from core.league.projection import Projection
from core.league.state import LeagueState
from core.league.statements import Denied, TypedDeduction
from core.league.supposed_games import live_score_in, with_sides_found
from core.league.supposing import supposing
from core.league.targets import Target, places_of, require_target
from core.league.what_ifs import find_suppositions
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.days import Calendar
from grammar.league.plain_games import is_a_result
from grammar.league.what_ifs import TypedWhatIf, has_a_condition, parse_match, parse_what_if


def _calendar(job: LeagueJob) -> Calendar:
    return Calendar(job.day, looks_ahead=True)


def one_match(job: LeagueJob) -> LeagueAnswer:
    with _offers_tried(job):
        typed = parse_match(job.text, KnownTeams(job.view), _calendar(job))
    if len(typed.matches) > 1:
        raise Mistake(LeagueMistake.ONE_MATCH_ONLY)
    reply = match_reply(job, with_sides_found(job.view, typed.matches[0], job.day))
    reply.blocks += in_play.only_a_lead(job.t) if typed.has_only_a_lead else []
    reply.blocks += changes.not_used(job.t, [*typed.unused, *typed.unanswered])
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


def _read(job: LeagueJob) -> TypedWhatIf:
    return parse_what_if(job.text, KnownTeams(job.view), _calendar(job), job.view.state.rules.zones)


def typed_what_if(job: LeagueJob) -> TypedWhatIf:
    with _offers_tried(job):
        return _read(job)


@contextmanager
def _offers_tried(job: LeagueJob) -> Iterator[None]:
    """So that none fails when it is pressed. One may still lead to another choice."""
    try:
        with misread_names_refused(job):
            yield
    except Mistake as mistake:
        if mistake.kind in readings.WITH_THEIR_OWN_OFFERS:
            texts = readings.rewritten(job.t, mistake, job.text)
            tried = zip(mistake.offers, texts, strict=False)
            mistake.offers = tuple(
                offer for offer, text in tried if _works(replace(job, text=text))
            )
        raise


def _works(job: LeagueJob) -> bool:
    try:
        find_suppositions(job.view, _read(job).statements, job.day)
    except Mistake as mistake:
        return mistake.kind in (LeagueMistake.AMBIGUOUS_TEAM, LeagueMistake.AMBIGUOUS_MATCH)
    return True


def is_a_what_if(job: LeagueJob) -> bool:
    """Of a message with no subcommand. It says so, or it asks what follows from some results."""
    if has_a_condition(job.text, KnownTeams(job.view)):
        return True
    try:
        typed = _read(job)
    except Mistake:
        return False
    forms = {game.form for game in typed.matches}
    return typed.is_plainly_supposed and MatchForm.FIXTURE not in forms


def names_known_teams(job: LeagueJob, typed: TypedWhatIf) -> bool:
    """Any words round "beat" or "v" can be read as a game."""
    teams = KnownTeams(job.view)
    for statement in typed.statements:
        told = statement.match if isinstance(statement, Denied) else statement
        names = told.sides if isinstance(told, TypedMatch) else [told.team.text]
        if not all(teams.called(name) for name in names if name):
            return False
    return True


def without_subcommand(job: LeagueJob, typed: TypedWhatIf) -> LeagueAnswer:
    """A fixture or a match in play has one reading. A score or a deduction may be real."""
    statements, games = typed.statements, typed.matches
    is_one_game = len(games) == len(statements) == 1
    if is_one_game and (games[0].live or games[0].form is MatchForm.FIXTURE):
        return one_match(job)
    if any(game.live for game in games):
        return what_if(job)
    real = None
    if len(games) == len(statements) and all(game.goals for game in games):
        real = (
            f"result {job.text}" if is_a_result(job.text, KnownTeams(job.view), job.today) else None
        )
    elif (
        len(statements) == 1
        and isinstance(only := statements[0], TypedDeduction)
        and only.points > 0
    ):
        real = further_deduction(job, find_team(job.view, *only.team), only.points)
    if not real and not typed.may_ask_whether:
        return what_if(job)
    if not real:  # so that the offer cannot fail
        find_suppositions(job.view, statements, job.day)
    raise supposed_or_real(job.t, job.text, real)


def what_if(job: LeagueJob) -> LeagueAnswer:
    view = job.view
    require_fixtures(view)
    typed = typed_what_if(job)
    named = [(find_team(view, *name) if name else None, target) for name, target in typed.asked]
    for team, target in named:
        if target:
            require_target(view.state, target, team)
    scenario = find_suppositions(view, typed.statements, job.day)
    answer = supposing(view.state, scenario.suppositions, job.seed, job.day)
    asked = [
        (team, found)
        for team, target in named or [(team, None) for team in scenario.never_deducted]
        if (found := target or _played_for(view.state, answer.before, team))
    ]
    reply = wording.what_if(job.t, view, scenario, answer, asked, typed.unanswered)
    reply.blocks += in_play.only_a_lead(job.t) if typed.has_only_a_lead else []
    reply.blocks += changes.not_used(job.t, typed.unused)
    return job.answer(reply, partial(wording.chart, view, scenario, answer, asked, job.today))


def _played_for(state: LeagueState, projection: Projection, team: str | None) -> Target | None:
    """The team's goal. A zone that does not start at the top is met by finishing above it too."""
    outlook = next((one for one in projection.teams if one.row.team == team), None)
    if not outlook or not (aim := aim_of(state, outlook)):
        return None
    from_the_top = Places(1, aim.lowest_place)
    if aim.name == SAFETY or places_of(state, outlook.row.team, aim.name) == from_the_top:
        return aim.name
    return from_the_top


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
