"""How a league is decided."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from core.league.data import Choices

TIEBREAKS = ("gd", "goals", "wins", "away_goals", "h2h_points", "h2h_gd", "h2h_away_goals")
ZONES = (
    "title",
    "champions_league",
    "europa_league",
    "promotion",
    "playoff",
    "relegation_playoff",
    "relegation",
)


@dataclass(frozen=True, slots=True)
class Rules:
    name: str | None = None
    win: int = 3
    draw: int = 1
    meetings: int = 2
    tiebreaks: tuple[str, ...] = ("gd", "goals")
    # First and last place. A negative place counts from the bottom.
    zones: dict[str, tuple[int, int]] = field(default_factory=lambda: {"title": (1, 1)})
    waits_for_both_games: bool = False  # head-to-head counts only once all of it is played


def _top_flight(champions: int, down: int, plays_off: bool = False) -> dict[str, tuple[int, int]]:
    zones = {
        "title": (1, 1),
        "champions_league": (1, champions),
        "europa_league": (champions + 1,) * 2,
    }
    zones |= {"relegation_playoff": (-down - 1,) * 2} if plays_off else {}
    return zones | {"relegation": (-down, -1)}


_ENGLISH = ("gd", "goals", "h2h_points", "h2h_away_goals")
_SOUTHERN = ("h2h_points", "h2h_gd", "gd", "goals")
_SECOND_TIER = {"title": (1, 1), "promotion": (1, 2), "playoff": (3, 6), "relegation": (-3, -1)}
_WIDER_PLAYOFFS_FROM = 2026

PRESETS = {
    "epl": Rules("Premier League", tiebreaks=_ENGLISH, zones=_top_flight(4, 3)),
    "championship": Rules("Championship", tiebreaks=_ENGLISH, zones=_SECOND_TIER),
    "laliga": Rules(
        "La Liga", tiebreaks=_SOUTHERN, zones=_top_flight(4, 3), waits_for_both_games=True
    ),
    "seriea": Rules(
        "Serie A", tiebreaks=_SOUTHERN, zones=_top_flight(4, 3), waits_for_both_games=True
    ),
    "bundesliga": Rules(
        "Bundesliga",
        tiebreaks=("gd", "goals", "h2h_gd", "h2h_away_goals", "away_goals"),
        zones=_top_flight(4, 2, plays_off=True),
    ),
    "ligue1": Rules(
        "Ligue 1",
        tiebreaks=("gd", "h2h_points", "h2h_gd", "goals"),
        zones=_top_flight(3, 2, plays_off=True),
    ),
}


def rules_for(competition: str | None, year: int | None, choices: Choices, teams: int) -> Rules:
    """With every zone as real places, and without those that do not fit so few teams."""
    preset = choices.preset or competition
    rules = PRESETS.get(preset or "", Rules())
    zones: dict[str, tuple[int, int] | None] = dict(rules.zones)
    if preset == "championship" and (year or 0) >= _WIDER_PLAYOFFS_FROM:
        zones["playoff"] = (3, 8)
    placed = {}
    for name in ZONES:
        if ends := (zones | choices.zones).get(name):
            first, last = (end if end > 0 else teams + 1 + end for end in ends)
            if 1 <= first <= teams and (first > 1 or last < teams):
                placed[name] = first, min(last, teams)
    return replace(
        rules,
        win=rules.win if choices.win is None else choices.win,
        draw=rules.draw if choices.draw is None else choices.draw,
        meetings=choices.meetings or rules.meetings,
        tiebreaks=rules.tiebreaks if choices.tiebreaks is None else choices.tiebreaks,
        zones=placed,
    )
