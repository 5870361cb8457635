"""Find the clauses of `what_ifs.lark` in a what-if, and read a run of results."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.league.data import Places, Side
from core.league.finding import MatchForm
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.statements import Extent, TypedName, TypedRun
from core.league.targets import Target
from core.mistakes import Mistake
from grammar.league.fan_words import (
    ASKING,
    PASSED_OVER,
    numbers_in,
    of_kind,
    rule_of,
)
from grammar.league.lexer import NAMES, Word
from grammar.league.marking import Span

_FORMS = {"win": MatchForm.WIN, "draw": MatchForm.DRAW, "loss": MatchForm.LOSS}
_JOINING = ("AND", "THEN", "IF")
_BETWEEN_CLAUSES = (*_JOINING, "COMMA", "BREAK")
_LONGEST_CLAUSE = 12


class Clause(NamedTuple):
    rule: str
    words: list[Word]
    span: Span  # with the words beside it that are passed over
    asking: list[Word]


def clauses_in(text: str, all_words: Sequence[Word], teams: KnownTeams) -> Iterator[Clause]:
    """Each stands between marks, or straight after another, since Chinese may have no marks."""
    words = [word for word in all_words if word.kind not in PASSED_OVER]
    start, is_at_a_break = 0, True
    while start < len(words):
        may_start = is_at_a_break or words[start].kind == "TARGET"
        clause = _clause_at(text, all_words, words, start) if may_start else None
        if clause and (clause.rule != "bare_result" or _stands_alone(words, start, teams)):
            yield clause
            start, is_at_a_break = start + len(clause.words), True
        else:
            start, is_at_a_break = start + 1, words[start].kind in _BETWEEN_CLAUSES


def _stands_alone(words: Sequence[Word], start: int, teams: KnownTeams) -> bool:
    """Unlike "Reds win" in "Reds v Blues, Reds win", and "Blues draw" in "Reds and Blues draw"."""
    name, outcome, *after = words[start:]
    if outcome.kind != "OUTCOME":
        return False
    if after and after[0].kind not in (*_BETWEEN_CLAUSES, "TARGET"):
        return False
    before = ["BREAK"] * 3 + [word.kind for word in words[:start]]
    if before[-1] == "AND" and before[-2] in NAMES and before[-3] in _BETWEEN_CLAUSES:
        return False
    others = of_kind(words[:start], "TEAM")
    return all(set(teams.called(name.text)).isdisjoint(teams.called(one.text)) for one in others)


def _clause_at(
    text: str, all_words: Sequence[Word], words: list[Word], start: int
) -> Clause | None:
    for end in range(min(start + _LONGEST_CLAUSE, len(words)), start, -1):
        own, following = words[start:end], words[end : end + 1]
        if own[0].kind == "WORDS" and len(own) > 2 and not of_kind(own, "TARGET"):
            own[0] = own[0]._replace(kind="TEAM")  # a misspelt one, for which others are offered
        may_run_on = ("TEAM", "TARGET") if own[0].kind == "TEAM" else ("TARGET",)
        if following and following[0].kind not in (*_BETWEEN_CLAUSES, *may_run_on):
            continue
        rule = rule_of("clause", own)
        span = words[start - 1].end if start else 0, following[0].start if following else len(text)
        asking = [word for word in of_kind(all_words, *ASKING) if span[0] <= word.start < span[1]]
        if rule and (rule != "target" or asking):
            return Clause(rule, own, span, asking)
    return None


def read_run(words: Sequence[Word], team: TypedName, said: str, follows_on: bool) -> TypedRun:
    kinds = {word.kind for word in words}
    counts = [numbers_in(word)[0] for word in of_kind(words, "COUNT")]
    grounds = {Side(word.meaning) for word in of_kind(words, "GROUND")}
    extent = _extent(kinds, has_count=bool(counts))
    # "3 of the next 5" and "2 of the rest" do not say which.
    is_a_part = (
        bool(counts) and "ALL" not in kinds and _counts_before(words, "NEXT", "LAST", "REST")
    )
    if not extent or len(counts) > 1 or 0 in counts or len(grounds) > 1 or is_a_part:
        raise Mistake(LeagueMistake.WHICH_GAMES, found=said)
    is_some = extent in (Extent.NEXT, Extent.LAST)
    return TypedRun(
        team=team,
        form=_FORMS[of_kind(words, "OUTCOME")[0].meaning],
        extent=extent,
        said=said,
        count=counts[0] if counts else 1 if is_some else None,
        ground=next(iter(grounds), None),
        follows_on=follows_on,
    )


def _counts_before(words: Sequence[Word], *kinds: str) -> bool:
    first_count = of_kind(words, "COUNT")[0]
    return any(word.start > first_count.start for word in of_kind(words, *kinds))


def _extent(kinds: set[str], has_count: bool) -> Extent | None:
    if kinds == {"TEAM", "OUTCOME"}:
        return Extent.ONLY
    if {"NEXT", "LAST"} <= kinds:
        return None
    if "ALL" in kinds and not has_count:  # 接下来全胜 is all of them
        return Extent.REST if "REST" in kinds else Extent.ALL
    if "LAST" in kinds:
        return Extent.LAST
    if "NEXT" in kinds or ("ROW" in kinds and has_count):
        return Extent.NEXT
    if "REST" in kinds:
        return Extent.REST
    return Extent.ALL if "ALL" in kinds else None


def target_of(word: Word) -> Target:
    if word.meaning not in ("top", "bottom", "place"):
        return word.meaning
    count = next(iter(numbers_in(word)), 1)
    if word.meaning == "bottom":
        return Places(-count, -1)
    return Places(1 if word.meaning == "top" else count, count)
