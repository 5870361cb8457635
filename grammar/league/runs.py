"""Read a clause about some of a team's games: "win all", "go unbeaten", "win 2 of the next 3"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from core.league.finding import MatchForm
from core.league.mistakes import LeagueMistake
from core.league.statements import Extent, TypedRun
from core.mistakes import Mistake
from grammar.league.fan_words import of_kind
from grammar.league.game_clauses import day_of
from grammar.league.lexer import Word
from grammar.league.sayings import (
    DAYS,
    NOBODY,
    Clause,
    Saying,
    form_of,
    is_denial,
    rule_for,
    with_misspelt_name,
)
from grammar.league.supposed_words import NEVER, SUBJECTS, figure_in, is_of_each_team, is_of_sort
from grammar.league.tallies import is_a_share, read_mixed_record, read_points, read_share, window_of

_ANYWHERE = ("GROUND", "MORE", "GAMES", "BOUND", "FROM", "TO", *DAYS)


def read_run(saying: Saying) -> Clause | None:
    words = with_misspelt_name(saying.without(*_ANYWHERE))
    rule = rule_for("run", words)
    if not rule or of_kind(words, "VENUE", "STANDING"):
        return None
    subjects = of_kind(words, *SUBJECTS)
    body = words[words.index(subjects[-1]) + 1 :] if subjects else words
    each = _of_each_team(body) if len(subjects) > 1 else None
    joints = words[: len(words) - len(body)]
    is_a_list = len(joints) == 2 * len(subjects) - 1 and joints[-2:][0].kind != "COMMA"
    if subjects and not is_a_list and not each:
        return None
    body = [word for word in body if word is not each]
    verbs = of_kind(body, "OUTCOME")
    lacks_object = any(_needs_an_object(verb) for verb in verbs)
    if lacks_object or (len(verbs) < 2 and of_kind(body, "AND", "COMMA")):
        return None
    run = TypedRun(
        team=NOBODY,
        form=form_of(verbs[0]) if verbs else MatchForm.WIN,
        is_denied=bool(verbs) and is_denial(verbs[0]),
        extent=Extent.ONLY,
        said=saying.text,
        ground=next(iter(saying.grounds), None),
        day=day_of(saying),
    )
    body = [word for word in body if word.kind not in ("AND", "COMMA")]
    if len(verbs) > 1:
        found = read_mixed_record(run, saying, body)
        if not found:
            return None
    elif rule == "run":
        found = _one_result(run, saying, body, is_of_several=len(subjects) > 1)
    else:
        found = read_points(run, saying, body, is_total=rule == "total")
    if found and found.extent is Extent.ONLY and not subjects and run.ground:
        found = None  # "win at home and draw away" may be of two games or of all
    if (
        not found
        or len(saying.grounds) > 1
        or found.count == 0
        or (found.day and found.extent is not Extent.ONLY)
    ):
        return Clause(saying, subjects, Mistake(LeagueMistake.WHICH_GAMES, found=saying.text))
    if of_kind(saying.words, "BOUND") and not found.tally:
        return None
    return Clause(saying, subjects, found, is_bare=found.extent is Extent.ONLY)


def _of_each_team(body: Sequence[Word]) -> Word | None:
    """As in "Reds and Blues both win", which is not of all their games."""
    return body[0] if is_of_each_team(body[0]) else None


def _needs_an_object(verb: Word) -> bool:
    """ "Reds thrashed" does not say who won."""
    is_a_win = verb.meaning == "win" and verb.text.isascii() and " " not in verb.text
    return is_a_win and not is_of_sort(verb, "without_object")


def _one_result(
    run: TypedRun, saying: Saying, body: Sequence[Word], is_of_several: bool
) -> TypedRun | None:
    kinds = {word.kind for word in saying.words if word in body or word.kind in _ANYWHERE}
    counts, window = of_kind(body, "COUNT"), window_of(body)
    (verb,) = of_kind(body, "OUTCOME")
    if {"NEXT", "LAST"} <= kinds or len(counts) > 2:
        return None
    if run.is_denied:
        after = body[body.index(verb) :]
        if not verb.meaning.startswith(NEVER) and of_kind(after, "ALL", "BOTH", "ALL_BUT"):
            return None  # not to win all is not to win none
        if kinds & {"ANY", "MORE"} or (
            verb.meaning.startswith(NEVER) and window is not Extent.LAST
        ):
            kinds.add("ALL")
    elif "ANY" in kinds:
        return None
    if len(counts) == 2 or "ALL_BUT" in kinds or (counts and is_a_share(saying, body, kinds)):
        return None if run.is_denied else read_share(run, saying, body)
    if "BOTH" in kinds and verb.start < of_kind(body, "BOTH")[0].start and not counts:
        return replace(run, extent=window or Extent.ALL, count=2)
    is_every = bool(kinds & {"ALL", "BOTH"})
    if counts:
        in_a_row = "ROW" in kinds or run.is_denied or (is_every and counts[0].start < verb.start)
        extent = window or (Extent.NEXT if in_a_row else Extent.ALL if is_every else None)
        return replace(run, extent=extent, count=figure_in(counts[0])) if extent else None
    if window is Extent.REST:
        return replace(run, extent=window)
    is_open_ended = any(is_of_sort(word, "open_ended") for word in body)
    is_one = window is Extent.LAST or (window is Extent.NEXT and not (is_every and is_open_ended))
    if window and is_one:
        is_plural = "GAMES" in kinds and not is_of_several
        return None if is_plural or "ROW" in kinds else replace(run, extent=window, count=1)
    if is_every or ("GAMES" in kinds and run.ground):  # 接下来全胜 is all of them
        return replace(run, extent=Extent.ALL)
    return None if "ROW" in kinds or ("GAMES" in kinds and not is_of_several) else run
