"""/league root: whom a team's fans should cheer for in the coming round."""

from __future__ import annotations

from bot.chat.command import Subcommand, TextNeed
from bot.features.league.handlers import TEAM_ARGUMENT, asks, complete_team
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.wording.fixtures import round_is_not_on
from bot.features.league.wording.rooting import whom_to_root_for
from bot.features.league.wording.targets import target_data
from bot.workers import LaneName
from core.league.checks import require_fixtures
from core.league.data import Places
from core.league.finding import find_team
from core.league.mistakes import LeagueMistake
from core.league.periods import days_of
from core.league.rooting import rooting
from core.league.targets import aim_for
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.questions import Topic


def root(job: LeagueJob) -> LeagueAnswer:
    view = job.view
    require_fixtures(view)
    asked = job.question(under=Topic.ROOT)
    if asked.topic is not Topic.ROOT:
        team = find_team(view, job.text)
    elif asked.teams:
        team = find_team(view, *asked.teams[0])
    else:
        job.subcommand = "root"  # for the command that the refusal offers
        raise Mistake(LeagueMistake.NO_TEAM_GIVEN)
    aim = aim_for(view.state, team, asked.target) if asked.target else None
    found = rooting(view.state, team, job.seed, job.day, aim)
    reply = whom_to_root_for(job.t, view, found)
    if aim and not aim.name:
        reply.data |= target_data(Places(1, aim.lowest_place))
    if asked.period and found.games:
        days = days_of(asked.period, view.state, job.day)
        if not all(map(days.hold, found.games)):
            reply.blocks.insert(0, round_is_not_on(job.t, days))
    return job.answer(reply)


SUBCOMMANDS = (
    Subcommand(
        "root",
        N_("the results to hope for in the coming round"),
        asks(root),
        text=TextNeed.REQUIRED,
        argument=TEAM_ARGUMENT,
        example="Northgate",
        aliases=("root for", "cheer", "cheer for"),
        lane=LaneName.LONG,
        complete=complete_team,
    ),
)
