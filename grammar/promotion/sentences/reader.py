"""A message in a parent's own words to a question."""

from __future__ import annotations

import math
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from core.mistakes import Mistake
from core.promotion.event import Rated, Record, RoundResult, Rule, Window
from core.promotion.query import Query
from grammar.promotion.assembly import Draft
from grammar.promotion.mistakes import Excerpt, PhrasingMistake, said_twice
from grammar.promotion.sentences.asking import asked_about
from grammar.promotion.sentences.doubts import check_what_was_passed_over
from grammar.promotion.sentences.event import EventReader
from grammar.promotion.sentences.follow_ups import names_the_same_event, take_next_games
from grammar.promotion.sentences.frames import Frame, Marked
from grammar.promotion.sentences.gathering import gather
from grammar.promotion.sentences.outcomes import unplain, with_outcome
from grammar.promotion.sentences.ranks import ranks_of
from grammar.promotion.sentences.sorting import sort_frames
from grammar.promotion.sentences.story import results_of
from grammar.promotion.sentences.strength import strength_of
from grammar.promotion.sentences.subjects import check_it_is_about_one_child
from grammar.promotion.sentences.tokens import Token, pattern, tokens_in, unclear
from grammar.vocabulary.patterns import normalised


def read_sentences(
    text: str, earlier: Query | None, read_notation: Callable[[Excerpt], Query]
) -> Query:
    tokens = list(tokens_in(text))
    built = gather(tokens)
    if not earlier:  # a follow-up changes nothing unless it is plainly a report
        check_what_was_passed_over(tokens, built.frames)
        check_it_is_about_one_child(tokens, built.frames)
    asked = asked_about(built)
    if asked:
        others = [frame for frame in built.frames if frame is not asked.frame]
        try:
            rest = _read(deepcopy(others), built.others, earlier, read_notation)
        except Mistake as mistake:  # the frame may be what the rest lacks
            if with_outcome(asked, Query(), others, follows_up=bool(earlier)):
                raise mistake from None
        else:
            if query := with_outcome(asked, rest, others, follows_up=bool(earlier)):
                return query
        if asked.is_plain:
            asked.frame.marks.add("chance")
    return _read(built.frames, built.others, earlier, read_notation)


def _read(
    gathered: list[Frame],
    others: list[Marked],
    earlier: Query | None,
    read_notation: Callable[[Excerpt], Query],
) -> Query:
    said = _said_outright(others, read_notation)
    said = replace(said, **ranks_of(others, earlier.rank if earlier else None).said())
    has_event = bool(earlier or said.rank is not None or said.rule or said.top)
    frames = sort_frames(gathered, has_event, bool(said.windows), follows_up=bool(earlier))
    if asked := next((frame for frame in frames.told if frame.has("chance")), None):
        raise unplain(asked)
    scale = 2 if any(marked.token.kind == "POINTS" for marked in others) else None
    next_games = take_next_games(frames, others, earlier) if earlier else ()
    compares = any(marked.token.meaning == "compare" for marked in others)
    query = EventReader(frames, said, has_event, scale, compares).read()
    query = _with_majority(query, others)
    if query.rule and query.goal is not None and query.goal <= (query.rank or 0):
        query = replace(query, rank=None, goal=None)  # the ranks that the rule is for
    strength = strength_of(others, frames.habits)
    if said.strength and strength.strength:
        raise _two_strengths(others, frames.habits)
    query = replace(query, **strength.said())
    if earlier and next_games and names_the_same_event(query, earlier):
        query = replace(query, rule=None, rank=None)
    if earlier:
        query = earlier.updated(query).after(*next_games)
    return replace(query, suppose=_supposed(frames.supposed, query.record or Record()) or None)


def _with_majority(query: Query, others: list[Marked]) -> Query:
    """As in "seven games, and more wins than losses moves her up"."""
    said = next(
        (marked.token for marked in others if marked.token.meaning in ("majority", "half")), None
    )
    if not said or query.rule:
        return query
    if not query.rounds:
        raise unclear(said.excerpt)
    half = Rule(2 * math.ceil(query.rounds / 2), query.rounds)
    rule = half if said.meaning == "half" else Rule.majority_of(query.rounds)
    return replace(query, rule=rule, rounds=None)


def _two_strengths(others: list[Marked], habits: list[Frame]) -> Mistake:
    tokens = [marked.token for marked in others]
    first = next(token.excerpt for token in tokens if token.kind in ("NOTATION", "RATED"))
    rates = [token.excerpt for token in tokens if token.kind == "RATE"]
    return said_twice(first, (rates or [habits[0].excerpt])[0])


def _said_outright(others: list[Marked], read_notation: Callable[[Excerpt], Query]) -> Query:
    """All that one token says by itself."""
    draft = Draft()
    windows: tuple[Window, ...] = ()  # of which there may be several
    further = {marked.token.meaning for marked in others if marked.token.kind == "FURTHER"}
    for marked in others:
        token = marked.token
        news = (
            read_notation(token.excerpt) if token.kind == "NOTATION" else _meaning(marked, further)
        )
        windows += news.windows or ()
        draft.add(token.excerpt, replace(news, windows=None))
    once = next((marked.token for marked in others if marked.token.meaning == "once"), None)
    if once and draft.said.keys().isdisjoint(("tries", "asks_wait", "failures", "pupils")):
        raise once.excerpt.mistake(PhrasingMistake.HOW_MANY_TRIES)
    if not further and draft.said.get("tries", 1) != 1:
        _check_that_tries_are_meant(others)
    return replace(draft.query(), windows=windows or None)


def _check_that_tries_are_meant(others: list[Marked]) -> None:
    """With no "at least once", they may be lessons, or events that are not being asked about."""
    for token in (marked.token for marked in others if marked.token.kind == "TRIES"):
        is_about_one = pattern("this_event").search(normalised(token.excerpt.message))
        if token.meaning == "times" or is_about_one:
            raise unclear(token.excerpt)


def _meaning(marked: Marked, further: set[str]) -> Query:
    token = marked.token
    match token.kind, token.meaning:
        case "RATED", _:
            return Query(strength=Rated("elo", token.number(), token.number("m")))
        case "TIERS", _:
            tiers = tuple(sorted(set(token.listed)))
            return Query(rule=Rule(2 * tiers[0], token.count("m")), tiers=tiers)
        case "WINDOW", _:
            wins = token.count("k" if "k" in token.slots else "n")
            return Query(windows=(Window(wins, token.count("m")),))
        case "BEST_OF", "games":
            if token.count() % 2 == 0:
                majority = f"{token.count() // 2 + 1}of{token.count()}"
                raise token.excerpt.mistake(PhrasingMistake.EVEN_BEST_OF, majority)
            return Query(rule=Rule.majority_of(token.count()))
        case "BEST_OF", "both":
            return Query(rule=Rule(2 * token.count(), token.count("m")))
        case "BEST_OF", "race":
            return Query(rule=Rule(2 * token.count(), token.count() + token.count("m") - 1))
        case "BEST_OF", _:
            return Query(rule=Rule.majority_of(2 * token.count() - 1))
        case "TRIES", "seasons":
            return Query(tries=len(pattern("season").findall(token.slots["seasons"])))
        case "TRIES", meaning:
            if marked.marks & {"played", "earlier", "other"}:
                return Query()
            return Query(tries=2 if meaning == "two" else token.count())
        case "FURTHER", _:
            return _further(token, further)
        case "NUMBER", _ if token.excerpt.text[0].isdecimal():
            raise token.excerpt.mistake(PhrasingMistake.BARE_NUMBER)
        case "NUMBER", _ if marked.is_beside_a_result:  # as in "won all but one"
            raise unclear(token.excerpt)
        case "NUMBER", _ if token.excerpt.text.isascii() and token.count() > 1:
            raise token.excerpt.mistake(PhrasingMistake.BARE_NUMBER)
    return Query()


def _further(token: Token, further: set[str]) -> Query:
    match token.meaning:
        case "failing":
            return Query(asks_failing=True)
        case "wait":
            return Query(asks_wait=True)
        case "two_pupils":
            return Query(pupils=2)
        case "three_pupils":
            return Query(pupils=3)
        case "pupils":
            return Query(pupils=token.count())
        case "failures":  # they may only be the reason for asking about the next event
            ends_message = not token.excerpt.message[token.excerpt.stop :].strip(" ?？")
            return Query(
                failures=token.count() if further & {"normal", "pupils"} or ends_message else None
            )
    return Query()


def _supposed(frames: list[Frame], record: Record) -> tuple[RoundResult, ...]:
    games: list[RoundResult] = []
    for frame in frames:
        is_a_whole_record = (frame.is_a_score or frame.scope == "first") and record.games
        if is_a_whole_record or (frame.places and frame.places[0] <= record.games):
            raise unclear(frame.excerpt)
        games += results_of(frame)
    return tuple(games)
