"""Which of two teams' meetings is put off."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence

from core.league.data import Match
from core.league.finding import Candidate, TypedMatch, which_one
from core.league.meetings import Meeting, ResultVerb, no_such_match
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake

_SOON = dt.timedelta(days=7)
_LONG_AGO = dt.timedelta(days=31)


def meeting_put_off(typed: TypedMatch, meetings: Sequence[Meeting], today: dt.date) -> Meeting:
    """It never takes a result away, since the line may be older than the result."""
    if not meetings:
        raise no_such_match(typed)
    if typed.new_date and typed.new_date < today - _LONG_AGO:
        raise Mistake(LeagueMistake.MOVED_TO_THE_PAST, found=str(typed.new_date))
    day = typed.date or today
    on_that_day = [meeting for meeting in meetings if typed.date and meeting.day == typed.date]
    possible = on_that_day or meetings
    as_written = [meeting for meeting in possible if meeting.match.sides == typed.sides] or possible
    meant = _nearest_unplayed(as_written, day)
    other = _nearest_unplayed([one for one in possible if one not in as_written], day)
    if not meant:
        played = as_written[-1].match
        cleared = Candidate(played, Match(*played.sides, played.date), ResultVerb.CLEAR)
        raise Mistake(
            LeagueMistake.POSTPONED_BUT_PLAYED,
            typed.positions.line,
            line=typed.line,
            candidates=[cleared, *([_candidate(typed, other)] if other else [])],
        )
    if other and other.day and _is_at_hand(other, day) and not _is_at_hand(meant, day):
        raise which_one(typed, [_candidate(typed, other), _candidate(typed, meant)])
    return meant


def _nearest_unplayed(meetings: Sequence[Meeting], day: dt.date) -> Meeting | None:
    """A new date is most likely for one that is already postponed."""

    def distance(meeting: Meeting) -> tuple[bool, dt.timedelta]:
        return not _is_at_hand(meeting, day), abs((meeting.day or day) - day)

    return min((one for one in meetings if not one.is_settled), key=distance, default=None)


def _is_at_hand(meeting: Meeting, day: dt.date) -> bool:
    """One with no date may be. Captains often put their own team first, wherever it plays."""
    return meeting.match.postponed or (meeting.day or day) <= day + _SOON


def _candidate(typed: TypedMatch, meeting: Meeting) -> Candidate:
    return Candidate(meeting.match, typed.applied_to(meeting.match), new_date=typed.new_date)
