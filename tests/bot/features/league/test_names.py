import random

import pytest
from wcwidth import wcswidth

from bot.features.league.wording.names import name_among, name_in_column


@pytest.mark.parametrize(
    ("teams", "shown"),
    [
        (["Manchester City FC", "Manchester United FC"], ["Man City", "Man United"]),
        (["Northgate Wanderers", "Brill"], ["Northgate…", "Brill"]),
        (["Dog and Duck & Friends"], ["Dog and Duck…"]),
        (["Hare & Houndsmen United"], ["Hare…"]),
        (["Ashby Athletic A", "Ashby Athletic B"], ["…Athletic A", "…Athletic B"]),
        (["Northgate Rovers", "Northgate Rovers Reserves"], ["…Rovers", "…Reserves"]),
        (["Northgate United", "Northgate Town"], ["Northgate Utd", "Northgate Town"]),
        (["Northgate United", "Northgate Utd"], ["…United", "Northgate Utd"]),
        (["Mönchengladbacher", "Brill"], ["Mönchengladbacher", "Brill"]),
        (["AFC Ashby Town", "Ashby Town CFC"], ["AFC Ashby Town", "Ashby Town CFC"]),
        (["北京市朝阳区第一中学队", "北京市朝阳区第二中学队"], ["…区第一中学队", "…区第二中学队"]),
    ],
)
def test_names_are_cut_at_a_word(teams, shown):
    assert [name_in_column(team, teams) for team in teams] == shown


def test_no_two_teams_are_shown_alike():
    rng = random.Random(1)
    words = ["Northgate", "Athletic", "Rovers", "FC", "AFC", "Reserves", "A", "B", "Old", "&"]
    for _ in range(200):
        teams = sorted({" ".join(rng.choices(words, k=rng.randint(1, 5))) for _ in range(12)})
        for shorten in (name_among, name_in_column):
            shown = [shorten(team, teams) for team in teams]
            assert len(set(shown)) == len(teams)
            for team, name in zip(teams, shown, strict=True):
                assert set(name.strip("…").split()) <= set(team.split())
                assert wcswidth(name) <= wcswidth(team)
