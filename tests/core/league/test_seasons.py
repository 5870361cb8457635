import datetime as dt
from dataclasses import replace

import pytest

from core.league.breaks import split_by_season
from core.league.data import League, Source, Standing
from core.league.season_sorting import directory_of, seasons_of
from core.league.seasons import Season
from core.league.view import view_of
from tests.core.league.made_up import match, round_robin, source


def seasons(*sources):
    league = League(sources)
    return seasons_of(league, directory_of(league))


@pytest.mark.parametrize(
    ("first", "last", "competition", "label"),
    [
        ("2023-08-11", "2024-05-19", None, "2023-24"),
        ("1999-08-07", "2000-05-14", None, "1999-00"),
        ("2024-04-01", "2024-11-01", None, "2024"),
        ("2024-08-16", "2024-09-01", None, "2024"),
        ("2024-08-16", "2024-09-01", "epl", "2024-25"),
    ],
)
def test_a_season_is_named_by_its_years(first, last, competition, label):
    matches = [match(f"A B v {first}"), match(f"B A v {last}")]
    assert Season(matches, competition=competition).label == label


def test_a_long_file_is_cut_at_its_summers():
    years = [round_robin(f"{year}-08-15", days_apart=24) for year in (2021, 2022, 2023)]
    assert split_by_season([*years[0], *years[1], *years[2]]) == list(map(list, years))


def test_a_season_that_was_interrupted_for_months_stays_whole():
    planned = round_robin("2019-08-09", days_apart=22)
    late = [replace(game, date=game.date + dt.timedelta(days=110)) for game in planned[9:]]
    assert (late[-1].date - planned[0].date).days > 340
    assert len(split_by_season([*planned[:9], *late])) == 1


def test_files_are_sorted_into_seasons_whatever_their_order():
    old, new = round_robin("2022-09-01"), round_robin("2023-09-01")
    found = seasons(
        Source("a", matches=new[6:]), Source("b", matches=old), Source("c", matches=new[:6])
    )
    assert [set(season.matches) for season in found] == [set(old), set(new)]


def test_a_result_fills_its_fixture_and_a_fixture_never_erases_a_result():
    fixtures = source("A B v 2024-09-01", "B A v 2024-09-08", "A B v 2024-09-15")
    results = source("A B 2-1 2024-09-15")
    for files in ((fixtures, results), (fixtures, results, fixtures)):
        (season,) = seasons(*files)
        assert [game.goals for game in season.matches] == [None, None, (2, 1)]


def test_an_undated_file_joins_the_newest_season_that_it_agrees_with():
    old, new = round_robin("2022-09-01", goals=(0, 3)), round_robin("2023-09-01")
    undated = tuple(replace(game, date=None, xg=(0.5, 2.0)) for game in old)
    found = seasons(
        Source("old", matches=old),
        Source("new", matches=new),
        Source("xg", matches=undated, xg_only=True),
    )
    assert [{game.xg for game in season.matches} for season in found] == [{(0.5, 2.0)}, {None}]
    assert all(game.date for game in found[0].matches)


def test_an_earlier_day_goes_back_to_its_own_season():
    league = League(
        (
            Source("old", matches=round_robin("2022-09-01")),
            Source("new", matches=round_robin("2023-09-01")),
        )
    )
    now = view_of(league).state
    then = view_of(replace(league, asof=dt.date(2022, 9, 15))).state
    assert (len(now.earlier), len(now.played), len(now.left)) == (1, 12, 0)
    assert (len(then.earlier), len(then.played), len(then.left)) == (0, 3, 9)


def test_a_round_robin_is_assumed_only_without_a_fixture_list():
    results = source("A B 1-0", "C A 1-1")
    left = view_of(League((results,))).state.left
    assert sorted(game.sides for game in left) == [("A", "C"), ("B", "A"), ("B", "C"), ("C", "B")]
    assert view_of(League((results, source("B C")))).state.left == (match("B C"),)


def test_a_table_counts_only_while_it_knows_more_than_the_results():
    table = Source("table", table=(Standing("A", 2, 6), Standing("B", 2, 0)))
    behind = view_of(League((table, source("A B 1-0")))).state
    level = view_of(League((table, source("A B 1-0", "B A 0-1")))).state
    assert (behind.start, behind.played) == (table.table, ())
    assert (level.start, len(level.played)) == ((), 2)


def test_groups_and_play_offs_are_merged_under_the_directorys_names():
    first = source(
        "A B 1-0", "C D 1-0", groups={"A": "East", "B": "East"}, play_offs=(match("A C"),)
    )
    second = source("c d 1-0", groups={"c": "West", "d": "West"}, play_offs=(match("a c 2-0"),))
    (season,) = seasons(first, second)
    assert season.groups == {"A": "East", "B": "East", "C": "West", "D": "West"}
    assert season.play_offs == [match("A C 2-0")]


def test_a_later_file_keeps_what_is_known_of_a_split_and_a_void_game():
    late = replace(match("A B v 2025-05-01"), after_split=True)
    void = replace(match("B A v 2025-04-01"), void=True)
    (season,) = seasons(
        Source("first", matches=(void, late)), source("A B 1-0 2025-05-01", "B A v 2025-04-01")
    )
    assert season.matches == [void, replace(late, goals=(1, 0))]


def test_a_fixture_after_the_split_is_not_an_earlier_result():
    late = replace(match("A B v 2025-05-01"), after_split=True)
    (season,) = seasons(source("A B 1-0 2025-04-01"), Source("split", matches=(late,)))
    assert season.matches == [match("A B 1-0 2025-04-01"), late]


@pytest.mark.parametrize(
    ("division", "teams", "code"),
    [
        ("", "ABCE", "epl"),
        ("Premier League", "ABCD", "epl"),
        ("WSL", "ABCD", None),
        ("", "AXYZ", None),
    ],
)
def test_a_preset_carries_over_to_the_same_leagues_new_season(division, teams, code):
    old = Source("old", "epl", round_robin("2025-09-01"))
    new = Source("new", matches=round_robin("2026-09-01", None, teams), division=division)
    assert seasons(new, old)[-1].competition == code


@pytest.mark.parametrize(
    ("first_day", "code"), [("2022-09-01", None), ("2023-02-01", None), ("2023-09-01", "belgium")]
)
def test_a_season_that_a_record_does_not_describe_has_no_preset(first_day, code):
    (season,) = seasons(Source("file", "belgium", round_robin(first_day)))
    assert season.competition == code


def test_games_added_without_a_name_join_the_tournament_of_their_date():
    opening = Source("file", matches=round_robin("2024-08-01"), season="Apertura 2024")
    closing = Source("file", matches=round_robin("2025-01-10"), season="Clausura 2025")
    found = seasons(opening, closing, source("A E 1-0 2024-09-01"), source("A F 1-0 2025-04-02"))
    assert [season.teams - set("ABCD") for season in found] == [{"E"}, {"F"}]


def test_two_teams_of_one_table_stay_two_however_alike_their_names():
    teams = "Vale FC", "Brill", "Vale AFC"
    (season,) = seasons(Source("table", table=tuple(Standing(team, played=1) for team in teams)))
    assert season.teams == set(teams)
