"""Read a result whose chance is asked for, such as "exactly 5 wins". It is not the record."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from core.mistakes import Mistake
from core.promotion.event import Record, Rule
from core.promotion.outcomes import Among, Bound, Outcome
from core.promotion.query import Query
from core.promotion.rules import USUAL_RULE
from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.sentences.frames import LOSS, WIN, Frame
from grammar.promotion.sentences.story import results_of
from grammar.promotion.sentences.tokens import pattern
from grammar.promotion.spelling import spell
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.patterns import normalised

_AMONG = {"first": Among.FIRST, "next": Among.NEXT, "last": Among.LAST, "count": Among.SOME}
OTHER_BOUNDS = ("allow", "over", "under")


class Asked(NamedTuple):
    frame: Frame
    is_plain: bool  # if not, the words may also mean the chance from that record on


def with_outcome(asked: Asked, rest: Query, others: list[Frame], follows_up: bool) -> Query | None:
    """`rest` is what the `others` frames say. None if the frame is the rule or the record after all."""
    frame = asked.frame
    if not asked.is_plain and _may_be_so_far(frame, rest.rule or USUAL_RULE):
        if follows_up and pattern("its_chance").match(_tail(frame)):  # the record may be stored
            raise unplain(frame, Query(record=Record().after(*results_of(frame))))
        return None
    has_event = bool(rest.rule or rest.windows or rest.top or rest.rank is not None)
    if _may_be_the_rule(frame, rest, has_event):
        return None
    outcome = _outcome(frame)
    if not outcome or any(_goes_on(frame, other) or _goes_on(other, frame) for other in others):
        raise unplain(frame)
    if not has_event:
        rest = _with_rule_implied(rest, outcome)
    so_far = (rest.record or Record()).count(outcome.result)
    is_a_total = (outcome.bound, outcome.among) == (Bound.AT_LEAST, Among.WHOLE)
    if is_a_total and outcome.count and outcome.count <= so_far:  # so it means so many more
        outcome = replace(outcome, among=Among.LEFT)
    return rest if _is_passing(outcome, rest.rule) else replace(rest, outcome=outcome)


def unplain(frame: Frame, *readings: Query) -> Mistake:
    outcome = _outcome(frame) if readings else None
    meant = [*readings, Query(outcome=outcome)] if outcome else readings
    spelled = (f", {spell(reading, VOCABULARIES['en'])}," for reading in meant)
    return frame.excerpt.mistake(PhrasingMistake.RECORD_OR_OUTCOME, *spelled)


def _tail(frame: Frame) -> str:
    return normalised(frame.excerpt.message)[frame.excerpt.stop :]


def _goes_on(first: Frame, second: Frame) -> bool:
    """As in "the chance he loses the first and then wins five"."""
    if not (first.has_result and second.has_result) or first.has("past") or second.has("past"):
        return False
    between = normalised(first.excerpt.message)[first.excerpt.stop : second.excerpt.start]
    return first.excerpt.stop <= second.excerpt.start and bool(pattern("link").fullmatch(between))


def _may_be_so_far(frame: Frame, rule: Rule) -> bool:
    """Nobody asks the chance of passing from a record that has passed, or has no games left."""
    if frame.has("all") and not frame.size and not frame.counts:
        return False
    record = Record().after(*results_of(frame))
    return record.halves < rule.halves and record.games != rule.games


def _may_be_the_rule(frame: Frame, rest: Query, has_event: bool) -> bool:
    """As in "the chance of 5 wins in 7 games"."""
    is_a_target = frame.verb is WIN and not frame.has("exactly", *OTHER_BOUNDS)
    if not is_a_target or frame.scope in ("first", "nth"):
        return False
    if frame.scope == "count" and frame.counts and not frame.has("left", "more"):
        return not rest.rule or rest.rule.games != frame.size or frame.has("streak")
    return not has_event


def _outcome(frame: Frame) -> Outcome | None:
    """None for what is more than one count of wins or of losses."""
    if frame.is_a_score:
        games = sum(frame.counts.values())
        if frame.counts.keys() != {WIN, LOSS} or games % 1 or frame.size not in (None, games):
            return None
        if frame.has(*OTHER_BOUNDS):
            return None
        bound = Bound.AT_LEAST if frame.has("need", "goal") else Bound.EXACTLY
        among = _AMONG[frame.scope] if frame.scope in ("next", "last") else Among.FIRST
        return Outcome(WIN, int(frame.counts[WIN]), bound, among, int(games))
    if frame.verb not in (WIN, LOSS) or frame.has("points", "split") or len(frame.places) > 1:
        return None
    written = frame.counts.get(frame.verb)
    if written is not None and (written % 1 or (frame.has("streak") and written != frame.size)):
        return None
    count = None if written is None else int(written)
    if frame.places:
        return Outcome(frame.verb, None, among=Among.ROUND, number=frame.places[0])
    among, number = _AMONG.get(frame.scope, Among.WHOLE), frame.size or 0
    if among is Among.WHOLE and frame.has("all") and count:  # as in "all 7" and "both"
        among, number, count = Among.SOME, count, None
    elif among is Among.WHOLE and (frame.has("left", "more") or count is None):
        among = Among.WHOLE if frame.has("never") else Among.LEFT
    if count is None:
        return Outcome(frame.verb, None, Bound.AT_LEAST, among, number)
    count += frame.has("over") - frame.has("under")
    return Outcome(frame.verb, count, _bound(frame), among, number) if count >= 0 else None


def _bound(frame: Frame) -> Bound:
    if frame.has("allow", "under"):
        return Bound.AT_MOST
    is_none = 0 in frame.counts.values() and not frame.has("over")
    return Bound.EXACTLY if frame.has("exactly", "only") or is_none else Bound.AT_LEAST


def _with_rule_implied(rest: Query, outcome: Outcome) -> Query:
    """Those of "exactly 5 wins in 7 games" are taken for the rule too."""
    games = outcome.number if outcome.among is Among.SOME else rest.rounds
    is_of_the_whole = outcome.among in (Among.SOME, Among.WHOLE)
    if outcome.result is WIN and outcome.count and games and is_of_the_whole:
        return replace(rest, rule=Rule(2 * outcome.count, games), rounds=None)
    return rest


def _is_passing(outcome: Outcome, rule: Rule | None) -> bool:
    if not rule or (outcome.result, outcome.bound) != (WIN, Bound.AT_LEAST):
        return False
    is_whole = (outcome.among, outcome.number) in ((Among.WHOLE, 0), (Among.SOME, rule.games))
    return is_whole and outcome.count == rule.points
