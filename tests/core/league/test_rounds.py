import datetime as dt
from dataclasses import replace
from itertools import permutations

from core.league.data import Deduction, Match
from core.league.rounds import coming_round, rewound, rounds_of, rounds_played
from core.league.rules import LeagueRules
from core.league.state import LeagueState
from tests.core.league.made_up import match


def games(*days):
    """From such as "5 AB CD", for two games on 5 October."""
    return tuple(
        match(f"{pair[0]} {pair[1]} v 2024-10-{int(day):02}")
        for day, *pairs in map(str.split, days)
        for pair in pairs
    )


def state(played=(), left=(), **fields):
    return LeagueState(
        teams=tuple("ABCDEF"), rules=LeagueRules(), played=played, left=left, **fields
    )


def test_a_round_runs_until_a_pause_or_a_team_plays_again():
    season = games(
        "4 AB", "5 CD", "7 EF", "8 AC BE DF", "12 AD", "13 BF CE", "16 AE", "19 AF BC DE"
    )
    assert rounds_of(season, 6) == [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11, 12]]


def test_the_coming_round_passes_over_games_that_are_overdue():
    league = state(left=games("5 AB CD EF", "12 AC BE DF"))
    assert coming_round(league, dt.date(2024, 10, 5)) == [0, 1, 2]
    assert coming_round(league, dt.date(2024, 10, 6)) == [3, 4, 5]
    assert coming_round(league, dt.date(2025, 1, 1)) == [0, 1, 2]


def test_without_dates_no_team_plays_twice_in_a_round():
    left = tuple(map(match, ["A B", "B A", "A C", "C D", "E F"]))
    assert coming_round(state(left=left), dt.date(2024, 1, 1)) == [0, 3, 4]
    assert rounds_of(left, 6) == [[0], [1], [2], [3, 4]]


def test_an_earlier_state_knows_nothing_later():
    played = match("A B 1-0 2024-10-05"), match("C D 2-0 2024-10-12")
    deductions = Deduction("A", 1, dt.date(2024, 10, 5)), Deduction("B", 2, dt.date(2024, 10, 6))
    then = rewound(state(played, games("19 EF"), deductions=deductions), 1)
    assert then == state(played[:1], games("12 CD", "19 EF"), deductions=deductions[:1])


def results(*days):
    return tuple(replace(game, goals=(1, 0)) for game in games(*days))


def test_a_rearranged_game_does_not_count_as_another_round():
    played = results("1 AB CD", "8 AC BE DF", "12 EF", "22 AD BF CE")
    rounds = rounds_played(state(played))
    assert [(one.number, one.results) for one in rounds] == [(1, 2), (2, 5), (2, 6), (3, 9)]


def test_rounds_that_were_typed_on_one_day_are_told_apart():
    rounds = rounds_played(state(results("1 AB CD EF AC BE DF AD BF", "2 CE")))
    assert [(one.number, one.results) for one in rounds] == [(1, 3), (2, 6), (3, 9)]
    assert {one.most_by_one_team for one in rounds} == {1}


def test_a_day_in_no_order_of_rounds_stays_whole():
    (double_header,) = rounds_played(state(results("1 AB BA CD DC EF FE")))
    assert (len(double_header.matches), double_header.most_by_one_team) == (6, 2)


def test_results_listed_team_by_team_have_no_rounds():
    played = tuple(Match(*pair, goals=(1, 0)) for pair in permutations("ABCDEF", 2))
    assert rounds_played(state(played)) == []


def test_play_offs_are_rewound_a_round_at_a_time():
    league = state(results("1 AB CD EF"), play_offs=results("12 BC", "8 CB", "9 ED"))
    first, semi_finals, second_leg = rounds_played(league)
    assert (first.is_play_off, second_leg.is_play_off) == (False, True)
    assert rewound(league, semi_finals.results).play_offs == results("8 CB", "9 ED")
    assert rewound(league, first.results) == replace(league, play_offs=())
    assert rewound(league, second_leg.results) == league
