"""Cover the words of a what-if with the clauses of `what_ifs.lark`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.league.data import Places
from core.league.mistakes import LeagueMistake
from core.league.targets import Target
from core.mistakes import Mistake
from grammar.league.deductions import read_deduction
from grammar.league.fan_words import numbers_in, of_kind
from grammar.league.game_clauses import read_game, read_opponent
from grammar.league.lexer import Word
from grammar.league.runs import read_run
from grammar.league.sayings import Clause, Saying
from grammar.league.supposed_words import MARKS, SUBJECTS

_BETWEEN_CLAUSES = (*MARKS, "AND")
# With no mark before it, as Chinese may have none.
_OPENING_A_CLAUSE = (*SUBJECTS, "REST", "NEXT", "LAST", "OUTCOME")
_LONGEST_CLAUSE = 16


class Cover(NamedTuple):
    clauses: list[Clause]
    left_over: list[Word]


class _Chain(NamedTuple):
    """Clauses that follow each other up to a mark."""

    clause: Clause
    rest: _Chain | None
    end: int
    is_sound: bool  # none of them holds a mistake
    has_rival: bool = False

    def clauses(self) -> Iterator[Clause]:
        link: _Chain | None = self
        while link:
            yield link.clause
            link = link.rest


def cover(text: str, words: Sequence[Word], is_live: bool) -> Cover:
    """A clause stands between marks, or straight after another."""
    chains: dict[int, _Chain] = {}
    for start in reversed(range(len(words))):
        if found := _best(list(_chains_from(text, words, start, chains, is_live))):
            chains[start] = found
    covered = Cover([], [])
    start = 0
    while start < len(words):
        end = next(
            (end for end in range(start, len(words)) if words[end].kind in _BETWEEN_CLAUSES),
            len(words),
        )
        chain = chains.get(start)
        if chain and (chain.has_rival or _may_be_an_opponent(chain.clause, covered.clauses)):
            said = text[words[start].start : words[chain.end - 1].end]
            raise Mistake(LeagueMistake.WHERE_IT_PARTS, found=said)
        if chain:
            covered.clauses.extend(chain.clauses())
            end = chain.end
        elif more := _one_more_opponent(text, words, start, end, covered.clauses):
            covered.clauses.append(more)
        else:
            covered.left_over.extend(words[start:end])
        start = end + 1
    return covered


def _chains_from(
    text: str, words: Sequence[Word], start: int, chains: dict[int, _Chain], is_live: bool
) -> Iterator[_Chain]:
    """From the longest first clause."""
    if words[start].kind in _BETWEEN_CLAUSES:
        return
    mark = words[start - 1].kind if start else "BREAK"
    for end in range(min(start + _LONGEST_CLAUSE, len(words)), start, -1):
        is_at_a_mark = end == len(words) or words[end].kind in _BETWEEN_CLAUSES
        rest = None if is_at_a_mark else chains.get(end)
        if not is_at_a_mark and not (rest and words[end].kind in _OPENING_A_CLAUSE):
            continue
        if words[end - 1].kind in _BETWEEN_CLAUSES:
            continue
        saying = Saying(text, list(words[start:end]), mark)
        clause = (
            read_game(saying, is_live, is_at_a_mark) or read_deduction(saying) or read_run(saying)
        )
        if clause:
            is_sound = not isinstance(clause.statement, Mistake) and (not rest or rest.is_sound)
            has_rival = bool(rest and rest.has_rival)
            yield _Chain(clause, rest, rest.end if rest else end, is_sound, has_rival)


def _best(chains: Sequence[_Chain]) -> _Chain | None:
    if not chains:
        return None
    longest = [chain for chain in chains if chain.end == chains[0].end]
    sound = [chain for chain in longest if chain.is_sound]
    if len(sound) > 1 and sound[0].rest:  # 红队赢蓝队输给绿队
        return sound[0]._replace(has_rival=True)
    return (sound or longest)[0]


def _may_be_an_opponent(clause: Clause, earlier: Sequence[Clause]) -> bool:
    """As Golds may in "Reds beat Blues and Golds and Greens lose"."""
    follows_a_win = bool(earlier) and earlier[-1].takes_more_opponents
    words = clause.saying.words
    is_of_several = [word.kind for word in words[:3]] == ["TEAM", "AND", "TEAM"]
    is_marked = of_kind(words, "BOTH") or (
        of_kind(words, "OUTCOME")[:1] == words[3:4] and words[-1].meaning == "draw"
    )
    return follows_a_win and clause.saying.mark == "AND" and is_of_several and not is_marked


def _one_more_opponent(
    text: str, words: Sequence[Word], start: int, end: int, earlier: Sequence[Clause]
) -> Clause | None:
    """As in "Reds beat Blues, Golds and Greens"."""
    if not earlier or start == end or not earlier[-1].takes_more_opponents:
        return None
    mark = words[start - 1].kind
    is_listed = mark == "AND" or (mark == "COMMA" and of_kind(words[end:][:_LONGEST_CLAUSE], "AND"))
    if not is_listed or earlier[-1].saying.words[-1] != words[start - 2]:
        return None
    return read_opponent(Saying(text, list(words[start:end]), mark), earlier[-1])


def target_of(word: Word) -> Target:
    if word.meaning not in ("top", "bottom", "place"):
        return word.meaning
    count = next(iter(numbers_in(word)), 1)
    if word.meaning == "bottom":
        return Places(-count, -1)
    return Places(1 if word.meaning == "top" else count, count)
