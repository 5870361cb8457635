"""The words of a line that no phrase takes: a verb, chatter, or a reason to ask."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from core.league.meetings import ResultVerb
from grammar.league.doubts import explains_a_clearing, raises_doubt, takes_back
from grammar.league.game import is_level
from grammar.league.lexer import FLOATING, NAMES, VERBS, Word
from grammar.league.line_reading import LineReading
from grammar.text import fold
from grammar.vocabulary import words_for

_OF_CHATTER = NAMES | {"NUMBER", "AND", "TO", "AT", "BY", "AGAINST"}
_OF_STATUS = frozenset({"POSTPONED", "VOID", "WALKOVER", "CONCEDED"})
_ALSO_OF_GOALS = words_for("league.two_meanings.conceded")


class LeftoverJudge:
    def __init__(self, reading: LineReading, words: Sequence[Word], knows_teams: bool) -> None:
        self._reading = reading
        self._line = reading.line
        self._knows_teams = knows_teams
        names = (name for game in reading.games for name in game.said.names)
        self._name_edges = {edge for name in names for edge in (name.start, name.end)}
        self._filler_starting = {word.start: word for word in words if word.kind == "FILLER"}
        self._filler_ending = {word.end: word for word in self._filler_starting.values()}
        neighbours = list(pairwise(word for word in words if word.kind not in FLOATING))
        self._status_after = {word: after for word, after in neighbours if after.kind in _OF_STATUS}
        # "Reds conceded late" is about a goal, and no walkover.
        self._after_conceded = {
            word
            for before, word in neighbours
            if before.kind == "CONCEDED" and fold(before.text) in _ALSO_OF_GOALS
        }

    def judge(self, run: Sequence[Word]) -> None:
        reading = self._reading
        if all(word.kind == "AND" for word in run) or (len(run) == 1 and self._took_verb(run[0])):
            return
        is_draw = all(word.meaning == "draw" for word in run)
        if is_draw and (game := reading.game_at(run)) and is_level(game.said.goals):
            return
        whole = self._with_fillers(run)
        if (status := self._status_after.get(run[-1])) and takes_back(reading.text_of(run)):
            reading.doubt([*run, status])
        elif self._is_doubtful(run):
            reading.doubt(run)
            reading.game_at(whole)  # so that an offer drops them too
        else:
            reading.unused.append(reading.text_of(whole))

    def _is_doubtful(self, run: Sequence[Word]) -> bool:
        games = self._reading.games
        text = self._reading.text_of(run)
        kinds = {word.kind for word in run}
        if not kinds <= _OF_CHATTER or (raises_doubt(text) and not self._explains_a_clearing(text)):
            return True
        if self._is_sender(run):
            return False
        is_half_a_game = "TEAM" in kinds and ("NUMBER" in kinds or not games)
        return (
            is_half_a_game
            or kinds == {"TEAM"}
            or run[0] in self._after_conceded
            or self._touches_a_name(run)
            or (not self._knows_teams and self._may_be_of_a_name(run))
            or (run[0].text[0].isdigit() and bool(games))
        )

    def _explains_a_clearing(self, text: str) -> bool:
        """As in "scrap Reds v Blues, it's being replayed"."""
        games = self._reading.games
        return len(games) == 1 and games[0].verb is ResultVerb.CLEAR and explains_a_clearing(text)

    def _with_fillers(self, run: Sequence[Word]) -> list[Word]:
        """The ends of all of "what a great game"."""
        first, last = run[0], run[-1]
        ending, starting = self._filler_ending, self._filler_starting
        while filler := ending.get(first.start - 1) or ending.get(first.start):
            first = filler
        while filler := starting.get(last.end + 1) or starting.get(last.end):
            last = filler
        return [first, last]

    def _may_be_of_a_name(self, run: Sequence[Word]) -> bool:
        """As in "Washington, DC", and wherever no mark sets the words off."""
        before = self._line[max(run[0].start - 9, 0) : run[0].start].rstrip()
        pieces = self._reading.text_of(run).split()
        return before[-1:].isalnum() or all(piece[0].isupper() for piece in pieces)

    def _is_sender(self, run: Sequence[Word]) -> bool:
        end = run[-1].end
        opens_line = bool(self._reading.games) and self._reading.is_before_the_games(end)
        return opens_line and fold(self._line[end]) == ":"

    def _touches_a_name(self, run: Sequence[Word]) -> bool:
        """It may then be part of the name, as in "Ashby Reserves"."""
        start, end = run[0].start, run[-1].end
        before = self._line[max(start - 9, 0) : start]
        after = self._line[end : end + 9]
        start -= len(before) - len(before.rstrip(" -" if before[-1:] == "-" else " "))
        end += len(after) - len(after.lstrip())
        return start in self._name_edges or end in self._name_edges

    def _took_verb(self, word: Word) -> bool:
        """A verb opens or closes the line, or else opens one of its later games."""
        opens_a_game = word.kind == "WORDS" and self._reading.leads_on(word)
        verb = word.meaning if word.kind == "VERB" else opens_a_game and VERBS.get(fold(word.text))
        game = self._reading.game_at([word], leads=opens_a_game) if verb else None
        if game and verb:
            game.verb = ResultVerb(verb)
        return game is not None
