"""The few teams that matter in each zone, and what the latest round did to them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from bot.chat.reply import Line, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, percent
from bot.features.league.wording.names import name_among
from bot.features.league.wording.phrases import (
    SMALLEST_CHANCE,
    chance_text,
    group_name,
    verdict,
    zone_name,
)
from core.chance import Chance
from core.league.last_round import LastRound
from core.league.projection import Projection
from core.league.rounds import Round
from core.league.state import LeagueState

_OUTSIDER = 0.0095  # a team whose chance would show as under 1.0% is one of the rest
_BEYOND_THE_PLACES = 3  # how many more teams are named than a zone holds
_MOST_NAMED = 10
_BIG_FALL = 0.05  # for which even an outsider is named
_TOO_CLOSE = 0.02  # between the best chance and the worst, for any team to be singled out


def zone_lines(
    t: Translator, state: LeagueState, projection: Projection, latest: LastRound | None
) -> Iterator[Line]:
    any_moved = False
    for group in state.tables:
        teams = [outlook for outlook in projection.teams if outlook.row.team in group.teams]
        for zone in teams[0].zones:
            chances = {outlook.row.team: outlook.zones[zone] for outlook in teams}
            changes = _changes(zone, chances, latest)
            named = _that_matter(chances, changes)
            any_moved |= not changes.keys().isdisjoint(named)
            name = zone_name(t, zone, bool(state.groups))
            if state.groups:
                name = t.comma.join([group_name(t, group.name), name])
            pieces = list(_pieces(t, zone, named, chances, changes))
            if not changes and (shared := _shared_by_all(chances)):
                pieces = [t("every team about {chance}", chance=percent(shared, 1))]
            yield t.line("**{zone}**: {chances}", zone=name, chances=stretch(" · ".join(pieces)))
    if latest and any_moved:
        yield _key(t, latest.round)


def _key(t: Translator, latest: Round) -> Line:
    if latest.most_by_one_team == 1:
        return t.line("▲▼ is the change over the latest round, in percentage points.")
    return t.line(
        "▲▼ is the change over the latest {count} results, in percentage points.",
        count=len(latest.matches),
    )


def _changes(
    zone: str, chances: Mapping[str, Chance], latest: LastRound | None
) -> dict[str, float]:
    """Those that are more than noise, and large enough to show."""
    if not latest:
        return {}
    changes = {team: latest.change(team, zone, chance) for team, chance in chances.items()}
    return {team: change for team, change in changes.items() if abs(change) >= SMALLEST_CHANCE}


def _shared_by_all(chances: Mapping[str, Chance]) -> float | None:
    """As before a new league's first game, when only noise would put one team first."""
    shares = [chance.p for chance in chances.values() if chance.trials]
    are_alike = len(shares) == len(chances) and max(shares) - min(shares) < _TOO_CLOSE
    return sum(shares) / len(shares) if are_alike else None


def _that_matter(chances: Mapping[str, Chance], changes: Mapping[str, float]) -> list[str]:
    """From the likeliest."""
    ranked = sorted(chances, key=lambda team: -chances[team].p)
    places = round(sum(chance.p for chance in chances.values()))
    settled = sum(chance.p == 1 for chance in chances.values())
    most = min(places + _BEYOND_THE_PLACES, settled + _MOST_NAMED)
    return [
        team
        for rank, team in enumerate(ranked)
        if (rank < most and chances[team].p >= _OUTSIDER) or changes.get(team, 0) <= -_BIG_FALL
    ]


def _pieces(
    t: Translator,
    zone: str,
    named: list[str],
    chances: Mapping[str, Chance],
    changes: Mapping[str, float],
) -> Iterator[str]:
    """Teams with the same figure share it."""
    teams_with: dict[str, list[str]] = {}
    for team in named:
        figure = verdict(t, zone, chances[team])
        if change := changes.get(team):
            figure += f" {'▲' if change > 0 else '▼'}{number(100 * abs(change), 1, trim=False)}"
        teams_with.setdefault(figure, []).append(name_among(team, chances))
    for figure, teams in teams_with.items():
        yield f"{t.comma.join(teams)} {figure}"
    if rest := [chance for team, chance in chances.items() if team not in named]:
        best = max(rest, key=lambda chance: (chance.p, chance.possible))
        bound = verdict(t, zone, best) if best.p < SMALLEST_CHANCE else f"≤{chance_text(t, best)}"
        yield t("the rest {chance}", chance=bound)
