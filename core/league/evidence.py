"""What a played match can say about its teams, and how far each kind of evidence is trusted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.league.data import DEFAULT_MODEL, ExpectedGoals, Match
from core.league.state import LeagueState

_BLOWOUT = 15  # more goals than this say nothing further about strength
_RECENT_MATCHES_A_TEAM = 5
_GAMES_TO_KNOW_A_TEAM = 5
_XG_SHARE = 0.7  # beside the goals


class Evidence(Enum):
    ODDS = auto()
    XG = auto()  # mixed with the goals
    XG_ALONE = auto()
    SHOTS = auto()
    GOALS = auto()


class Trust(NamedTuple):
    weight: float  # of one match, where goals alone count 1
    stretch: float  # of the difference between two teams, which the filter understates


# Set on the seasons up to 2019-20, and then frozen. Those have no xG, which weighs as shots do but
# is stretched less, because it already tells good chances from poor ones.
TRUST = {
    Evidence.ODDS: Trust(weight=1, stretch=1.04),
    Evidence.XG: Trust(weight=1.75, stretch=1.15),
    Evidence.XG_ALONE: Trust(weight=1.75, stretch=1.15),
    Evidence.SHOTS: Trust(weight=1.75, stretch=1.28),
    Evidence.GOALS: Trust(weight=1, stretch=1.1),
}


def evidence_in(match: Match, model: str) -> Evidence:
    """The best that the match has and the model may use."""
    if model == DEFAULT_MODEL:
        if match.implied and min(match.implied) > 0:
            return Evidence.ODDS
        if match.xg:
            return Evidence.XG
        if match.shots and match.on_target:
            return Evidence.SHOTS
    return Evidence.XG_ALONE if model == "xg" and match.xg else Evidence.GOALS


def has_own_odds(fixture: Match, model: str) -> bool:
    return bool(fixture.market) and evidence_in(fixture, model) is Evidence.ODDS


def deserved_goals(match: Match, evidence: Evidence) -> ExpectedGoals:
    """Each side's goals, with some of the luck taken out where the evidence allows."""

    def of(side: int) -> float:
        goals = min((match.goals or (0, 0))[side], _BLOWOUT)
        if evidence is Evidence.XG_ALONE and match.xg:
            return match.xg[side]
        if evidence is Evidence.XG and match.xg:
            return _XG_SHARE * match.xg[side] + (1 - _XG_SHARE) * goals
        if evidence is Evidence.SHOTS and match.shots and match.on_target:
            return 0.5 * goals + 0.078 * match.on_target[side] + 0.027 * match.shots[side]
        return goals

    return of(0), of(1)


def recent_evidence(state: LeagueState) -> Counter[Evidence]:
    """How many of the latest matches have each kind. It is never empty."""
    wanted = _RECENT_MATCHES_A_TEAM * len(state.teams)
    latest: Sequence[Match] = [
        match for season in state.results_by_season[-2:] for match in season[-wanted:]
    ]
    kinds = Counter(evidence_in(match, state.model) for match in latest[-wanted:])
    return kinds or Counter([Evidence.GOALS])


def main_evidence(state: LeagueState) -> Evidence:
    return recent_evidence(state).most_common(1)[0][0]


def is_little_known(state: LeagueState) -> bool:
    """Of the teams, so that the chances lean on a result or two and on what teams are usually like."""
    if any(state.earlier) or state.ratings:
        return False
    games = 2 * len(state.played) + sum(standing.played for standing in state.start)
    return games < _GAMES_TO_KNOW_A_TEAM * len(state.teams)
