"""What has been made of one line so far, and which of its games a word belongs to."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from grammar.league.game import Game
from grammar.league.lexer import Word
from grammar.text import fold


@dataclass(slots=True)
class LineReading:
    """What is said outside every game is kept here, and the rest with its game."""

    line: str
    games: list[Game] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)  # of the games' own phrases
    date: Word | None = None  # that opens the line
    unused: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)

    @property
    def is_doubted(self) -> bool:
        return bool(self.doubtful) or any(game.doubtful for game in self.games)

    def text_of(self, words: Sequence[Word]) -> str:
        return self.line[words[0].start : words[-1].end]

    def open(self, game: Game) -> None:
        self.games.append(game)
        self.starts.append(game.start)

    def game_at(self, words: Sequence[Word], leads: bool = False) -> Game | None:
        """The one that these words follow, or lead into. It is stretched to hold them."""
        if not self.games:
            return None
        place = bisect_right(self.starts, words[0].start) - 1 + leads
        game = self.games[min(max(place, 0), len(self.games) - 1)]
        start, end = words[0].start, words[-1].end
        game.start = min(game.start, start - (self.line[start - 1 : start] in tuple("(（[")))
        game.end = max(game.end, end + (self.line[end : end + 1] in tuple(")）]")))
        return game

    def leads_on(self, word: Word) -> bool:
        """Whether it stands at the head of a later game, as in "…, postponed: Greens v Golds"."""
        place = bisect_right(self.starts, word.start)
        if not 0 < place < len(self.starts):
            return False
        before = fold(self.line[max(word.start - 3, 0) : word.start]).rstrip()
        after = fold(self.line[word.end : self.starts[place]][:3]).strip()
        return after.startswith(":") or (not after and before.endswith((",", ".", "。")))

    def is_before_the_games(self, position: int) -> bool:
        return not self.starts or position < self.starts[0]

    def doubt(self, words: Sequence[Word]) -> None:
        (self.game_at(words) or self).doubtful.append(self.text_of(words))
