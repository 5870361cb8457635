"""Who meets whom how often, and the matches that a round robin still lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from core.league.data import Match

Pair = frozenset[str]


def meetings_in(matches: Iterable[Match]) -> Counter[Pair]:
    return Counter(frozenset(match.sides) for match in matches)


def pairs_within(tables: Iterable[Sequence[str]]) -> list[Pair]:
    return [frozenset(pair) for teams in tables for pair in combinations(teams, 2)]


def even_meetings(met: Mapping[Pair, int], tables: Iterable[Sequence[str]]) -> int:
    """How often every pair within a table meets, or 0 if they differ."""
    counts = {met.get(pair, 0) for pair in pairs_within(tables)}
    return counts.pop() if len(counts) == 1 else 0


def linked(teams: Sequence[str], matches: Iterable[Match]) -> list[tuple[str, ...]]:
    """The sets of teams that the matches join up, in the order of `teams`."""
    set_of = {team: frozenset([team]) for team in teams}
    for match in matches:
        if match.away not in set_of[match.home]:
            joined = set_of[match.home] | set_of[match.away]
            set_of.update(dict.fromkeys(joined, joined))
    return [
        tuple(team for team in teams if team in members)
        for members in dict.fromkeys(set_of.values())
    ]


def missing(listed: Iterable[Match], teams: Sequence[str], meetings: int) -> Iterator[Match]:
    """Each is at the ground that has had fewer."""
    hosted = Counter(match.sides for match in listed)
    for first, second in combinations(teams, 2):
        while hosted[first, second] + hosted[second, first] < meetings:
            yield next_meeting(hosted, teams, first, second)


def next_meeting(
    hosted: Counter[tuple[str, str]], teams: Sequence[str], first: str, second: str
) -> Match:
    """At the ground that has had fewer. It is added to `hosted`."""
    pairing = first, second
    if (teams.index(first) + teams.index(second)) % 2 == 0:  # so that no team hosts every time
        pairing = pairing[::-1]
    sides = min(pairing, pairing[::-1], key=hosted.__getitem__)
    hosted[sides] += 1
    return Match(*sides)


def guessed(listed: Iterable[Match], lacking: Mapping[str, int]) -> Iterator[Match]:
    """Matches for teams of which only the number left is known, spread over their opponents."""
    teams = list(lacking)
    wanted = Counter(lacking)
    hosted = Counter(match.sides for match in listed)
    while len(short := [team for team, count in wanted.most_common() if count > 0]) > 1:
        neediest, *others = short
        times_met = {other: hosted[neediest, other] + hosted[other, neediest] for other in others}
        opponent = min(others, key=lambda other: (-wanted[other], times_met[other]))
        wanted.subtract((neediest, opponent))
        yield next_meeting(hosted, teams, neediest, opponent)
