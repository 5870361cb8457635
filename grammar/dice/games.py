"""Read a game's roll, such as `v5 6 hunger 2`, by the parameters that the game declares."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import assert_never

from core.dice.expression import Expression
from core.dice.game import Game, GameRoll, Parameter, Written
from core.dice.questions import Question, Total
from core.games import GAMES
from core.mistakes import Mistake
from grammar.dice import keywords
from grammar.dice.labels import holds_mechanics
from grammar.dice.mistakes import NotationMistake
from grammar.text import fold
from grammar.vocabulary import any_of, words_for


def names_of(game: Game) -> tuple[str, ...]:
    return game.name, *game.aliases, *words_for(f"games.names.{game.name}")


GAME_BY_NAME = {name: game for game in GAMES.values() for name in names_of(game)}
GAME_NAME = re.compile(f"({any_of(GAME_BY_NAME)})(?![a-z_])")

_DAMAGE = re.compile(rf"\s*(?:dmg|damage|{keywords.DAMAGE}):?")
_AFTER_DAMAGE = re.compile(
    r"(?<![a-z])(?:(?:ac|vs)\s*[0-9]|(?:dis)?adv(?:antage)?\b|dis\b|with\s)"
    f"|{keywords.EITHER_ADVANTAGE}"
)
_COMMENT = re.compile(r"#|(?<!\S)!(?=\s+\S)")


def read_game(game: Game, typed: str, read_damage: Callable[[str], Question]) -> Question:
    """`typed` is what follows the game's name."""
    return extend_game(Question(GameRoll(game, {})), typed, read_damage)


def extend_game(earlier: Question, typed: str, read_damage: Callable[[str], Question]) -> Question:
    """Add to a game's roll, as `bow+2 adv` does to the macro `bow`."""
    assert isinstance(earlier.form, GameRoll)
    comment = ""
    if found := _COMMENT.search(fold(typed)):
        typed, comment = typed[: found.start()], typed[found.end() :]
    reader = _ArgumentReader(earlier.form, typed, read_damage)
    form = reader.read()
    label = " ".join(" ".join([*reader.labels, comment]).split())
    return replace(earlier, form=form, label=label or earlier.label)


def _words_of(game: Game, parameter: Parameter) -> tuple[str, ...]:
    if parameter.written is not Written.AFTER_NAME:
        return ()
    translations = words_for(f"games.parameters.{game.name}.{parameter.name}")
    return parameter.name, *parameter.aliases, *translations


@cache
def _pattern(game_name: str, parameter: Parameter) -> re.Pattern[str]:
    """Its one group is the number."""
    match parameter.written:
        case Written.BARE:
            return re.compile(r"\s*([0-9]{1,9})(?![0-9.]|d[0-9])")
        case Written.SIGNED:
            return re.compile(r"\s*([-+]?\s*[0-9]{1,9})(?![0-9d.])")
        case Written.AS_DIE:
            words = "d"
        case Written.AFTER_NAME:
            words = any_of(_words_of(GAMES[game_name], parameter))
        case _:
            assert_never(parameter.written)
    number = r"(?:[\s:]*([0-9]{1,9})(?![0-9d.]))"
    if parameter.alone is not None:
        number += "?"
    return re.compile(rf"[\s,]*(?:with\s+|vs\s+|1(?=d))?{words}(?![a-z]){number}")


class _ArgumentReader:
    def __init__(
        self, earlier: GameRoll, typed: str, read_damage: Callable[[str], Question]
    ) -> None:
        self._game, self._read_damage = earlier.game, read_damage
        self._text = fold(typed).rstrip()
        self._typed = typed[: len(self._text)]
        self._position = 0
        self._arguments = dict(earlier.arguments)
        self._damage: Expression | None = earlier.damage
        self._given_here: set[str] = set()
        self.labels: list[str] = []

    def read(self) -> GameRoll:
        while self._position < len(self._text):
            if not (self._take_damage() or self._take_argument()):
                self._take_label()
        for parameter in self._game.parameters:
            self._settle(parameter)
        return GameRoll(self._game, self._arguments, self._damage)

    def _mistake(self, kind: NotationMistake, **values: object) -> Mistake:
        return Mistake(kind, None, [self._game.example], game=self._game.name, **values)

    def _take_damage(self) -> bool:
        word = _DAMAGE.match(self._text, self._position) if self._game.takes_damage else None
        if not word:
            return False
        following = _AFTER_DAMAGE.search(self._text, word.end())
        self._position = following.start() if following else len(self._text)
        written = slice(word.end(), self._position)
        # Nothing at all would be read as a d20, and a lone sign is refused as unfinished.
        damage = self._read_damage(self._typed[written] if self._text[written].strip() else "+")
        if not isinstance(damage.form, Total) or damage.repeats > 1:
            raise self._mistake(NotationMistake.NOT_FOR_GAME, found=damage.mechanics)
        self._damage = damage.form.expression
        self.labels.append(damage.label or "")
        return True

    def _take_argument(self) -> bool:
        has_sign = self._text[self._position :].lstrip().startswith(("+", "-"))
        for parameter in self._game.parameters:
            adds_up = parameter.written is Written.SIGNED
            if parameter.name in self._given_here and not (adds_up and has_sign):
                continue
            found = _pattern(self._game.name, parameter).match(self._text, self._position)
            if found:
                value = int("".join(found[1].split())) if found[1] else parameter.alone or 0
                if adds_up:
                    value += self._arguments.get(parameter.name, 0)
                self._arguments[parameter.name] = value
                self._given_here.add(parameter.name)
                self._position = found.end()
                return True
        return False

    def _take_label(self) -> None:
        """All the rest, unless some of it looks like a part of the roll."""
        game, rest = self._game, self._text[self._position :].strip()
        own_words = {word for parameter in game.parameters for word in _words_of(game, parameter)}
        own_words.discard("vs")  # as in "save vs poison"
        label = self._typed[self._position :]
        if (
            holds_mechanics(rest)
            or own_words.intersection(rest.split())
            or (game.takes_damage and _DAMAGE.search(rest))
        ):
            raise self._mistake(NotationMistake.NOT_FOR_GAME, found=label.strip())
        self.labels.append(label)
        self._position = len(self._text)

    def _settle(self, parameter: Parameter) -> None:
        value = self._arguments.get(parameter.name, parameter.default)
        if value is None:
            if not parameter.optional:
                raise self._mistake(NotationMistake.GAME_NEEDS_NUMBER)
            return
        if not parameter.low <= value <= parameter.high:
            raise self._mistake(
                NotationMistake.OUT_OF_RANGE, value=value, low=parameter.low, high=parameter.high
            )
        self._arguments[parameter.name] = value
