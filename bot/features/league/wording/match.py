"""One match, before it or during it."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from bot.chat.reply import Block, Line, NextQuestion, Reply, line_of
from bot.chat.translator import Translator
from bot.chat.wording.general import example, offer
from bot.chat.wording.numbers import number, percent
from bot.features.league.wording import odds, overview
from bot.features.league.wording.in_play import live_data, live_line, live_text
from bot.features.league.wording.phrases import (
    SMALLEST_CHANCE,
    match_text,
    score_text,
)
from core.chance import Chance
from core.distribution import Floats
from core.league.data import Match, Score
from core.league.in_play import LiveScore, expected_goals
from core.league.models import MatchOdds
from core.league.names import short_name
from core.league.state import LeagueState

_SCORES_SHOWN = 5


def _by_outcome(t: Translator, match: Match, figures: Iterable[str]) -> Line:
    home, draw, away = figures
    return line_of(
        t(
            "{first} win {home} · draw {draw} · {second} win {away}",
            first=short_name(match.home),
            second=short_name(match.away),
            home=home,
            draw=draw,
            away=away,
        )
    )


def counted(p: float) -> str:
    """The model's tails are too rough to tell one very small chance from another."""
    if min(p, 1 - p) < SMALLEST_CHANCE:
        return "<0.1%" if p < 0.5 else ">99.9%"
    return percent(Chance(p, 1 - p), 1, trim=False)


def one_match(
    t: Translator, state: LeagueState, answer: MatchOdds, typed_score: Score | None = None
) -> Reply:
    match = answer.match
    home, away = expected_goals(answer.scores)
    notes = [t.line("Expected goals: {home} to {away}", home=number(home), away=number(away))]
    if typed_score:
        is_counted = max(typed_score) < len(answer.scores)
        p = float(answer.scores[typed_score]) if is_counted else 0.0
        notes += [
            t.line(
                "You gave no minute, so these are the chances before kick-off, with {chance} for {score}. For a match in play, add the minute.",
                chance=counted(p),
                score=score_text(typed_score),
            ),
            example(t, f"/league match {match.home} {score_text(typed_score)} {match.away} 70'"),
        ]
    return _reply(t, state, answer, match_text(t, match), notes)


def in_play(
    t: Translator, state: LeagueState, answer: MatchOdds, live: LiveScore, before: Floats
) -> Reply:
    chances = _by_outcome(t, answer.match, map(counted, before.tolist()))
    note = t.line("Before kick-off: {chances}", chances=chances)
    reply = _reply(t, state, answer, live_text(t, answer.match, live), [note])
    reply.data["in_play"] = live_data(live)
    if answer.is_listed:
        command = f"/league whatif {live_line(answer.match, live)}"
        reply.next_questions = [NextQuestion(t("What it does to the table"), command)]
    return reply


def _reply(
    t: Translator, state: LeagueState, answer: MatchOdds, title: str, notes: list[Line]
) -> Reply:
    match, scores = answer.match, answer.scores
    order = np.argsort(-scores, axis=None)[:_SCORES_SHOWN]
    likeliest = [(*divmod(int(index), len(scores)), float(scores.flat[index])) for index in order]
    blocks: list[Block] = [
        t.line("**{zone}**", zone=title),
        _by_outcome(t, match, map(counted, answer.outcomes.tolist())),
        t.line(
            "Likeliest scores: {scores}",
            scores=" · ".join(f"{home}-{away} {counted(p)}" for home, away, p in likeliest),
        ),
        *notes,
    ]
    if not answer.is_listed:
        blocks.append(t.line("This game is not among those left, so it is only a supposition."))
        if any(other.sides == match.sides[::-1] for other in state.left):
            blocks.append(offer(t, [f"/league match {match.away} v {match.home}"]))
    blocks += [overview.model(t, state), t.line("Counted from the model, not simulated.")]
    data = {"home": match.home, "away": match.away, "scores": likeliest, "method": "exact"}
    return Reply(blocks, data=odds.outcomes_data(answer.outcomes) | data)
