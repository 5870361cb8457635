"""A season's matches, with the results that people entered laid over those of its files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace

from core.league.data import EnteredResult, Match

Sides = tuple[str, str]  # home, then away


class Fixtures:
    """Indexed by their sides, so that entering a result does not go through them all."""

    def __init__(self, listed: Iterable[Match], is_dated: bool) -> None:
        self._listed = tuple(listed)
        # Beside results without dates, a dated one would seem to come before them all.
        self._keeps_dates = is_dated or not any(match.goals for match in self._listed)
        self._places: dict[Sides, list[int]] = defaultdict(list)
        for place, match in enumerate(self._listed):
            self._places[match.sides].append(place)
        self.matches = list(self._listed)
        self._turn_of: dict[int, int] = {}  # in which each place's result was entered

    def copy(self) -> Fixtures:
        """Whose results can be entered without changing these."""
        copied = copy(self)
        copied.matches = list(self.matches)
        copied._turn_of = dict(self._turn_of)
        return copied

    def in_order(self) -> list[Match]:
        """By date, and within a day as they were listed and then as they were entered."""
        matches = self.matches
        places = sorted(
            range(len(matches)),
            key=lambda place: (matches[place].sorting_date, self._turn_of.get(place, -1)),
        )
        return [matches[place] for place in places]

    def meetings(self, sides: Sides) -> Sequence[int]:
        """Their places in `matches`."""
        return self._places.get(sides, ())

    def enter(self, sides: Sides, entered: EnteredResult) -> None:
        meetings = self.meetings(sides)
        if entered.meeting >= len(meetings):  # the files or the rules have changed since
            return
        place = meetings[entered.meeting]
        self._turn_of.setdefault(place, len(self._turn_of))
        listed = self._listed[place]
        date = listed.date
        if entered.goals and self._keeps_dates:
            date = min(date or entered.date, entered.date)
        self.matches[place] = replace(
            listed,
            goals=entered.goals,
            date=date,
            awarded=entered.forfeited_by is not None,
            forfeited_by=entered.forfeited_by,
            void=entered.void,
        )
