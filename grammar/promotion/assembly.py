"""Put the phrases of a question together. What could be read in two ways is asked back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.mistakes import Mistake
from core.promotion.event import PerGame, Record, RoundResult, Steady
from core.promotion.query import Query
from grammar.promotion.counts import counted_record, with_games_joined
from grammar.promotion.mistakes import Excerpt, PhrasingMistake, said_twice
from grammar.promotion.phrases import (
    BareNumber,
    GameCount,
    Phrase,
    ResultRun,
    SoughtRank,
    Statement,
    WinRate,
)


class Draft:
    """A question so far. Nothing in it may be said in two ways."""

    def __init__(self) -> None:
        self.said: dict[str, Any] = {}  # by the fields of a `Query`
        self._first_excerpts: dict[str, Excerpt] = {}

    def add(self, excerpt: Excerpt, news: Query) -> None:
        for name, value in news.said().items():
            first = self._first_excerpts.setdefault(name, excerpt)
            if self.said.setdefault(name, value) != value:
                raise said_twice(first, excerpt)

    def query(self) -> Query:
        return Query(**self.said)


def assemble(phrases: Sequence[Phrase], earlier: Query | None = None) -> Query:
    """With `earlier`, the phrases follow up on that question."""
    phrases = with_games_joined(phrases, has_rule=earlier is not None)
    draft = _draft_of(phrases, has_rule=earlier is not None)

    runs = [phrase for phrase in phrases if isinstance(phrase, ResultRun)]
    results = [result for run in runs for result in run.results]
    names_no_event = draft.said.keys().isdisjoint(("record", "rule", "rank"))
    if earlier and len(results) == 1 and names_no_event:  # the game just played
        return earlier.updated(_with_ranks(draft.query(), phrases)).after(*results)

    # Byes add to a record that was given in another way, while other results are the record.
    byes = [result for result in results if result is RoundResult.BYE]
    if played := [result for result in results if result is not RoundResult.BYE]:
        draft.add(runs[0].excerpt.through(runs[-1].excerpt), Query(record=Record().after(*played)))
    query = draft.query()
    if byes:
        query = replace(query, record=(query.record or Record()).after(*byes))
    if len(results) == (query.record or Record()).games > len(byes):
        query = replace(query, order=tuple(results))
    query = _with_ranks(query, phrases)
    return earlier.updated(query) if earlier else query


def _draft_of(phrases: Sequence[Phrase], has_rule: bool) -> Draft:
    """Of all but the results that are given one by one."""
    draft = Draft()
    for phrase in phrases:
        match phrase:
            case Statement():
                draft.add(phrase.excerpt, phrase.query)
            case GameCount():
                draft.add(phrase.excerpt, Query(rounds=phrase.games))
            case SoughtRank():
                draft.add(phrase.excerpt, Query(goal=phrase.rank))
            case BareNumber():
                raise _unexplained(phrase)
    if rates := [phrase for phrase in phrases if isinstance(phrase, WinRate)]:
        ps = tuple(rate.p for rate in rates)
        strength = PerGame(ps) if len(ps) > 1 else Steady(ps[0])
        draft.add(rates[0].excerpt.through(rates[-1].excerpt), Query(strength=strength))
    if record := counted_record(phrases, has_rule or "rule" in draft.said):
        draft.add(record.excerpt, record.query)
    return draft


def _with_ranks(query: Query, phrases: Sequence[Phrase]) -> Query:
    """A rank that is sought names the event of the rank below."""
    sought = next((phrase for phrase in phrases if isinstance(phrase, SoughtRank)), None)
    if sought is None:
        return query
    if query.rule and query.rank is not None and sought.rank <= query.rank:
        return replace(
            query, rank=query.rank if sought.rank == 1 else None, goal=None
        )  # as in 3段升段
    if query.rank is None or (sought.rank == query.rank + 1 and not sought.ends_a_climb):
        return replace(query, rank=sought.rank - 1, goal=None)
    return query


def _unexplained(bare: BareNumber) -> Mistake:
    readings = [f"{bare.number}%", f"players {bare.number}"] if bare.number > 10 else []
    return bare.excerpt.mistake(PhrasingMistake.BARE_NUMBER, *readings)
