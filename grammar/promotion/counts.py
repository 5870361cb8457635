"""Counts of games, wins, losses and draws, which may be the rule or the record so far."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from core.promotion.event import Record, Rule
from core.promotion.query import Query
from grammar.promotion.mistakes import LEFT_OUT, PhrasingMistake
from grammar.promotion.phrases import (
    DrawCount,
    GameCount,
    LossCount,
    Phrase,
    ResultCount,
    SoughtRank,
    Statement,
    WinCount,
)


def with_games_joined(phrases: Sequence[Phrase], has_rule: bool) -> list[Phrase]:
    """Join games and wins that stand side by side, as in 7局5胜 and "5 wins, 7 games"."""
    has_rule = has_rule or any(map(_names_the_event, phrases))
    joined: list[Phrase] = []
    rest = list(phrases)
    while rest:
        phrase = rest.pop(0)
        ahead = list(rest)
        if isinstance(phrase, GameCount) and _is_sum_of_record(phrase, ahead, has_rule):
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
        case [GameCount(games=games), WinCount(halves=halves), *_]:
            return Query(rule=Rule(halves, games))
        case [WinCount(), GameCount(), WinCount(), *_]:
            return None  # the games go with the wins after them
        case [WinCount(halves=halves), GameCount(games=games), *_]:
            return None if has_rule else Query(rule=Rule(halves, games))
        case _:
            return None


def counted_record(phrases: Sequence[Phrase], has_rule: bool) -> Statement | None:
    """The record that the wins, losses and draws among these add up to."""
    counts = [phrase for phrase in phrases if isinstance(phrase, ResultCount)]
    if not counts:
        return None
    may_be_the_rule = len(counts) == 1 and not has_rule
    first_of_kind: dict[type, ResultCount] = {}
    for count in counts:
        first = first_of_kind.setdefault(type(count), count)
        if first is not count:
            raise count.excerpt.mistake(
                PhrasingMistake.SAID_TWICE, LEFT_OUT, first=first.excerpt.text
            )
        if _is_unclear(count, may_be_the_rule):
            raise count.excerpt.mistake(PhrasingMistake.WINS_ALONE)
    excerpt = counts[0].excerpt.through(counts[-1].excerpt)
    return Statement(excerpt, Query(record=_record_of(counts)))


def _is_unclear(count: ResultCount, may_be_the_rule: bool) -> bool:
    """Points do not say how many games were played."""
    return isinstance(count, WinCount) and bool(count.halves % 2 or may_be_the_rule)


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
