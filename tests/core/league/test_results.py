import datetime as dt
from dataclasses import replace

import pytest

from core.league.data import League, RuleChoices
from core.league.finding import meeting_left
from core.league.in_play import Clock, LiveScore
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.outcomes import Outcome
from core.league.results import record_results
from core.league.view import view_of
from core.league.what_ifs import find_suppositions
from grammar.league.days import Calendar
from grammar.league.matches import parse_games
from tests.core.league.made_up import match, mistake_of, source

TODAY = dt.date(2024, 9, 20)
FIXTURES = source(
    "Reds Blues 1-0 2024-09-01",
    "Blues Reds v 2024-09-08",
    "Reds Blues v 2024-10-01",
    "Greens Reds v 2024-10-08",
    "Blues Greens 2-2 2024-09-15",
)
VIEW = view_of(League((FIXTURES,), choices=RuleChoices(listed_only=True)))


def parse_result(line):
    (result,) = parse_games(line, KnownTeams(VIEW), Calendar(TODAY)).results
    return result


def parse_match(line):
    return parse_result(line).match


def changed_by(line):
    after = view_of(record_results(VIEW, [parse_result(line)], TODAY)[0])
    (changed,) = set(after.fixtures.matches) - set(VIEW.fixtures.matches)
    return changed


@pytest.mark.parametrize(
    ("line", "fixture"),
    [
        ("Blues 3-1 Reds", "Blues Reds 3-1 2024-09-08"),
        ("correct Reds 2-0 Blues", "Reds Blues 2-0 2024-09-01"),
        ("Reds 2-0 Blues 2024-10-01", "Reds Blues 2-0 2024-10-01"),
        ("new Reds 2-0 Blues", "Reds Blues 2-0 2024-09-20"),  # so it was brought forward
        ("Reds 3-1 Greens", "Greens Reds 1-3 2024-09-20"),  # they meet only at the other ground
        ("Greens lost to Reds 2-0", "Greens Reds 0-2 2024-09-20"),
        ("clear Reds v Blues", "Reds Blues v 2024-09-01"),
        ("Blues beat Reds 1-0", "Blues Reds 1-0 2024-09-08"),  # the only one that is due
        ("Blues won 1-0 at Reds 2024-10-01", "Reds Blues 0-1 2024-10-01"),
    ],
)
def test_the_fixture_that_a_result_is_for(line, fixture):
    assert changed_by(line) == match(fixture)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Reds 2-0 Blues", LeagueMistake.AMBIGUOUS_MATCH),
        ("Blues P-P Greens", LeagueMistake.POSTPONED_BUT_PLAYED),
        ("Blues beat Reds 2-0 2024-12-25", LeagueMistake.RESULT_IN_FUTURE),
        ("new Blues 1-0 Greens", LeagueMistake.NO_SUCH_MATCH),
        ("clear Greens v Reds", LeagueMistake.NO_SUCH_MATCH),
        ("Greens beat Reds", LeagueMistake.RESULT_WITHOUT_SCORE),
        ("Greens 1-0 Reds 2024-13-45", LeagueMistake.BAD_MATCH_DATE),
        ("Reds 1-0 reds", LeagueMistake.PLAYS_ITSELF),
        ("Reds 1-0 Golds", LeagueMistake.UNKNOWN_TEAM),
    ],
)
def test_a_result_that_fits_no_one_fixture(line, kind):
    assert mistake_of(changed_by, line).kind is kind


def test_undated_meetings_are_filled_in_turn():
    league = League((source("Reds Blues"),), choices=RuleChoices(meetings=4))
    for line in ("Reds 1-0 Blues", "new Reds 2-0 Blues"):
        league, _ = record_results(view_of(league), [parse_result(line)], TODAY)
    assert view_of(league).state.played == (
        match(f"Reds Blues 1-0 {TODAY}"),
        match(f"Reds Blues 2-0 {TODAY}"),
    )


def supposed(*lines):
    found = find_suppositions(VIEW, list(map(parse_match, lines)), TODAY)
    return {VIEW.state.left[index].sides: goals for index, goals in found.games.items()}


def test_what_if_takes_each_match_left_once():
    assert supposed("Reds beat Greens") == {("Greens", "Reds"): Outcome.AWAY}
    assert supposed("Reds 3-0 Blues", "Reds 4-1 Blues") == {
        ("Reds", "Blues"): (3, 0),
        ("Blues", "Reds"): (1, 4),
    }


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Reds beat Blues", LeagueMistake.AMBIGUOUS_MATCH),
        ("Blues 1-0 Greens", LeagueMistake.NO_MATCH_LEFT),
        ("Greens v Reds", LeagueMistake.WHAT_IF_WITHOUT_SCORE),
    ],
)
def test_what_cannot_be_supposed(line, kind):
    assert mistake_of(supposed, line).kind is kind


def test_a_line_without_a_date_does_not_prefer_a_game_without_one():
    left = [match(f"Blues Reds v {TODAY}"), match("Reds Blues"), match("Blues Reds")]
    in_play = replace(parse_match("Reds 1-0 Blues"), live=LiveScore((1, 0), Clock(70)))
    assert meeting_left(in_play, left, TODAY) == 0
    assert meeting_left(parse_match("Blues 1-0 Reds"), left, TODAY) == 0
    asked = mistake_of(meeting_left, parse_match("Reds beat Blues"), left[:2], TODAY)
    assert asked.kind is LeagueMistake.AMBIGUOUS_MATCH


def test_a_paste_comes_to_the_same_as_its_lines_sent_one_by_one():
    lines = ["new Reds 2-0 Blues", "Greens 1-1 Reds", "clear Greens v Reds", "Greens 0-4 Reds"]
    league = VIEW.league
    for line in lines:
        league, _ = record_results(view_of(league), [parse_result(line)], TODAY)
    pasted, recorded = record_results(VIEW, map(parse_result, lines), TODAY)
    assert pasted == league
    assert [result.before.goals for result in recorded] == [None, None, (1, 1), None]
    assert VIEW.fixtures.matches == view_of(VIEW.league).fixtures.matches
