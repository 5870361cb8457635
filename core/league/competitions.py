"""The leagues that are known by name. Each is one record, from which all else follows.

Their names in other languages are in the vocabularies, under `league.competitions`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.league.data import Places
from core.league.rules import LeagueRules

FIRST_MONTH = 7  # of a season that runs over the winter, as all of these do


@dataclass(frozen=True, slots=True, kw_only=True)
class Competition:
    code: str  # as it is typed and stored
    name: str
    rules: LeagueRules
    feed_code: str  # openfootball's
    in_files: str  # a pattern for what files call it, in lower case and without a year
    aliases: tuple[str, ...] = ()  # in lower case and without spaces
    # The zones that changed, by the year in which the first such season began.
    later_zones: Mapping[int, dict[str, Places]] = field(default_factory=dict)
    has_division_above: bool = False  # so a newcomer may have come down, and not be weak

    def rules_in(self, year: int | None) -> LeagueRules:
        """For the season that began then. An undated one has the first rules."""
        zones = dict(self.rules.zones)
        for first_year in sorted(self.later_zones):
            if year and year >= first_year:
                zones |= self.later_zones[first_year]
        return replace(self.rules, zones=zones)


def _top_flight(champions: int, relegated: int, plays_off: bool = False) -> dict[str, Places]:
    zones = {
        "title": Places(1, 1),
        "champions_league": Places(1, champions),
        "europa_league": Places(champions + 1, champions + 1),
        "relegation": Places(-relegated, -1),
    }
    if plays_off:
        zones["relegation_playoff"] = Places(-relegated - 1, -relegated - 1)
    return zones


_ENGLISH_TIEBREAKS = ("gd", "goals", "h2h_points", "h2h_away_goals")
_HEAD_TO_HEAD_FIRST = LeagueRules(
    tiebreaks=("h2h_points", "h2h_gd", "gd", "goals"),
    zones=_top_flight(champions=4, relegated=3),
    waits_for_both_games=True,
)

_RECORDS = (
    Competition(
        code="epl",
        name="Premier League",
        rules=LeagueRules(
            tiebreaks=_ENGLISH_TIEBREAKS, zones=_top_flight(champions=4, relegated=3)
        ),
        feed_code="en.1",
        in_files=r"e0|(?:english )?premier league\b.*",
        aliases=("premierleague",),
    ),
    Competition(
        code="championship",
        name="Championship",
        rules=LeagueRules(
            tiebreaks=_ENGLISH_TIEBREAKS,
            zones={
                "title": Places(1, 1),
                "promotion": Places(1, 2),
                "playoff": Places(3, 6),
                "relegation": Places(-3, -1),
            },
        ),
        feed_code="en.2",
        in_files=r"e1|(?:english |efl )?championship\b.*",
        later_zones={2026: {"playoff": Places(3, 8)}},
        has_division_above=True,
    ),
    Competition(
        code="laliga",
        name="La Liga",
        rules=_HEAD_TO_HEAD_FIRST,
        feed_code="es.1",
        in_files=r"sp1|(?:spain |spanish )?(?:primera divisi.n|la ?liga)\b(?! 2).*",
    ),
    Competition(
        code="seriea",
        name="Serie A",
        rules=_HEAD_TO_HEAD_FIRST,
        feed_code="it.1",
        in_files=r"i1|(?:italian )?serie a\b.*",
    ),
    Competition(
        code="bundesliga",
        name="Bundesliga",
        rules=LeagueRules(
            tiebreaks=("gd", "goals", "h2h_gd", "h2h_away_goals", "away_goals"),
            zones=_top_flight(champions=4, relegated=2, plays_off=True),
        ),
        feed_code="de.1",
        in_files=r"d1|(?:deutsche |german )?(?:1\. )?bundesliga\b.*",
    ),
    Competition(
        code="ligue1",
        name="Ligue 1",
        rules=LeagueRules(
            tiebreaks=("gd", "h2h_points", "h2h_gd", "goals"),
            zones=_top_flight(champions=3, relegated=2, plays_off=True),
        ),
        feed_code="fr.1",
        in_files=r"f1|(?:french )?ligue 1\b.*",
    ),
)

COMPETITIONS = {competition.code: competition for competition in _RECORDS}


def competition_in_file(division: str) -> Competition | None:
    return next((known for known in _RECORDS if re.fullmatch(known.in_files, division)), None)


def season_name(year: int) -> str:
    """Such as 2023-24, for the season that began in that year."""
    return f"{year}-{(year + 1) % 100:02}"
