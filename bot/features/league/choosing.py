"""A league's settings: its rules, its model, its aliases and the day that it is seen on."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import MenuGroup, Subcommand, TextNeed
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.features.league.handlers import changes, complete_team, shows_or_changes
from bot.features.league.job import LeagueAnswer, LeagueChange, LeagueJob
from bot.features.league.wording import changes as wording
from bot.features.league.wording import overview, rules
from bot.services import Services
from core.league import choices
from core.league.known_teams import KnownTeams
from core.league.models import MODELS
from core.league.rule_changes import with_rules
from core.messages import N_, NC_
from grammar.league.choices import means_now, parse_day, parse_model
from grammar.league.rules import parse_rules
from grammar.league.team_lines import parse_alias
from grammar.league.words import split_lines


def show_rules(job: LeagueJob) -> LeagueAnswer:
    examples = job.t.line(wording.RULES_EXAMPLES).as_optional()
    return job.answer(Reply([*rules.all_rules(job.t, job.view), examples]))


def set_rules(job: LeagueJob) -> LeagueChange:
    chosen = parse_rules(job.text, job.league.choices, job.view.state.rules.tiebreaks)
    view = with_rules(job.view, chosen)
    reply = Reply([*rules.all_rules(job.t, view)])
    rules.name_assumption(job.t, view, reply)
    return job.change(view.league, reply)


def show_model(job: LeagueJob) -> LeagueAnswer:
    return job.answer(Reply([overview.model(job.t, job.view.state), wording.model_choices(job.t)]))


def set_model(job: LeagueJob) -> LeagueChange:
    league = choices.with_model(job.view, parse_model(job.text))
    state = replace(job.view.state, model=league.model)
    return job.change(league, Reply([overview.model(job.t, state)]))


async def _complete_model(request: Request, services: Services) -> list[str]:
    return [model for model in MODELS if model.startswith(request.text.lower())]


def show_aliases(job: LeagueJob) -> LeagueAnswer:
    return job.answer(wording.all_aliases(job.t, job.view))


def set_aliases(job: LeagueJob) -> LeagueChange:
    teams = KnownTeams(job.view)
    typed = [parse_alias(line, teams) for line in split_lines(job.text)]
    league, aliases = choices.with_aliases(job.view, typed)
    return job.change(league, Reply([wording.alias(job.t, alias) for alias in aliases]))


def set_day(job: LeagueJob) -> LeagueChange:
    t = job.t
    if means_now(job.text):
        return job.change(replace(job.league, asof=None), Reply([t.line("Back to the present.")]))
    choices.require_dated_results(job.view)
    return job.change(
        replace(job.league, asof=parse_day(job.text)),
        Reply([t.line("Nothing later is used. To return: `/league asof now`")]),
    )


_SETTINGS = MenuGroup(NC_("menu", "settings"), N_("rules, model, aliases and date"))

SUBCOMMANDS = (
    Subcommand(
        "rules",
        N_("points, meetings, zones and tiebreaks"),
        shows_or_changes(show_rules, set_rules),
        example="meetings 2; relegation 11-12",
        group=_SETTINGS,
    ),
    Subcommand(
        "model",
        N_("how the teams are rated"),
        shows_or_changes(show_model, set_model),
        argument=N_("A model, or leave it empty to see them"),
        group=_SETTINGS,
        complete=_complete_model,
        in_help=False,
    ),
    Subcommand(
        "alias",
        N_("another name for a team"),
        shows_or_changes(show_aliases, set_aliases),
        argument=N_("Such as Our lot = Northgate, or leave it empty to see them"),
        group=_SETTINGS,
        complete=complete_team,
        in_help=False,
    ),
    Subcommand(
        "asof",
        N_("the league on an earlier day"),
        changes(set_day),
        text=TextNeed.REQUIRED,
        argument=N_("A date such as 2024-03-31, or now"),
        group=_SETTINGS,
        in_help=False,
    ),
)
