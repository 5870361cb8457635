"""Write a question out again, in a form that parses back to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import assert_never

from core.promotion.event import (
    Form,
    PerGame,
    Rated,
    Record,
    RoundResult,
    Rule,
    Steady,
    Strength,
    Window,
)
from core.promotion.ladder import LOWEST_KYU, Ladder, Rung, is_dan, kyu_number
from core.promotion.outcomes import Among, Outcome
from core.promotion.query import Query
from core.promotion.rules import as_query
from grammar.promotion.words import MOST_DIGITS
from grammar.vocabulary import VOCABULARIES, Vocabulary

_FALLBACK = VOCABULARIES["en"]


def spell(query: Query, vocabulary: Vocabulary) -> str:
    return " ".join(_phrases(query, vocabulary))


def spell_rule(rule: Rule, vocabulary: Vocabulary) -> str:
    template = "rule_with_half" if rule.halves % 2 else "rule"
    return _filled(template, vocabulary, points=_plain(rule.points), games=rule.games)


def spell_rank(rank: int, vocabulary: Vocabulary) -> str:
    if is_dan(rank):
        return _filled("dan", vocabulary, number=rank)
    return _filled("kyu", vocabulary, number=kyu_number(rank))


def spell_ranks(rung: Rung, vocabulary: Vocabulary, dash: str = "-") -> str:
    """Such as 5k, 1-2k, 2-4d and 2k-1d."""
    lowest, highest = rung.lowest, rung.highest
    if lowest == highest:
        return spell_rank(lowest, vocabulary)
    if is_dan(lowest):
        return _filled("dan", vocabulary, number=f"{lowest}{dash}{highest}")
    if is_dan(highest):
        return f"{spell_rank(lowest, vocabulary)}{dash}{spell_rank(highest, vocabulary)}"
    return _filled("kyu", vocabulary, number=f"{kyu_number(highest)}{dash}{kyu_number(lowest)}")


def spell_ladder(ladder: Ladder, vocabulary: Vocabulary) -> str:
    return "; ".join(
        f"{spell_ranks(rung, vocabulary)} {spell(as_query(rung.rule), vocabulary)}"
        for rung in ladder
    )


def _phrases(query: Query, vocabulary: Vocabulary) -> Iterator[str]:
    if query.rank is not None:
        yield _rank_and_goal(query.rank, query.goal, vocabulary)
    if rules := _rules(query, vocabulary):
        yield rules
    if order := _needed_order(query):
        yield _results(order, vocabulary)
    elif query.record:
        yield _record(query.record, vocabulary)
    if query.strength:
        yield _strength(query.strength, vocabulary)
    if isinstance(query.top, float):
        yield _filled("top_share", vocabulary, share=_share(query.top))
    elif query.top is not None:
        yield _filled("top_places", vocabulary, places=query.top)
    if query.rounds is not None and not query.windows:
        template = "rounds_after_fraction" if _ends_in_fraction(query) else "rounds"
        yield _filled(template, vocabulary, rounds=query.rounds)
    if query.draw is not None:
        yield _filled("draw", vocabulary, share=_share(query.draw))
    if query.tries is not None:
        yield _filled("tries", vocabulary, tries=query.tries)
    if query.target is not None:
        yield _filled("target", vocabulary, share=_share(query.target))
    if query.by_round:
        yield _filled("by_round", vocabulary)
    if query.players is not None:
        yield _filled("players", vocabulary, players=query.players)
    if query.spread is not None:
        yield _filled("spread", vocabulary, spread=_plain(query.spread))
    if query.swiss is not None:
        yield _filled("swiss" if query.swiss else "adjacent", vocabulary)
    yield from _asides(query, vocabulary)


def _asides(query: Query, vocabulary: Vocabulary) -> Iterator[str]:
    if query.suppose:
        yield _filled("suppose", vocabulary, results=_results(query.suppose, vocabulary))
    if query.asks_failing:
        yield _filled("asks_failing", vocabulary)
    if query.asks_wait:
        yield _filled("asks_wait", vocabulary)
    if query.failures is not None:
        yield _filled("failures", vocabulary, failures=query.failures)
    if query.pupils is not None:
        yield _filled("pupils", vocabulary, pupils=query.pupils)
    if query.outcome:
        yield _outcome(query.outcome, vocabulary)


def _outcome(outcome: Outcome, vocabulary: Vocabulary) -> str:
    side = outcome.result.name.lower()
    games = _filled(f"among_{outcome.among}", vocabulary, number=outcome.number)
    if outcome.count is None:
        template = "never" if outcome.among is Among.WHOLE else "every"
        return _filled(f"{template}_{side}", vocabulary, games=games)
    bound = _filled(outcome.bound, vocabulary)
    spelled = _filled(f"count_{side}", vocabulary, bound=bound, count=outcome.count, games=games)
    return spelled.replace(" )", ")")


def _rules(query: Query, vocabulary: Vocabulary) -> str:
    spelled = []
    if query.windows:
        spelled.append(_windows(query.windows, query.rounds, vocabulary))
    if query.rule and query.tiers:
        spelled.append(_tiers(query.tiers, query.rule.games, vocabulary))
    elif query.rule:
        spelled.append(spell_rule(query.rule, vocabulary))
    rules = " ".join(spelled)
    if not query.other_rule:
        return rules
    other = spell_rule(query.other_rule, vocabulary)
    return _filled("other_rule", vocabulary, first=rules, second=other).strip()


def _windows(windows: Sequence[Window], rounds: int | None, vocabulary: Vocabulary) -> str:
    def spelled(window: Window) -> str:
        template = "streak" if window.is_streak else "window"
        return _filled(template, vocabulary, wins=window.wins, games=window.games)

    any_of = _filled("or", vocabulary).join(map(spelled, windows))
    if rounds is None:
        return any_of
    return _filled("within", vocabulary, windows=any_of, games=rounds)


def _tiers(tiers: Sequence[int], games: int, vocabulary: Vocabulary) -> str:
    lower = _filled("comma", vocabulary).join(map(str, tiers[:-1]))
    return _filled("tiers", vocabulary, lower=lower, highest=tiers[-1], games=games)


def _needed_order(query: Query) -> Sequence[RoundResult]:
    """Windows need it, and a rank alone may have them on its ladder."""
    order = query.known_order or ()
    is_by_ladder = query.rank is not None and not query.rule and query.top is None
    return order if (query.windows or is_by_ladder) and len(set(order)) > 1 else ()


def _results(results: Sequence[RoundResult], vocabulary: Vocabulary) -> str:
    return "".join(_filled(f"letter_{result.name.lower()}", vocabulary) for result in results)


def _ends_in_fraction(query: Query) -> bool:
    """Whether the rule or the form is the last thing before the rounds."""
    last = query.top or query.strength or query.record or query.rule
    return isinstance(last, Rule | Form)


def _rank_and_goal(rank: int, goal: int | None, vocabulary: Vocabulary) -> str:
    if kyu_number(rank) > LOWEST_KYU:  # a beginner has no rank, only the first to try for
        return _filled("towards", vocabulary, goal=spell_rank(rank + 1, vocabulary))

    def spelled(either: int) -> str:
        if is_dan(rank) and is_dan(either):
            return _filled("dan_in_full", vocabulary, number=either)
        return spell_rank(either, vocabulary)

    if goal is None:
        return spelled(rank)
    return _filled("climb", vocabulary, rank=spelled(rank), goal=spelled(goal))


def _record(record: Record, vocabulary: Vocabulary) -> str:
    template = "record_with_draws" if record.draws else "record"
    played = _filled(
        template, vocabulary, wins=record.wins, losses=record.losses, draws=record.draws
    )
    byes = [_filled("bye", vocabulary)] * record.byes
    return " ".join([played, *byes])


def _strength(strength: Strength, vocabulary: Vocabulary) -> str:
    match strength:
        case Steady(p):
            return _filled("win_rate", vocabulary, share=_share(p))
        case PerGame(ps):
            return " ".join(map(_share, ps))
        case Rated(system, own, other):
            return _filled("rated", vocabulary, system=system, own=_plain(own), other=_plain(other))
        case Form(wins, games):
            template = "form" if len(str(games)) <= MOST_DIGITS else "form_as_record"
            return _filled(template, vocabulary, wins=wins, games=games, losses=games - wins)
        case _:
            assert_never(strength)


def _filled(template: str, vocabulary: Vocabulary, /, **values: object) -> str:
    key = f"promotion_spelling.{template}"
    (text,) = vocabulary.words(key) or _FALLBACK.words(key)
    return text.format(**values)


def _plain(value: float) -> str:
    return f"{value:.10f}".rstrip("0").rstrip(".")


def _share(share: float) -> str:
    percent = _plain(share * 100)
    if percent == "0" and share > 0:  # too small for a percentage to tell it from none
        return f"{Decimal(repr(share)):f}"
    return f"{percent}%"
