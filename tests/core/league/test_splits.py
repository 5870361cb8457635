import datetime as dt
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from core.league.data import (
    Deduction,
    Edits,
    EnteredResult,
    Halving,
    League,
    Match,
    RuleChoices,
    Source,
    Split,
)
from core.league.entrants import league_of_teams
from core.league.known_teams import KnownTeams
from core.league.projection import project
from core.league.renaming import rename_team
from core.league.results import record_results
from core.league.rules import LeagueRules
from core.league.table import league_table
from core.league.view import view_of
from grammar.league.days import Calendar
from grammar.league.matches import parse_games
from tests.core.league.made_up import match, random_state
from tests.core.league.plain_season import PlainSeason, agree, forecast_of

TRIALS = 8_000
STRENGTHS = dict(zip("ABCDEFGH", [0.3, 0.2, 0.1, 0.05, 0, -0.1, -0.2, -0.35], strict=True))


@pytest.mark.parametrize(
    ("split", "rounding", "halved_sections"),
    [
        (Split((4, 4)), None, 0),
        (Split((4, 4), 2, Halving.DOWN), math.floor, 2),
        (Split((3, 3, 2), 2, Halving.UP, last_keeps_points=True), math.ceil, 2),
    ],
    ids=["kept", "halved down", "halved up"],
)
def test_a_split_agrees_with_a_plain_simulation(split, rounding, halved_sections):
    state = random_state(3, teams=8, left=14, rules=LeagueRules(split=split))
    # Each pair meets a third time first, so that the grounds afterwards follow from those.
    third = tuple(Match(a, b) for a, b in permutations(state.teams, 2) if a < b)
    state = replace(state, left=state.left + third)
    rng = random.Random(1)
    places, points = Counter(), Counter()
    for _ in range(TRIALS):
        season = PlainSeason(state, STRENGTHS, rng)
        places.update(
            enumerate(season.after_split(split.sections, split.meetings, rounding, halved_sections))
        )
        points.update(season.points)
    for outlook in project(state, 1, forecast_of(state, STRENGTHS)).teams:
        team = outlook.row.team
        assert outlook.points.mean == pytest.approx(points[team] / TRIALS, abs=0.3)
        for place, share in enumerate(outlook.positions):
            assert agree(share, places[place, team], TRIALS)


def first_stage():
    """The earlier letter wins every game, but A and D draw once: 16, 12, 6 and 1 points."""
    return tuple(
        Match(home, away, dt.date(2024, 9, day), (int(home < away), int(away < home)))
        if (home, away) != ("A", "D")
        else Match(home, away, dt.date(2024, 9, day), (0, 0))
        for day, (home, away) in enumerate(permutations("ABCD", 2), 1)
    )


def league(*later, labelled=True, **choices):
    after = tuple(replace(match(line), after_split=labelled) for line in later)
    source = Source("file", matches=first_stage() + after)
    return League((source,), choices=RuleChoices(**choices))


def table(league):
    return [(row.team, row.played, row.points) for row in league_table(view_of(league).state)]


LATER = [f"{line} 2024-10-0{day}" for day in (1, 8) for line in ("B A 1-0", "C D 1-0")]


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize(
    ("halving", "expected"),
    [
        (None, [("B", 8, 18), ("A", 8, 16), ("C", 8, 12), ("D", 8, 1)]),
        (Halving.DOWN, [("B", 8, 12), ("A", 8, 8), ("C", 8, 9), ("D", 8, 0)]),
        (Halving.UP, [("B", 8, 12), ("A", 8, 8), ("C", 8, 9), ("D", 8, 1)]),
    ],
)
def test_no_team_leaves_its_section(halving, expected, labelled):
    split = league(*LATER, labelled=labelled, meetings=2, split=Split((2, 2), 2, halving))
    assert table(split) == expected
    projection = project(view_of(split).state, 1)
    assert projection.seasons is None
    assert projection.teams[0].zones["title"].certain


def test_a_split_that_only_the_games_show_is_assumed():
    view = view_of(league(*LATER[:2]))
    assert view.state.rules.split == Split((2, 2))
    assert view.state.format_is_assumed
    assert [row.played for row in league_table(view.state)] == [7] * 4


def test_the_games_show_the_sections_where_the_table_lacks_a_deduction():
    real = league("A C v 2024-10-01", "B D v 2024-10-01", meetings=2, split=Split((2, 2)))
    assert view_of(real).state.sections == (("A", "C"), ("B", "D"))


def test_a_decider_between_the_sections_is_no_league_game():
    view = view_of(league(*LATER[:2], "C A 9-0 2024-10-20", meetings=2, split=Split((2, 2))))
    assert (len(view.state.played), view.schedule.deciders) == (14, 1)


def test_an_earlier_day_does_not_know_the_sections():
    whole = league(*LATER, meetings=2, split=Split((2, 2), 2))
    state = view_of(replace(whole, asof=dt.date(2024, 9, 2))).state
    assert (state.awaits_split, len(state.left)) == (True, 10)
    assert all(outlook.positions.min() > 0 for outlook in project(state, 1).teams)


def test_only_a_deduction_from_before_the_split_is_halved():
    halved = league(meetings=2, split=Split((2, 2), 1, Halving.DOWN))
    deductions = Deduction("A", 2), Deduction("B", 2, dt.date(2024, 10, 1))
    assert table(replace(halved, edits={"2024-09-01": Edits(deductions=deductions)}))[:2] == [
        ("A", 6, 7),
        ("B", 6, 4),
    ]


def test_the_games_after_a_split_are_added_and_take_results():
    view = view_of(league(meetings=2, split=Split((2, 2))))
    assert [set(game.sides) for game in view.state.left] == [{"A", "B"}, {"C", "D"}]
    assert project(view.state, 1).teams[0].zones["title"].certain  # four points clear, one game
    today = dt.date(2024, 10, 1)
    typed = parse_games("new D beat C 5-0", KnownTeams(view), Calendar(today))
    after, _ = record_results(view, typed.results, today)
    assert table(after)[2:] == [("C", 7, 6), ("D", 7, 4)]


def test_a_lead_that_halving_would_wipe_out_is_not_clinched():
    played = first_stage()
    rules = LeagueRules(split=Split((2, 2), 1, Halving.DOWN))
    state = replace(
        random_state(1, teams=4), rules=rules, played=played[:-1], left=(Match("D", "C"),)
    )
    zones = {outlook.row.team: outlook.zones["title"] for outlook in project(state, 1).teams}
    assert 0 < zones["B"].p < zones["A"].p < 1
    assert not zones["D"].possible


@pytest.mark.parametrize("meetings", [1, 2, 3])
def test_typed_results_stay_on_their_side_of_the_split_when_a_team_is_renamed(meetings):
    """A new name changes the teams' order, by which the ground of an odd meeting is guessed."""
    choices = RuleChoices(meetings=meetings, split=Split((2, 2), 1, Halving.DOWN))
    typed = replace(league_of_teams(["B", "C", "D", "E"]).league, choices=choices)
    while (view := view_of(typed)).state.left:
        game = view.state.left[0]
        meeting = sum(played.sides == game.sides for played in view.state.played)
        goals = (1, 0) if game.home < game.away else (0, 1)
        result = EnteredResult(*game.sides, meeting, goals, dt.date(2024, 9, 1))
        typed = view.with_edits(Edits(results=(*view.edits.results, result)))
    assert len(view.state.played) == 6 * meetings + 2
    for old, new in (("B", "Z"), ("C", "A"), ("D", "A")):
        after = view_of(rename_team(view, old, new).league)
        same_games = [game.renamed(after.directory.name) for game in view.state.played]
        assert list(after.state.played) == same_games
