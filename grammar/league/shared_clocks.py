"""Which games each clock is for. Beside a match in play, no score is final unless it is said to be."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from core.league.finding import MatchForm, TypedMatch
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.fan_words import of_kind
from grammar.league.lexer import Word
from grammar.league.supposed_words import MARKS, is_of_sort, text_for_offer

_OF_ALL = ("BOTH", "ALL", "EACH")
_SMALL = ("FILLER", "AT", "VERSUS", "GAMES")


class ClockSharing:
    """Games are given by their places in `matches`, which are in the order typed."""

    def __init__(self, text: str, words: Sequence[Word], matches: Sequence[TypedMatch]) -> None:
        self._text = text
        self._words = [word for word in words if word.kind not in _SMALL]
        self._matches = matches
        self._starts = [match.positions.line for match in matches]
        self._breaks = [word.start for word in of_kind(words, "BREAK")]
        self._marks = [word.start for word in of_kind(words, *MARKS, "AND")]
        self._final = (
            {self._game_of(word) for word in of_kind(words, "FULL_TIME")} if matches else set()
        )
        self._open = [
            index
            for index, match in enumerate(matches)
            if match.form is MatchForm.SCORE and index not in self._final
        ]

    def by_game(self, clocks: Sequence[Word]) -> dict[int, Word]:
        found: dict[int, Word] = {}
        for place, clock in enumerate(clocks):
            since = clocks[place - 1].start if place else -1
            until = clocks[place + 1].start if place + 1 < len(clocks) else len(self._text)
            if self._leads(clock, clocks):
                games = self._games_after(clock, until, is_only_one=len(clocks) == 1)
            else:
                games = self._games_before(clock, since, until)
            if not games or not found.keys().isdisjoint(games):
                raise Mistake(LeagueMistake.NOT_OF_A_LIVE_MATCH, found=clock.text)
            found |= dict.fromkeys(games, clock)
        unclear = [index for index in self._open if index not in found]
        for word in of_kind(self._words, "STANDING"):
            if self._matches and self._game_of(word) not in found:
                raise Mistake(LeagueMistake.NOT_OF_A_LIVE_MATCH, found=word.text)
        if clocks and unclear:
            raise self._over_or_not(unclear, clocks)
        return found

    def _line(self, position: int) -> int:
        return bisect_right(self._breaks, position)

    def _phrase(self, position: int) -> int:
        return bisect_right(self._marks, position)

    def _end(self, game: int) -> int:
        return self._starts[game] + len(self._matches[game].line)

    def _game_of(self, word: Word) -> int:
        """The one that it stands in or after, unless it heads the next, as in "FT: Reds 2-1 Blues"."""
        following = bisect_right(self._starts, word.start)
        if not following or following == len(self._starts) or word.start < self._end(following - 1):
            return max(following - 1, 0)
        if self._phrase(word.start) == self._phrase(self._end(following - 1) - 1):
            return following - 1
        heads = self._text[word.end : self._starts[following]].strip() in ("", ":", "：")
        return following if heads else following - 1

    def _games_on_line(self, clock: Word) -> list[int]:
        line = self._line(clock.start)
        return [index for index, start in enumerate(self._starts) if self._line(start) == line]

    def _leads(self, clock: Word, clocks: Sequence[Word]) -> bool:
        """The first of a line decides for that line, and the first of all for those that stand alone."""
        games = self._games_on_line(clock)
        if not games:
            return bool(self._starts) and clocks[0].start < self._starts[0]
        first = next(one for one in clocks if self._line(one.start) == self._line(clock.start))
        return first.start < self._starts[games[0]]

    def _games_after(self, clock: Word, until: int, is_only_one: bool) -> list[int]:
        on_line = self._games_on_line(clock)
        has_colon = self._text[clock.end :].lstrip()[:1] in (":", "：")
        opens_message = clock.start < self._starts[0]
        is_heading = not on_line or (is_only_one and has_colon and opens_message)
        games = [
            i
            for i, start in enumerate(self._starts)
            if clock.start < start < until and (is_heading or i in on_line)
        ]
        return [index for index in games if index in self._open] or [
            i for i in games[:1] if i not in self._final
        ]

    def _games_before(self, clock: Word, since: int, until: int) -> list[int]:
        games = [index for index, start in enumerate(self._starts) if since < start < clock.start]
        if not games:
            return []
        last = games[-1]
        stands_between = not self._games_on_line(clock) and any(
            clock.start < start < until for start in self._starts
        )
        if stands_between:
            return []
        shared = [index for index in games if index in self._open]
        if shared and self._covers(clock, games):
            return shared
        return [] if last in self._final else [last]

    def _covers(self, clock: Word, games: Sequence[int]) -> bool:
        """As in "…, 60 mins", "… both 60'", "… at half time" and "… and Golds 0-0 Town 60'"."""
        place = self._words.index(clock)
        before = self._words[place - 1]
        after = self._words[place + 1 : place + 2]
        if (
            before.kind in (*_OF_ALL, *MARKS)
            or of_kind(after, *_OF_ALL)
            or is_of_sort(clock, "covering")
        ):
            return True
        start = self._starts[games[-1]]
        return [word.kind for word in self._words if word.start < start][-1:] == ["AND"]

    def _over_or_not(self, games: Sequence[int], clocks: Sequence[Word]) -> Mistake:
        def with_each(remarks: Sequence[str]) -> str:
            text = self._text
            for game, remark in reversed(list(zip(games, remarks, strict=True))):
                text = f"{text[: self._end(game)]} {remark}{text[self._end(game) :]}"
            return text

        nearest = [min(clocks, key=lambda one: abs(one.start - self._end(game))) for game in games]
        final = text_for_offer("final", self._text)
        offers = [with_each([clock.text for clock in nearest]), with_each([final] * len(games))]
        found = self._matches[games[0]].line
        return Mistake(LeagueMistake.OVER_OR_IN_PLAY, 0, offers, found=found, line=self._text)
