"""Take the words around the results: they say whose games those are, when, and to what end."""

from __future__ import annotations

from grammar.promotion.sentences.frames import LOSS, WIN, Frame, Marked
from grammar.promotion.sentences.gathering_state import Gathering
from grammar.promotion.sentences.tokens import Token, unclear

_MAY_END_A_CLAUSE = ("time", "habit", "now", "played", "exactly")
_BOUNDS = ("need", "allow", "exactly", "over", "under")
_ENDS_AN_ASIDE = ("now", "time")


def take_other(state: Gathering, token: Token) -> None:
    state.others.append(Marked(token, state.clause, state.open))
    if state.aside and token.kind in ("RATE", "RANK", "TRIES"):
        state.clause.add(state.aside)
    if token.kind == "RATE" and state.open and state.open.awaits_count:
        _take_rate(state, state.open, token)
    if token.kind != "TOWARDS":
        state.open = None
        state.pending &= {"now", "time", "then"}


def _take_rate(state: Gathering, frame: Frame, token: Token) -> None:
    """In "wins 60%" the verb reports no game, but in "lost the first, 60%" it does."""
    if not frame.has("past"):
        frame.marks.add("rate")
    elif frame.verb in (WIN, LOSS) and state.touches(token) and frame.scope != "nth":
        if frame.scope:  # as in 四盘只赢了一半
            raise unclear(frame.excerpt.through(token.excerpt))
        frame.marks.add("rate")


def end_clause(state: Gathering, token: Token) -> None:
    state.open = None
    is_a_colon = token.excerpt.text in ":："
    state.pending &= {"now", "time", "then", "need"} if is_a_colon else {"now", "time"}
    state.clause = set()
    state.clauses_of_aside += 1
    if state.aside and not _aside_runs_on(state, token):
        state.aside = ""


def _aside_runs_on(state: Gathering, end_of_clause: Token) -> bool:
    """Last time's story may for one clause, until it has a score. Nobody else's does."""
    if state.aside == "other" or end_of_clause.excerpt.text in ".。!！?？":
        return False
    has_a_score = any(frame.has("earlier") and frame.is_a_score for frame in state.frames)
    return state.clauses_of_aside == 1 and not has_a_score


def begin_aside(state: Gathering, token: Token) -> None:
    frame, aside = state.open, token.meaning
    if aside == "if":
        state.clause = {"if"}
        state.aside = ""
    else:
        state.aside = "" if aside == "own" else aside
        state.clauses_of_aside = 0
    if not frame:
        return
    if aside == "other" and not frame.has_result:
        frame.marks.add("upcoming")
    if aside == "earlier" and frame.has("past") and token.is_adjacent:
        frame.marks.add("earlier")  # as in "won 2 last time"
        state.aside = ""
    if aside != "own" or frame.has_result:
        state.open = None


def mark_what_follows(state: Gathering, token: Token) -> None:
    mark, frame = token.meaning, state.open
    state.clause.add(mark)
    if mark in _ENDS_AN_ASIDE and state.aside == "earlier":
        state.aside = ""
    ends_clause = not state.next or state.next.kind == "BREAK"
    looks_back = mark == "upcoming" or (ends_clause and mark in _MAY_END_A_CLAUSE)
    if frame and looks_back:
        frame.marks.add(mark)
    elif frame and _qualifies_the_verb(state, frame, token):
        state.extend(token).marks.add(mark)
    else:
        if frame and frame.counts and mark in ("time", "then", "now", "left", "or"):
            state.open = None
        state.pending.add(mark)


def _qualifies_the_verb(state: Gathering, frame: Frame, token: Token) -> bool:
    """As in "won all three" and "wins at least 2"."""
    marks = _BOUNDS if frame.scope else (*_BOUNDS, "all", "only")
    return frame.awaits_count and token.meaning in marks and state.touches(token)


def mark_what_came(state: Gathering, token: Token) -> None:
    mark, frame = token.meaning, state.open
    if mark == "if":
        state.clause.add(mark)
    if not frame:
        if mark in ("now", "streak", "left", "played"):
            state.pending.add(mark)
    elif mark in ("goal", "out", "more", "streak", "played") and not state.touches(token):
        is_still_to_come = frame.has_result and not frame.has("past", "if")
        if mark == "goal" and token.gap.isascii() and is_still_to_come:
            frame.marks.add(mark)
    else:
        state.extend(token).marks.add(mark)
        if mark in ("goal", "out"):
            state.open = None
