import datetime as dt
from dataclasses import replace

import pytest

from core.league.checks import checked_view
from core.league.data import Deduction, League, Rating, RuleChoices, Source, Standing
from core.league.edits import deduct
from core.league.mistakes import LeagueMistake
from core.league.name_report import name_report
from core.league.sources import add, league_of, load, refresh
from core.league.view import view_of
from tests.core.league.made_up import mistake_of, round_robin, source

SEASON = Source("results", matches=round_robin("2024-09-01"))
XG = Source(
    "xg", matches=tuple(replace(match, goals=(0, 9), xg=(1, 2)) for match in SEASON.matches)
)
EDITED = deduct(view_of(league_of([SEASON])), Deduction("A", 3)).league
HUGE_TABLE = tuple(Standing(f"Team {number}", played=1) for number in range(5_000))


def pairs(count):
    return source(*(f"H{number} A{number} 1-0" for number in range(count)))


def years(count):
    return tuple(Source("f", matches=round_robin(f"{2000 + n}-09-01")) for n in range(count))


@pytest.mark.parametrize(
    ("league", "kind"),
    [
        (League((Source("elo", ratings=(Rating("A", 1500),)),)), LeagueMistake.NO_MATCHES),
        (League((SEASON,) * 61), LeagueMistake.TOO_MANY_FILES),
        (League(years(12)), LeagueMistake.TOO_MANY_SEASONS),
        (League((pairs(33),)), LeagueMistake.TOO_MANY_TEAMS),
        (League((Source("table", table=HUGE_TABLE),)), LeagueMistake.TOO_MANY_TEAMS),
        (League((pairs(32),), choices=RuleChoices(meetings=3)), LeagueMistake.TOO_MANY_MATCHES),
        (League((SEASON, source("X Y 1-0 2020-09-01"))), LeagueMistake.DIFFERENT_LEAGUES),
        (
            League((replace(SEASON, competition="epl"), replace(SEASON, competition="laliga"))),
            LeagueMistake.DIFFERENT_LEAGUES,
        ),
    ],
)
def test_what_is_no_league(league, kind):
    assert mistake_of(checked_view, league).kind is kind


def test_a_league_at_the_limits_is_one():
    assert len(checked_view(League((pairs(32),))).state.teams) == 64
    assert len(checked_view(League(years(11))).state.earlier) == 10


def test_a_file_of_xg_gives_results_only_where_nothing_else_does():
    def first_match(*sources):
        match = view_of(league_of(sources)).state.played[0]
        return match.goals, match.xg

    assert first_match(XG) == ((0, 9), (1, 2))
    assert first_match(XG, SEASON) == ((1, 0), (1, 2))
    assert first_match(XG, *years(1)) == ((0, 9), (1, 2))


def test_undated_xg_that_contradicts_every_season_is_refused():
    undated = replace(XG, matches=tuple(replace(match, date=None) for match in XG.matches))
    assert mistake_of(add, EDITED, [undated]).kind is LeagueMistake.XG_FITS_NO_SEASON


def test_a_file_sent_again_replaces_its_copy_unless_it_lacks_some_of_its_matches():
    longer = replace(SEASON, matches=SEASON.matches[:8])
    shorter = replace(SEASON, matches=SEASON.matches[:4])
    assert add(League((shorter,)), [longer]).view.league.sources == (longer,)
    assert add(League((longer,)), [shorter]).view.league.sources == (
        longer,
        replace(shorter, added_later=True),
    )


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        (replace(SEASON, name="newer", matches=round_robin("2024-08-25")), True),
        (replace(SEASON, competition="epl"), True),
        (replace(SEASON, competition="epl", matches=round_robin("2024-08-24")), False),
        (replace(SEASON, matches=round_robin("2024-09-01", teams="ABXY")), False),
        (source("A B 1-0", "C D 1-0"), False),
    ],
    ids=["an update", "the same games", "another competition", "other teams", "undated"],
)
def test_what_was_entered_outlives_only_an_update_of_the_same_league(new, kept):
    loaded = load(league_of([new]), old=replace(EDITED, asof=dt.date(2024, 9, 9)))
    assert (loaded.kept_entries, bool(loaded.view.state.deductions)) == (kept, kept)
    assert loaded.view.league.asof is None


def test_a_refresh_swaps_the_feeds_files_and_keeps_recent_ones_of_our_own():
    ancient = Source("ancient", matches=round_robin("2010-09-01"))
    recent = Source("recent", matches=round_robin("2023-09-01"))
    stale = replace(SEASON, matches=SEASON.matches[:4], from_feed=True)
    fresh = replace(SEASON, from_feed=True)
    league = replace(EDITED, sources=(stale, ancient, recent))
    view = refresh(league, [fresh], dt.date(2025, 1, 1))
    assert view.league.sources == (fresh, recent)
    assert view.state.deductions == (Deduction("A", 3),)


def test_a_misspelt_team_is_reported_but_never_one_that_plays_its_likeness():
    before = view_of(league_of([source("Rovers Town 1-0", "Town Rovers 1-1", "Rover Rovers 0-0")]))
    loaded = add(before.league, [source("Towne Rover 2-0", name="more")])
    report = name_report(loaded.view, loaded.sources, before)
    assert (report.added, report.duplicates) == ({"Towne"}, [("Towne", "Town")])


def test_of_several_leagues_only_this_ones_games_are_added():
    ours = source("A B 1-0 2024-12-01", name="more", division="Division 2")
    theirs = source("X Y 1-0 2024-12-01", "Y Z 1-0 2024-12-01", name="more", division="Division 1")
    loaded = add(League((SEASON,)), [theirs, ours])
    assert (loaded.view.state.teams, loaded.games_of_others) == (tuple("ABCD"), 2)


@pytest.mark.parametrize(
    "divisions", [["Vale Cup"], ["U12", "U14"]], ids=["a cup", "two with the same clubs"]
)
def test_games_that_may_not_be_this_leagues_are_refused(divisions):
    new = [source("A B 1-0 2024-12-01", name="more", division=name) for name in divisions]
    assert mistake_of(add, League((SEASON,)), new).kind is LeagueMistake.DIFFERENT_LEAGUES


def test_a_file_is_added_later_unless_it_only_replaces_its_copy():
    more = source("A B 1-0 2024-12-01", name="more")
    once = add(League((SEASON,)), [more, SEASON]).view.league
    twice = add(once, [more]).view.league
    assert {one.name: one.added_later for one in twice.sources} == {"results": False, "more": True}


@pytest.mark.parametrize("is_dated", [True, False])
def test_each_tournament_has_its_own_entries(is_dated):
    def tournament(name, first_day):
        matches = round_robin(first_day, days_apart=2)
        if not is_dated:
            matches = tuple(replace(match, date=None) for match in matches)
        return Source("f", matches=matches, season=name)

    opening = deduct(view_of(League((tournament("Apertura", "2024-09-01"),))), Deduction("A", 3))
    closing = add(opening.league, [tournament("Clausura", "2024-11-01")]).view
    assert (closing.season.label, closing.state.deductions) == ("Clausura", ())
    both = deduct(closing, Deduction("B", 1)).league
    assert [len(edits.deductions) for edits in both.edits.values()] == [1, 1]
