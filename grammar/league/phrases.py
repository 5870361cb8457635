"""What each phrase of `lines.lark` says."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lark import Token, Transformer

from core.league.data import Score, Side
from core.league.finding import MatchForm
from grammar.league.lexer import NAMES, Word, goals_of
from grammar.text import fold
from grammar.vocabulary import words_for

_OUTCOMES = {"win": MatchForm.WIN, "loss": MatchForm.LOSS, "draw": MatchForm.DRAW}


@dataclass(frozen=True, slots=True, kw_only=True)
class Phrase:
    """With two names it is a game. With fewer it is a remark, and its outcome is that team's."""

    names: tuple[Word, ...] = ()
    goals: Score | None = None  # in the order typed
    outcome: MatchForm | None = None  # for the first name
    status: MatchForm | None = None  # postponed or void
    new_day: str = ""  # of a postponed game, folded
    walkover: bool = False
    awarded_to: Side | None = None
    ground: Side | None = None
    half_time: Score | None = None
    is_final: bool = False  # its goals are said to be those at full time
    shootout: bool = False


def _names(words: Sequence[Word]) -> tuple[Word, ...]:
    return tuple(word for word in words if word.kind in NAMES)


def _meaning(words: Sequence[Word], kind: str) -> str:
    return next((word.meaning for word in words if word.kind == kind), "")


def _has(words: Sequence[Word], kind: str) -> bool:
    return any(word.kind == kind for word in words)


def _says(words: Sequence[Word], entry: str) -> bool:
    return any(fold(word.text) in words_for(f"league.two_meanings.{entry}") for word in words)


class PhraseReader(Transformer[Token, Phrase]):
    def __init__(self, words: Sequence[Word]) -> None:
        super().__init__()
        self._words = words

    def __default_token__(self, token: Token) -> Word:
        return self._words[int(token)]

    def scored(self, words: list[Word]) -> Phrase:
        ground = Side.AWAY if _has(words, "AT") else None
        return Phrase(names=_names(words), goals=goals_of(words), ground=ground)

    fixture = score = scored

    def decided(self, words: list[Word]) -> Phrase:
        outcome = _OUTCOMES[_meaning(words, "OUTCOME")]
        is_passive = outcome is MatchForm.WIN and _has(words, "BY")  # thrashed by
        return Phrase(
            names=_names(words),
            goals=goals_of(words),
            outcome=MatchForm.LOSS if is_passive else outcome,
            ground=Side.AWAY if _has(words, "AT") else None,
        )

    outcome = decided

    def passive(self, words: list[Word]) -> Phrase:
        """Nobody is "lost" by another, so nothing is taken from that."""
        if _meaning(words, "OUTCOME") == "loss":
            return Phrase(names=_names(words))
        return self.decided(words)

    def shared(self, words: list[Word]) -> Phrase:
        """In "Reds v Blues won 2-1" nothing says who won, so only a draw is taken from it."""
        is_draw = _meaning(words, "OUTCOME") == "draw"
        if not is_draw:
            return Phrase(names=_names(words))
        return Phrase(names=_names(words), goals=goals_of(words), outcome=MatchForm.DRAW)

    def in_favour(self, words: list[Word]) -> Phrase:
        """A 2-1 loss to Reds is their win, and a 2-1 loss for Reds is not."""
        outcome = _OUTCOMES[_meaning(words, "OUTCOME") or "win"]
        if outcome is MatchForm.LOSS or _says(words, "defeat"):
            outcome = MatchForm.LOSS if _says(words, "for") else MatchForm.WIN
        ground = Side.AWAY if _has(words, "AT") else None
        return Phrase(names=_names(words), goals=goals_of(words), outcome=outcome, ground=ground)

    def put_off(self, words: list[Word]) -> Phrase:
        status = MatchForm.VOID if _has(words, "VOID") else MatchForm.POSTPONED
        return Phrase(names=_names(words), status=status, new_day=_meaning(words, "POSTPONED"))

    status = both_put_off = put_off

    def walkover(self, words: list[Word]) -> Phrase:
        side = _meaning(words, "SIDE_WALKOVER")
        if side:
            return Phrase(names=_names(words), walkover=True, awarded_to=Side(side))
        is_won = _names(words) and _meaning(words, "OUTCOME") in ("", "win")
        if not is_won:
            return Phrase(names=_names(words), walkover=True)
        return Phrase(
            names=_names(words), goals=goals_of(words), walkover=True, outcome=MatchForm.WIN
        )

    given = walked_over = walkover

    def forfeit(self, words: list[Word]) -> Phrase:
        outcome = MatchForm.LOSS if _names(words) else None
        return Phrase(names=_names(words), walkover=True, outcome=outcome)

    conceded = forfeit

    def conceded_to(self, words: list[Word]) -> Phrase:
        """In "Reds conceded, Blues lost" the two halves disagree, so nobody is given the game."""
        if _meaning(words, "OUTCOME") not in ("", "win"):
            return Phrase(names=_names(words), walkover=True)
        return replace(self.forfeit(words), goals=goals_of(words))

    def full_time(self, words: list[Word]) -> Phrase:
        return Phrase(goals=goals_of(words), is_final=True)

    def half_time(self, words: list[Word]) -> Phrase:
        return Phrase(half_time=goals_of(words))

    def shootout(self, words: list[Word]) -> Phrase:
        return Phrase(shootout=True)

    def nothing(self, words: list[Word]) -> Phrase:
        return Phrase()
