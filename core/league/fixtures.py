"""A season's matches, with what people entered laid over those of its files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace

from core.league.data import EnteredResult, Match, Move, Side, Withdrawal

Sides = tuple[str, str]  # home, then away


class Fixtures:
    """Indexed by their sides, so that entering a result does not go through them all."""

    def __init__(self, listed: Iterable[Match], is_dated: bool) -> None:
        self.listed = tuple(listed)
        # Beside results without dates, a dated one would seem to come before them all.
        self._keeps_dates = is_dated or not any(match.goals for match in self.listed)
        self._places: dict[Sides, list[int]] = defaultdict(list)
        for place, match in enumerate(self.listed):
            self._places[match.sides].append(place)
        self.matches = list(self.listed)
        self._entered: dict[int, EnteredResult] = {}  # by place, in the order of entering
        self._moves: dict[int, Move] = {}

    def copy(self) -> Fixtures:
        """Whose results can be entered without changing these."""
        copied = copy(self)
        copied.matches = list(self.matches)
        copied._entered = dict(self._entered)
        copied._moves = dict(self._moves)
        return copied

    def in_order(self) -> list[Match]:
        """By date, and within a day as they were listed and then as they were entered."""
        matches = self.matches
        turn_of = {place: turn for turn, place in enumerate(self._entered)}
        places = sorted(
            range(len(matches)),
            key=lambda place: (matches[place].sorting_date, turn_of.get(place, -1)),
        )
        return [matches[place] for place in places]

    def meetings(self, sides: Sides) -> Sequence[int]:
        """Their places in `matches`."""
        return self._places.get(sides, ())

    def enter(self, sides: Sides, entered: EnteredResult) -> None:
        meetings = self.meetings(sides)
        if entered.meeting < len(meetings):  # or else the files or the rules have changed since
            self._entered[meetings[entered.meeting]] = entered
            self._lay_over(meetings[entered.meeting])

    def move(self, sides: Sides, move: Move) -> None:
        """The ground of a game that no file lists is a guess, which a late team may turn round."""
        meetings = self.meetings(sides) or self.meetings((sides[1], sides[0]))
        if move.meeting < len(meetings) and self.listed[meetings[move.meeting]].date == move.was:
            self._moves[meetings[move.meeting]] = move
            self._lay_over(meetings[move.meeting])

    def settle_games_of(self, withdrawn: Mapping[str, Withdrawal]) -> None:
        """Those that are still to play. One between two teams that have left is void."""
        for place, match in enumerate(self.matches):
            leaving = [team for team in match.sides if team in withdrawn]
            if match.is_settled or not leaving:
                continue
            withdrawal = withdrawn[leaving[0]]
            entered = EnteredResult(*match.sides, 0, None, withdrawal.date, void=True)
            if withdrawal.gives_walkovers and len(leaving) == 1:
                loser = Side.HOME if match.home in withdrawn else Side.AWAY
                entered = replace(entered, goals=(0, 0), forfeited_by=loser, void=False)
            self.matches[place] = self._with_result(match, entered)

    def _lay_over(self, place: int) -> None:
        match = self.listed[place]
        move, entered = self._moves.get(place), self._entered.get(place)
        if move and (entered or not match.is_settled):  # a file may have brought the result since
            match = replace(match, date=move.to or move.postponed_from, postponed=not move.to)
        self.matches[place] = self._with_result(match, entered) if entered else match

    def _with_result(self, match: Match, entered: EnteredResult) -> Match:
        """A result that comes late is taken to be of the fixture's own day, if it still has one."""
        date = match.date
        if entered.goals and self._keeps_dates:
            is_own_day = date and not match.postponed and not entered.is_dated
            date = min(date, entered.date) if date and is_own_day else entered.date
        return replace(
            match,
            goals=entered.goals,
            date=date,
            postponed=match.postponed and not (entered.goals or entered.void),
            awarded=entered.forfeited_by is not None,
            forfeited_by=entered.forfeited_by,
            void=entered.void,
        )
