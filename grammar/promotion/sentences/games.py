"""Take the numbers into frames: which games are meant, and how many of them went one way."""

from __future__ import annotations

from grammar.promotion.sentences.frames import WIN, Frame
from grammar.promotion.sentences.gathering_state import Gathering
from grammar.promotion.sentences.marking import take_other
from grammar.promotion.sentences.tokens import Token, unclear

_LONGER_THAN_AN_EVENT = 10


def take_of(state: Gathering, token: Token) -> None:
    if state.open and state.open.has_result and not state.open.scope:
        state.extend(token)


def take_games(state: Gathering, token: Token) -> None:
    frame, scope = state.open, token.meaning
    follows_verb = frame and frame.awaits_count and state.touches(token)
    is_its_object = follows_verb and not _verb_comes(state, token)
    if scope == "count" and follows_verb and not state.follows_of():
        _take_count(state.extend(token), token)
        return
    if frame and frame.scope and scope == "nth":
        if follows_verb and frame.has("only"):  # as in 前四盘只输了第一盘
            state.extend(token).counts[frame.verb or WIN] = len(token.listed)
            return
        if is_its_object:  # as in 三轮下来赢了第一轮
            raise unclear(frame.excerpt.through(token.excerpt))
    # As in "3-1 after 4 games".
    follows_after = "played" in state.pending and token.excerpt.text.isascii()
    if frame and not frame.scope and (state.follows_of() or follows_after or is_its_object):
        frame = state.extend(token)
    elif scope == "count" and _is_needed(state, token):
        _take_count(_needing(state, token), token)
        return
    else:
        frame = state.start(token)
    frame.scope = scope
    frame.places = token.listed if scope == "nth" else []
    frame.size = len(frame.places) or token.count()
    if scope == "last" and frame.size >= _LONGER_THAN_AN_EVENT:
        frame.marks.add("recent")


def _verb_comes(state: Gathering, token: Token) -> bool:
    """In Chinese the games come before their verb, and in English after it."""
    following = state.next
    if token.excerpt.text.isascii() or not following or following.gap.strip() != following.gap:
        return False
    leads_a_verb = following.kind == "BEFORE" and following.meaning in ("all", "then", "only")
    return following.kind == "VERB" or leads_a_verb


def _is_needed(state: Gathering, token: Token) -> bool:
    """As the wins are in 7盘要5盘 and "needs 2 more"."""
    kind, meaning = state.comes_next()
    plays_them = kind in ("VERB", "WINS", "POINTS") or meaning in ("all", "only", "need")
    says_need = not state.pending.isdisjoint(("need", "more")) and token.is_adjacent
    return says_need and not plays_them and state.pending.isdisjoint(("left", "total"))


def _needing(state: Gathering, token: Token) -> Frame:
    frame = state.frame_for_result(token)
    frame.verb = WIN
    frame.marks.add("need")
    return frame


def _take_count(frame: Frame, token: Token) -> None:
    assert frame.verb
    frame.counts[frame.verb] = 2 if token.meaning == "both" else token.number()
    if token.meaning == "both":
        frame.marks.add("all")


def take_number(state: Gathering, token: Token) -> None:
    frame, comes_next = state.open, state.comes_next()
    follows_played = "played" in state.pending and token.is_adjacent
    if frame and state.follows_of():
        state.extend(token).scope = "count"
        frame.size = token.count()
    elif frame and frame.awaits_count and state.touches(token):
        _take_count(state.extend(token), token)
    elif comes_next in (("OF", "of"), ("AFTER", "streak")):
        frame = _needing(state, token) if "need" in state.pending else state.start(token)
        frame.verb = WIN
        frame.marks.add("verbless")
        _take_count(frame, token)
    elif _is_needed(state, token) or comes_next == ("AFTER", "goal"):
        frame = _needing(state, token)
        frame.marks.add("bare")
        _take_count(frame, token)
    elif comes_next in (("AFTER", "more"), ("AFTER", "left")) or follows_played:
        frame = state.start(token)
        frame.scope, frame.size = "count", token.count()
    elif token.meaning != "both":
        take_other(state, token)
