"""Roll a game's dice, and count the chance of each of its outcomes."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core import budget as price
from core.budget import Budget
from core.chance import Chance
from core.convolution import repeat
from core.dice.answers import Standing, Summary
from core.dice.exact import count_exactly
from core.dice.expression import Call, Expression, Number, doubled_dice
from core.dice.odds import Calculator, Effort, Odds
from core.dice.questions import Question
from core.dice.reach import reach_of
from core.dice.roller import Roll, roll
from core.distribution import Distribution, Floats, Ints
from core.games.model import Part, Play, Tally
from core.games.presets import GAMES

_DAMAGING = ("hit", "unless_blocked", "critical")
_ARMOUR_CLASSES = range(10, 22, 2)


@dataclass(frozen=True, slots=True)
class Played:
    rolls: tuple[Roll, ...]  # one for each part
    total: int
    outcome: str
    damage: Roll | None


@dataclass(frozen=True, slots=True)
class PlayOdds:
    outcomes: dict[str, Chance]  # from the best
    totals: Odds
    damage: Summary | None = None  # on an ordinary hit
    mean_damage: float | None = None  # per attack, if the armour class is known
    by_armour: tuple[tuple[int, Chance, float | None], ...] = ()  # if it is not: hit, damage

    @property
    def trials(self) -> int | None:
        return self.damage.trials if self.damage else None

    def standing(self, total: int) -> Standing:
        return Standing(self.totals.chance(">=", total), self.totals.chance("<=", total))


def _expression(part: Part) -> Expression:
    return part.dice if isinstance(part, Tally) else part


def questions_in(play: Play) -> list[Question]:
    """The most that a play can throw, for checking the limits."""
    parts = map(_expression, GAMES[play.game].parts(dict(play.arguments)))
    worst = [*parts, *([doubled_dice(play.damage)] if play.damage else [])]
    return [Question(Call("max", tuple(worst)), repeats=play.repeats)]


def play_once(play: Play, rng: random.Random) -> Played:
    game, arguments = GAMES[play.game], dict(play.arguments)
    rolls, seen = [], []
    for part in game.parts(arguments):
        rolls.append(rolled := roll(_expression(part), rng))
        if isinstance(part, Tally):
            seen += [
                sum(die.value in faces for die in rolled.pools[0].thrown) for faces in part.sets
            ]
        else:
            seen.append(rolled.total)
    total, tests = game.judge(arguments, *seen)
    outcome, damage = next(name for name, holds in tests.items() if holds), None
    if play.damage and outcome in _DAMAGING:
        damage = roll(doubled_dice(play.damage) if outcome == "critical" else play.damage, rng)
        damage = replace(damage, total=max(damage.total, 0))
    return Played(tuple(rolls), total, outcome, damage)


def rate_plays(plays: Sequence[Play], effort: Effort) -> list[PlayOdds]:
    damages = [
        Question(doubled_dice(play.damage), ">", play.damage) for play in plays if play.damage
    ]
    calculator = Calculator(effort, damages)
    # A game's own dice are always few enough to count; only damage can need simulating.
    budget = calculator.budget if effort.seed is None else Budget(math.inf)
    return [_with_damage(play, _count(play, budget), calculator, budget) for play in plays]


def _readings(part: Part, budget: Budget) -> tuple[list[Ints], Floats]:
    """What a part can show, as one array for each of its readings, and the chances."""
    if not isinstance(part, Tally):
        totals = count_exactly(part, budget)
        return [totals.values], totals.probs
    count, sides = (
        int(reach_of(each).high) for each in (part.dice.count, replace(part.dice, count=Number(1)))
    )
    places = (count + 1) ** np.arange(len(part.sets))
    worths = (
        np.array([[face in faces for faces in part.sets] for face in range(1, sides + 1)]) @ places
    )
    packed = repeat(Distribution.gathered(worths, np.full(sides, 1 / sides)), count, budget)
    return [packed.values // place % (count + 1) for place in places], packed.probs


def _count(play: Play, budget: Budget) -> PlayOdds:
    game, arguments = GAMES[play.game], dict(play.arguments)
    parts = game.parts(arguments)
    seen: list[Ints] = []
    probs: Floats = np.ones(())
    for part in parts:  # each part gets an axis of its own
        readings, chances = _readings(part, budget)
        seen = [each[..., None] for each in seen] + readings
        probs = probs[..., None] * chances
    budget.pay(100 * price.NUMPY_CALL + probs.size * 40 * price.ELEMENT)
    totals, tests = game.judge(arguments, *seen)
    outcomes, undecided = {}, np.ones(probs.shape, dtype=bool)
    for name, holds in tests.items():
        these = undecided & holds
        p, q = float(probs[these].sum()), float(probs[~these].sum())
        outcomes[name] = Chance(p / (p + q), q / (p + q), bool(these.any()), bool(these.all()))
        undecided &= ~these
    shown = Distribution.gathered(np.broadcast_to(totals, probs.shape).ravel(), probs.ravel())
    endless = any(reach_of(_expression(part)).unlimited for part in parts)
    return PlayOdds(outcomes, Odds(shown, shown.low, math.inf if endless else shown.high))


def _with_damage(play: Play, odds: PlayOdds, calculator: Calculator, budget: Budget) -> PlayOdds:
    if not GAMES[play.game].deals_damage:
        return odds
    hit = critical = None
    if play.damage:
        hit, critical = (
            Summary.of(
                calculator.odds(Call("max", (each, Number(0))) if reach_of(each).low < 0 else each)
            )
            for each in (play.damage, doubled_dice(play.damage))
        )
        hit = replace(hit, trials=hit.trials or critical.trials)

    def mean(outcomes: dict[str, Chance]) -> float | None:
        if not hit or not critical:
            return None
        return outcomes["hit"].p * hit.mean + outcomes["critical"].p * critical.mean

    if "hit" in odds.outcomes:
        return replace(odds, damage=hit, mean_damage=mean(odds.outcomes))
    by_armour = []
    for armour in _ARMOUR_CLASSES:
        outcomes = _count(
            replace(play, arguments=(*play.arguments, ("ac", armour))), budget
        ).outcomes
        by_armour.append((armour, Chance(outcomes["miss"].q, outcomes["miss"].p), mean(outcomes)))
    return replace(odds, damage=hit, by_armour=tuple(by_armour))
