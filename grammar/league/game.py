"""Put the phrases about one game together, and refuse those that contradict each other."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from core.league.data import Score, Side
from core.league.finding import MatchForm, Positions, TypedMatch
from core.league.meetings import ResultVerb
from core.league.mistakes import LeagueMistake
from grammar.league.lexer import Word
from grammar.league.phrases import Phrase

_OPPOSITE = {
    MatchForm.WIN: MatchForm.LOSS,
    MatchForm.LOSS: MatchForm.WIN,
    MatchForm.DRAW: MatchForm.DRAW,
}
OTHER_SIDE = {Side.HOME: Side.AWAY, Side.AWAY: Side.HOME}

IsSameTeam = Callable[[str, str], bool]


@dataclass(slots=True, kw_only=True)
class Game:
    """A game of a line, while the remarks round it are being gathered."""

    said: Phrase
    start: int
    end: int
    verb: ResultVerb | None = None
    date: Word | None = None
    names_grounds: bool = False  # as "Reds v Blues" does, whatever is said after it
    score_is_by_position: bool = False
    unused: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    half_time_text: str = ""
    full_time_text: str = ""  # where it gives another score than the game's own phrase
    is_return: bool = False
    is_correction: bool = False
    denied: Score | None = None  # the score that it was said not to be
    mistake: LeagueMistake | None = None

    def add(self, remark: Phrase, text: str, is_same: IsSameTeam) -> None:
        said = self.said
        outcome = remark.outcome
        if remark.names:
            first, second = (is_same(remark.names[0].text, name.text) for name in said.names)
            if first == second:
                self.doubtful.append(text)
                return
            outcome = _OPPOSITE[outcome] if outcome and second else outcome
        if remark.awarded_to:
            outcome = MatchForm.WIN if remark.awarded_to is Side.HOME else MatchForm.LOSS
        if remark.is_final and said.goals not in (None, remark.goals):
            self.said = replace(said, goals=remark.goals)
            self.full_time_text = text
            self.doubtful.append(text)
            return
        if remark.goals and said.goals and not remark.outcome:
            remark = Phrase(half_time=remark.goals)  # as in "2-1 (1-0)"
        two_scores = remark.goals and said.goals and sorted(remark.goals) != sorted(said.goals)
        if two_scores or _differ(outcome, said.outcome) or _differ(remark.status, said.status):
            self.doubtful.append(text)
            return
        if remark.half_time or remark.shootout:
            self.unused.append(text)
        if remark.half_time:
            self.half_time_text = text
        self.said = replace(
            said,
            goals=said.goals or remark.goals,
            outcome=said.outcome or outcome,
            status=said.status or remark.status,
            new_day=remark.new_day or said.new_day,
            walkover=said.walkover or remark.walkover,
            half_time=remark.half_time or said.half_time,
            shootout=said.shootout or remark.shootout,
        )

    def finished(self, line: str, offset: int) -> TypedMatch:
        """It also settles `mistake`, if the phrases do not add up to one result."""
        said = self.said
        first, second = said.names
        form, goals = self._form_and_goals()
        if said.half_time and not (goals and _leads_to(said.half_time, goals, said.outcome)):
            self.doubtful.append(self.half_time_text)
        is_decided = form in _OPPOSITE
        return TypedMatch(
            line=line[self.start : self.end],
            first=first.text,
            second=second.text,
            form=form,
            goals=goals,
            ground=said.ground or (Side.HOME if is_decided and self.names_grounds else None),
            walkover=said.walkover and form in (MatchForm.WIN, MatchForm.LOSS),
            is_return=self.is_return,
            is_correction=self.is_correction,
            denied=self.denied,
            positions=Positions(offset + self.start, offset + first.start, offset + second.start),
        )

    def _form_and_goals(self) -> tuple[MatchForm, Score | None]:
        said = self.said
        goals, outcome = said.goals, said.outcome
        if said.status is MatchForm.VOID:
            return MatchForm.VOID, None
        if said.status and not said.walkover:
            if goals:
                self.mistake = LeagueMistake.SCORE_OF_UNFINISHED
            return MatchForm.POSTPONED, goals
        if said.shootout:
            # A league counts the draw, and a score that is not level may be the shoot-out's own.
            return (MatchForm.SCORE, goals) if is_level(goals) else (MatchForm.FIXTURE, None)
        if said.walkover and not outcome:
            if not goals or is_level(goals):
                self.mistake = LeagueMistake.WHO_FORFEITED
                return MatchForm.FIXTURE, None
            outcome = _outcome_of(goals)
        if not outcome:
            return MatchForm.SCORE if goals else MatchForm.FIXTURE, goals
        if not goals or (said.walkover and goals == (0, 0)):
            return outcome, None
        if not self.score_is_by_position:  # so the verb says whose goals are whose
            most, fewest = max(goals), min(goals)
            goals = (fewest, most) if outcome is MatchForm.LOSS else (most, fewest)
        if _outcome_of(goals) is not outcome:
            self.mistake = LeagueMistake.SCORE_CONTRADICTS
        return outcome, goals


def _differ(one: MatchForm | None, other: MatchForm | None) -> bool:
    return bool(one and other and one is not other)


def is_level(goals: Score | None) -> bool:
    return goals is not None and goals[0] == goals[1]


def _outcome_of(goals: Score) -> MatchForm:
    if is_level(goals):
        return MatchForm.DRAW
    return MatchForm.WIN if goals[0] > goals[1] else MatchForm.LOSS


def _leads_to(half_time: Score, goals: Score, outcome: MatchForm | None) -> bool:
    """Beside a verb, either team's goals may come first."""
    orders = [half_time, half_time[::-1]] if outcome else [half_time]
    return any(first <= goals[0] and second <= goals[1] for first, second in orders)
