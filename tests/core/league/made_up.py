"""Small leagues for the tests."""

import datetime as dt
import random
from dataclasses import replace
from itertools import permutations

import pytest

from core.league.data import Match, Source
from core.league.rules import LeagueRules
from core.league.state import LeagueState
from core.mistakes import Mistake


def random_state(seed, teams=5, left=6, rules=None, most_goals=2):
    rng = random.Random(seed)
    names = tuple("ABCDEFGHIJKLMNOP"[:teams])
    pairs = list(permutations(names, 2))
    rng.shuffle(pairs)
    played = [
        Match(*pair, goals=(rng.randint(0, most_goals), rng.randint(0, most_goals)))
        for pair in pairs[left:]
    ]
    return LeagueState(
        teams=names,
        rules=rules or LeagueRules(),
        played=tuple(played),
        left=tuple(Match(*pair) for pair in pairs[:left]),
    )


def finished(state, scores):
    matches = (
        replace(match, goals=tuple(map(int, goals)))
        for match, goals in zip(state.left, scores, strict=True)
    )
    return replace(state, played=(*state.played, *matches), left=())


def match(line):
    """From such as "A B", "A B 2-1" and "A B 2-1 2024-09-01", with "v" for no score."""
    home, away, *rest = line.split()
    has_score = rest and rest[0] != "v"
    return Match(
        home=home,
        away=away,
        goals=tuple(map(int, rest[0].split("-"))) if has_score else None,
        date=dt.date.fromisoformat(rest[1]) if len(rest) > 1 else None,
    )


def source(*lines, name="file", **fields):
    return Source(name, matches=tuple(map(match, lines)), **fields)


def round_robin(first_day, goals=(1, 0), teams="ABCD", days_apart=7):
    """Each pair at both grounds, a match at a time."""
    start = dt.date.fromisoformat(first_day)
    return tuple(
        Match(home, away, start + dt.timedelta(days=days_apart * number), goals)
        for number, (home, away) in enumerate(permutations(teams, 2))
    )


def mistake_of(function, *arguments):
    with pytest.raises(Mistake) as raised:
        function(*arguments)
    return raised.value
