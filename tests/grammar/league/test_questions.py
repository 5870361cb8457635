"""Plain questions in many wordings, and the parts that decide which answer is right."""

from itertools import pairwise
from pathlib import Path

import pytest

from core.league.data import League, Match, Places, Side, Source
from core.league.known_teams import KnownTeams
from core.league.rules import ZONES
from core.league.since import Since
from core.league.view import view_of
from grammar.league.following import Wish, parse_follow, wish_in
from grammar.league.questions import Topic, parse_question
from grammar.league.standard import target_as_typed
from tests.grammar.league import made_up

CLUBS = [
    *("Arsenal", "Aston Villa", "Bournemouth", "Brentford", "Brighton", "Burnley", "Chelsea"),
    *("Crystal Palace", "Everton", "Fulham", "Liverpool", "Luton", "Man City", "Man United"),
    *("Newcastle", "Nott'm Forest", "Sheffield United", "Tottenham", "West Ham", "Wolves"),
]
MATCHES = tuple(Match(*sides) for sides in pairwise(CLUBS))
TEAMS = KnownTeams(view_of(League((Source("file", matches=MATCHES),))))
_, *SECTIONS = Path(__file__).with_name("questions.txt").read_text("utf-8").split("\n\n")
WORDINGS = {heading[1:-1]: lines for heading, *lines in map(str.splitlines, SECTIONS)}


def ask(text):
    return parse_question(text, TEAMS)


def clubs(names):
    return [TEAMS.called(name.text)[0] for name in names]


@pytest.mark.parametrize("heading", WORDINGS)
def test_a_topic_in_many_wordings(heading):
    topic, _, target = heading.partition(" ")
    for text in WORDINGS[heading]:
        asked = ask(text)
        assert asked.topic is Topic[topic], text
        assert not target or asked.target == target, text
        assert all(TEAMS.called(name.text) for name in asked.teams), text


@pytest.mark.parametrize("word", ["not", "7", "zzz", "next season"])
def test_a_word_that_may_change_a_question_is_never_passed_over(word):
    for heading in ("TARGET title", "TARGET safety", "COMPARISON", "RATINGS", "TREND"):
        for text in WORDINGS[heading]:
            assert ask(f"{word}, {text}").topic in (Topic.OTHER, Topic.BEYOND), text


@pytest.mark.parametrize(
    ("text", "teams", "game"),
    [
        ("will Chelsea end up below West Ham", ["West Ham", "Chelsea"], []),
        ("will Arsenal win at Luton", ["Luton", "Arsenal"], []),
        ("can Arsenal win away against Luton", ["Luton", "Arsenal"], []),
        ("can Arsenal beat Luton at home", ["Arsenal", "Luton"], []),
        ("热刺客场打西汉姆能赢吗", ["West Ham", "Tottenham"], []),
        ("Spurs fan here, will Arsenal win today?", ["Arsenal"], []),
        ("Spurs fan here, will we beat Arsenal?", ["Tottenham", "Arsenal"], []),
        ("is a City win good for Liverpool?", ["Liverpool"], ["Man City"]),
        ("do Arsenal want Liverpool to lose", ["Arsenal"], ["Liverpool"]),
        ("曼城打阿森纳，什么结果对利物浦最有利", ["Liverpool"], ["Man City", "Arsenal"]),
        ("when is the north london derby", ["Arsenal", "Tottenham"], []),
        ("im a gooner, who do I cheer for", ["Arsenal"], []),
        ("Arsenals chances", ["Arsenal"], []),
    ],
)
def test_which_team_is_which(text, teams, game):
    asked = ask(text)
    assert asked.topic is not Topic.OTHER
    assert (clubs(asked.teams), clubs(asked.game)) == (teams, game)


@pytest.mark.parametrize(
    ("text", "part", "value"),
    [
        ("熱刺有冇得踢歐聯", "target", "champions_league"),
        ("热刺能踢欧联吗", "target", "europa_league"),
        ("the race for fourth", "target", Places(1, 4)),
        ("are Everton's chances going up or down", "target", None),
        ("how much did City's odds drop after the last round", "target", None),
        ("who's going down with Luton and Burnley", "teams", []),
        ("chance of an away win in Chelsea v Burnley", "ground", None),
        ("who gets fourth", "target", Places(4, 4)),
        ("title odds three weeks ago", "since", Since(21)),
        ("how have the odds moved since February", "since", Since(month=2, day=1)),
        ("十二月以来夺冠概率的变化", "since", Since(month=12, day=1)),
        ("Arsenal's next away game", "ground", Side.AWAY),
        ("切尔西接下来三场打谁", "next_games", 3),
        ("Luton v Everton under 3.5 goals", "goal_line", 3),
        ("would 6 more points keep Everton up", "total", (6, True, True)),
        ("will Everton be ok on 33 points", "total", (33, False, True)),
        ("can Arsenal get 90 points", "total", (90, False, False)),
        ("who has the worst run-in", "hardest_first", True),
        ("曼城對利物浦邊隊贏面高", "topic", Topic.FIXTURE),
        ("曼城对利物浦谁的胜算比较高", "topic", Topic.FIXTURE),
        ("曼城和利物浦谁排名高", "topic", Topic.COMPARISON),
        ("曼联不会真降级吧", "target", "relegation"),
        ("第二轮", "target", None),
        ("第十二轮", "target", None),
        ("前三场", "target", None),
        ("2nd round", "target", None),
        ("谁能拿第二", "target", Places(2, 2)),
    ],
)
def test_a_part_of_a_question(text, part, value):
    assert getattr(ask(text), part) == value


@pytest.mark.parametrize(
    "target", [*ZONES, "safety", Places(1, 6), Places(2, 2), Places(11, 11), Places(-3, -1)]
)
def test_an_offered_target_is_read_back(target):
    assert ask(f"odds Luton {target_as_typed(target)}").target == target


def test_an_everyday_word_may_be_a_team():
    asked = parse_question("will wednesday stay up", made_up.TEAMS)
    assert (asked.topic, asked.teams[0].text) == (Topic.TARGET, "wednesday")


@pytest.mark.parametrize(
    ("text", "wish", "subject"),
    [
        ("send us Liverpool updates every week", Wish.START, "Liverpool"),
        ("please keep us posted about Boys on Tour", Wish.START, "Boys on Tour"),
        ("每周发一下阿森纳的概率", Wish.START, "阿森纳"),
        ("stop following Arsenal please", Wish.STOP, "Arsenal"),
        ("turn off the weekly updates", Wish.STOP, ""),
        ("唔好再追蹤利物浦", Wish.STOP, "利物浦"),
        ("which teams are we following?", Wish.LIST, ""),
        ("我们关注阿森纳了吗", Wish.LIST, ""),
    ],
)
def test_a_wish_about_posts(text, wish, subject):
    found, rest = wish_in(text)
    assert (found, parse_follow(rest).subject) == (wish, subject)


@pytest.mark.parametrize(
    "text",
    [
        "I follow Arsenal, will they win?",
        "send me the table",
        "don't stop following",
        "any updates?",
    ],
)
def test_a_question_is_no_wish(text):
    assert wish_in(text) is None
