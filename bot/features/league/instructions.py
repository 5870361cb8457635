"""A message with no subcommand that is no question may ask for a change, which is then offered."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.chat.reply import Refused
from bot.chat.translator import Translator
from bot.chat.wording.general import offer
from bot.features.league import choosing, editing
from bot.features.league.answering import AnswerWork
from bot.features.league.handlers import ChangeWork
from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.leaving import ask_if_a_team_left
from bot.features.league.wording import readings
from bot.features.league.wording.questions import supposed_or_real
from core.league.edits import deductions_of
from core.league.known_teams import KnownTeams
from core.messages import N_
from core.mistakes import Mistake
from grammar.league import instructions
from grammar.league.leaving import first_clause
from grammar.league.organising import is_result

_OF_A_CHANGE = ("/league result ", "/league deduct ", "/league remove ")
_HOW_TO = {
    "result": (
        N_("I cannot read that as a game. Write its two teams, with the score or “postponed”."),
        "/help league result",
    ),
    "rules": (N_("I cannot read all of that as rules."), "/league rules"),
}


def ask_if_starting(t: Translator, text: str) -> None:
    """It needs no league, so it comes before anything that does."""
    if teams := instructions.league_to_start(text):
        raise _offered(t, f"new {teams}")


def or_a_change(answer: AnswerWork, job: LeagueJob) -> LeagueAnswer:
    try:
        return answer(job)
    except (Mistake, Refused) as refusal:
        offers = refusal.reply.offers if isinstance(refusal, Refused) else ()
        is_offered = any(command.startswith(_OF_A_CHANGE) for command in offers)
        if not is_offered and len(job.text) <= instructions.LONGEST_INSTRUCTION:
            _ask_if_a_change_is_meant(job, was_read=isinstance(refusal, Mistake))
        raise


def _ask_if_a_change_is_meant(job: LeagueJob, was_read: bool) -> None:
    """One that `was_read` as a game or a question has a fault of its own to be told."""
    if job.text.rstrip().endswith(("?", "？")):
        return
    teams = KnownTeams(job.view)
    if command := next(_commands(job, teams), None):
        raise _offered(job.t, command)
    _ask_about_points(job, teams)
    ask_if_a_team_left(replace(job, text=first_clause(job.text)), teams)
    hinted = instructions.subcommand_hinted(job.text)
    if hinted == "result" or (not was_read and is_result(job.text)):
        _ask_as_result_would(job)
    if hinted and not job.question().is_asked:
        said, command = _HOW_TO[hinted]
        raise Refused(job.t.line(said), offer(job.t, [command]))


def _commands(job: LeagueJob, teams: KnownTeams) -> Iterator[str]:
    for text in instructions.as_results(job.text):
        if _works(editing.result, replace(job, text=text)):
            yield f"result {text}"
    if _works(choosing.set_rules, job):
        yield f"rules {job.text}"
    if renamed := instructions.renaming(job.text, teams):
        yield "rename {} to {}".format(*renamed)
    if team := instructions.team_joining(job.text, teams):
        yield f"add team {team}"


def _works(change: ChangeWork, job: LeagueJob) -> bool:
    """Nothing is stored by trying."""
    with suppress(Mistake, Refused):
        change(job)
        return True
    return False


def _ask_about_points(job: LeagueJob, teams: KnownTeams) -> None:
    change = instructions.points_change(job.text, teams)
    if not change:
        return
    team, points = change.team, change.points
    deducted = sum(one.points for one in deductions_of(job.view, team))
    if not change.is_given_back:
        real = editing.further_deduction(job, team, points or 0)
        raise supposed_or_real(job.t, f"{team} deducted {points}", real)
    if deducted and (points or 0) <= deducted:
        raise _offered(job.t, f"deduct {team} {deducted - (points or deducted)}")


def _ask_as_result_would(job: LeagueJob) -> None:
    """Where it has readings to offer, as it has for an abandoned game."""
    try:
        editing.result(job)
    except Mistake as mistake:
        if readings.replacements(job.t, mistake):
            job.subcommand = "result"
            raise


def _offered(t: Translator, text: str) -> Refused:
    commands = [f"/league {text}"]
    asked = t.line("Nothing is changed yet. Is this what you mean?")
    return Refused(asked, *readings.shown_offers(t, commands), offers=commands)
