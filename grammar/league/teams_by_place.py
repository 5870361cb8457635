"""Teams that a what-if names by where they stand, as in "the bottom three all lose"."""

from __future__ import annotations

from collections.abc import Sequence

from core.league.data import Places
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.clauses import target_of
from grammar.league.fan_words import of_kind
from grammar.league.lexer import Word
from grammar.league.supposed_words import MARKS, is_of_each_team, is_of_sort

_MOST_TEAMS = 6  # that fit in one clause


def with_teams_by_place(text: str, words: Sequence[Word], teams: KnownTeams) -> list[Word]:
    """With their names in place of such a subject."""
    seen = [word for word in words if word.kind != "FILLER"]
    named: dict[Word, list[Word]] = {}
    for index, word in enumerate(seen):
        opens_a_clause = not index or seen[index - 1].kind in (*MARKS, "AND")
        rest = seen[index + 1 : index + 3]
        if opens_a_clause and _is_a_subject(word, rest):
            named[word] = _names(text, word, rest, teams)
        elif _is_a_count_of_teams(word, rest):
            raise Mistake(LeagueMistake.WHOSE_GAMES, found=text[word.start : rest[0].end])
    return [one for word in words for one in named.get(word, [word])]


def _is_a_subject(word: Word, rest: Sequence[Word]) -> bool:
    if word.kind != "TARGET" or word.meaning not in ("top", "bottom") or not rest:
        return False
    return rest[0].kind == "OUTCOME" or (
        is_of_each_team(rest[0]) and bool(of_kind(rest, "OUTCOME"))
    )


def _is_a_count_of_teams(word: Word, rest: Sequence[Word]) -> bool:
    """In "those three all lose", "three all" is no score."""
    is_level = word.kind == "SCORE" and is_of_sort(
        word._replace(text=word.text.split()[-1]), "of_each_team"
    )
    return is_level and any(one.meaning in ("win", "loss") for one in rest[:1])


def _names(text: str, word: Word, rest: Sequence[Word], teams: KnownTeams) -> list[Word]:
    places = target_of(word)
    found = teams.in_places(places) if isinstance(places, Places) else []
    # "The top two draw" may be one game or two.
    may_meet = len(found) == 2 and rest[0].meaning == "draw"
    if not 0 < len(found) <= _MOST_TEAMS or may_meet:
        said = text[word.start : of_kind(rest, "OUTCOME")[0].end]
        raise Mistake(LeagueMistake.WHOSE_GAMES, found=said)
    names = [word._replace(kind="TEAM", text=team, meaning="") for team in found]
    joint = word._replace(kind="AND", meaning="")
    return [one for name in names for one in (joint, name)][1:]
