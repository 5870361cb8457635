"""Changes that are asked for without a subcommand, such as "dock Ashby 3 points for a no-show"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from core.league.known_teams import KnownTeams
from grammar.league.lexer import KEYWORDS_ALONE
from grammar.league.marking import NameMarker
from grammar.league.organising import is_only_a_name, parse_new, tidy_name
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.patterns import keys_under, normalised, patterns_for

LONGEST_INSTRUCTION = 300
_FEWEST_TEAMS = 3
_ENGLISH = VOCABULARIES["en"]


class PointsChange(NamedTuple):
    team: str
    points: int | None  # None for all that were deducted
    is_given_back: bool


@cache
def _patterns(key: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in patterns_for(f"instructions.{key}")]


def _has(key: str, text: str) -> bool:
    return any(pattern.search(normalised(text)) for pattern in _patterns(key))


def _parts(key: str, text: str) -> Iterator[dict[str, str]]:
    """As they were typed, for each pattern that matches the whole text."""
    for pattern in _patterns(key):
        if found := pattern.fullmatch(normalised(text)):
            yield {name: tidy_name(text[slice(*found.span(name))]) for name in pattern.groupindex}


def league_to_start(text: str) -> str | None:
    """What `new` would be given."""
    for pattern in _patterns("starting"):
        found = pattern.match(normalised(text))
        if found and len(parse_new(rest := text[found.end() :]).teams) >= _FEWEST_TEAMS:
            return rest
    return None


def renaming(text: str, teams: KnownTeams) -> tuple[str, str] | None:
    """The team, and its new name."""
    for parts in _parts("renaming", text):
        if len(called := teams.called(parts["team"])) == 1 and is_only_a_name(parts["new"]):
            return called[0], parts["new"]
    return None


def team_joining(text: str, teams: KnownTeams) -> str | None:
    names = (parts["new"] for parts in _parts("joining", text))
    return next((name for name in names if is_only_a_name(name) and not teams.called(name)), None)


def as_results(text: str) -> Iterator[str]:
    """The text itself, and then with an opening "postpone" put where `result` reads it."""
    yield text
    for parts in _parts("moving", text):
        moved = _ENGLISH.words("league.offered.moved")[0]
        yield moved.format(game=parts["game"], date=parts["day"])
    for parts in _parts("postponing", text):
        yield f"{parts['game']}, {_ENGLISH.words('league.matches.postponed')[0]}"


def points_change(text: str, teams: KnownTeams) -> PointsChange | None:
    """It needs one team and at most one figure. The other words are taken for the reason."""
    spans = NameMarker(teams, KEYWORDS_ALONE).spans(text)
    named = {team for start, end in spans for team in teams.called(text[start:end])}
    figures = [
        int(found["points"])
        for pattern in _patterns("points")
        for found in pattern.finditer(normalised(text))
    ]
    if len(named) != 1 or len(set(figures)) > 1 or _has("unsettled", text):
        return None
    points = next(iter(figures), None)
    if _has("giving_back", text) and (points or _has("deducting", text)):
        return PointsChange(named.pop(), points, is_given_back=True)
    if _has("deducting", text) and points:
        return PointsChange(named.pop(), points, is_given_back=False)
    return None


def subcommand_hinted(text: str) -> str | None:
    return next(
        (name for name in keys_under("instructions.signs") if _has(f"signs.{name}", text)), None
    )
