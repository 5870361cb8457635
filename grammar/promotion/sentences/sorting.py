"""Decide what each frame is about: the rule, what is left, the record, a habit or a what-if."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.sentences.frames import LOSS, WIN, Frame
from grammar.promotion.sentences.tokens import unclear

_USUAL_LENGTHS = range(5, 10)
_TOLD = ("past", "played", "now", "then")


@dataclass(slots=True)
class Sorted:
    rules: list[Frame] = field(default_factory=list)  # with both the wins and the games
    needs: list[Frame] = field(default_factory=list)  # wins that are needed, or losses allowed
    lengths: list[Frame] = field(default_factory=list)  # numbers of games, with no result
    told: list[Frame] = field(default_factory=list)
    supposed: list[Frame] = field(default_factory=list)
    habits: list[Frame] = field(default_factory=list)
    streaks: list[Frame] = field(default_factory=list)  # that are asked for


def sort_frames(
    frames: list[Frame], has_event: bool, has_windows: bool, follows_up: bool
) -> Sorted:
    """`has_event` if a rank or an earlier question gives the rule, should none be said."""
    found, unmarked = Sorted(), []
    for frame in _with_lengths_apart(_with_scopes_carried(frames)):
        if _says_nothing(frame):
            if _may_tell_of_a_game(frame) and not follows_up:
                raise unclear(frame.excerpt)
            continue
        if frame.has("over", "under"):  # which only the chance of an outcome takes
            raise unclear(frame.excerpt)
        if _is_a_streak_rule(frame, has_windows):
            found.streaks.append(frame)
        elif (pile := _pile_for(frame, found)) is None:
            unmarked.append(frame)
        else:
            pile.append(frame)
    for frame in unmarked:
        _pile_for_unmarked(frame, found, unmarked, has_event).append(frame)
    found.told.sort(key=lambda frame: frame.excerpt.start)
    return found


def _with_scopes_carried(frames: list[Frame]) -> list[Frame]:
    """Across a comma, as in 第一盘差点睡过头，结果赢了 and "two games left, must win both"."""
    kept: list[Frame] = []
    for frame in frames:
        before = kept[-1] if kept else None
        lacks_scope = frame.has_result and not frame.scope and not frame.counts and not frame.run
        if before and before.scope and not before.has_result and lacks_scope:
            names_games = (
                before.scope != "count" and not before.has("upcoming") and frame.has("past")
            )
            if names_games or (frame.has("all") and before.marks):
                frame.scope, frame.size, frame.places = before.scope, before.size, before.places
                frame.marks |= before.marks - {"upcoming"}
                kept.pop()
        kept.append(frame)
    return kept


def _with_lengths_apart(frames: list[Frame]) -> Iterator[Frame]:
    """In 7轮 4胜1负 the games are the event's, since the score has fewer."""
    for frame in frames:
        is_a_score = frame.scope == "count" and frame.is_a_score and frame.marks <= {"total"}
        if is_a_score and sum(frame.counts.values()) < (frame.size or 0):
            yield replace(frame, marks={"total"}, verb=None, counts={})
            yield replace(frame, marks=set(), scope="", size=None)
        else:
            yield frame


def _says_nothing(frame: Frame) -> bool:
    if frame.has("not", "other", "rate"):
        return True
    if frame.has("earlier"):
        is_a_rule = frame.scope == "count" and list(frame.counts) == [WIN] and not frame.has(*_TOLD)
        return not is_a_rule
    if frame.counts or frame.run or not frame.verb:
        return False
    if frame.has("if", "forfeit"):
        return False
    if frame.has("asked") and not frame.has("all", "goal"):  # as in 赢了吗
        return True
    if frame.has("past"):
        return False
    is_wished = frame.has("can") and not frame.has("all", "goal", "need", "allow")
    return is_wished or not (frame.scope or frame.has("all", "then", "more"))  # as in "can he win"


def _may_tell_of_a_game(frame: Frame) -> bool:
    """A verb that nothing explains, as in "a hat trick of wins"."""
    explaining = (
        "not",
        "other",
        "rate",
        "earlier",
        "asked",
        "can",
        "each",
        "need",
        "habit",
        "goal",
    )
    return not frame.has(*explaining)


def _is_a_streak_rule(frame: Frame, has_windows: bool) -> bool:
    """Such as "3 in a row within 7 games", which tells of nothing that has happened."""
    if not _is_a_winning_streak(frame) or frame.has(*_TOLD, "time", "if", "left", "more"):
        return False
    has_room = frame.scope == "count" and (frame.size or 0) > frame.counts.get(WIN, 0) > 0
    return has_room or has_windows or frame.has("verbless")


def _is_a_winning_streak(frame: Frame) -> bool:
    return frame.has("streak") and frame.verb is WIN


def _pile_for(frame: Frame, found: Sorted) -> list[Frame] | None:
    """None if no word marks it."""
    if not frame.has_result:
        return found.lengths
    is_a_fraction = frame.scope in ("count", "last") and len(frame.counts) == 1
    is_required = frame.has("goal", "out", "allow") or (frame.has("need") and not frame.has("past"))
    if frame.has("habit", "recent") and not is_required and (is_a_fraction or frame.is_a_score):
        return found.habits
    if frame.has("forfeit"):
        return found.told if frame.has("past") else found.supposed
    if is_required:
        return _pile_for_required(frame, found)
    if frame.has("if") and not (is_a_fraction and not frame.has("past")):
        return found.supposed
    if frame.has("left") or (frame.scope in ("last", "next") and not frame.has("past", "then")):
        return found.needs
    if frame.run or frame.has("past", "played") or frame.scope in ("first", "nth"):
        return found.told
    return None


def _pile_for_required(frame: Frame, found: Sorted) -> list[Frame]:
    if frame.has("left", "more"):
        return found.needs
    if _is_a_winning_streak(frame) and frame.scope in ("", "count"):
        return found.streaks
    return found.rules if frame.scope == "count" or frame.is_a_score else found.needs


def _pile_for_unmarked(
    frame: Frame, found: Sorted, unmarked: list[Frame], has_event: bool
) -> list[Frame]:
    """It is whatever the rest of the message leaves unsaid."""
    needs_a_total = any(not need.has("more") for need in found.needs)
    has_rule = bool(found.rules or found.streaks or needs_a_total)
    if frame.is_a_score:
        if frame.scope and sum(frame.counts.values()) != frame.size:
            raise unclear(frame.excerpt)
        return found.told
    if frame.scope == "count":
        later = unmarked[unmarked.index(frame) + 1 :]
        rule_comes = any(other.scope == "count" and not other.is_a_score for other in later)
        return _pile_for_fraction(frame, found, has_rule or rule_comes, has_event)
    if frame.has("more"):
        return found.needs
    if frame.verb is not WIN or frame.has("now", "then", "time", "only") or has_rule:
        return found.told
    return _pile_for_lone_wins(frame, found, unmarked, has_event)


def _pile_for_fraction(
    frame: Frame, found: Sorted, has_other: bool, has_event: bool
) -> list[Frame]:
    """Such as 七盘赢五盘. `has_other` if another frame gives the rule."""
    has_a_rule = has_other or has_event
    if frame.has("can", "present") and has_a_rule:
        return found.habits
    if _is_a_winning_streak(frame) and not has_a_rule:
        return found.streaks
    wins = frame.counts.get(WIN)
    is_a_sweep = frame.has("all") or wins == frame.size  # as in 2级，三盘全胜
    if wins == 0 or frame.verb is LOSS or (is_a_sweep and has_event and not has_other):
        return found.told
    fits_the_rule = not found.rules or (frame.size or 0) < (found.rules[0].size or 0)
    is_so_far = (frame.has("now", "then") and has_a_rule) or (frame.has("time") and has_other)
    if is_so_far and not has_other and not frame.has("now") and _could_be_a_rule(frame):
        raise frame.excerpt.mistake(PhrasingMistake.RULE_OR_RECORD)
    if is_so_far and fits_the_rule and not frame.has("total"):
        return found.told
    if has_event and not has_other and not _could_be_a_rule(frame):
        raise frame.excerpt.mistake(PhrasingMistake.RULE_OR_RECORD)
    if found.rules and fits_the_rule and frame.has("all") and not frame.has("or"):
        return found.told
    return found.rules


def _pile_for_lone_wins(
    frame: Frame, found: Sorted, unmarked: list[Frame], has_event: bool
) -> list[Frame]:
    """Such as 赢两盘, in a message with no rule."""
    others = [other for other in (*found.told, *unmarked) if other is not frame]
    if frame.has("streak"):
        is_in_a_story = others and not any(other.run or other.is_a_score for other in others)
        is_one_of_two = any(other.has("or") for other in unmarked)
        return found.told if (has_event or is_in_a_story) and not is_one_of_two else found.streaks
    has_games = any(other.scope == "count" for other in unmarked)
    is_beside_losses = any(other.verb is LOSS for other in unmarked)
    is_beside_played = any(length.has("played") for length in found.lengths)
    if has_games or (has_event and (is_beside_losses or is_beside_played)):
        return found.told
    return found.needs


def _could_be_a_rule(frame: Frame) -> bool:
    """Beside a rank, which has a rule already. 十盘赢三盘 is more likely a habit."""
    return frame.size in _USUAL_LENGTHS and not frame.has("only")
