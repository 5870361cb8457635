"""What people enter about a season: results, deductions, adjustments and withdrawals."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from bot.chat.reply import Block, Refused, Reply
from bot.chat.wording.general import offer
from bot.features.league import games
from bot.features.league.files.dates import read_date
from bot.features.league.job import Done, Job
from bot.features.league.loading import checked
from bot.features.league.wording.phrases import match_text
from core.league.data import Adjustment, Deduction, Edits, EnteredResult, League, Match
from core.league.view import view_of
from grammar.commands import FirstWordReader
from grammar.league.lines import Game, pieces, without_date
from grammar.text import fold

_VERBS = {"clear": "delete undo 清除", "correct": "fix 更正", "new": "record 新"}
_MOST_DEDUCTED = 500
_MOST_ADJUSTED = 2.0


def _edits(job: Job) -> Edits:
    return job.league.edits.get(job.view.edits_key, Edits())


def _with(job: Job, **changes: Any) -> League:
    return replace(
        job.league, edits=job.league.edits | {job.view.edits_key: replace(_edits(job), **changes)}
    )


def _same_team(job: Job, stored: str, team: str) -> bool:
    return job.view.directory.name(stored) == team


def result(job: Job) -> Done:
    """All of the games are recorded, or none."""
    said: list[Block] = []
    for text in pieces(job.text) or [""]:
        job.league = _one_result(job, text, said)
        job.view = view_of(job.league)
    return job.changed(job.league, Reply(said))


def _one_result(job: Job, text: str, said: list[Block]) -> League:
    t, fixtures = job.t, job.view.fixtures
    verb, rest = FirstWordReader({name: words.split() for name, words in _VERBS.items()}).split(
        text
    )
    if cleared := re.search(r"\s+(?:clear|none|清除)$", fold(rest)):
        verb, rest = "clear", rest[: cleared.start()]
    typed = games.read_game(job, rest, "2-1")
    first, second = games.teams_of(job, typed)
    clearing = verb == "clear" or typed.kind == "postponed"
    if not clearing and not typed.goals:
        offers = [
            f"/league result {first} 2-1 {second}",
            f"/league result clear {first} v {second}",
        ]
        raise Refused(t.line("What was the score?"), offer(t, offers))
    place = _fixture(job, text, typed, "clear" if clearing else verb)
    old = fixtures[place]
    goals = None if clearing else games.score_for(typed, old, first)
    meeting = sum((each.home, each.away) == (old.home, old.away) for each in fixtures[:place])
    date = (read_date(typed.date) if typed.date else None) or min(
        job.today, job.league.asof or job.today
    )
    now = match_text(t, replace(old, goals=goals))
    if clearing:
        said.append(t.line("Cleared {game}. It is still to play.", game=match_text(t, old)))
    elif old.goals:
        said.append(
            t.line(
                "Corrected to {game}. It was {home}-{away}.",
                game=now,
                home=old.goals[0],
                away=old.goals[1],
            )
        )
    else:
        said.append(t.line("Recorded {game}.", game=now))
    others = [
        each
        for each in _edits(job).results
        if not (
            _same_team(job, each.home, old.home)
            and _same_team(job, each.away, old.away)
            and each.meeting == meeting
        )
    ]
    return _with(job, results=(*others, EnteredResult(old.home, old.away, meeting, goals, date)))


def _fixture(job: Job, text: str, typed: Game, verb: str | None) -> int:
    fixtures = job.view.fixtures

    def suits(match: Match) -> bool:
        return verb is None or (match.goals is None) == (verb == "new")

    found = games.fitting(job, typed, fixtures, suits, either_way=typed.kind in ("win", "loss"))
    if not games.fitting(job, typed, fixtures, lambda _: True, either_way=False):
        found = games.fitting(
            job, typed, fixtures, suits, either_way=True
        )  # they meet only at the other ground
    if not found:
        first, second = games.teams_of(job, typed)
        raise Refused(
            job.t.line(
                "No such game between {first} and {second} is in this season.",
                first=first,
                second=second,
            )
        )
    # Undated games still to play are interchangeable.
    distinct = list({fixtures[index]: index for index in reversed(found)}.values())[::-1]
    if len(distinct) > 1 and (verb is None or any(fixtures[index].date for index in distinct)):
        choices = [fixtures[index] for index in distinct]
        words = [f"{verb} " if verb else "correct " if each.goals else "new " for each in choices]
        raise games.ask_which(job, text, typed, choices, words)
    return distinct[-1]


def deduct(job: Job) -> Done:
    t = job.t
    text, when = without_date(job.text)
    found, date = (
        re.fullmatch(r"(.+?)\s*-?(?<![0-9.+])([0-9]{1,3})(?:\s*(?:points?|pts|分))?", fold(text)),
        read_date(when or ""),
    )
    if not found or (when and not date) or int(found[2]) > _MOST_DEDUCTED:
        example = f"/league deduct {job.view.state.teams[0]} 8"
        raise Refused(
            t.line("Give the team, the points and, if you like, a date."),
            offer(t, [example, f"{example} {job.today}"]),
        )
    team, points = job.team(text[: found.end(1)]), int(found[2])
    # Each date has one deduction. Without a date it sets the team's whole deduction.
    others = [
        each
        for each in _edits(job).deductions
        if not _same_team(job, each.team, team) or (date and each.date != date)
    ]
    deductions = (*others, *([Deduction(team, points, date)] if points else []))
    total = sum(each.points for each in deductions if _same_team(job, each.team, team))
    if total > _MOST_DEDUCTED:
        raise Refused(t.line("The limit is {limit} points for one team.", limit=_MOST_DEDUCTED))
    said = t.line(
        "{name} now has {points} deducted in all.",
        name=team,
        points=t.plural("{n} point", "{n} points", total),
    )
    return job.changed(_with(job, deductions=deductions), Reply([said]))


def adjust(job: Job) -> Done:
    t, state = job.t, job.view.state
    found = re.fullmatch(
        r"(.+?)\s*(?<![0-9])([-+]?(?:[0-9]?[.,][0-9]{1,3}|[0-9]))(?:\s*(?:for\s*|,|\s)([1-9][0-9]{0,2})\s*(?:games?|matches|场)?)?",
        fold(job.text),
    )
    points = float(found[2].replace(",", ".")) if found else 0
    if not found or abs(points) > _MOST_ADJUSTED:
        said = t.line(
            "Give the team, the change in points a game (up to ±2) and, if you like, for how many games."
        )
        raise Refused(said, offer(t, [f"/league adjust {state.teams[0]} +0.3 for 6"]))
    team, count = job.team(job.text[: found.end(1)]), int(found[3] or 0)
    others = [each for each in _edits(job).adjustments if not _same_team(job, each.team, team)]
    new = (
        [Adjustment(team, points, state.played_by(team) + count if count else None)]
        if points
        else []
    )
    span = (
        t("the next {games}", games=t.plural("{n} match", "{n} matches", count))
        if count
        else t("the rest of the season")
    )
    said = t.line(
        "{name}: {change} points a game for {span}.", name=team, change=f"{points:+g}", span=span
    )
    return job.changed(
        _with(job, adjustments=(*others, *new)),
        Reply([said if points else t.line("{name} is no longer adjusted.", name=team)]),
    )


def remove(job: Job) -> Done:
    team = job.team(job.text)
    league = _with(job, removed=(*_edits(job).removed, team))
    checked(job.t, league)
    return job.changed(
        league,
        Reply(
            [
                job.t.line(
                    "{name} and its games are out. To undo that: `/league restore {name}`",
                    name=team,
                )
            ]
        ),
    )


def restore(job: Job) -> Done:
    removed = _edits(job).removed
    found = (
        job.view.directory.find(job.text, map(job.view.directory.name, removed)) if job.text else []
    )
    if len(found) != 1:
        offers = [f"/league restore {each}" for each in removed[:3]] or ["/league table"]
        raise Refused(job.t.line("Name one of the teams that were removed."), offer(job.t, offers))
    league = _with(
        job, removed=tuple(each for each in removed if not _same_team(job, each, found[0]))
    )
    return job.changed(
        league, Reply([job.t.line("{name} is back, with its games.", name=found[0])])
    )
