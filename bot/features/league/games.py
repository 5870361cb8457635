"""Find the fixture that a typed game means."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from bot.chat.reply import Refused, stretch
from bot.chat.wording.general import offer
from bot.features.league.files.dates import read_date
from bot.features.league.job import Job
from bot.features.league.wording.phrases import match_text
from core.league.data import Match
from grammar.league.lines import Game, parse_game


def read_game(job: Job, text: str, example: str) -> Game:
    if typed := parse_game(text):
        return typed
    a, b = job.view.state.teams[:2]
    said = (
        job.t.line("“{found}” is not a game that I can read.", found=stretch(text))
        if text
        else job.t.line("Which game?")
    )
    raise Refused(said, offer(job.t, [f"/league {job.action} {a} {example} {b}"]))


def teams_of(job: Job, typed: Game) -> tuple[str, str]:
    first, second = job.team(typed.first), job.team(typed.second)
    if first == second:
        raise Refused(job.t.line("{name} cannot play itself.", name=first))
    return first, second


def fitting(
    job: Job,
    typed: Game,
    fixtures: Sequence[Match],
    keep: Callable[[Match], bool],
    either_way: bool,
) -> list[int]:
    first, second = teams_of(job, typed)
    date = read_date(typed.date) if typed.date else None
    if typed.date and not date:
        raise Refused(
            job.t.line("“{found}” is not a date. Write it as 2024-03-31.", found=typed.date)
        )
    ways = [(first, second), (second, first)][: 1 + either_way]
    found = [i for i, each in enumerate(fixtures) if (each.home, each.away) in ways and keep(each)]
    return [i for i in found if fixtures[i].date == date] or [
        i for i in found if not (date and fixtures[i].date) or len(found) == 1
    ]


def ask_which(
    job: Job, text: str, typed: Game, choices: Sequence[Match], words: Sequence[str] = ()
) -> Refused:
    """Offers the command again for each fixture, with its ground and its date spelled out."""
    first, offers = job.team(typed.first), []
    for match, word in zip(choices, words or [""] * len(choices), strict=True):
        goals = score_for(typed, match, first)
        middle = "{}-{}".format(*goals) if goals else "v"
        spelled = f"{word}{match.home} {middle} {match.away} {match.date or ''}".strip()
        offers.append(f"/league {job.action} {job.text.replace(text, spelled, 1)[:400]}")
    games = job.t.comma.join(match_text(job.t, each) for each in choices[:4])
    return Refused(
        job.t.line("More than one game fits: {games}. Which one?", games=stretch(games)),
        offer(job.t, offers[:4]),
    )


def score_for(typed: Game, match: Match, first: str) -> tuple[int, int] | None:
    """From the home side. A result without a score is taken as its commonest one."""
    goals = typed.goals or {"win": (2, 1), "draw": (1, 1), "loss": (1, 2)}.get(typed.kind)
    return goals if not goals or match.home == first else (goals[1], goals[0])
