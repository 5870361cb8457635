"""A league's settings: its rules, its model, its aliases and the day that it is seen on."""

from __future__ import annotations

import re
from dataclasses import replace

from bot.chat.reply import Refused, Reply, stretch
from bot.chat.wording.general import offer
from bot.features.league.files.dates import read_date
from bot.features.league.job import Done, Job
from bot.features.league.loading import checked
from bot.features.league.wording import overview
from core.league.models import MODELS
from core.league.names import spelling
from grammar.league.lines import parse_rule, pieces
from grammar.text import fold

_MOST_POINTS, _MOST_MEETINGS, _MOST_ALIASES = 10, 10, 200


def rules(job: Job) -> Done:
    t, choices = job.t, job.league.choices
    example = offer(t, ["/league rules meetings 2; win 3; promotion 1-2; tiebreak h2h, gd, goals"])
    if not job.text:
        return job.answer(Reply([*overview.all_rules(t, job.view.state.rules), example]))
    for text in pieces(job.text):
        if not (changed := parse_rule(text, choices)):
            raise Refused(
                t.line("“{found}” is not a rule that I know.", found=stretch(text)), example
            )
        choices = changed
    if choices.meetings is not None and not 1 <= choices.meetings <= _MOST_MEETINGS:
        raise Refused(t.line("Teams can meet from 1 to {limit} times.", limit=_MOST_MEETINGS))
    league = replace(job.league, choices=choices)
    state = checked(t, league).state
    if not 0 <= state.rules.draw < state.rules.win <= _MOST_POINTS:
        raise Refused(
            t.line(
                "A win must be worth more than a draw, and at most {limit} points.",
                limit=_MOST_POINTS,
            )
        )
    for name, ends in choices.zones.items():
        if (
            ends
            and ends != job.league.choices.zones.get(name)
            and (name not in state.rules.zones or ends[1] > len(state.teams))
        ):
            raise Refused(
                t.line("Those places do not fit a league of {teams} teams.", teams=len(state.teams))
            )
    return job.changed(league, Reply([*overview.all_rules(t, state.rules)]))


def model(job: Job) -> Done:
    t, state = job.t, job.view.state
    name = {"poisson": "default", "默认": "default"}.get(fold(job.text), fold(job.text))
    choices = t.line(
        "The models: {names}. Choose with `/league model goals`", names=", ".join(MODELS)
    )
    if not name:
        return job.answer(Reply([overview.model(t, state), choices]))
    if name not in MODELS:
        raise Refused(t.line("I have no model “{name}”.", name=stretch(job.text)), choices)
    if name == "xg" and not any(
        match.xg for season in (*state.earlier, state.played) for match in season
    ):
        raise Refused(t.line("This league has no xG yet. Send a file of it with `/league add`"))
    return job.changed(
        replace(job.league, model=name), Reply([overview.model(t, replace(state, model=name))])
    )


def alias(job: Job) -> Done:
    t, aliases = job.t, dict(job.league.aliases)
    example = offer(t, [f"/league alias Our lot = {job.view.state.teams[0]}"])
    if not job.text:
        listed = t.comma.join(f"{short} = {team}" for short, team in aliases.items()) or "–"
        return job.answer(Reply([t.line("Aliases: {aliases}", aliases=stretch(listed)), example]))
    reply = Reply()
    for text in pieces(job.text):
        found = re.fullmatch(r"(.{1,60}?)\s*(?:=|＝|->|→| is )\s*(.*)", text)
        if not found:
            raise Refused(
                t.line(
                    "Write the other name, then =, then the team. With no team it is forgotten."
                ),
                example,
            )
        other, typed = found[1], found[2]
        find, teams = job.view.directory.find, job.view.state.teams
        if typed and not find(typed, teams) and len(find(other, teams)) == 1:
            other, typed = typed[:60], other  # they were given the other way round
        aliases = {
            name: team for name, team in aliases.items() if spelling(name) != spelling(other)
        }
        if not typed:
            reply.blocks.append(t.line("“{name}” is no longer an alias.", name=other))
            continue
        team, identity = job.team(typed), job.view.directory.identity
        rivals = {
            frozenset(map(identity, (each.home, each.away)))
            for source in job.league.sources
            for each in source.matches
        }
        if frozenset((identity(other), identity(team))) in rivals:
            raise Refused(
                t.line(
                    "{first} and {second} play each other, so they are two teams.",
                    first=other,
                    second=team,
                )
            )
        aliases[other] = team
        reply.blocks.append(t.line("“{name}” now means {team}.", name=other, team=team))
    if len(aliases) > _MOST_ALIASES:
        raise Refused(t.line("Too many aliases: the limit is {limit}.", limit=_MOST_ALIASES))
    league = replace(job.league, aliases=aliases)
    checked(t, league)
    return job.changed(league, reply)


def as_of(job: Job) -> Done:
    t = job.t
    if fold(job.text) in ("now", "today", "off", "现在", "現在"):
        return job.changed(replace(job.league, asof=None), Reply([t.line("Back to the present.")]))
    season = job.view.seasons[-1]
    if (
        season.table
        or not season.dates
        or any(match.goals and not match.date for match in season.matches)
    ):
        raise Refused(
            t.line("This league's results have no dates, so I cannot show an earlier day.")
        )
    date = read_date(job.text)
    if not date or read_date(job.text, day_first=False) not in (date, None):
        offers = [
            f"/league asof {sorted(season.dates)[len(season.dates) // 2]}",
            "/league asof now",
        ]
        raise Refused(
            t.line("“{found}” is not a date. Write it as 2024-03-31.", found=stretch(job.text)),
            offer(t, offers),
        )
    return job.changed(
        replace(job.league, asof=date),
        Reply([t.line("Nothing later is used. To return: `/league asof now`")]),
    )
