"""The rule that a question or a ladder states, checked and made into an event."""

from __future__ import annotations

import math
from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise
from typing import assert_never

from core.promotion import windows
from core.promotion.event import EVEN, MAX_GAMES, Event, Record, RoundResult, Rule, Window
from core.promotion.field import MAX_PLAYERS
from core.promotion.ladder import Ladder, PlaceRule, RungRule, TierRule, WindowRule, rule_for
from core.promotion.mistakes import ImpossibleQuery, PlanMistake
from core.promotion.query import Query

MAX_TIERS = 6

# Where a question leaves something out or gets it wrong.
USUAL_RULE = Rule(halves=10, games=7)
USUAL_PLAYERS = 100
_MOST_ORDERS_OFFERED = 4


def rule_of(query: Query, ladder: Ladder) -> RungRule:
    """Raises `ImpossibleQuery`."""
    rule = _stated_rule(query) or _ladder_rule(query, ladder)
    if query.rounds not in (None, rule.games):
        raise ImpossibleQuery(
            PlanMistake.TWO_LENGTHS,
            replace(query, rounds=None),
            games=rule.games,
            rounds=query.rounds,
        )
    return rule


def rung_rule(query: Query) -> RungRule | None:
    """None unless the query is one rule and nothing else. Raises `ImpossibleQuery`."""
    rule = _stated_rule(query)
    if rule is None or as_query(rule) != query:
        return None
    event_of(rule, query)
    return rule


def as_query(rule: RungRule) -> Query:
    match rule:
        case Rule():
            return Query(rule=rule)
        case WindowRule():
            return Query(windows=rule.windows, rounds=rule.games)
        case TierRule():
            return Query(rule=Rule(2 * rule.tiers[0], rule.games), tiers=rule.tiers)
        case PlaceRule():
            return Query(top=rule.top, rounds=rule.games, players=rule.players)
        case _:
            assert_never(rule)


def event_of(rule: RungRule, query: Query) -> Event:
    """With the query's record, strength and tries. Raises `ImpossibleQuery`."""
    event = Event(
        rule=Rule(halves=2, games=rule.games),
        record=query.record or Record(),
        strength=query.strength or EVEN,
        draw=query.draw or 0.0,
        tries=query.tries or 1,
    )
    if event.left < 0:
        raise ImpossibleQuery(
            PlanMistake.RECORD_TOO_LONG,
            replace(query, record=None, order=None),
            played=event.record.games,
            games=rule.games,
        )
    match rule:
        case Rule():
            return replace(event, rule=rule)
        case TierRule():
            return replace(event, rule=Rule(2 * rule.tiers[0], rule.games), tiers=rule.tiers)
        case WindowRule():
            return _with_order(_checked_windows(replace(event, windows=rule.windows), query), query)
        case PlaceRule():
            players = players_of(rule, query)
            share = Fraction(places_of(rule, players, query), players)
            return replace(event, share=share, order=query.known_order)
        case _:
            assert_never(rule)


def players_of(rule: RungRule, query: Query) -> int:
    players = query.players
    if isinstance(rule, PlaceRule) and players is None:
        players = rule.players
        if players is None and isinstance(rule.top, int):
            enough = replace(query, players=max(USUAL_PLAYERS, 2 * rule.top))
            raise ImpossibleQuery(PlanMistake.NO_PLAYERS, enough)
    if players is None:
        return USUAL_PLAYERS
    if not 2 <= players <= MAX_PLAYERS:
        usual = replace(query, players=USUAL_PLAYERS)
        raise ImpossibleQuery(PlanMistake.PLAYERS, usual, limit=MAX_PLAYERS)
    return players


def places_of(rule: PlaceRule, players: int, query: Query) -> int:
    places = math.floor(rule.top * players + 1e-9) if isinstance(rule.top, float) else rule.top
    if not 1 <= places < players:
        top_fifth = replace(query, top=max(players // 5, 1), players=players)
        raise ImpossibleQuery(PlanMistake.CUT, top_fifth, places=places, players=players)
    return places


def check_rule(rule: Rule, query: Query) -> Rule:
    usual = replace(query, rule=USUAL_RULE, tiers=None)
    if rule.games > MAX_GAMES:
        raise ImpossibleQuery(PlanMistake.TOO_MANY_GAMES, usual, limit=MAX_GAMES)
    if rule.halves < 1 or rule.games < 1:
        raise ImpossibleQuery(PlanMistake.NOTHING_TO_WIN, usual)
    if rule.halves > 2 * rule.games:
        swapped = replace(query, rule=Rule(halves=2 * rule.games, games=rule.halves // 2))
        raise ImpossibleQuery(
            PlanMistake.MORE_WINS_THAN_GAMES, swapped, wins=f"{rule.points:g}", games=rule.games
        )
    return rule


def _stated_rule(query: Query) -> RungRule | None:
    if query.windows:
        return _window_rule(query.windows, query)
    if query.top is not None:
        return _place_rule(query.top, query)
    if query.rule and query.tiers:
        return _tier_rule(check_rule(query.rule, query), query.tiers, query)
    return check_rule(query.rule, query) if query.rule else None


def _ladder_rule(query: Query, ladder: Ladder) -> RungRule:
    if query.rank is None:
        usual = Rule.majority_of(query.rounds) if query.rounds else USUAL_RULE
        raise ImpossibleQuery(PlanMistake.NO_RULE, replace(query, rule=usual, rounds=None))
    if rule := rule_for(ladder, query.rank):
        return rule
    usual_rule = replace(query, rule=USUAL_RULE)
    raise ImpossibleQuery(PlanMistake.NOT_ON_LADDER, usual_rule, rank=query.rank)


def _place_rule(top: int | float, query: Query) -> PlaceRule:
    if query.rule:
        by_place = replace(query, rule=None, tiers=None, rounds=query.rule.games)
        raise ImpossibleQuery(PlanMistake.CUT_AND_RULE, by_place, replace(query, top=None))
    if query.rounds is None:
        raise ImpossibleQuery(PlanMistake.NO_ROUNDS, replace(query, rounds=USUAL_RULE.games))
    check_rule(Rule(halves=1, games=query.rounds), query)
    return PlaceRule(top=top, games=query.rounds, players=query.players)


def _tier_rule(lowest: Rule, tiers: tuple[int, ...], query: Query) -> TierRule:
    rises = all(lower < higher for lower, higher in pairwise(tiers))
    if not rises or len(tiers) > MAX_TIERS or tiers[-1] > lowest.games:
        raise ImpossibleQuery(
            PlanMistake.TIERS, replace(query, tiers=None), limit=MAX_TIERS, games=lowest.games
        )
    return TierRule(tiers=tiers, games=lowest.games)


def _window_rule(stated: tuple[Window, ...], query: Query) -> WindowRule:
    if query.rule or query.top is not None:
        alone = replace(query, rule=None, tiers=None, top=None)
        raise ImpossibleQuery(PlanMistake.WINDOW_AND_RULE, alone, replace(query, windows=None))
    if len(stated) > windows.MAX_WINDOWS:
        raise ImpossibleQuery(PlanMistake.TOO_MANY_WINDOWS, limit=windows.MAX_WINDOWS)
    for window in stated:
        if window.games > windows.MAX_WINDOW:
            raise ImpossibleQuery(PlanMistake.WINDOW_TOO_LONG, limit=windows.MAX_WINDOW)
        if window.wins < 1:
            raise ImpossibleQuery(PlanMistake.NOTHING_TO_WIN)
    if query.rounds is None:
        raise ImpossibleQuery(PlanMistake.WITHIN_HOW_MANY)
    if query.rounds > MAX_GAMES:
        raise ImpossibleQuery(PlanMistake.TOO_MANY_GAMES, limit=MAX_GAMES)
    for window in stated:
        games = min(window.games, query.rounds)
        if window.wins > games:
            raise ImpossibleQuery(PlanMistake.MORE_WINS_THAN_GAMES, wins=window.wins, games=games)
    return WindowRule(windows=stated, games=query.rounds)


def _checked_windows(event: Event, query: Query) -> Event:
    if event.allows_draws or event.record.draws:  # some rules skip a draw, and some count it lost
        raise ImpossibleQuery(PlanMistake.DRAWS_IN_WINDOW, replace(query, draw=None))
    if windows.is_affordable(event):
        return event

    def is_too_costly(games: int) -> bool:
        return not windows.is_affordable(replace(event, rule=Rule(2, games)))

    limit = bisect_left(range(1, event.rule.games), True, key=is_too_costly)
    raise ImpossibleQuery(PlanMistake.WINDOW_TOO_COSTLY, replace(query, rounds=limit), limit=limit)


def _with_order(event: Event, query: Query) -> Event:
    if (order := query.known_order) is not None:
        return replace(event, order=order)
    record = event.record
    wins = record.wins + record.byes
    best = replace(event, order=(RoundResult.LOSS,) * record.losses + (RoundResult.WIN,) * wins)
    is_plain_rule = all(window.games >= event.rule.games for window in event.windows)
    surely_passed = any(record.losses <= w.games - w.wins and wins >= w.wins for w in event.windows)
    surely_failed = best.is_over and not best.passed
    if is_plain_rule or surely_passed or surely_failed:  # every order gives the same
        return best
    raise ImpossibleQuery(PlanMistake.WHICH_ORDER, *_in_every_order(query, record))


def _in_every_order(query: Query, record: Record) -> list[Query]:
    """None if they are too many to choose from."""
    if record.byes or math.comb(record.games, record.wins) > _MOST_ORDERS_OFFERED:
        return []
    games = range(record.games)
    orders = (
        tuple(RoundResult.WIN if game in won else RoundResult.LOSS for game in games)
        for won in combinations(games, record.wins)
    )
    return [replace(query, order=order) for order in orders]
