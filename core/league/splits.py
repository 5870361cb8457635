"""A split: which games come after it, which sections it makes, and what points are carried over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, pairwise
from statistics import fmean
from typing import TypeVar

from core.league.data import Halving, Match, Split, by_date
from core.league.round_robin import Pair, even_meetings, linked, meetings_in, next_meeting
from core.league.sampling import Array
from core.league.state import LeagueState

MAX_SPLIT_MEETINGS = 4
_FEWEST_IN_SECTION = 2
_SURELY_A_SECTION = 3

Sections = tuple[tuple[str, ...], ...]  # their teams, from the top section
Points = TypeVar("Points", int, Array)


def fitted(split: Split | None, teams: int) -> Split | None:
    """The bottom section takes whoever is left. None if so few teams cannot be split in that way."""
    if not split or not split.sections:
        return None
    upper = split.sections[:-1] or split.sections
    sections = (*upper, teams - sum(upper))
    return replace(split, sections=sections) if min(sections) >= _FEWEST_IN_SECTION else None


def marked(listed: Sequence[Match], meetings: int) -> list[Match]:
    """For a file that does not say which games follow the split: those past the usual meetings."""
    matches = list(listed)
    met: Counter[Pair] = Counter()
    for index in sorted(range(len(matches)), key=lambda index: matches[index].sorting_date):
        pair = frozenset(matches[index].sides)
        met[pair] += 1
        if met[pair] > meetings:
            matches[index] = replace(matches[index], after_split=True)
    return matches


def inferred(order: Sequence[str], after: Sequence[Match]) -> Split | None:
    """From the games after a split, and the order of the table before it."""
    parts = linked(order, after)
    met = meetings_in(after)
    meetings = min(max(met.values()), MAX_SPLIT_MEETINGS)
    if len(parts) < 2:
        return None
    if all(len(part) >= _SURELY_A_SECTION and even_meetings(met, [part]) for part in parts):
        return Split(tuple(map(len, _by_mean_place(parts, order))), meetings)
    cuts = list(accumulate(map(len, _by_mean_place(parts, order))))[:-1]
    cut = min(cuts, key=lambda cut: abs(2 * cut - len(order)))
    return fitted(Split((cut,), meetings), len(order))


def _by_mean_place(parts: Sequence[Sequence[str]], order: Sequence[str]) -> list[Sequence[str]]:
    return sorted(parts, key=lambda part: fmean(map(order.index, part)))


def sections_of(split: Split, order: Sequence[str], after: Sequence[Match]) -> Sections:
    """By the table. But teams that meet afterwards are together, whatever deduction it lacks."""
    first_meetings = by_date(after)
    # Deciders between the sections come last, and would join them all up.
    of_the_league = first_meetings[: sum(size * (size - 1) // 2 for size in split.sections)]
    parts = linked(order, of_the_league)
    if max(map(len, parts)) <= max(split.sections):
        order = [team for part in _by_mean_place(parts, order) for team in part]
    ends = pairwise(accumulate(split.sections, initial=0))
    return tuple(tuple(sorted(order[first:last])) for first, last in ends)


def within(sections: Sections, after: Sequence[Match], meetings: int) -> list[Match]:
    """Without the deciders that follow: between sections, or past the meetings of their pair."""
    section_of = {team: teams for teams in sections for team in teams}
    met: Counter[Pair] = Counter()
    kept = []
    for match in by_date(after):
        met[pair := frozenset(match.sides)] += 1
        if match.away in section_of[match.home] and met[pair] <= meetings:
            kept.append(match)
    return kept


def games_to_add(sections: Sections, split: Split, listed: Sequence[Match]) -> Iterator[Match]:
    """What the sections lack of their round robins: home and away, or else evening out the grounds."""
    is_odd = split.meetings % 2
    hosted = Counter(match.sides for match in listed if is_odd or match.after_split)
    met = meetings_in(match for match in listed if match.after_split)
    teams = sorted(team for section in sections for team in section)
    for section in sections:
        for first, second in combinations(section, 2):
            for _ in range(split.meetings - met[frozenset((first, second))]):
                yield replace(next_meeting(hosted, teams, first, second), after_split=True)


def possible_games(state: LeagueState) -> list[Match]:
    """Before a split: what every pair would play if they came into one section."""
    if not state.rules.split or state.sections:
        return []
    return list(games_to_add((state.teams,), state.rules.split, [*state.played, *state.left]))


def is_halved(split: Split, section: int) -> bool:
    keeps_points = split.last_keeps_points and section == len(split.sections) - 1
    return bool(split.halving) and not keeps_points


def halved(points: Points, halving: Halving | None) -> tuple[Points, Points]:
    """With 1 where that cost half a point, or -1 where it gave one. That breaks a tie later."""
    carried = (points + (halving is Halving.UP)) // 2
    return carried, points - 2 * carried
