"""The chances before and after a what-if: what was asked, and then what moves most. Each is said once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.reply import Line, line_of
from bot.chat.translator import Translator
from bot.features.league.wording import targets
from bot.features.league.wording.names import name_among
from bot.features.league.wording.phrases import zone_name
from core.chance import Chance
from core.league.aims import SAFETY
from core.league.projection import Projection
from core.league.state import LeagueState
from core.league.supposing import WhatIf
from core.league.targets import Target, contenders, places_of

_WORTH_A_MENTION = 0.005
_WORTH_A_ZONE = 0.02  # of its own, once the reply has one
_IN_THE_RACE = 0.05
_MOST_ZONES = 3
_TEAMS_IN_FIRST_ZONE = 4
_TEAMS_IN_OTHER_ZONES = 3


class Swing(NamedTuple):
    team: str
    was: Chance
    now: Chance

    @property
    def size(self) -> float:
        return abs(self.now.p - self.was.p)


def swings_of(state: LeagueState, answer: WhatIf, target: Target) -> list[Swing]:
    """From the likeliest."""

    def chances(projection: Projection) -> dict[str, Chance]:
        found = contenders(state, projection.teams, target, projection.seasons)
        return {one.outlook.row.team: one.chance for one in found}

    was, now = chances(answer.before), chances(answer.after)
    return [Swing(team, was[team], chance) for team, chance in now.items()]


def says_the_same(state: LeagueState, zone: str, target: Target) -> bool:
    """Whether a zone's chances are those of the target, or their mirror."""
    if target == SAFETY:
        has_play_off = any("relegation_playoff" in group.zones for group in state.tables)
        return zone == "relegation" and not has_play_off
    if isinstance(target, str) or (zone == "promotion" and state.play_off_places):
        return zone == target
    return places_of(state, state.teams[0], zone) == places_of(state, state.teams[0], target)


class Swings:
    def __init__(
        self, t: Translator, state: LeagueState, answer: WhatIf, supposed: Sequence[str]
    ) -> None:
        """`supposed` are the teams that the what-if is about."""
        self._t, self._state, self._answer, self._supposed = t, state, answer, supposed
        zones = (zone for outlook in answer.after.teams for zone in outlook.zones)
        self._zones = {zone: swings_of(state, answer, zone) for zone in dict.fromkeys(zones)}
        self.teams_shown: set[str] = set()

    def lines(self, asked: Sequence[tuple[str | None, Target]]) -> list[Line]:
        """What is `asked` is about one team, or else about the likeliest."""
        lines: list[Line] = []
        told: list[Target] = []
        for target in dict.fromkeys(target for _, target in asked):
            teams = [team for team, its_own in asked if its_own == target]
            lines += self._answer_to(target, teams)
            told += [
                target,
                *(zone for zone in self._zones if says_the_same(self._state, zone, target)),
            ]
        shown = len(dict.fromkeys(target for _, target in asked))
        for zone in sorted(self._zones, key=self._interest, reverse=True):
            moves = self._largest(zone) >= (_WORTH_A_ZONE if shown else _WORTH_A_MENTION)
            # With no question, it is an answer too that a supposed team's race hardly moves.
            is_wanted = moves or (not asked and self._is_their_race(zone))
            if zone in told or shown >= _MOST_ZONES or not is_wanted:
                continue
            most = _TEAMS_IN_OTHER_ZONES if shown else _TEAMS_IN_FIRST_ZONE
            lines.append(self._heading(zone_name(self._t, zone, bool(self._state.groups))))
            lines += [self._row(zone, swing) for swing in self._movers(self._zones[zone], most)]
            shown += 1
        return lines or [self._t.line("No chance moves by as much as half a percentage point.")]

    def _largest(self, zone: str) -> float:
        return max((swing.size for swing in self._zones[zone]), default=0)

    def _is_their_race(self, zone: str) -> bool:
        return any(map(self._is_supposed_and_in_the_race, self._zones[zone]))

    def _is_supposed_and_in_the_race(self, swing: Swing) -> bool:
        return swing.team in self._supposed and min(swing.now.p, swing.now.q) >= _IN_THE_RACE

    def _interest(self, zone: str) -> tuple[float, bool, float]:
        """First those of the supposed teams, in the order in which they were named."""
        sizes = {swing.team: swing.size for swing in self._zones[zone]}
        own = (sizes.get(team, 0) / place for place, team in enumerate(self._supposed, 1))
        return round(max(own, default=0), 2), self._is_their_race(zone), self._largest(zone)

    def _movers(self, swings: Sequence[Swing], most: int) -> list[Swing]:
        """A supposed team that is in the race is named even if its chance stays."""
        moved = [
            swing
            for swing in swings
            if swing.size >= _WORTH_A_MENTION or self._is_supposed_and_in_the_race(swing)
        ]
        moved.sort(key=lambda swing: (swing.team in self._supposed, swing.size), reverse=True)
        return moved[:most]

    def _answer_to(self, target: Target, teams: Sequence[str | None]) -> Iterator[Line]:
        t, state = self._t, self._state
        swings = swings_of(state, self._answer, target)
        for swing in (swing for swing in swings if swing.team in teams):
            self.teams_shown.add(swing.team)
            yield targets.one_chance(t, state, swing.team, target, self._figures(target, swing))
        others = [swing for swing in swings if swing.team not in teams]
        if None in teams:
            name = targets.target_name(t, state, swings[0].team, target)
            yield self._heading(name)
            shown = self._in_the_race(others, target)
        else:
            shown = self._movers(others, _TEAMS_IN_OTHER_ZONES)
        yield from (self._row(target, swing) for swing in shown)

    def _in_the_race(self, swings: Sequence[Swing], target: Target) -> list[Swing]:
        """Most teams stay up, so there it is the safe ones that go unnamed."""

        def share(chance: Chance) -> float:
            return chance.q if target == SAFETY else chance.p

        likeliest = sorted(swings, key=lambda swing: share(swing.now), reverse=True)
        filled = round(sum(share(swing.now) for swing in swings))
        in_it = [one for one in likeliest if max(share(one.was), share(one.now)) >= _IN_THE_RACE]
        shown = in_it[: filled + _TEAMS_IN_OTHER_ZONES] or likeliest[:1]
        return [
            swing
            for swing in swings
            if swing in shown or (swing in in_it and swing.team in self._supposed)
        ]

    def _heading(self, name: str) -> Line:
        return self._t.line("**{zone}**", zone=name)

    def _figures(self, target: Target, swing: Swing) -> str:
        was, now = (targets.target_verdict(self._t, target, one) for one in (swing.was, swing.now))
        return now if was == now else f"{was} → {now}"

    def _row(self, target: Target, swing: Swing) -> Line:
        self.teams_shown.add(swing.team)
        name = name_among(swing.team, self._state.teams)
        change = round(100 * (swing.now.p - swing.was.p), 1)
        row = f"{name} {self._figures(target, swing)}"
        return line_of(f"{row} ({change:+.1f})" if change else row)
