"""/league remove, withdraw and restore."""

from __future__ import annotations

from bot.chat.command import Subcommand, TextNeed
from bot.chat.reply import Refused, Reply
from bot.features.league.handlers import EDIT, TEAM_ARGUMENT, changes, complete_team
from bot.features.league.job import LeagueChange, LeagueJob
from core.league import leaving
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.leaving import parse_withdrawal, team_that_left
from grammar.league.matches import holds_a_game


def remove(job: LeagueJob) -> LeagueChange:
    t = job.t
    if not KnownTeams(job.view).called(job.text) and holds_a_game(job.text):
        raise Mistake(LeagueMistake.GAME_IS_NO_TEAM, found=job.text)
    league, team = leaving.remove(job.view, job.text)
    reply = Reply(
        [t.line("{name} and its games are out. To undo that: `/league restore {name}`", name=team)]
    )
    if job.view.state.played_by(team):
        reply.blocks.append(
            t.line("To keep the games that it has played: `/league withdraw {name}`", name=team)
        )
    return job.change(league, reply)


def withdraw(job: LeagueJob) -> LeagueChange:
    typed = parse_withdrawal(job.text, KnownTeams(job.view))
    if typed.gives_walkovers is None:
        raise _what_of_its_games(job, typed.team)
    league, team = leaving.withdraw(job.view, typed.team, typed.gives_walkovers, job.today)
    if typed.gives_walkovers:
        said = N_("{name} has withdrawn. Its results stand, and its other games are walkovers.")
    else:
        said = N_("{name} has withdrawn. Its results stand, and its other games are void.")
    undoing = job.t.line("To undo that: `/league restore {name}`", name=team)
    return job.change(league, Reply([job.t.line(said, name=team), undoing]))


def restore(job: LeagueJob) -> LeagueChange:
    league, team = leaving.restore(job.view, job.text)
    return job.change(league, Reply([job.t.line("{name} is back, with its games.", name=team)]))


def ask_if_a_team_left(job: LeagueJob, teams: KnownTeams) -> None:
    """For a message that names another subcommand, or none."""
    if name := team_that_left(job.text, teams):
        raise _what_of_its_games(job, name)


def _what_of_its_games(job: LeagueJob, name: str) -> Refused:
    t, team = job.t, leaving.find_leaver(job.view, name)
    labels = {
        f"/league remove {team}": t("Strike out all its games"),
        f"/league withdraw {team} walkovers": t("Keep results, award the rest"),
        f"/league withdraw {team} void": t("Keep results, void the rest"),
    }
    asked = t.line("If {name} has left the league, what happens to its games?", name=team)
    refused = Refused(asked, offers=list(labels))
    refused.reply.offer_labels = labels
    return refused


SUBCOMMANDS = (
    Subcommand(
        "remove",
        N_("drop a team and its games"),
        changes(remove),
        text=TextNeed.REQUIRED,
        argument=TEAM_ARGUMENT,
        group=EDIT,
        complete=complete_team,
        in_help=False,
        page=(
            N_("`/league remove Saltmarsh` takes its results out of the table too."),
            N_("`/league withdraw Saltmarsh` can keep them, and `restore` undoes either."),
        ),
    ),
    Subcommand(
        "withdraw",
        N_("a team leaves, and its results stand"),
        changes(withdraw),
        text=TextNeed.REQUIRED,
        argument=N_("A team, then walkovers or void for the games that it has left"),
        group=EDIT,
        complete=complete_team,
        in_help=False,
    ),
    Subcommand(
        "restore",
        N_("bring a dropped team back"),
        changes(restore),
        text=TextNeed.REQUIRED,
        argument=TEAM_ARGUMENT,
        group=EDIT,
        in_help=False,
    ),
)
