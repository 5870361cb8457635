"""Plain questions about what has been played: gaps, form and results."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.results import results
from bot.features.league.wording import form as form_wording
from bot.features.league.wording import gaps
from bot.features.league.wording import results as results_wording
from core.league.form import form_table
from core.league.gaps import rivals_in_table
from core.league.played import listed_results
from core.league.table import league_table
from core.league.targets import require_target
from grammar.league.questions import Question


def gap(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    state = job.view.state
    if asked.target:
        require_target(state, asked.target, teams[0])
    table = league_table(state)
    own, *named = (next(row for row in table if row.team == team) for team in teams)
    rivals = named or rivals_in_table(state, table, own.team, asked.target, asked.is_of_a_lead)
    return job.answer(gaps.between(job.t, state, own, rivals))


def form(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    state = job.view.state
    forms = [one for one in form_table(state) if not teams or one.row.team in teams]
    return job.answer(form_wording.ranked(job.t, state, forms, asked.hardest_first))


def played(job: LeagueJob, asked: Question, teams: Sequence[str]) -> LeagueAnswer:
    """Two teams' meetings or the latest few, and otherwise the same as `results`."""
    if len(teams) < 2 and not asked.last_games:
        return results(replace(job, subcommand="results", text=" ".join(teams)))
    theirs = [one for one in listed_results(job.view) if set(teams) <= set(one.match.sides)]
    return job.answer(results_wording.chosen(job.t, theirs[: asked.last_games], teams))
