"""What people enter about a season: results, deductions and adjustments."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Subcommand, TextNeed
from bot.chat.reply import Reply
from bot.features.league.handlers import EDIT, MAX_PASTED, changes, complete_team, reports
from bot.features.league.job import LeagueChange, LeagueJob
from bot.features.league.leaving import ask_if_a_team_left
from bot.features.league.misread_names import misread_names_refused
from bot.features.league.wording import changes as wording
from core.league import edits
from core.league.finding import TypedMatch, likely_opponents
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.renaming import rename_team
from core.league.results import record_results
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.clocks import refuse_a_match_in_play
from grammar.league.days import Calendar
from grammar.league.doubts import means_the_sender
from grammar.league.matches import parse_games
from grammar.league.reasons import parse_with_reason
from grammar.league.team_lines import parse_adjustment


def result(job: LeagueJob) -> LeagueChange:
    """All of the matches are recorded, or none."""
    teams = KnownTeams(job.view)
    ask_if_a_team_left(job, teams)
    refuse_a_match_in_play(job.text, teams)
    with misread_names_refused(job):
        typed = parse_games(job.text, teams, Calendar(job.today), is_for_recording=True)
    for match in typed.matches:
        _ask_who_we_are(job, teams, match)
    league, recorded = record_results(job.view, typed.results, job.today, job.by)
    return job.change(league, wording.results(job.t, recorded, typed.unused))


def _ask_who_we_are(job: LeagueJob, teams: KnownTeams, match: TypedMatch) -> None:
    sides = (
        (match.first, match.positions.first, match.second),
        (match.second, match.positions.second, match.first),
    )
    for name, position, other in sides:
        if means_the_sender(name) and not teams.called(name):
            found = teams.called(other)
            likely = likely_opponents(job.view.state, found[0], job.today) if found else []
            raise Mistake(LeagueMistake.WHO_IS_WE, position, offers=likely, name=name)


def deduct(job: LeagueJob) -> LeagueChange:
    typed = parse_with_reason(job.text, KnownTeams(job.view), job.today)
    deducted = edits.deduct(job.view, typed.deduction)
    unused = wording.not_used(job.t, [typed.reason] if typed.reason else [])
    change = job.change(deducted.league, Reply([wording.deduction(job.t, deducted), *unused]))
    return replace(change, text_to_keep=typed.text)


def further_deduction(job: LeagueJob, team: str, points: int) -> str:
    """The subcommand for it. Without a date it would replace the team's earlier ones."""
    earlier = edits.deductions_of(job.view, team)
    if not earlier:
        return f"deduct {team} {points}"
    of_today = sum(one.points for one in earlier if one.date == job.day)
    return f"deduct {team} {of_today + points} on {job.day}"


def adjust(job: LeagueJob) -> LeagueChange:
    typed = parse_adjustment(job.text, KnownTeams(job.view))
    league, team = edits.adjust(job.view, typed)
    return job.change(league, Reply([wording.adjustment(job.t, team, typed)]))


def rename(old: str, new: str, job: LeagueJob) -> LeagueChange:
    renamed = rename_team(job.view, old, new)
    said = job.t.line(
        "{old} is now called {new}. The old name still works.", old=renamed.old, new=renamed.new
    )
    return job.change(renamed.league, Reply([said]))


SUBCOMMANDS = (
    Subcommand(
        "result",
        N_("record or correct a game"),
        reports(result),
        text=TextNeed.REQUIRED,
        example="Northgate 2-1 Red Foxes",
        complete=complete_team,
        max_length=MAX_PASTED,
        page=(
            N_("`/league result Northgate 2-1 Red Foxes`, or several with commas between them."),
            N_("To mend one: `Northgate v Red Foxes was 3-1 not 2-1`, or `clear` before it."),
            N_("After a game: `postponed`, `moved to 21 Jan`, `void` or `Red Foxes conceded`."),
        ),
    ),
    Subcommand(
        "deduct",
        N_("take points off, from a date if you give one"),
        changes(deduct),
        text=TextNeed.REQUIRED,
        group=EDIT,
        example="Saltmarsh 8",
        complete=complete_team,
        in_help=False,
    ),
    Subcommand(
        "adjust",
        N_("more points a game, for a new manager"),
        changes(adjust),
        text=TextNeed.REQUIRED,
        group=EDIT,
        example="Lakeside +0.3 for 6",
        complete=complete_team,
        in_help=False,
    ),
)
