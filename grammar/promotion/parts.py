"""What each part of a question says, taken by itself."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from lark import Token, Tree

from core.mistakes import Mistake
from core.promotion.event import GOR_CEILING, Form, Rated, Record, Rule
from core.promotion.ladder import HIGHEST_DAN, LOWEST_KYU, kyu
from grammar.promotion.words import amount, share, whole

_NUMBERS = ("INT", "DECIMAL", "PERCENT", "SPLIT")
_RESULTS = {"w": "w胜赢", "l": "l负输败", "d": "d和平"}
_RESULT_WORDS = {
    "won": "w",
    "win": "w",
    "lost": "l",
    "loss": "l",
    "drew": "d",
    "bye": "b",
    "轮空": "b",
}


class PhrasingMistake(Enum):
    UNEXPECTED = auto()
    UNFINISHED = auto()
    BARE_NUMBER = auto()
    WINS_ALONE = auto()
    RULE_OR_RECORD = auto()
    THREE_NUMBERS = auto()
    SAID_TWICE = auto()
    NOT_A_CHANCE = auto()
    NOT_HALF_POINTS = auto()
    EVEN_BEST_OF = auto()
    IMPOSSIBLE_FORM = auto()
    RATING = auto()
    NO_SUCH_RANK = auto()
    LADDER_RUNG = auto()
    LADDER_OVERLAP = auto()


@dataclass(frozen=True, slots=True)
class Part:
    kind: str
    value: Any
    start: int
    stop: int


class PartReader:
    def __init__(self, typed: str) -> None:
        self.typed = typed

    def doubt(
        self, kind: PhrasingMistake, part: Part, *replacements: str, **values: object
    ) -> Mistake:
        before, after = self.typed[: part.start], self.typed[part.stop :]
        offers = [" ".join(f"{before} {each} {after}".split()) for each in replacements]
        return Mistake(kind, part.start, offers, found=self.typed[part.start : part.stop], **values)

    def read(self, tree: Tree[Token]) -> Part:
        tokens = list(tree.scan_values(lambda value: isinstance(value, Token)))
        place = Part(str(tree.data), None, tokens[0].start_pos or 0, tokens[-1].end_pos or 0)
        kind, value = self._meaning(tree, tokens, place)
        return Part(kind, value, place.start, place.stop)

    def _meaning(self, tree: Tree[Token], tokens: list[Token], place: Part) -> tuple[str, object]:
        kind, types = place.kind, [token.type for token in tokens]
        numbers = [token for token in tokens if token.type in _NUMBERS]
        match kind:
            case "fraction":
                return "rule", Rule(self._halves(numbers[0], place), whole(numbers[1]))
            case "best_of" | "first_to":
                games = whole(numbers[0]) if kind == "best_of" else 2 * whole(numbers[0]) - 1
                if games % 2 == 0:
                    raise self.doubt(
                        PhrasingMistake.EVEN_BEST_OF, place, f"{games // 2 + 1}of{games}"
                    )
                return "rule", Rule(games + 1, games)
            case "race":
                wins, losses = numbers if "BEFORE" in types else numbers[::-1]
                halves = self._halves(wins, place)
                return "rule", Rule(halves, (halves + 1) // 2 + whole(losses) - 1)
            case "wins":
                past = tokens[0] == "won" or "了" in tokens[0]
                return "won" if past else kind, self._halves(numbers[0], place)
            case "score":
                return "record", self._score(tokens[0], numbers, place)
            case "results":
                return kind, _RESULT_WORDS.get(tokens[0]) or _letters(tokens[0])
            case "rank" | "sought":
                return kind, self.rank(whole(numbers[0]), "DAN" in types, place)
            case "to_dan":
                return "sought", 1
            case "strength" | "draw" | "target":
                return kind, self._chance(numbers[0], place)
            case "rated":
                return "ability", self._rated(tokens[0], numbers, place)
            case "form":
                return "ability", self._form(
                    tree, types, [int(amount(each)) for each in numbers], place
                )
            case "top":
                return kind, share(numbers[0]) if "PERCENT" in types else whole(numbers[0])
            case "pairing":
                return "swiss", "SWISS" in types
        return kind, whole(numbers[0]) if numbers else True

    def rank(self, number: int, is_dan: bool, place: Part) -> int:
        if not 1 <= number <= (HIGHEST_DAN if is_dan else LOWEST_KYU):
            raise self.doubt(PhrasingMistake.NO_SUCH_RANK, place, "5of7")
        return number if is_dan else kyu(number)

    def _halves(self, token: Token, place: Part) -> int:
        halves = 2 * amount(token)
        if halves > 1e9 or halves % 1:
            raise self.doubt(PhrasingMistake.NOT_HALF_POINTS, place, "4.5of7")
        return int(halves)

    def _chance(self, token: Token, place: Part) -> float:
        value = share(token)
        word = self.typed[place.start : token.start_pos]
        if token.type == "INT":  # after a word such as "win rate", 60 can only be a percentage
            if 0 < value <= 10:
                raise self.doubt(
                    PhrasingMistake.BARE_NUMBER,
                    place,
                    f"{word}{value * 10:g}%",
                    f"{word}{value:g}%",
                )
            value /= 100
        if value > 1 or (value == 0 and place.kind == "target"):
            likely = f"{value:g}%" if token.type == "DECIMAL" and 1 < value <= 100 else "60%"
            raise self.doubt(
                PhrasingMistake.NOT_A_CHANCE,
                place,
                word + likely + self.typed[token.end_pos : place.stop],
            )
        return value

    def _score(self, first: Token, numbers: list[Token], place: Part) -> Record:
        if first.type == "COMPACT":
            counts = {letter: int(count) for count, letter in re.findall("([0-9]+)([wld])", first)}
            return Record(*(counts.get(letter, 0) for letter in "wld"))
        if len(numbers) == 3:  # chess writes wins, draws, losses, and others put the draws last
            a, b, c = numbers
            raise self.doubt(PhrasingMistake.THREE_NUMBERS, place, f"{a}W{b}L{c}D", f"{a}W{b}D{c}L")
        own, other = (self._halves(each, place) for each in numbers)
        if own % 2 != other % 2:
            raise self.doubt(PhrasingMistake.NOT_HALF_POINTS, place, f"{own // 2}-{other // 2}")
        return Record(own // 2, other // 2, own % 2)

    def _rated(self, word: Token, numbers: list[Token], place: Part) -> Rated:
        system, (own, other) = "gor" if word == "gor" else "elo", map(amount, numbers)
        limit = GOR_CEILING if system == "gor" else 4000
        if max(own, other) >= limit:
            raise self.doubt(PhrasingMistake.RATING, place, f"{system} 2100 vs 2000", limit=limit)
        return Rated(system, own, other)

    def _form(self, tree: Tree[Token], types: list[str], numbers: list[int], place: Part) -> Form:
        inner = [child.data for child in tree.children if isinstance(child, Tree)]
        wins, games = numbers[::-1] if "games" in inner else numbers
        games += wins if "DASH" in types or "losses" in inner else 0
        if wins > games or not games or "DECIMAL" in types:
            raise self.doubt(
                PhrasingMistake.IMPOSSIBLE_FORM, place, f"form {games}/{wins}", "form 12/20"
            )
        return Form(wins, games)


def _letters(text: str) -> str:
    return "".join(letter for each in text for letter, signs in _RESULTS.items() if each in signs)
