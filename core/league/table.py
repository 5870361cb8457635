"""The table so far."""

from __future__ import annotations

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from core.league import splits
from core.league.data import Deduction, Match, Side, Standing, dates_of
from core.league.rules import HALF_POINT, LeagueRules, RankingStep
from core.league.state import LeagueState

# "points", each tiebreak that is not head-to-head, "draws", "losses" and "conceded".
Totals = Counter[str]

FORM_MATCHES = 5
OUTCOMES = ("wins", "draws", "losses")


@dataclass(frozen=True, slots=True)
class TableRow:
    team: str
    played: int
    totals: Totals
    level: bool = False  # nothing separates it from a neighbour
    place: int = 0  # in its group
    group: str | None = None  # "" if it is in none of the groups
    form: tuple[str, ...] = ()  # of `OUTCOMES`, with the latest last
    has_record: bool = True  # a loaded table may lack wins, draws and losses,
    has_goals: bool = True  # or goals

    @property
    def points(self) -> int:
        return self.totals["points"]


def credit(match: Match, team: str, rules: LeagueRules) -> dict[str, int]:
    """What a played match adds to one of its teams' totals."""
    home, away = match.goals or (0, 0)
    scored, conceded = (home, away) if team == match.home else (away, home)
    lead = scored - conceded
    points = rules.points_for(scored, conceded)
    if match.forfeited_by:
        gave_it = (match.forfeited_by is Side.HOME) == (team == match.home)
        lead = -1 if gave_it else 1
        points = rules.points_for(lead, 0)
        if gave_it and rules.forfeit is not None:
            points = rules.forfeit
        if not scored and not conceded:
            scored, conceded = rules.walkover_score[::lead]
    return {
        "points": points,
        "gd": scored - conceded,
        "goals": scored,
        "conceded": conceded,
        "wins": int(lead > 0),
        "draws": int(lead == 0),
        "losses": int(lead < 0),
        "away_goals": scored if team == match.away else 0,
    }


def league_table(state: LeagueState) -> list[TableRow]:
    """One group after another."""
    totals = totals_so_far(state)
    form: dict[str, list[str]] = {team: [] for team in state.teams}
    for match in state.played:
        for team in match.sides:
            form[team].append(max(OUTCOMES, key=credit(match, team, state.rules).__getitem__))
    ranked = [list(teams) for teams in state.kept_apart]
    for step in state.rules.ranking:
        ranked = [tied for level in ranked for tied in _separated(state, level, step, totals)]

    loaded = {standing.team: standing for standing in state.start if standing.played}
    group_of = {team: group.name for group in state.groups for team in group.teams}
    places: Counter[str | None] = Counter()
    rows = []
    for level in ranked:
        for team in level:
            before = loaded.get(team, Standing(team, goals=0, draws=0, losses=0))
            group = group_of.get(team)
            places[group] += 1
            row = TableRow(
                team=team,
                played=before.played + len(form[team]),
                totals=totals[team],
                level=len(level) > 1,
                place=places[group],
                group=group,
                form=tuple(form[team][-FORM_MATCHES:]),
                has_record=before.draws is not None and before.losses is not None,
                has_goals=before.goals is not None,
            )
            rows.append(row)
    return rows


def totals_so_far(state: LeagueState) -> dict[str, Totals]:
    """In the order of `state.teams`."""
    totals: dict[str, Totals] = {team: Counter() for team in state.teams}
    for standing in state.start:
        totals[standing.team].update(
            points=standing.points,
            gd=standing.goal_difference,
            goals=standing.goals or 0,
            conceded=(standing.goals or 0) - standing.goal_difference,
            wins=standing.wins,
            draws=standing.draws or 0,
            losses=standing.losses or 0,
        )

    split = state.rules.split
    if not split or not state.sections:
        _add(totals, state.played, state.deductions, state.rules)
        return totals

    before = [match for match in state.played if not match.after_split]
    split_on = max(dates_of(before), default=dt.date.max)
    late = [deduction for deduction in state.deductions if (deduction.date or split_on) > split_on]
    _add(totals, before, (one for one in state.deductions if one not in late), state.rules)
    for number, section in enumerate(state.sections):
        if splits.is_halved(split, number):
            for total in map(totals.__getitem__, section):
                total["points"], total[HALF_POINT] = splits.halved(total["points"], split.halving)
    _add(totals, (match for match in state.played if match.after_split), late, state.rules)
    return totals


def _add(
    totals: dict[str, Totals],
    matches: Iterable[Match],
    deductions: Iterable[Deduction],
    rules: LeagueRules,
) -> None:
    gained = defaultdict(list)
    for match in matches:
        for team in match.sides:
            gained[team].append(credit(match, team, rules))
    for team, own in gained.items():
        sums = map(sum, zip(*(one.values() for one in own), strict=True))
        totals[team].update(dict(zip(own[0], sums, strict=True)))
    for deduction in deductions:
        if deduction.team in totals:
            totals[deduction.team]["points"] -= deduction.points


def _separated(
    state: LeagueState, level: list[str], step: RankingStep, totals: dict[str, Totals]
) -> list[list[str]]:
    """From the best, with those together that are still level."""
    if step.head_to_head and len(level) > 1:
        totals = _among(state, level)

    def rank(team: str) -> list[int]:
        return [-totals[team][name] for name in step.totals]

    return [list(tied) for _, tied in groupby(sorted(level, key=rank), rank)]


def _among(state: LeagueState, level: list[str]) -> dict[str, Totals]:
    """The small table of the matches between teams that are level."""
    totals: dict[str, Totals] = {team: Counter() for team in level}

    def is_between_them(match: Match) -> bool:
        return match.home in totals and match.away in totals

    if state.rules.waits_for_both_games and any(map(is_between_them, state.left)):
        return totals
    _add(totals, filter(is_between_them, state.played), (), state.rules)
    return totals
