"""The rank that a child has, and the one that is sought."""

from __future__ import annotations

from core.promotion.query import Query
from grammar.promotion.mistakes import said_twice
from grammar.promotion.phrase_reader import checked_rank
from grammar.promotion.sentences.frames import Marked
from grammar.promotion.sentences.tokens import Token


def ranks_of(others: list[Marked], known_rank: int | None) -> Query:
    held: dict[int, Token] = {}
    sought: list[int] = []
    former: set[int] = set()
    towards = None
    for marked in others:
        token = marked.token
        if token.kind == "TOWARDS" and token.meaning == "dan":
            sought.append(1)
        elif token.kind == "RANK" and "other" not in marked.marks:
            rank = checked_rank(token.count(), token.meaning == "dan", token.excerpt)
            if towards:
                sought.append(rank)
            else:
                held.setdefault(rank, token)
                former |= {rank} if "earlier" in marked.marks else set()
        towards = token.kind == "TOWARDS" and token.meaning == "rank"
    held = {rank: token for rank, token in held.items() if rank not in former} or held
    if len(held) == 2 and max(held) - min(held) == 1:  # the rank, and the one above it
        del held[max(held)]
    if len(held) > 1:
        first, second, *_ = (token.excerpt for token in held.values())
        raise said_twice(first, second)
    if not held and known_rank is not None and sought and max(sought) > known_rank + 1:
        return Query(goal=max(sought))
    if not held:
        return Query(rank=max(sought) - 1 if sought else None)
    (rank,) = held
    goals = [
        goal
        for goal in sought
        if goal != rank + 1 and goal != rank and not (goal == 1 and rank > 0)
    ]
    return Query(rank=rank, goal=goals[-1] if goals else None)
