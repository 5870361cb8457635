import pytest

from core.league.data import Match, Standing
from core.league.models import forecast
from core.league.rules import LeagueRules
from core.league.state import LeagueState

LEVEL_TABLE = tuple(Standing(team, played=4, points=6, goals=5) for team in "AB")


@pytest.mark.parametrize("table", [(), LEVEL_TABLE], ids=["results alone", "after a table"])
def test_a_win_moves_two_level_teams_by_the_elo_formula(table):
    def home_lead(*played):
        state = LeagueState(
            teams=("A", "B"),
            rules=LeagueRules(),
            played=played,
            left=(Match("A", "B"),),
            start=table,
            model="elo",
        )
        home, away = forecast(state).logs[0, 0]
        return home - away

    gain = 15 * (1 - 1 / (1 + 10 ** (-60 / 400)))
    moved = home_lead(Match("A", "B", goals=(1, 0))) - home_lead()
    assert moved == pytest.approx(4 * gain / 520)  # two ratings move, and so do both sides' goals
