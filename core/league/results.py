"""Record, correct or clear the results of matches, and put matches off."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from core.league.data import EnteredResult, League, Match, Move
from core.league.finding import Candidate, MatchForm, TypedMatch, with_teams_found
from core.league.fixtures import Sides
from core.league.meetings import Meeting, ResultVerb, meeting_meant, repeats
from core.league.mistakes import LeagueMistake
from core.league.postponing import meeting_put_off
from core.league.view import LeagueView
from core.mistakes import Mistake


class TypedResult(NamedTuple):
    verb: ResultVerb | None
    match: TypedMatch


class RecordedResult(NamedTuple):
    before: Match
    after: Match
    ground_assumed: bool = False
    other: Match | None = None  # their other game as the line would leave it, if it may mean that
    is_put_off: bool = False


def record_results(
    view: LeagueView, results: Iterable[TypedResult], today: dt.date, by: str = ""
) -> tuple[League, list[RecordedResult]]:
    """Each is read in the light of those before it."""
    book = _ResultBook(view, today, by)
    recorded = [book.record(verb, with_teams_found(view, typed)) for verb, typed in results]
    edits = replace(
        view.edits, results=tuple(book.entries.values()), moves=tuple(book.moves.values())
    )
    return view.with_edits(edits), recorded


class _ResultBook:
    def __init__(self, view: LeagueView, today: dt.date, by: str) -> None:
        name = view.directory.name
        self._today = min(today, view.league.asof or today)
        self._latest_day = today + dt.timedelta(days=1)  # it is already tomorrow further east
        self._by = by
        self._format_is_assumed = view.state.format_is_assumed
        self._fixtures = view.fixtures.copy()
        self._listed = Counter(match.sides for match in view.season.matches)
        self._in_this_message: set[tuple[Sides, int]] = set()
        self.entries = {
            ((name(entered.home), name(entered.away)), entered.meeting): entered
            for entered in view.edits.results
        }
        self.moves = {
            ((name(move.home), name(move.away)), move.meeting): move for move in view.edits.moves
        }

    def record(self, verb: ResultVerb | None, typed: TypedMatch) -> RecordedResult:
        is_cleared = verb is ResultVerb.CLEAR
        needs_score = typed.form not in (MatchForm.POSTPONED, MatchForm.VOID) and not typed.walkover
        if needs_score and not typed.goals and not is_cleared:
            raise Mistake(LeagueMistake.RESULT_WITHOUT_SCORE, typed=typed, line=typed.line)
        meetings = self._meetings(typed)
        if needs_score and not is_cleared and self._is_yet_to_come(typed.date, meetings):
            raise Mistake(
                LeagueMistake.RESULT_IN_FUTURE,
                typed.positions.line,
                line=typed.line,
                found=str(typed.date),
                typed=typed,
                verb=verb,
            )
        if typed.form is MatchForm.POSTPONED and not is_cleared:
            return self._put_off(typed, meeting_put_off(typed, meetings, self._today))
        meant = meeting_meant(typed, verb, meetings, self._today)
        meeting, before = meant.meeting, meant.meeting.match
        after = Match(*before.sides) if is_cleared else typed.applied_to(before)
        old = self.entries.get((before.sides, meeting.number))
        if not verb and self._may_be_another_game(typed, meeting, was_typed=bool(old)):
            candidates = [Candidate(before, after, ResultVerb.CORRECT)]
            kind = LeagueMistake.REPLACES_OLD_RESULT
            raise Mistake(kind, typed.positions.line, line=typed.line, candidates=candidates)
        keeps_date = bool(old and old.is_dated and meeting.is_settled)
        entered = EnteredResult(
            home=before.home,
            away=before.away,
            meeting=meeting.number,
            goals=after.goals,
            date=typed.date or (meeting.is_settled and meeting.day) or self._today,
            forfeited_by=after.forfeited_by,
            void=after.void,
            by=self._by,
            is_dated=keeps_date or bool(typed.date and not typed.date_is_of_message),
        )
        self._fixtures.enter(before.sides, entered)
        self.entries[before.sides, meeting.number] = entered
        if is_cleared:
            self._in_this_message.discard((before.sides, meeting.number))
        else:
            self._in_this_message.add((before.sides, meeting.number))
        place = self._fixtures.meetings(before.sides)[meeting.number]
        return RecordedResult(
            before=before,
            after=replace(after, date=self._fixtures.matches[place].date),
            ground_assumed=meant.ground_assumed,
            other=typed.applied_to(meant.other.match) if meant.other else None,
        )

    def _put_off(self, typed: TypedMatch, meeting: Meeting) -> RecordedResult:
        before = meeting.match
        place = self._fixtures.meetings(before.sides)[meeting.number]
        move = Move(
            home=before.home,
            away=before.away,
            meeting=meeting.number,
            to=typed.new_date,
            was=self._fixtures.listed[place].date,
            postponed_from=None if typed.new_date else before.date,
        )
        self._fixtures.move(before.sides, move)
        self.moves.pop((before.sides, meeting.number), None)  # so that the latest is laid last
        self.moves[before.sides, meeting.number] = move
        return RecordedResult(before, self._fixtures.matches[place], is_put_off=True)

    def _may_be_another_game(self, typed: TypedMatch, meeting: Meeting, was_typed: bool) -> bool:
        """Than the old result that it would replace. A known competition's file is just mended."""
        if not meeting.is_settled or typed.is_correction or repeats(typed, meeting):
            return False
        is_old = meeting.day and not meeting.is_near(typed.date or self._today)
        return bool(is_old) and (was_typed or self._format_is_assumed)

    def _is_yet_to_come(self, day: dt.date | None, meetings: list[Meeting]) -> bool:
        """A fixture's own date only says which game is meant, as it may have been played early."""
        if not day or day <= self._latest_day:
            return False
        return all(meeting.day != day for meeting in meetings)

    def _meetings(self, typed: TypedMatch) -> list[Meeting]:
        numbered = sorted(
            (place, number)
            for sides in (typed.sides, typed.sides[::-1])
            for number, place in enumerate(self._fixtures.meetings(sides))
        )
        return [self._meeting(self._fixtures.matches[place], number) for place, number in numbered]

    def _meeting(self, match: Match, number: int) -> Meeting:
        entered = self.entries.get((match.sides, number))
        entered_on = entered.date if entered and (entered.goals or entered.void) else None
        return Meeting(
            match=match,
            number=number,
            is_listed=number < self._listed[match.sides],
            day=match.date or entered_on,
            in_this_message=(match.sides, number) in self._in_this_message,
        )
