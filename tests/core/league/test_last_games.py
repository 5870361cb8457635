from dataclasses import replace
from itertools import product

import pytest

from core.league.hauls import Haul, haul_worth
from core.league.last_games import Verdict, needs_of
from core.league.rules import LeagueRules
from core.league.table import credit, league_table
from tests.core.league.made_up import finished, random_state


def endings(state):
    """Each team's final points, and the last games with their scores."""
    for scores in product([(1, 0), (0, 0), (0, 1)], repeat=len(state.left)):
        over = finished(state, scores)
        yield {row.team: row.points for row in league_table(over)}, over.played[len(state.played) :]


def taken(games, team, name, rules):
    return sum(credit(match, team, rules)[name] for match in games if team in match.sides)


@pytest.mark.parametrize("seed", range(9))
def test_every_statement_holds_in_every_ending(seed):
    rules = [LeagueRules(), LeagueRules(win=2), LeagueRules(win=3, draw=2, loss=1)][seed % 3]
    state = random_state(seed, left=4, rules=rules)
    every = list(endings(state))
    limits_checked = 0
    for team, place in product(state.teams, range(1, 5)):
        needs = needs_of(state, team, place)
        assert bool(needs) == (len(state.left_for(team)) in (1, 2))
        for points, games in every if needs else ():
            haul = Haul(*(taken(games, team, name, rules) for name in ("wins", "draws", "losses")))
            need = needs[haul]
            above = sum(total > points[team] for total in points.values())
            level = {rival for rival, total in points.items() if total == points[team]} - {team}
            if need.verdict is Verdict.ENOUGH:
                assert above + len(level) < place
            elif need.verdict is Verdict.NOT_ENOUGH:
                assert above >= place
            else:
                assert level <= set(need.level_with)
            if need.limits:
                others = [match for match in games if team not in match.sides]
                held = sum(
                    taken(others, limit.rival, "points", rules) <= limit.most.points(rules)
                    for limit in need.limits
                )
                assert (held >= need.required) == (above < place)
                limits_checked += 1
    assert limits_checked


def test_nothing_is_said_under_an_assumed_format():
    state = random_state(1, left=1)
    team = state.left[0].home
    assert needs_of(state, team, 1)
    assert not needs_of(replace(state, format_is_assumed=True), team, 1)


def test_a_total_is_made_up_of_as_many_wins_as_it_can_be():
    assert haul_worth(20, 9, LeagueRules()) == Haul(6, 2, 1)
    assert haul_worth(26, 9, LeagueRules()) is None
    assert haul_worth(7, 4, LeagueRules(win=3, draw=2, loss=1)) == Haul(1, 1, 2)
