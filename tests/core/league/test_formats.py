from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from core.league.data import League, Match, Places, RuleChoices, Side, Source, Standing
from core.league.formats import Basis
from core.league.projection import project
from core.league.table import league_table
from core.league.view import view_of

TEAMS = "ABCD"
ONCE = [Match(*pair) for pair in combinations(TEAMS, 2)]
TWICE = [Match(*pair) for pair in permutations(TEAMS, 2)]


def played(matches):
    return [replace(m, goals=(int(m.home < m.away), int(m.away < m.home))) for m in matches]


def view(*files, added=(), competition=None, table=(), groups=None, **choices):
    sources = [
        Source(f"file {n}", competition, tuple(games), groups=groups or {})
        for n, games in enumerate(files)
    ]
    sources += [Source("added", matches=tuple(added), added_later=True), Source("t", table=table)]
    return view_of(League(tuple(sources), choices=RuleChoices(**choices)))


@pytest.mark.parametrize(
    ("league", "basis", "games"),
    [
        (view(ONCE), Basis.FIXTURE_LIST, 6),
        (view(played(TWICE[:5]) + TWICE[5:]), Basis.FIXTURE_LIST, 12),
        (view(played(TWICE[:5]), TWICE[5:]), Basis.FIXTURE_LIST, 12),
        (view(played(TWICE[:5]), TWICE), Basis.FIXTURE_LIST, 12),
        (view(played(TWICE[:5]), added=TWICE), Basis.FIXTURE_LIST, 12),
        (view(ONCE, added=played(ONCE)), Basis.FIXTURE_LIST, 6),
        (view(played(ONCE)), Basis.ASSUMED, 12),
        (view(played(TWICE)), Basis.ASSUMED, 12),
        (view([ONCE[0], ONCE[5]]), Basis.ASSUMED, 12),
        (view(ONCE[:4], added=ONCE[4:]), Basis.ASSUMED, 12),
        (view(ONCE[:4], added=ONCE), Basis.ASSUMED, 12),
        (view(ONCE, added=[Match("B", "A")]), Basis.ASSUMED, 12),
        (view(ONCE, added=[Match("E", "A")]), Basis.FIXTURE_LIST, 10),
        (view(ONCE, added=[Match("E", "F")]), Basis.ASSUMED, 30),
        (view([*played(ONCE[:5]), replace(ONCE[5], postponed=True)]), Basis.ASSUMED, 12),
        (view(played(TWICE + ONCE[:2])), Basis.ASSUMED, 18),
        (view(played(TWICE + ONCE[:2]), competition="epl"), Basis.ASSUMED, 18),
        (view(played(TWICE + ONCE[:2]), meetings=2), Basis.ASSUMED, 18),
        (view(ONCE, competition="epl"), Basis.PRESET, 12),
        (view(ONCE[:3], meetings=1), Basis.RULES, 6),
        (view(played(ONCE[:3]), listed_only=True), Basis.RULES, 3),
    ],
)
def test_how_long_a_season_is_and_why(league, basis, games):
    assert (league.schedule.format.basis, len(league.fixtures.matches)) == (basis, games)
    assert league.state.format_is_assumed == (basis is Basis.ASSUMED)


@pytest.mark.parametrize("left", [0, 1])
def test_nothing_is_settled_under_an_assumed_format(left):
    def settled(**choices):
        teams = project(view(played(TWICE[: 12 - left]), **choices).state, 1).teams
        return [t.zones["title"].certain or not t.zones["title"].possible for t in teams]

    assert settled() == [False] * 4
    assert settled(meetings=2) == [True] * 4


def test_a_table_with_some_fixtures_is_filled_with_guessed_opponents():
    table = tuple(Standing(team, 2, 3) for team in TEAMS)
    league = view([Match("A", "B")], table=table, meetings=2)
    assert league.state.format_is_assumed
    assert Counter(team for m in league.state.left for team in m.sides) == dict.fromkeys(TEAMS, 4)
    assert not view([Match("A", "B"), Match("C", "D")], table=table).state.format_is_assumed


def test_groups_are_ranked_and_filled_apart():
    groups = dict.fromkeys("ABC", "East") | dict.fromkeys("DEFG", "West")
    games = played([Match(*pair) for pair in ("AB", "BC", "AC", "DE", "FG", "CG")])
    state = view(games, groups=groups, meetings=1, zones={"relegation": Places(-1, -1)}).state
    assert {frozenset(m.sides) for m in state.left} == set(map(frozenset, ("DF", "DG", "EF", "EG")))
    teams = {outlook.row.team: outlook for outlook in project(state, 1).teams}
    assert [teams[team].row.place for team in "ABC"] == [1, 2, 3]
    assert teams["A"].zones["title"].certain
    assert teams["C"].zones["relegation"].certain
    assert teams["C"].row.played == 3
    for zone in ("title", "relegation"):
        assert sum(teams[team].zones[zone].p for team in "DEFG") == pytest.approx(1)
    assert all(teams[team].zones["title"].possible for team in "DEFG")
    assert teams["D"].positions.sum() == pytest.approx(1)


def test_round_robins_with_no_game_between_them_are_assumed_to_be_groups():
    games = [Match(*pair) for teams in ("ABC", "DEF") for pair in combinations(teams, 2)]
    state = view(games).state
    assert [group.teams for group in state.groups] == [tuple("ABC"), tuple("DEF")]
    assert state.format_is_assumed
    assert len(state.left) == 6


def test_walkovers_void_games_and_points_for_losing():
    games = [
        Match("A", "B", goals=(0, 0), awarded=True, forfeited_by=Side.HOME),
        Match("A", "C", goals=(1, 2)),
        Match("B", "C", void=True),
    ]

    def table(**choices):
        state = view(games, meetings=1, **choices).state
        assert not state.left
        return {r.team: (r.played, r.points, r.totals["gd"], r.form) for r in league_table(state)}

    assert table() == {
        "C": (1, 3, 1, ("wins",)),
        "B": (1, 3, 0, ("wins",)),
        "A": (2, 0, -1, ("losses", "losses")),
    }
    assert table(loss=1)["A"][1] == 2
    assert table(loss=1, forfeit=-3, walkover_score=(3, 0))["A"][1:3] == (-2, -4)
