"""Football.TXT, and the JSON of football-data.org and Understat. The games are made up."""

import datetime as dt
import json

import pytest

from bot.features.league.files.formats import read_rows
from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.reading import Oddity
from bot.features.league.files.rows import match_of
from bot.features.league.files.team_rows import standing_of
from core.league.data import Match, Side, Standing
from tests.bot.features.league.test_layouts import refusal
from tests.core.league.made_up import mistake_of

NEWER = """= Vale League 2019/20

# Teams 4

» Matchday 1
  Sat Sep/14 2019
    15.00  Ashby        v 1. FC Brill 04   2-0 (1-0)
           Corve (ENG)  v Dunmow           0-3    [awarded]

▪ Regular, Matchday 2
  Sat Jul 4
    18:00  Dunmow       v Ashby            4-5 pen. 1-1 a.e.t. (1-1, 0-0)  @ The Rec, Dunmow
           (Ana 12'; Bo 45+1')
           1. FC Brill 04 v Corve (ENG)    [postponed]
"""
OLDER = """###################
= Vale League 2019/20   # a comment

Matchday 1
[Sat Sep/14]
  15.00  Ashby        2-0 (1-0)  1. FC Brill 04
           [Ana 12', 60' (pen.)]
         Corve (ENG)  0-3  Dunmow   [awarded]
2. Spieltag
(3) Sat 4 July 18:00  Dunmow  4-5 pen. 1-1 a.e.t. (1-1)  Ashby  @ The Rec
         1. FC Brill 04  -  Corve (ENG)  [postponed]
"""


def read(content):
    return read_rows((content if isinstance(content, str) else json.dumps(content)).encode())


def matches(content):
    return [match_of(row, day_first=True) for row in read(content).rows]


def plain(content):
    return [priced.match for priced in matches(content)]


def cells(content, *roles):
    return [tuple(row.cells.get(role, "") for role in roles) for row in read(content).rows]


@pytest.mark.parametrize("content", [NEWER, OLDER])
def test_both_layouts_of_football_txt(content):
    first, second = dt.date(2019, 9, 14), dt.date(2020, 7, 4)
    assert plain(content) == [
        Match("Ashby", "1. FC Brill 04", first, (2, 0)),
        Match("Corve (ENG)", "Dunmow", first, (0, 3), awarded=True),
        Match("Dunmow", "Ashby", second, (1, 1)),
        Match("1. FC Brill 04", "Corve (ENG)", second, postponed=True),
    ]
    assert set(cells(content, "division", "season")) == {("Vale League", "2019/20")}
    assert +read(content).reading.oddities == {Oddity.AWARDED: 1, Oddity.SHOOT_OUT: 1}


@pytest.mark.parametrize(
    ("title", "days", "years"),
    [
        ("= Vale 2025/26", ["Dec 20", "Jan 10", "May 2", "Aug 16"], [2025, 2026, 2026, 2025]),
        ("= Vale 2019/20", ["Jun 28", "Jul 4"], [2020, 2020]),
        ("= Vale 2020", ["Mar 1", "Dec 20", "Jan 10"], [2020, 2020, 2021]),
        ("# Vale Cup 1930, in July", ["13 July"], [1930]),
        ("» Round 1", ["Dec 20 2025", "Jan 10"], [2025, 2026]),
        ("= Vale 2023/24", ["[Sa. 12.8.]", "[29.2.]"], [2023, 2024]),
    ],
)
def test_the_year_of_a_date_without_one(title, days, years):
    content = title + "".join(f"\n{day}\n A v B" for day in days)
    assert [match.date.year for match in plain(content)] == years


def test_with_no_year_anywhere_the_games_are_undated():
    content = "[Sat Sep/12]\nA 1-0 B"
    assert plain(content) == [Match("A", "B", goals=(1, 0))]
    assert read(content).reading.oddities[Oddity.DATE_WITHOUT_YEAR] == 1


def test_groups_stages_and_rounds():
    content = (
        "= Cup 2026\nGroup A | Ashby  Brill\nGroup B | Corve  Dunmow\nMatchday 1 | 13 July\n"
        "Final | 30 July\nMatchday 1\nCorve 1-0 Dunmow\nGroup A:\nAshby 1-0 Brill\nSemi-finals\n"
        "Ashby 1-0 Corve\n» Apertura, Matchday 3\nEyam v Frome\n== Playoff\nFinal\nAshby v Eyam"
    )
    assert cells(content, "group", "stage", "round") == [
        ("Group B", "", "Matchday 1"),
        ("Group A", "", ""),
        ("", "", "Semi-finals"),
        ("", "Apertura", "Matchday 3"),
        ("", "Playoff", "Final"),
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Ashby 2-1", "row 3: “Ashby 2-1” is not a game"),
        ("Feb 30", "row 3: “Feb 30” is not a date"),
    ],
)
def test_no_result_in_football_txt_is_passed_over(line, said):
    assert said in refusal(f"= Vale 2026\nA 1-0 B\n{line}")


def goals(home, away):
    return {"home": home, "away": away}


def fixture(status, full=(None, None), home="Ashby", **score):
    return {
        "area": {"name": "Brazil"},
        "competition": {"name": "Vale League", "type": "LEAGUE"},
        "season": {"startDate": "2025-08-15", "endDate": "2026-05-24"},
        "utcDate": "2025-09-13T14:00:00Z",
        "status": status,
        "matchday": 3,
        "stage": "GROUP_STAGE",
        "group": "GROUP_A",
        "lastUpdated": "2026-01-01T00:00:00Z",
        "homeTeam": {"id": 1, "name": home, "shortName": "Ash"},
        "awayTeam": {"id": 2, "name": "Brill"},
        "score": {"halfTime": goals(0, 0), "fullTime": goals(*full)} | score,
        "referees": [{"name": "Smith"}],
    }


SHOOT_OUT = {"duration": "PENALTY_SHOOTOUT"}


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        (fixture("FINISHED", (2, 1)), {"goals": (2, 1)}),
        (fixture("FINISHED", fullTime={"homeTeam": 2, "awayTeam": 1}), {"goals": (2, 1)}),
        (fixture("TIMED"), {}),
        (fixture("IN_PLAY", (1, 0)), {}),
        (fixture("LIVE", (1, 0)), {}),
        (fixture("SUSPENDED", (1, 0)), {"postponed": True}),
        (fixture("POSTPONED"), {"postponed": True}),
        (fixture("AWARDED", (0, 3)), {"goals": (0, 3), "awarded": True}),
        (
            fixture("AWARDED", winner="AWAY_TEAM"),
            {"goals": (0, 0), "awarded": True, "forfeited_by": Side.HOME},
        ),
        (fixture("FINISHED", (6, 5), penalties=goals(5, 4), **SHOOT_OUT), {"goals": (1, 1)}),
        (fixture("FINISHED", (1, 1), penalties=goals(5, 4), **SHOOT_OUT), {"goals": (1, 1)}),
        (
            fixture(
                "FINISHED", (6, 5), regularTime=goals(1, 1), extraTime=goals(1, 1), **SHOOT_OUT
            ),
            {"goals": (2, 2)},
        ),
    ],
)
def test_the_statuses_of_football_data_org(listed, expected):
    assert plain({"matches": [listed]}) == [
        Match("Ashby", "Brill", dt.date(2025, 9, 13), **expected)
    ]


def test_the_competition_of_football_data_org():
    document = {"matches": [fixture("TIMED"), fixture("TIMED", home=None)]}
    assert cells(document, "country", "division", "season", "stage", "group", "round") == [
        ("Brazil", "Vale League", "2025-26", "Group Stage", "Group A", "3")
    ]
    assert read(document).reading.oddities[Oddity.TEAMS_UNKNOWN] == 1


def test_the_table_of_football_data_org():
    line = {
        "position": 1,
        "team": {"id": 7, "name": "Ashby"},
        "playedGames": 3,
        "won": 2,
        "draw": 1,
    }
    line |= {"lost": 0, "points": 7, "goalsFor": 5, "goalsAgainst": 1, "goalDifference": 4}
    parts = [{"type": kind, "group": "GROUP_B", "table": [line]} for kind in ("TOTAL", "HOME")]
    [row] = read({"standings": parts}).rows
    assert (standing_of(row), row.cells["group"]) == (
        Standing("Ashby", 3, 7, 4, 5, 2, 1, 0),
        "Group B",
    )


def understat(is_result, score, xg):
    return {
        "id": "1",
        "isResult": is_result,
        "h": {"id": "8", "title": "Ashby", "short_title": "ASH"},
        "a": {"id": "9", "title": "Brill", "short_title": "BRI"},
        "goals": dict(zip("ha", score, strict=True)),
        "xG": dict(zip("ha", xg, strict=True)),
        "datetime": "2025-09-13 14:00:00",
        "forecast": {"w": "0.5", "d": "0.3", "l": "0.2"},
    }


def test_understat_as_json_and_as_pandas_saves_it():
    games = [understat(True, "21", ("1.7", "0.4")), understat(False, [None] * 2, [None] * 2)]
    saved = "\n".join(
        [",".join(games[0]), *(",".join(f'"{cell}"' for cell in game.values()) for game in games)]
    )
    fixture = Match("Ashby", "Brill", dt.date(2025, 9, 13))
    expected = [Match("Ashby", "Brill", fixture.date, (2, 1), xg=(1.7, 0.4)), fixture]
    assert plain(games) == plain({"teams": {}, "dates": games}) == plain(saved) == expected


@pytest.mark.parametrize(
    "keys", [("home", "away", "final"), ("koti", "vastus", "lopputulos"), ("x", "y", "z")]
)
def test_json_with_unknown_keys_keeps_its_scores(keys):
    games = [("Ashby", "Brill", "2-1"), ("Brill", "Ashby", [0, 0])]
    document = {"ottelut": [dict(zip(keys, game, strict=True)) for game in games]}
    assert plain(document) == [
        Match("Ashby", "Brill", goals=(2, 1)),
        Match("Brill", "Ashby", goals=(0, 0)),
    ]


@pytest.mark.parametrize(
    ("first", "blank", "last"),
    [
        ("Home,Away,Score\nAshby,Brill,2-1", ",,", "Brill,Corve,0-0"),
        ("Ashby 2-1 Brill", "", "Brill 0-0 Corve"),
        ("= Vale League 2019/20\nAshby v Brill 2-1", "", "Brill v Corve 0-0"),
    ],
    ids=["CSV", "plain", "Football.TXT"],
)
def test_games_past_the_last_row_that_is_read_are_never_dropped(first, blank, last):
    padded = first + f"\n{blank}" * 70_000
    assert len(read_rows(padded.encode()).rows) == 1
    assert (
        mistake_of(read_rows, f"{padded}\n{last}".encode()).kind is LeagueFileMistake.TOO_MANY_ROWS
    )
