"""Gather tokens into frames, from left to right."""

from __future__ import annotations

from grammar.promotion.sentences import games, marking, results
from grammar.promotion.sentences.gathering_state import Gathering
from grammar.promotion.sentences.tokens import Token, pattern, unclear

_TAKERS = {
    "BREAK": marking.end_clause,
    "ASIDE": marking.begin_aside,
    "BEFORE": marking.mark_what_follows,
    "AFTER": marking.mark_what_came,
    "VERB": results.take_verb,
    "POINTS": results.take_points,
    "SCORE": results.take_score,
    "RUN": results.take_run,
    **dict.fromkeys(results.TALLIES, results.take_tally),
    "OF": games.take_of,
    "GAMES": games.take_games,
    "NUMBER": games.take_number,
}


def gather(tokens: list[Token]) -> Gathering:
    state = Gathering()
    for index, token in enumerate(tokens):
        if token.kind == "DOUBTFUL":
            raise unclear(token.excerpt)
        state.before = tokens[index - 1] if index else None
        state.next = tokens[index + 1] if index + 1 < len(tokens) else None
        if state.open and state.open.has_result and pattern("chance").search(token.gap):
            state.open = None  # what is asked about is no part of the record before it
        _TAKERS.get(token.kind, marking.take_other)(state, token)
    return state
