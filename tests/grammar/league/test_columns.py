import pytest

from grammar.league.columns import header_of


def roles(line):
    """Of each column in turn, with a dash for none."""
    cells = line.split(",")
    by_column = {index: role for role, index in header_of(cells).items()}
    return " ".join(by_column.get(index, "-") for index in range(len(cells)))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Date (UTC),Home Team,away_team,Venue,B365H", "date home away - b365h"),
        ("Home,Score,Score,Away", "home home_goals away_goals away"),
        ("Home,xG,Score,xG,Away", "home home_xg score away_xg away"),
        ("Home,xG,Score,xG.1,Away", "home home_xg score away_xg away"),
        ("Result,HT,FT,Home,Away", "- - score home away"),
        ("HT,AT,Res", "home away score"),
        ("Pos,Club,Pld,GD,Pts", "- team played difference points"),
        ("轮次,主队,比分,客队", "round home score away"),
        ("輪次,主隊,比數,客隊,備註", "round home score away remark"),
        ("主場,賽果,客場", "home score away"),
        ("主場,結果,主隊,比分,客隊", "- - home score away"),
        ("隊伍,出賽,勝,進球,失球,積分,主場,客場", "team played wins for against points - -"),
    ],
)
def test_the_roles_of_columns(line, expected):
    assert roles(line) == expected


@pytest.mark.parametrize("line", ["Home,Score", "Team,Played", "Reds,Blues,2-1", ""])
def test_what_is_no_header(line):
    assert header_of(line.split(",")) is None
