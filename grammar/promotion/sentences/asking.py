"""Find the result whose chance is asked for, by the words around it."""

from __future__ import annotations

from grammar.promotion.sentences.frames import Frame
from grammar.promotion.sentences.gathering_state import Gathering
from grammar.promotion.sentences.outcomes import OTHER_BOUNDS, Asked, unplain
from grammar.promotion.sentences.tokens import pattern
from grammar.vocabulary.patterns import normalised

_ABOUT_SOMETHING_ELSE = ("other", "earlier", "rate", "habit", "if", "each", "or", "forfeit")
_LONGEST_LEAD = 80


def asked_about(gathered: Gathering) -> Asked | None:
    """The frame whose chance is asked for, if the words say that of any."""
    frames = [frame for frame in gathered.frames if frame.has_result]
    if not frames:
        return None
    text = normalised(frames[0].excerpt.message)
    rates = [
        marked.token.excerpt.start for marked in gathered.others if marked.token.kind == "RATE"
    ]
    found = []
    for before, frame in zip([None, *frames], frames, strict=False):
        if not _names_games(frame) or frame.has(*_ABOUT_SOMETHING_ELSE):
            continue
        start = max(before.excerpt.stop if before else 0, frame.excerpt.start - _LONGEST_LEAD)
        lead = pattern("clause_end").split(text[start : frame.excerpt.start])[-1]
        tail = pattern("clause_end").split(text[frame.excerpt.stop :], maxsplit=1)[0]
        clause = range(frame.excerpt.start - len(lead), frame.excerpt.stop + len(tail))
        if not frame.counts and not frame.has("all") and any(rate in clause for rate in rates):
            continue  # as in "a 60% chance to win the next game"
        if asked := _as_asked(frame, lead, text[frame.excerpt.stop :]):
            found.append(asked)
    if len(found) > 1 and all(asked.is_plain for asked in found):
        raise unplain(found[-1].frame)
    return max(found, key=lambda asked: asked.is_plain, default=None)


def _names_games(frame: Frame) -> bool:
    return bool(frame.counts or frame.run or frame.scope or frame.has("all"))


def _as_asked(frame: Frame, lead: str, tail: str) -> Asked | None:
    """`lead` is what comes before it in its clause, and `tail` the rest of the message."""
    is_past = frame.has("past") and not frame.has("never")
    is_a_record = frame.is_a_score or bool(frame.run)
    if frame.has("now") and (is_past or not frame.has("all")):
        return None
    if pattern("its_chance").match(tail):
        return Asked(frame, is_plain=not is_past and not is_a_record)
    if is_past:
        return None
    if frame.has("exactly") and not is_a_record and not frame.has("need", "goal"):
        return Asked(frame, is_plain=True)
    _, *after_chance = pattern("chance").split(lead)
    if after_chance:
        return _after_chance(frame, after_chance[-1])
    if _asks_whether(frame, lead, tail):
        return Asked(frame, is_plain=True)
    is_to_come = pattern("verb_to_come").match(normalised(frame.excerpt.text))
    has_chance = pattern("then_chance").match(tail) or (
        is_to_come and pattern("chance").search(tail)
    )
    return Asked(frame, is_plain=False) if has_chance and not is_a_record else None


def _after_chance(frame: Frame, between: str) -> Asked | None:
    """What is between them tells "the chance of 3-1" from "the chance at 3-1"."""
    link, endings = pattern("ending_with").subn("to", between)
    if pattern("given").search(link):
        return None
    if pattern("reversing").search(link):
        raise unplain(frame)
    if endings and not frame.has("need", "goal", *OTHER_BOUNDS):
        frame.marks.add("exactly")
    has_link = bool(link.strip()) or not frame.counts or frame.excerpt.text[0].isalpha()
    return Asked(frame, has_link and not pattern("perhaps_given").search(link))


def _asks_whether(frame: Frame, lead: str, tail: str) -> bool:
    if not frame.counts and frame.size == 1:  # a cheer, as in 下一盘能赢吗
        return False
    may = frame.has("can") or pattern("may").search(lead)
    return bool(pattern("whether").search(lead) or (may and pattern("asking").match(tail)))
