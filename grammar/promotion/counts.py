"""Counts of games, wins, losses and draws, which may be the rule or the record so far."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, takewhile

from core.mistakes import Mistake
from core.promotion.event import Record, Rule
from core.promotion.query import Query
from grammar.promotion.mistakes import LEFT_OUT, PhrasingMistake
from grammar.promotion.phrases import (
    DrawCount,
    GameCount,
    LossCount,
    Need,
    Phrase,
    ResultCount,
    SoFar,
    SoughtRank,
    Statement,
    WinCount,
)

_USUAL_GAMES = 7


def with_games_joined(phrases: Sequence[Phrase], has_rule: bool) -> list[Phrase]:
    """Join games and wins that stand side by side, as in 7局5胜 and "5 wins, 7 games"."""
    has_rule = has_rule or any(map(_names_the_event, phrases))
    joined: list[Phrase] = []
    rest = list(phrases)
    while rest:
        phrase = rest.pop(0)
        ahead = [later for later in rest if not isinstance(later, Need)]
        if isinstance(phrase, GameCount):
            if has_rule and (record := _record_from_games(phrase, ahead)):
                joined.append(Statement(phrase.excerpt.through(ahead[0].excerpt), record))
                rest.remove(ahead[0])
                continue
            if _is_sum_of_record(phrase, ahead, has_rule):
                continue
        if rule := _rule(phrase, ahead, has_rule):
            joined.append(Statement(phrase.excerpt.through(ahead[0].excerpt), rule))
            del rest[: rest.index(ahead[0]) + 1]
            has_rule = True
        else:
            joined.append(phrase)
    return joined


def _names_the_event(phrase: Phrase) -> bool:
    if isinstance(phrase, Statement):
        return not phrase.query.said().keys().isdisjoint(("rule", "rank", "top"))
    return isinstance(phrase, SoughtRank)


def _record_from_games(count: GameCount, ahead: Sequence[Phrase]) -> Query | None:
    """As in "played 4, won 3"."""
    match ahead:
        case [WinCount(), WinCount() | LossCount() | DrawCount(), *_]:
            return None
        case [WinCount(halves=halves, in_the_past=True), *_] if halves // 2 <= count.games:
            return Query(record=Record(wins=halves // 2, losses=count.games - halves // 2))
        case _:
            return None


def _is_sum_of_record(count: GameCount, ahead: Sequence[Phrase], has_rule: bool) -> bool:
    """As in 4局3胜1负. Asks if the games and wins could just as well be the rule."""
    if not ahead or not isinstance(wins := ahead[0], WinCount):
        return False
    others = list(takewhile(lambda later: isinstance(later, LossCount | DrawCount), ahead[1:3]))
    if not others:
        return False
    record = _record_of([wins, *others])
    adds_up = record.games == count.games
    if adds_up and has_rule:
        return True
    if adds_up or others[0].excerpt.start == wins.excerpt.stop:
        raise count.excerpt.through(others[0].excerpt).mistake(
            PhrasingMistake.RULE_OR_RECORD,
            f"{record.wins}of{count.games} 0-{record.losses}",
            f"5of7 {record.wins}-{record.losses}",
        )
    return False


def _rule(phrase: Phrase, ahead: Sequence[Phrase], has_rule: bool) -> Query | None:
    match [phrase, *ahead]:
        case [GameCount(games=games), WinCount(halves=halves, in_the_past=False), *_]:
            return Query(rule=Rule(halves, games))
        case [WinCount(), GameCount(), WinCount(in_the_past=False), *_]:
            return None  # the games go with the wins after them
        case [WinCount(halves=halves, in_the_past=False), GameCount(games=games), *_]:
            return None if has_rule else Query(rule=Rule(halves, games))
        case _:
            return None


def counted_record(phrases: Sequence[Phrase], has_rule: bool) -> Statement | None:
    """The record that the wins, losses and draws among these add up to."""
    counts = [phrase for phrase in phrases if isinstance(phrase, ResultCount)]
    if not counts:
        return None
    may_be_the_rule = len(counts) == 1 and not has_rule
    before = {phrase: previous for previous, phrase in pairwise(phrases)}
    first_of_kind: dict[type, ResultCount] = {}
    for count in counts:
        first = first_of_kind.setdefault(type(count), count)
        if first is not count:
            raise count.excerpt.mistake(
                PhrasingMistake.SAID_TWICE, LEFT_OUT, first=first.excerpt.text
            )
        if _is_unclear(count, before.get(count), may_be_the_rule):
            raise _wins_alone(count)
    excerpt = counts[0].excerpt.through(counts[-1].excerpt)
    return Statement(excerpt, Query(record=_record_of(counts)))


def _is_unclear(count: ResultCount, before: Phrase | None, may_be_the_rule: bool) -> bool:
    if isinstance(before, Need):  # "still needs 2 wins" is not a record
        return True
    if not isinstance(count, WinCount):
        return False
    if count.halves % 2:  # points do not say how many games were played
        return True
    return may_be_the_rule and not count.in_the_past and not isinstance(before, SoFar)


def _wins_alone(count: ResultCount) -> Mistake:
    halves = count.halves if isinstance(count, WinCount) else _record_of([count]).games
    wins = halves // 2
    offers = (f"{wins}of{max(wins, _USUAL_GAMES)}", f"{wins}-0", f"5of7 {wins}-0")
    return count.excerpt.mistake(PhrasingMistake.WINS_ALONE, *offers)


def _record_of(counts: Sequence[Phrase]) -> Record:
    wins = losses = draws = 0
    for count in counts:
        match count:
            case WinCount():
                wins = count.halves // 2
            case LossCount():
                losses = count.losses
            case DrawCount():
                draws = count.draws
    return Record(wins, losses, draws)
