"""Names, matches and chances, as they stand inside a sentence."""

from __future__ import annotations

import math

from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, percent
from core.chance import Chance
from core.league.aims import SAFETY, Aim
from core.league.data import Match, Score
from core.league.names import short_name
from core.league.rules import AUTOMATIC_PROMOTION, RELEGATION_ZONES
from core.league.state import LeagueState
from core.messages import N_

SMALLEST_CHANCE = 0.001
ROUNDS_TO_NOTHING = 0.005  # as a whole percentage
_MARGIN_FOR_TENTHS = 0.01
_MARGIN_FOR_UNITS = 0.025

_ZONES = {
    "title": N_("Title"),
    "champions_league": N_("Champions League"),
    "europa_league": N_("Europa League"),
    "promotion": N_("Promotion"),
    AUTOMATIC_PROMOTION: N_("Automatic promotion"),
    "playoff": N_("Play-offs"),
    "relegation_playoff": N_("Relegation play-off"),
    "relegation": N_("Relegation"),
    SAFETY: N_("Staying up"),
}


def zone_name(t: Translator, zone: str, in_groups: bool = False) -> str:
    if in_groups and zone == "title":
        return t("Top of the group")
    return t(_ZONES[zone]) if zone in _ZONES else zone


def group_name(t: Translator, group: str | None) -> str:
    if not group:
        return t("Others")
    return t("Group {name}", name=group) if len(group) <= 2 and group.isascii() else group


def aim_name(t: Translator, state: LeagueState, team: str, aim: str) -> str:
    """It says all that the chance of the aim is a chance of."""
    zones = state.table_of(team).zones
    if aim == SAFETY and "relegation_playoff" in zones:
        return t("Staying up without a play-off")
    name = zone_name(t, aim, bool(state.groups))
    return t("{zone} or better", zone=name) if aim in zones and zones[aim].first > 1 else name


def goal_name(t: Translator, state: LeagueState, team: str, aim: Aim) -> str:
    """Also for one that is no zone's."""
    if aim.name:
        return aim_name(t, state, team, aim.name)
    return t("Top {count}", count=aim.lowest_place)


def score_text(goals: Score) -> str:
    return f"{goals[0]}-{goals[1]}"


def match_text(t: Translator, match: Match) -> str:
    middle = score_text(match.goals) if match.goals else t.in_context("between two teams", "v")
    text = f"{short_name(match.home)} {middle} {short_name(match.away)}"
    return f"{text} ({match.date})" if match.date else text


def match_count(t: Translator, count: int) -> str:
    return t.plural("{n} match", "{n} matches", count)


def point_count(t: Translator, count: int) -> str:
    return t.plural_in_context("in a league", "{n} point", "{n} points", count)


def chance_text(t: Translator, chance: Chance) -> str:
    """No finer than its seasons can tell, nor can they tell the very unlikely from the impossible."""
    if not chance.trials:
        return percent(chance, 1, trim=False)
    rarer, margin = min(chance.p, chance.q), chance.margin
    if rarer < SMALLEST_CHANCE and margin <= SMALLEST_CHANCE:
        return "<0.1%" if chance.p < 0.5 else ">99.9%"
    if rarer < margin:
        bound = math.ceil(100 * (rarer + margin))
        return f"<{bound}%" if chance.p < 0.5 else f">{100 - bound}%"
    if margin <= _MARGIN_FOR_TENTHS:
        return percent(chance, 1, trim=False)
    step = 1 if margin <= _MARGIN_FOR_UNITS else 5
    return t("about {chance}", chance=f"{step * round(100 * chance.p / step)}%")


def rough_percent(p: float) -> str:
    """A whole percentage that proves nothing."""
    if min(p, 1 - p) < ROUNDS_TO_NOTHING:
        return "<1%" if p < 0.5 else ">99%"
    return f"{number(100 * p, 0)}%"


def whole_percent(chance: Chance) -> str:
    """For a chart. It is 0% or 100% only once that is settled."""
    return rough_percent(chance.p) if chance.trials else f"{number(100 * chance.p, 0)}%"


def verdict(t: Translator, zone: str, chance: Chance) -> str:
    """The chance of ending in a zone, or a word if that is settled."""
    if chance.possible and not chance.certain:
        if chance.trials or 0 < chance.p < 1:
            return chance_text(t, chance)
        # No game is left, but only by assumption.
        return t("as it stands") if chance.p else t("not as it stands")
    if zone in RELEGATION_ZONES or zone not in _ZONES:
        if chance.certain:
            return t.in_context("verdict", "certain")
        return t.in_context("verdict", "ruled out")
    if chance.certain:
        return t.in_context("verdict", "clinched")
    return t.in_context("verdict on a prize", "ruled out")
