from dataclasses import replace

import pytest

from core.league.competitions import COMPETITIONS, competition_in_file
from core.league.data import Match, Places, RuleChoices
from core.league.models import forecast
from tests.core.league.made_up import random_state


@pytest.mark.parametrize("competition", COMPETITIONS.values(), ids=COMPETITIONS)
def test_each_is_known_by_its_own_name(competition):
    assert competition_in_file(competition.name.lower()) is competition


@pytest.mark.parametrize(
    ("division", "code"),
    [
        ("e0", "epl"),
        ("efl championship", "championship"),
        ("primera división", "laliga"),
        ("la liga 2", None),
        ("2. bundesliga", None),
        ("e2", None),
    ],
)
def test_what_files_call_them(division, code):
    assert competition_in_file(division) is COMPETITIONS.get(code)


def test_the_championships_play_offs_widen_in_2026():
    rules_in = COMPETITIONS["championship"].rules_in
    places = [rules_in(year).zones["playoff"] for year in (None, 2025, 2026, 2030)]
    assert places == [(3, 6), (3, 6), (3, 8), (3, 8)]


def test_zones_are_fitted_to_the_number_of_teams():
    rules = COMPETITIONS["bundesliga"].rules
    choices = RuleChoices(zones={"europa_league": None, "playoff": Places(17, 30)})
    assert rules.with_choices(choices, 18).zones == {
        "title": (1, 1),
        "champions_league": (1, 4),
        "playoff": (17, 18),
        "relegation_playoff": (16, 16),
        "relegation": (17, 18),
    }
    assert list(rules.with_choices(RuleChoices(), 2).zones) == ["title"]


def test_a_newcomer_starts_weak_unless_it_may_have_come_down():
    last_season = random_state(1, left=0)
    new_season = replace(
        last_season,
        teams=(*last_season.teams, "New"),
        earlier=(last_season.played,),
        played=(),
        left=(Match("New", "A"),),
    )

    def chance_of_winning(code):
        return forecast(replace(new_season, competition=COMPETITIONS[code])).outcomes()[0, 0]

    assert chance_of_winning("championship") > chance_of_winning("epl") + 0.05
