"""The order of turns in a fight.

Nothing that the table sees depends on a hidden fighter. So the turn never rests on one, and none
takes a name or a number from a fighter that is seen.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.mistakes import Mistake
from core.tabletop.fighter import Effect, Fighter
from core.tabletop.health import Health

MAX_FIGHTERS = 50  # that one person can see
MAX_WITH_HIDDEN = 200
BYSTANDER = -1  # in the place of an id

# Gives two spellings of one name the same key.
NameKey = Callable[[str], str]


class FightMistake(Enum):
    NO_FIGHTERS = auto()
    TOO_MANY_FIGHTERS = auto()
    NO_EARLIER_TURN = auto()
    GONE = auto()
    NOT_YOURS = auto()
    NOT_YOUR_CHARACTER = auto()
    NOT_YOUR_CHANGE = auto()
    NO_HIT_POINTS = auto()
    NOTHING_TO_UNDO = auto()
    CHANGED_SINCE = auto()
    ALREADY_ROLLED = auto()
    ALREADY_APPLIED = auto()
    TOO_LONG_AGO = auto()
    TOO_MANY_EFFECTS = auto()
    NO_SUCH_EFFECT = auto()


@dataclass(frozen=True, slots=True)
class HealthChange:
    fighter: int  # its id
    before: Health | None
    after: Health
    character: str = ""  # which tells one bystander from another
    broken: Effect | None = None  # concentration, which ends at 0 hit points


@dataclass(frozen=True, slots=True)
class Undoable:
    id: int
    user: str
    changes: tuple[HealthChange, ...]
    cause: str = ""  # the key of the roll whose damage it applied


@dataclass(frozen=True, slots=True)
class Fight:
    fighters: tuple[Fighter, ...] = ()  # in the order of their turns
    round: int = 0  # 0 until the first turn
    turn: int = 0
    moves: int = 0  # rises whenever the turn passes, so that a button can name one turn
    last_id: int = 0  # of a fighter or of an `Undoable`
    undoable: tuple[Undoable, ...] = ()  # the latest last
    last_forgotten: int = 0  # the id of the latest that no longer fits among those
    unmentioned: tuple[str, ...] = ()  # users who want no mention at their turn
    bystander: Fighter | None = None  # the asker's character, if it is not in the fight. Not stored
    last_ended: Fight | None = None  # until the table sees someone in a new one

    @property
    def current(self) -> Fighter | None:
        return self.fighters[self.turn] if self.round and self.fighters else None

    @property
    def in_sight(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.hidden]

    def passed_over(self, last: Fighter | None) -> list[Fighter]:
        """The hidden fighters who act just before the one whose turn it is. `last` had the turn."""
        earlier = self.fighters[: self.turn]
        if self.round > 1:
            earlier = self.fighters[self.turn :] + earlier
        stops = self._taking_turns() | ({last.id} if last else set())
        skipped = itertools.takewhile(lambda fighter: fighter.id not in stops, reversed(earlier))
        return [fighter for fighter in skipped if fighter.hidden and not fighter.is_defeated][::-1]

    def seen_by(self, user: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.is_seen_by(user)]

    def named(self, name: str, user: str, name_key: NameKey) -> Fighter | None:
        """Two people's hidden fighters may share a name, and then the user's own is meant."""
        key = name_key(name)
        alike = [fighter for fighter in self.seen_by(user) if name_key(fighter.name) == key]
        return min(alike, key=lambda fighter: fighter.owner != user, default=None)

    def with_id(self, fighter_id: int) -> Fighter | None:
        if fighter_id == BYSTANDER:
            return self.bystander
        return next((fighter for fighter in self.fighters if fighter.id == fighter_id), None)

    def updated(self, *changed: Fighter) -> Fight:
        by_id = {fighter.id: fighter for fighter in changed}
        fighters = tuple(by_id.get(old.id, old) for old in self.fighters)
        return replace(self, fighters=fighters, bystander=by_id.get(BYSTANDER, self.bystander))

    def next_round_of(self, fighter: Fighter) -> int:
        """In which its next turn begins."""
        return self.round if self.round and self._place_of(fighter) > self.turn else self.round + 1

    def effects_on(self, fighter: Fighter) -> list[Effect]:
        if not fighter.effects:
            return []
        now, place = (self.round, self.turn), self._place_of(fighter)
        return [
            effect
            for effect in fighter.effects
            if effect.last_round is None or now <= (effect.last_round, place)
        ]

    def joined_by(self, newcomers: Sequence[Fighter], name_key: NameKey) -> Fight:
        """Joining again replaces a player's roll, and keeps what has befallen them.

        Several that come together are numbered, and so is one whose name is taken.
        """
        fight = self
        for newcomer in newcomers:
            entering = replace(newcomer, id=fight.last_id + 1)
            for fighter in fight.fighters:
                if is_same_player(fighter, newcomer):
                    fight = fight.without(fighter)
                    entering = _rejoining(fighter, entering)
            seen = fight.seen_by(newcomer.owner)
            if len(seen) >= MAX_FIGHTERS or len(fight.fighters) >= MAX_WITH_HIDDEN:
                raise Mistake(FightMistake.TOO_MANY_FIGHTERS, limit=MAX_FIGHTERS)
            others = seen if newcomer.hidden else fight.in_sight
            entering = _named_apart(entering, others, len(newcomers) > 1, name_key)
            fight = replace(fight._with(entering), last_id=fight.last_id + 1)
        return fight._after_arrivals(name_key)

    def revealing(self, hidden: Sequence[Fighter], name_key: NameKey) -> Fight:
        """They are numbered afresh, since a "Goblin 3" would tell of two more."""
        fight = self
        for fighter in hidden:
            shown = replace(fighter, hidden=False, name=fighter.unnumbered or fighter.name)
            fight = fight.updated(_named_apart(shown, fight.in_sight, len(hidden) > 1, name_key))
        return fight._after_arrivals(name_key)

    def with_initiative(self, fighter: Fighter, total: int, bonus: float) -> Fight:
        """The turn stays with whoever has it."""
        others = tuple(other for other in self.fighters if other.id != fighter.id)
        fight = replace(self, fighters=others, round=0)._with(
            replace(fighter, total=total, bonus=bonus)
        )
        turn = fight._place_of(self.current) if self.current else 0
        return replace(fight, round=self.round, turn=turn)

    def without(self, fighter: Fighter) -> Fight:
        """Removing whoever has the turn passes it on."""
        place = self._place_of(fighter)
        fight = self._passed_on(fighter) if self.current and place == self.turn else self
        fighters = fight.fighters[:place] + fight.fighters[place + 1 :]
        turn = fight.turn - 1 if place < fight.turn else fight.turn
        fight = replace(fight, fighters=fighters, turn=turn)
        if fighter.hidden or fight.in_sight:
            return fight
        return replace(fight, round=0, turn=0, moves=fight.moves + 1)

    def without_user(self, user: str) -> Fight:
        fight = self
        for fighter in self.fighters:
            if fighter.owner == user:
                fight = fight.without(fighter)
            elif fighter.master == user:
                fight = fight.updated(replace(fighter, master=""))
        gone = {fighter.id for fighter in self.fighters if fighter.owner == user}
        undoable = tuple(
            done
            for done in fight.undoable
            if done.user != user and gone.isdisjoint(change.fighter for change in done.changes)
        )
        return replace(fight.mentioning(user, True), undoable=undoable, last_ended=None)

    def mentioning(self, user: str, is_wanted: bool) -> Fight:
        others = tuple(other for other in self.unmentioned if other != user)
        return replace(self, unmentioned=others if is_wanted else (*others, user))

    def next_turn(self) -> Fight:
        self.require_fighters()
        return self._passed_on()

    def previous_turn(self) -> Fight:
        self.require_fighters()
        return self._at_first_of(self._taking_turns(), range(self._turns_taken - 1, -1, -1))

    def ended(self) -> Fight:
        return Fight(
            moves=self.moves + 1,
            last_id=self.last_id,
            unmentioned=self.unmentioned,
            last_ended=replace(self, bystander=None, last_ended=None),
        )

    def resumed(self, name_key: NameKey) -> Fight:
        """The one that ended last, with any hidden fighters that have been added since."""
        if not self.last_ended:
            raise Mistake(FightMistake.NOTHING_TO_UNDO)
        fight = replace(
            self.last_ended,
            moves=self.moves + 1,
            last_id=self.last_id,
            unmentioned=self.unmentioned,
        )
        for fighter in self.fighters:
            fight = fight._with(fighter)
        return fight._after_arrivals(name_key)

    def require_fighters(self) -> None:
        if not self.in_sight:
            raise Mistake(FightMistake.NO_FIGHTERS)

    @property
    def _turns_taken(self) -> int:
        return (self.round - 1) * len(self.fighters) + self.turn

    def _place_of(self, fighter: Fighter) -> int:
        return [other.id for other in self.fighters].index(fighter.id)

    def _taking_turns(self, leaving: Fighter | None = None) -> set[int]:
        """Their ids. Defeated monsters have turns only if the turn has nowhere else to rest."""
        staying = [other for other in self.in_sight if not leaving or other.id != leaving.id]
        standing = [other for other in staying if not other.is_defeated]
        return {other.id for other in standing or staying or self.in_sight}

    def _passed_on(self, leaving: Fighter | None = None) -> Fight:
        later = itertools.count(self._turns_taken + 1 if self.round else 0)
        return self._at_first_of(self._taking_turns(leaving), later)

    def _at_first_of(self, ids: set[int], turns_taken: Iterable[int]) -> Fight:
        for taken in turns_taken:
            rounds_over, turn = divmod(taken, len(self.fighters))
            if self.fighters[turn].id in ids:
                return replace(self, round=rounds_over + 1, turn=turn, moves=self.moves + 1)
        raise Mistake(FightMistake.NO_EARLIER_TURN)

    def _with(self, newcomer: Fighter) -> Fight:
        """On equal totals the higher bonus goes first, and then whoever joined first."""
        rank = newcomer.total, newcomer.bonus
        place = sum((fighter.total, fighter.bonus) >= rank for fighter in self.fighters)
        fighters = (*self.fighters[:place], newcomer, *self.fighters[place:])
        turn = self.turn + 1 if self.current and place <= self.turn else self.turn
        return replace(self, fighters=fighters, turn=turn)

    def _after_arrivals(self, name_key: NameKey) -> Fight:
        """Hidden fighters are renamed if their names have gone to a fighter in sight."""
        fight = replace(self, last_ended=None) if self.in_sight else self
        taken = {name_key(fighter.name) for fighter in self.in_sight}
        for fighter in self.fighters:
            if fighter.hidden and name_key(fighter.name) in taken:
                plain = replace(fighter, name=fighter.unnumbered or fighter.name)
                others = fight.seen_by(fighter.owner)
                fight = fight.updated(_named_apart(plain, others, False, name_key))
        return fight


def is_same_player(fighter: Fighter, newcomer: Fighter) -> bool:
    """One person may bring several characters."""
    if not (fighter.is_player and newcomer.is_player and fighter.owner == newcomer.owner):
        return False
    return fighter.character in ("", newcomer.character) or not newcomer.character


def _rejoining(earlier: Fighter, again: Fighter) -> Fighter:
    again = replace(again, id=earlier.id, effects=earlier.effects)
    if again.character != earlier.character:
        return again
    return replace(
        again,
        health=again.health or earlier.health,
        ac=earlier.ac if again.ac is None else again.ac,
        saves=earlier.saves | again.saves,
    )


def _named_apart(
    fighter: Fighter, others: Sequence[Fighter], always_numbered: bool, name_key: NameKey
) -> Fighter:
    name, taken = fighter.name, {name_key(other.name) for other in others}
    if not always_numbered and name_key(name) not in taken:
        return fighter
    numbered = (f"{name} {number}" for number in itertools.count(1 if always_numbered else 2))
    free = next(candidate for candidate in numbered if name_key(candidate) not in taken)
    return replace(fighter, name=free, unnumbered=name)
