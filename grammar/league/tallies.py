"""Read a record over some games: "win 2 of the next 3", 两胜一平, "take 7 points from the rest"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from core.league.records import Bound, Tally
from core.league.statements import Extent, TypedRun
from grammar.league.fan_words import of_kind
from grammar.league.lexer import Word
from grammar.league.sayings import (
    Saying,
    form_of,
    is_denial,
)
from grammar.league.supposed_words import SUBJECTS, figure_in

_WINDOWS = {"NEXT": Extent.NEXT, "LAST": Extent.LAST, "REST": Extent.REST}


def window_of(body: Sequence[Word]) -> Extent | None:
    """The last of the rest are the last, and the rest that are to come are the rest."""
    kinds = {word.kind for word in body}
    return next((_WINDOWS[kind] for kind in ("LAST", "REST", "NEXT") if kind in kinds), None)


def _size_of_window(body: Sequence[Word]) -> Word | None:
    """As 3 is in "2 of the next 3"."""
    pairs = pairwise(body)
    return next(
        (after for word, after in pairs if word.kind in _WINDOWS and after.kind == "COUNT"), None
    )


def _bound(saying: Saying) -> Bound:
    return next((Bound(word.meaning) for word in of_kind(saying.words, "BOUND")), Bound.EXACTLY)


def is_a_share(saying: Saying, body: Sequence[Word], kinds: set[str]) -> bool:
    """With one number, as in "win 2 of the rest" and "win 2 games", unlike "win the next 2"."""
    (count,) = of_kind(body, "COUNT")
    if kinds & {"ALL", "BOTH", "ROW"} or _size_of_window(body):
        return False
    windows = of_kind(body, *_WINDOWS)
    if not windows:
        is_by_itself = saying.words[0].kind in SUBJECTS and body[0].kind == "OUTCOME"
        return bool(kinds & {"MORE", "BOUND"}) or (is_by_itself and not is_denial(body[0]))
    if windows[0].start < count.start:  # 剩下赢两场, unlike 接下来赢两场
        return window_of(body) is Extent.REST
    return bool(saying.message[count.end : windows[0].start].strip())


def read_share(run: TypedRun, saying: Saying, body: Sequence[Word]) -> TypedRun | None:
    counts = of_kind(body, "COUNT")
    if not counts or of_kind(body, "ROW"):
        return None
    size = (_size_of_window(body) or max(counts, key=figure_in)) if len(counts) == 2 else None
    share = figure_in(next(word for word in counts if word is not size))
    tally = Tally(
        results=((run.form, -share if of_kind(body, "ALL_BUT") else share),), bound=_bound(saying)
    )
    return _over_window(run, body, size, tally)


def _over_window(
    run: TypedRun, body: Sequence[Word], size: Word | None, tally: Tally
) -> TypedRun | None:
    extent = window_of(body) or Extent.REST
    if not size and extent is not Extent.REST:
        return None
    return replace(run, extent=extent, count=figure_in(size) if size else None, tally=tally)


def read_mixed_record(run: TypedRun, saying: Saying, body: Sequence[Word]) -> TypedRun | None:
    """Such as 三场两胜一平 and "win 2 and draw 1 of the next 3"."""
    counts, verbs = of_kind(body, "COUNT"), of_kind(body, "OUTCOME")
    size = (
        (_size_of_window(body) or max(counts, key=figure_in)) if len(counts) > len(verbs) else None
    )
    told = [word for word in body if word.kind in ("COUNT", "OUTCOME") and word is not size]
    is_unbroken = body[body.index(told[0]) :][: len(told)] == told
    pairs = [
        {word.kind: word for word in told[place : place + 2]} for place in range(0, len(told), 2)
    ]
    is_plain = all(word.kind in ("COUNT", "OUTCOME", *_WINDOWS) for word in body)
    if not (is_unbroken and is_plain and all(len(pair) == 2 for pair in pairs)):
        return None
    results = {form_of(pair["OUTCOME"]): figure_in(pair["COUNT"]) for pair in pairs}
    if len(results) < len(pairs) or any(map(is_denial, verbs)) or of_kind(saying.words, "BOUND"):
        return None
    tally = Tally(results=tuple(results.items()))
    if size or window_of(body) is Extent.REST:
        return _over_window(run, body, size, tally)
    return replace(
        run, extent=window_of(body) or Extent.NEXT, count=sum(results.values()), tally=tally
    )


def read_points(
    run: TypedRun, saying: Saying, body: Sequence[Word], is_total: bool
) -> TypedRun | None:
    """Such as "take 7 points from the next 3"."""
    counts = of_kind(body, "COUNT")
    pairs = pairwise(body)
    points = (
        counts[0]
        if is_total
        else next((one for one, after in pairs if after.kind == "POINTS"), None)
    )
    says_which = is_total or window_of(body) or of_kind(saying.words, "MORE")
    if points not in counts or not points or not says_which or len(counts) > 2:
        return None
    tally = Tally(points=figure_in(points), is_total=is_total, bound=_bound(saying))
    return _over_window(
        run, body, next((word for word in counts if word is not points), None), tally
    )
