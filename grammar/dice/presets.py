"""Read a game's preset, such as `v5 6 hunger 2`, by the parameters that the game declares."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from core.dice.questions import Question
from core.games.model import Game, Parameter, Play
from core.games.presets import GAMES
from core.mistakes import Problem
from grammar.dice.labels import holds_mechanics
from grammar.dice.mistakes import Slip
from grammar.text import fold

NAMES = {name: game for game in GAMES.values() for name in (game.name, *game.aliases)}
PRESET = re.compile(f"({'|'.join(NAMES)})(?![a-z_])")

_DAMAGE = re.compile(r"\s*(?:dmg|damage|伤害|傷害):?")
_AFTER_DAMAGE = re.compile(
    r"(?<![a-z])(?:(?:ac|vs)\s*[0-9]|(?:dis)?adv(?:antage)?\b|dis\b|with\s)|[优優劣][势勢]"
)
_COMMENT = re.compile(r"#|(?<!\S)!(?=\s+\S)")


def _pattern(parameter: Parameter) -> str:
    if parameter.words == ("+",):
        return r"\s*([-+]?\s*[0-9]{1,9})(?![0-9d.])"
    if not parameter.words:
        return r"\s*([0-9]{1,9})(?![0-9.]|d[0-9])"
    words = "|".join(sorted(parameter.words, key=len, reverse=True))
    number = r"(?:[\s:]*([0-9]{1,9})(?![0-9d.]))" + "?" * (parameter.alone is not None)
    return rf"[\s,]*(?:with\s+|vs\s+|1(?=d))?(?:{words})(?![a-z]){number}"


def read_preset(
    typed: str, read_dice: Callable[[str], Question], earlier: Play | None = None
) -> Play:
    """`typed` starts with a game's name, or else adds to the `earlier` play of a macro."""
    comment = _COMMENT.search(fold(typed))
    text = fold(typed[: comment.start() if comment else None]).rstrip()
    name = PRESET.match(text) if not earlier else None
    game, at = (
        NAMES[earlier.game if earlier else name[1] if name else ""],
        name.end() if name else 0,
    )
    given, damage, labels = (
        dict(earlier.arguments if earlier else ()),
        earlier and earlier.damage,
        [],
    )
    said: set[str] = set()

    def mistake(slip: Slip, **values: object) -> Problem:
        return Problem(slip, None, [game.example], game=game.name, **values)

    while at < len(text):
        if game.deals_damage and (found := _DAMAGE.match(text, at)):
            end = _AFTER_DAMAGE.search(text, found.end())
            at = end.start() if end else len(text)
            dice = read_dice(typed[found.end() : at] if text[found.end() : at].strip() else "+")
            if dice.relation or dice.repeats > 1:
                raise mistake(Slip.NOT_FOR_GAME, found=dice.mechanics)
            damage = dice.left
            labels.append(dice.label or "")
        elif step := _next_argument(game, text, at, said):
            parameter, number, at = step
            given[parameter.name] = number + (
                given.get("modifier", 0) if parameter.words == ("+",) else 0
            )
            said.add(parameter.name)
        else:
            rest = text[at:].strip()
            words = {word for each in game.parameters for word in each.words if word.isalpha()} - {
                "d",
                "vs",
            }
            if (
                holds_mechanics(rest)
                or words & set(rest.split())
                or (game.deals_damage and _DAMAGE.search(rest))
            ):
                raise mistake(Slip.NOT_FOR_GAME, found=typed[at : len(text)].strip())
            labels.append(typed[at : len(text)])
            break
    label = " ".join(" ".join([*labels, typed[comment.end() :] if comment else ""]).split())
    for each in game.parameters:
        value = given.get(each.name, each.default)
        if value is None and not each.optional:
            raise mistake(Slip.GAME_NEEDS_NUMBER)
        if value is not None and not each.low <= value <= each.high:
            raise mistake(Slip.OUT_OF_RANGE, value=value, low=each.low, high=each.high)
        given |= {} if value is None else {each.name: value}
    mechanics = _spelled(game, given) + (f" dmg {damage}" if damage else "")
    play = Play(
        game.name, tuple(sorted(given.items())), mechanics, damage or None, label=label or None
    )
    return (
        replace(play, repeats=earlier.repeats, label=play.label or earlier.label)
        if earlier
        else play
    )


def _next_argument(
    game: Game, text: str, at: int, said: set[str]
) -> tuple[Parameter, int, int] | None:
    for parameter in game.parameters:
        adds_up = parameter.words == ("+",) and text[at:].lstrip()[:1] in "+-"
        if (adds_up or parameter.name not in said) and (
            found := re.compile(_pattern(parameter)).match(text, at)
        ):
            value = int("".join(found[1].split())) if found[1] else parameter.alone or 0
            return parameter, value, found.end()
    return None


def _spelled(game: Game, given: dict[str, int]) -> str:
    words = [game.name]
    for each in game.parameters:
        value = given.get(each.name)
        if value is None or (value == each.default == 0):
            continue
        if each.words in ((), ("+",), ("d",)):
            words.append(f"{value:+}" if each.words == ("+",) else f"{''.join(each.words)}{value}")
        else:
            words.append(each.words[0] if value == each.alone else f"{each.words[0]} {value}")
    return " ".join(words)
