"""Which of two teams' meetings a typed result is for."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from core.league.data import Match
from core.league.finding import Candidate, MatchForm, TypedMatch, which_one
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake

# Reports this close together are taken to be of one game, since a return game comes later.
_SAME_GAME = dt.timedelta(days=3)


class ResultVerb(StrEnum):
    NEW = auto()
    CORRECT = auto()
    CLEAR = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting:
    match: Match
    number: int  # how many at that ground come before it
    is_listed: bool  # by a file, and not just assumed
    day: dt.date | None  # when it was played or is due, as far as anyone has said
    in_this_message: bool  # an earlier line gave its result

    @property
    def is_settled(self) -> bool:
        return self.match.is_settled

    def is_near(self, day: dt.date) -> bool:
        return self.day is not None and abs(self.day - day) <= _SAME_GAME

    def may_be_played_by(self, day: dt.date) -> bool:
        return not self.is_settled and (not self.day or self.day <= day + _SAME_GAME)


class MeetingMeant(NamedTuple):
    meeting: Meeting
    ground_assumed: bool = False
    other: Meeting | None = None  # that the reply should offer in its place


def meeting_meant(
    typed: TypedMatch, verb: ResultVerb | None, meetings: Sequence[Meeting], today: dt.date
) -> MeetingMeant:
    """`meetings` are all of the two teams', at both grounds."""
    day = typed.date or today
    as_written = [meeting for meeting in meetings if meeting.match.sides == typed.sides]
    fitting = as_written if as_written and typed.tells_ground else list(meetings)
    if typed.is_correction and not typed.is_return and verb in (None, ResultVerb.CORRECT):
        return _corrected(typed, meetings, day)
    if typed.is_return and verb in (None, ResultVerb.NEW):
        return _return_game(typed, fitting, meetings, day)
    if typed.is_return:  # it may have been recorded at either ground
        fitting = list(meetings)
    if verb:
        wants_settled = verb is not ResultVerb.NEW
        fitting = [meeting for meeting in fitting if meeting.is_settled == wants_settled]
    if not fitting:
        raise no_such_match(typed)
    on_that_day = [meeting for meeting in fitting if typed.date and meeting.day == typed.date]
    meant = _chosen(typed, verb, on_that_day or fitting, day)
    others = [meeting for meeting in meetings if meeting not in fitting]
    if verb or not others or (on_that_day and not meant.meeting.is_settled):
        return meant
    return _minding_other_ground(typed, meant.meeting, others, day)


def _return_game(
    typed: TypedMatch, fitting: Sequence[Meeting], meetings: Sequence[Meeting], day: dt.date
) -> MeetingMeant:
    """It never replaces a result, even if the teams are written in the order of their first game."""
    for choice in (fitting, meetings):
        if unplayed := [meeting for meeting in choice if not meeting.is_settled]:
            return _chosen(typed, ResultVerb.NEW, unplayed, day)
    raise Mistake(LeagueMistake.NO_MATCH_LEFT, first=typed.first, second=typed.second)


def _chosen(
    typed: TypedMatch, verb: ResultVerb | None, fitting: Sequence[Meeting], day: dt.date
) -> MeetingMeant:
    distinct = _distinct(fitting)
    if len(distinct) == 1:
        return MeetingMeant(distinct[0])
    settled = [meeting for meeting in distinct if meeting.is_settled]
    due = [meeting for meeting in distinct if meeting.may_be_played_by(day)]
    if recent := [meeting for meeting in settled if meeting.is_near(day) or not meeting.day]:
        repeated = [meeting for meeting in recent if meeting.day and repeats(typed, meeting)]
        if len(repeated) == 1 and not repeated[0].in_this_message:
            return MeetingMeant(repeated[0], other=next(iter(due), None))
    elif likeliest := _likeliest(typed, due, day):
        return likeliest
    if not settled and typed.form is MatchForm.DRAW:
        at_home = [meeting for meeting in distinct if meeting.match.sides == typed.sides]
        if len(at_home) == 1:
            return MeetingMeant(at_home[0], ground_assumed=True)
    if verb and not any(meeting.day for meeting in distinct) and typed.tells_ground:
        return MeetingMeant(distinct[-1])
    raise _question(typed, verb, distinct)


def _likeliest(typed: TypedMatch, due: Sequence[Meeting], day: dt.date) -> MeetingMeant | None:
    """Of the games that may have been played by that day."""
    if len(near := [meeting for meeting in due if meeting.is_near(day)]) == 1:
        return MeetingMeant(near[0])
    if len(due) == 1:
        return MeetingMeant(due[0])
    if not due or any(meeting.day for meeting in due):
        return None
    # The table is the same at either ground, and the reply says which was taken.
    best = min(due, key=lambda meeting: (not meeting.is_listed, meeting.match.sides != typed.sides))
    return MeetingMeant(best, ground_assumed=True)


def _minding_other_ground(
    typed: TypedMatch, meeting: Meeting, others: Sequence[Meeting], day: dt.date
) -> MeetingMeant:
    """Captains often put their own team first, wherever it played."""
    due = [other for other in others if other.may_be_played_by(day)]
    if meeting.is_settled:
        if not due:
            return MeetingMeant(meeting)
        is_another_day = meeting.day and not meeting.is_near(day)
        if is_another_day or meeting.in_this_message:
            raise _question(typed, None, [meeting, due[0]])
        return MeetingMeant(meeting, other=due[0])
    near = [other for other in others if other.is_near(day)]
    if near and not near[0].is_settled and not meeting.may_be_played_by(day):
        raise _question(typed, None, [near[0], meeting])
    return MeetingMeant(meeting, other=next((one for one in near if repeats(typed, one)), None))


def _corrected(typed: TypedMatch, meetings: Sequence[Meeting], day: dt.date) -> MeetingMeant:
    """For "actually" and "3-2, not 3-1". The teams may be written either way round."""
    settled = [meeting for meeting in meetings if meeting.is_settled]
    if not settled:
        position = typed.positions.line
        raise Mistake(LeagueMistake.NOTHING_TO_CORRECT, position, line=typed.line, typed=typed)
    due = [meeting for meeting in meetings if meeting.may_be_played_by(day)]
    if typed.denied:
        meant = [meeting for meeting in settled if _is_denied(typed, meeting.match)]
    else:
        meant = [meeting for meeting in settled if meeting.is_near(day)] or ([] if due else settled)
    as_written = [one for one in meant if typed.tells_ground and one.match.sides == typed.sides]
    if len(chosen := as_written or meant) == 1:
        return MeetingMeant(chosen[0])
    raise _question(typed, None, meant or [*settled, *due[:1]])


def _is_denied(typed: TypedMatch, match: Match) -> bool:
    """Beside a verb, either team's goals may come first."""
    denied = replace(typed, goals=typed.denied).score_in(match)
    if not denied or typed.form is MatchForm.SCORE:
        return match.goals == denied
    return match.goals in (denied, denied[::-1])


def repeats(typed: TypedMatch, meeting: Meeting) -> bool:
    """Whether the line says just what is recorded."""
    before, after = meeting.match, typed.applied_to(meeting.match)
    return meeting.is_settled and after == replace(before, postponed=False)


def _distinct(meetings: Sequence[Meeting]) -> list[Meeting]:
    """Undated matches still to play are interchangeable, so the first stands for them all."""
    first_of: dict[Match, Meeting] = {}
    for meeting in meetings:
        first_of.setdefault(meeting.match, meeting)
    return list(first_of.values())


def _question(typed: TypedMatch, verb: ResultVerb | None, meetings: Sequence[Meeting]) -> Mistake:
    candidates = [
        Candidate(
            meeting.match,
            typed.applied_to(replace(meeting.match, date=meeting.match.date or typed.date)),
            verb or (ResultVerb.CORRECT if meeting.is_settled else ResultVerb.NEW),
        )
        for meeting in meetings
    ]
    return which_one(typed, candidates)


def no_such_match(typed: TypedMatch) -> Mistake:
    return Mistake(LeagueMistake.NO_SUCH_MATCH, first=typed.first, second=typed.second)
