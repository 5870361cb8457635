"""/league ratings: each team's attack and defence."""

from __future__ import annotations

from bot.features.league.job import LeagueAnswer, LeagueJob
from bot.features.league.wording.ratings import attack_and_defence, extremes
from core.league.finding import find_team
from core.league.strengths import best_first, strengths_of
from grammar.league.questions import Topic


def ratings(job: LeagueJob) -> LeagueAnswer:
    view, state = job.view, job.view.state
    asked = job.question(under=Topic.RATINGS)
    if asked.topic is not Topic.RATINGS:
        team: str | None = find_team(view, job.text)
    else:
        team = find_team(view, *asked.teams[0]) if asked.teams else None
    strengths = strengths_of(state)
    if len(asked.qualities) == 1:
        strengths = best_first(strengths, asked.qualities[0])
    reply = attack_and_defence(job.t, state, strengths, team)
    if asked.extreme:
        reply.blocks[:0] = extremes(job.t, strengths, asked.extreme)
    return job.answer(reply)
