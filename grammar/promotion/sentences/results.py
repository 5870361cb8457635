"""Take the results into frames: verbs, tallies, points, scores and runs."""

from __future__ import annotations

from core.promotion.event import RoundResult
from grammar.promotion.phrase_reader import RESULT_OF_LETTER
from grammar.promotion.sentences.frames import BYE, DRAW, LOSS, WIN, Frame
from grammar.promotion.sentences.gathering_state import Gathering
from grammar.promotion.sentences.marking import take_other
from grammar.promotion.sentences.tokens import Token, pattern, unclear

# Each verb's result, and the marks that it carries.
_VERBS = {
    "won": (WIN, {"past"}),
    "win": (WIN, set()),
    "wins": (WIN, {"present"}),
    "start": (WIN, {"past", "definite"}),
    "lost_to": (LOSS, {"past", "definite"}),
    "lost": (LOSS, {"past"}),
    "lose": (LOSS, set()),
    "loses": (LOSS, {"present"}),
    "may_lose": (LOSS, {"allow"}),
    "sweep": (WIN, {"all"}),
    "drew": (DRAW, {"past"}),
    "bye": (BYE, {"past"}),
    "forfeit": (LOSS, {"forfeit"}),
    "unbeaten": (WIN, {"past", "all", "never"}),
    "winless": (LOSS, {"past", "all", "never"}),
    "must_not_lose": (WIN, {"all", "need"}),
    "split": (WIN, {"past", "split"}),
}
TALLIES = {"WINS": WIN, "LOSSES": LOSS, "DRAWS": DRAW}
_NAMED_RUNS = {"won_lost": (WIN, LOSS), "lost_won": (LOSS, WIN)}
_COUNTS = (("NUMBER", "plain"), ("GAMES", "count"))


def take_verb(state: Gathering, token: Token) -> None:
    result, marks = _VERBS[token.meaning]
    frame = state.open
    if frame and frame.verb is result and frame.awaits_count and frame.scope == "nth":
        state.extend(token).marks |= marks  # said twice, as in 第三盘超时负输掉了
        return
    is_first_verb = frame and not frame.has_result and not frame.counts
    if is_first_verb or (frame and _continues_tally(state, frame, result, token)):
        frame = state.extend(token)
    else:
        frame = state.start(token)
    frame.verb = result
    frame.marks |= marks
    if state.before and state.before.kind == "RATE" and pattern("after_rate").fullmatch(token.gap):
        frame.marks.add("rate")  # as in "a 60% chance to win the next game"


def _continues_tally(state: Gathering, frame: Frame, result: RoundResult, verb: Token) -> bool:
    """One tally is "won 3 lost 1", while "won, then lost" is a story."""
    is_counted = state.comes_next() in _COUNTS and not state.pending
    has_room = bool(frame.counts) and not frame.awaits_count and result not in frame.counts
    is_a_rule = frame.has("goal", "need", "streak") or _may_be_a_rule(frame, verb)
    return is_counted and has_room and not is_a_rule


def take_tally(state: Gathering, token: Token) -> None:
    result, frame = TALLIES[token.kind], state.open
    joins = frame and _takes_tally(state, frame, result, token)
    frame = state.extend(token) if joins else state.start(token)
    frame.verb = result
    frame.counts[result] = token.number()


def _takes_tally(state: Gathering, frame: Frame, result: RoundResult, token: Token) -> bool:
    if frame.scope == "count" and not frame.marks and "now" in state.pending:
        return False  # as in 7轮 现在4胜1负
    if frame.awaits_count:
        return frame.verb is result and state.touches(token)  # as in 拿下5胜
    stands_apart = frame.counts and (state.pending or _may_be_a_rule(frame, token))
    return not frame.run and result not in frame.counts and not stands_apart


def take_points(state: Gathering, token: Token) -> None:
    if token.meaning == "scale":
        take_other(state, token)
        return
    frame = state.extend(token) if state.open and not state.open.counts else state.start(token)
    frame.verb = WIN
    frame.counts[WIN] = token.number()
    frame.marks.add("points")


def take_score(state: Gathering, token: Token) -> None:
    frame = state.frame_for_result(token)
    own, other = token.count(), token.count("m")
    if token.meaning == "of":
        other -= own
    elif frame.has("down"):
        own, other = sorted((own, other))
    if other < 0:
        raise unclear(token.excerpt)
    frame.verb = LOSS
    frame.counts = {WIN: own, LOSS: other}


def take_run(state: Gathering, token: Token) -> None:
    letters = pattern("bye").sub("b", token.slots.get("run", ""))
    found = (RESULT_OF_LETTER[letter] for letter in letters if letter in RESULT_OF_LETTER)
    run = _NAMED_RUNS.get(token.meaning) or tuple(found)
    frame = state.open
    is_theirs = frame and not frame.has_result and frame.size in (None, len(run))
    frame = state.extend(token) if is_theirs else state.start(token)
    frame.run = run


def _may_be_a_rule(frame: Frame, token: Token) -> bool:
    """Then what stands apart from it is the record, as in 7局5胜 1负."""
    is_told = frame.has("past", "played", "time", "now")
    return frame.scope == "count" and not is_told and bool(token.gap)
