"""From the parser's tree for one phrase to what it says."""

from __future__ import annotations

from lark import Token, Tree

from core.promotion.event import GOR_CEILING, Form, Rated, RatingSystem, Record, RoundResult, Rule
from core.promotion.ladder import HIGHEST_DAN, LOWEST_KYU, kyu
from core.promotion.query import Query
from grammar.promotion import phrases
from grammar.promotion.mistakes import Excerpt, PhrasingMistake
from grammar.promotion.numbers import amount, share
from grammar.promotion.phrases import Phrase
from grammar.promotion.words import compiled
from grammar.vocabulary import words_for
from grammar.vocabulary.numbers import whole

_NUMBERS = ("INT", "DECIMAL", "PERCENT", "TENTHS", "SPLIT", "EVENS")
_MOST_HALVES = 1e9
_RATING_LIMITS: dict[RatingSystem, int] = {"elo": 4000, "gor": GOR_CEILING}
RESULT_OF_LETTER = {
    letter: result
    for result in RoundResult
    for letter in words_for(f"promotion.letters.{result.name.lower()}")
}


def read_phrase(message: str, tree: Tree[Token]) -> Phrase:
    reader = _PhraseReader(message, tree)
    meaning: Phrase | Query = getattr(reader, tree.data)()
    return phrases.Statement(reader.excerpt, meaning) if isinstance(meaning, Query) else meaning


def checked_rank(number: int, is_dan: bool, excerpt: Excerpt) -> int:
    if not 1 <= number <= (HIGHEST_DAN if is_dan else LOWEST_KYU):
        raise excerpt.mistake(PhrasingMistake.NO_SUCH_RANK, "5of7")
    return number if is_dan else kyu(number)


class _PhraseReader:
    """Has a method for each kind of phrase in the grammar, under the same name."""

    def __init__(self, message: str, tree: Tree[Token]) -> None:
        self._tree = tree
        self._tokens = list(tree.scan_values(lambda value: isinstance(value, Token)))
        self._types = {token.type for token in self._tokens}
        self._numbers = [token for token in self._tokens if token.type in _NUMBERS]
        first, last = self._tokens[0], self._tokens[-1]
        self.excerpt = Excerpt(message, first.start_pos or 0, last.end_pos or 0)

    def fraction(self) -> Query:
        points, games = self._numbers
        return Query(rule=Rule(self._halves(points), whole(games)))

    def best_of(self) -> Query:
        games = self._whole()
        if games % 2 == 0:
            raise self.excerpt.mistake(PhrasingMistake.EVEN_BEST_OF, f"{games // 2 + 1}of{games}")
        return Query(rule=Rule.majority_of(games))

    def first_to(self) -> Query:
        return Query(rule=Rule.majority_of(2 * self._whole() - 1))

    def race(self) -> Query:
        wins, losses = self._numbers if "BEFORE" in self._types else reversed(self._numbers)
        halves = self._halves(wins)
        return Query(rule=Rule(halves, games=(halves + 1) // 2 + whole(losses) - 1))

    def games(self) -> Phrase:
        return phrases.GameCount(self.excerpt, self._whole())

    def wins(self) -> Phrase:
        halves = self._halves(self._numbers[0])
        return phrases.WinCount(self.excerpt, halves)

    def losses(self) -> Phrase:
        return phrases.LossCount(self.excerpt, self._whole())

    def draws(self) -> Phrase:
        return phrases.DrawCount(self.excerpt, self._whole())

    def score(self) -> Query:
        if "COMPACT_RECORD" in self._types:
            return Query(record=_compact_record(self._tokens[0]))
        if len(self._numbers) == 3:  # chess writes wins, draws, losses, and others put draws last
            wins, second, third = self._numbers
            offers = (f"{wins}W{second}L{third}D", f"{wins}W{second}D{third}L")
            raise self.excerpt.mistake(PhrasingMistake.THREE_NUMBERS, *offers)
        own, other = map(self._halves, self._numbers)
        if own % 2 != other % 2:
            raise self.excerpt.mistake(PhrasingMistake.NOT_HALF_POINTS, f"{own // 2}-{other // 2}")
        return Query(record=Record(wins=own // 2, losses=other // 2, draws=own % 2))

    def results(self) -> Phrase:
        (token,) = self._tokens
        if token.type == "A_BYE":
            return phrases.ResultRun(self.excerpt, (RoundResult.BYE,))
        return phrases.ResultRun(self.excerpt, tuple(RESULT_OF_LETTER[letter] for letter in token))

    def rank(self) -> Query:
        return Query(rank=self._rank())

    def sought(self) -> Phrase:
        says_to = compiled("[-→]|<to>").match(self.excerpt.text.lower())
        return phrases.SoughtRank(self.excerpt, self._rank(), ends_a_climb=bool(says_to))

    def to_dan(self) -> Phrase:
        return phrases.SoughtRank(self.excerpt, rank=1, ends_a_climb=False)

    def win_rate(self) -> Phrase:
        return phrases.WinRate(self.excerpt, self._chance())

    def rated(self) -> Query:
        system: RatingSystem = "gor" if self._tokens[0].type == "GOR" else "elo"
        own, other = map(amount, self._numbers)
        limit = _RATING_LIMITS[system]
        if max(own, other) >= limit:
            offer = f"{system} 2100 vs 2000"
            raise self.excerpt.mistake(PhrasingMistake.RATING, offer, limit=limit)
        return Query(strength=Rated(system, own, other))

    def form(self) -> Query:
        inner = [child.data for child in self._tree.children if isinstance(child, Tree)]
        numbers = [int(amount(token)) for token in self._numbers]
        wins, games = reversed(numbers) if "games" in inner else numbers
        if "DASH" in self._types or "losses" in inner:  # so the second number is the losses
            games += wins
        if wins > games or not games or "DECIMAL" in self._types:
            offers = (f"form {games}/{wins}", "form 12/20")
            raise self.excerpt.mistake(PhrasingMistake.IMPOSSIBLE_FORM, *offers)
        return Query(strength=Form(wins, games))

    def draw(self) -> Query:
        return Query(draw=self._chance())

    def tries(self) -> Query:
        return Query(tries=self._whole())

    def target(self) -> Query:
        return Query(target=self._chance(may_be_zero=False))

    def by_round(self) -> Query:
        return Query(by_round=True)

    def players(self) -> Query:
        return Query(players=self._whole())

    def pairing(self) -> Query:
        return Query(swiss="SWISS" in self._types)

    def spread(self) -> Query:
        return Query(spread=self._whole())

    def top(self) -> Query:
        return Query(top=self._whole() if "INT" in self._types else share(self._numbers[0]))

    def bare(self) -> Phrase:
        return phrases.BareNumber(self.excerpt, self._whole())

    def _whole(self) -> int:
        return whole(self._numbers[0])

    def _rank(self) -> int:
        return checked_rank(self._whole(), "DAN" in self._types, self.excerpt)

    def _halves(self, token: Token) -> int:
        halves = 2 * amount(token)
        if halves > _MOST_HALVES or halves % 1:
            raise self.excerpt.mistake(PhrasingMistake.NOT_HALF_POINTS, "4.5of7")
        return int(halves)

    def _chance(self, may_be_zero: bool = True) -> float:
        token = self._numbers[0]
        excerpt = self.excerpt
        before = excerpt.message[excerpt.start : token.start_pos]
        after = excerpt.message[token.end_pos : excerpt.stop]
        value = share(token)
        if token.type == "INT":  # after a word such as "win rate", 60 can only be a percentage
            if 0 < value <= 10:
                offers = (f"{before}{value * 10:g}%", f"{before}{value:g}%")
                raise excerpt.mistake(PhrasingMistake.BARE_NUMBER, *offers)
            value /= 100
        if value > 1 or (value == 0 and not may_be_zero):
            likely = f"{value:g}%" if token.type == "DECIMAL" and 1 < value <= 100 else "60%"
            raise excerpt.mistake(PhrasingMistake.NOT_A_CHANCE, before + likely + after)
        return value


def _compact_record(text: str) -> Record:
    """Such as 3w1l."""
    counts = {
        RESULT_OF_LETTER[letter]: int(count)
        for count, letter in compiled(r"([0-9]+)(\D)").findall(text)
    }
    return Record(
        wins=counts.get(RoundResult.WIN, 0),
        losses=counts.get(RoundResult.LOSS, 0),
        draws=counts.get(RoundResult.DRAW, 0),
    )
