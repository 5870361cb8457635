"""Matches in play, what-ifs and plain questions, among names that are full of keywords."""

import pytest

from core.league.data import Places, Side
from core.league.finding import MatchForm, TypedMatch
from core.league.in_play import Clock, LiveScore
from core.league.mistakes import LeagueMistake
from core.league.statements import TypedRun
from grammar.league.clocks import refuse_a_match_in_play
from grammar.league.days import Calendar
from grammar.league.questions import Topic, is_of_a_team, parse_question
from grammar.league.what_ifs import parse_match, parse_what_if
from tests.core.league.made_up import mistake_of
from tests.grammar.league.made_up import TEAMS, TODAY

HALF_TIME = Clock(45, is_half_time=True)


def match(text):
    (typed,) = parse_match(text, TEAMS, Calendar(TODAY)).matches
    return typed


def what_if(text):
    return parse_what_if(text, TEAMS, Calendar(TODAY))


@pytest.mark.parametrize(
    ("text", "clock", "cards"),
    [
        ("Greens 1-0 Blues 70'", Clock(70), (0, 0)),
        ("Greens 1-0 Blues (70’)", Clock(70), (0, 0)),
        ("70' Greens 1-0 Blues", Clock(70), (0, 0)),
        ("Greens v Blues 1-0, after 70 minutes", Clock(70), (0, 0)),
        ("Greens 1-0 Blues in the 70th minute", Clock(70), (0, 0)),
        ("Greens 1 Blues 0 70 min", Clock(70), (0, 0)),
        ("Greens 1-0 Blues HT", HALF_TIME, (0, 0)),
        ("Half time: Greens 1-0 Blues", HALF_TIME, (0, 0)),
        ("Greens 1-0 Blues 45+1", Clock(45, 1), (0, 0)),
        ("Greens 1-0 Blues 90+3'", Clock(90, 3), (0, 0)),
        ("Greens 1-0 Blues 90'+3'", Clock(90, 3), (0, 0)),
        ("Greens 1-0 Blues 93'", Clock(90, 3), (0, 0)),
        ("Greens 1-0 Blues (Lee 23') 70'", Clock(70), (0, 0)),
        ("Greens 1-0 Blues (HT 0-0) 70'", Clock(70), (0, 0)),
        ("Greens lead Blues 1-0 at half time", HALF_TIME, (0, 0)),
        ("Greens 1-0 Blues 70' Blues red card", Clock(70), (0, 1)),
        ("Greens 1-0 Blues 70' red card: Blues", Clock(70), (0, 1)),
        ("Greens 1-0 Blues 70' red Greens", Clock(70), (1, 0)),
        ("Greens 1-0 Blues red card for Greens 70'", Clock(70), (1, 0)),
        ("Greens 1-0 Blues 70', Greens red, Blues 2 red cards", Clock(70), (1, 2)),
        ("Greens (10 men) 1-0 Blues 70'", Clock(70), (1, 0)),
        ("Greens 1-0 10-man Blues 70'", Clock(70), (0, 1)),
        ("Greens 1-0 Blues (red card 55') 70'", Clock(70), (0, 1)),
        ("Greens 1-0 Blues 🟥🟥 70'", Clock(70), (0, 2)),
        ("Greens 1-0 Blues 70'; Blues are down to nine men", Clock(70), (0, 2)),
        ("Greens 1-0 Blues 70', Blues red card, Blues 10 men", Clock(70), (0, 1)),
        ("Red Lion 1-0 Hannover 96 70' Red Lion red card", Clock(70), (1, 0)),
        ("Greens 1-0 Blues 70' red card each", Clock(70), (1, 1)),
        ("70' Greens 1-0 Blues, both teams down to 10 men", Clock(70), (1, 1)),
        ("红星1比0蓝鹰 第70分钟 双方各罚下一人", Clock(70), (1, 1)),
        ("红星1比0蓝鹰 第70分钟 蓝鹰被罚下两人", Clock(70), (0, 2)),
        ("红星1比0蓝鹰 第70分钟 蓝鹰红牌", Clock(70), (0, 1)),
        ("红星1:0领先蓝鹰，半场，红星少一人", HALF_TIME, (1, 0)),
        ("新竹 1-0 藍鷹隊 90+3分鐘 藍鷹隊兩張紅牌", Clock(90, 3), (0, 2)),
    ],
)
def test_a_match_in_play(text, clock, cards):
    typed = match(text)
    assert typed.live == LiveScore((1, 0), clock, cards)
    assert all(map(TEAMS.is_name, typed.sides))


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        ("Greens trail Blues 2-1 80'", (1, 2)),
        ("Greens 1-0 down to Blues after 80 minutes", (0, 1)),
        ("Greens 1-0 down to 10-man Blues 80'", (0, 1)),
        ("Greens are down 1-0 to Blues 80'", (0, 1)),
        ("Greens losing 2-1 against Blues at half time", (1, 2)),
        ("Greens 1-0 behind against Blues 80'", (0, 1)),
        ("Greens are 0-1 up on Blues 80'", (1, 0)),
        ("Greens 2-0 ahead of Blues 80'", (2, 0)),
        ("红星1比0落后蓝鹰 80分钟", (0, 1)),
    ],
)
def test_the_words_say_whose_goals_are_whose(text, goals):
    assert match(text).live.goals == goals


@pytest.mark.parametrize("text", ["Greens 2-1 Blues (HT 1-0)", "Greens 2-1 Blues (Lee 12', 45')"])
def test_a_finished_game_is_not_in_play(text):
    assert match(text).live is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Greens v Blues 70'", LeagueMistake.MINUTE_WITHOUT_SCORE),
        ("Greens 1-0 down to Blues", LeagueMistake.NOT_OF_A_LIVE_MATCH),
        ("Greens 1-0 Blues 70", LeagueMistake.BAD_MINUTE),
        ("Greens v Blues, Blues red card", LeagueMistake.NOT_OF_A_LIVE_MATCH),
        ("Greens 1-0 Blues, Blues 10 men", LeagueMistake.NOT_OF_A_LIVE_MATCH),
        ("Greens 1-0 Blues 170'", LeagueMistake.BAD_MINUTE),
        ("Greens 1-0 Blues 70+2'", LeagueMistake.BAD_MINUTE),
        ("Greens 1-0 Blues 70' red card", LeagueMistake.WHOSE_RED_CARD),
        ("Greens 1-0 Blues 70', Golds red card", LeagueMistake.UNCLEAR_WORDS),
        ("Greens 1-0 Blues 70'; Golds red card", LeagueMistake.NOT_OF_A_LIVE_MATCH),
        ("Greens 1-0 Blues 70', Blues keeper injured", LeagueMistake.UNCLEAR_WORDS),
        ("Greens 1-0 Blues HT 70'", LeagueMistake.NOT_OF_A_LIVE_MATCH),
        ("Greens 1-0 Blues 70', Blues 6 men", LeagueMistake.TOO_MANY_RED_CARDS),
    ],
)
def test_what_is_unclear_in_play(text, kind):
    assert mistake_of(match, text).kind is kind


@pytest.mark.parametrize(
    "ending", ["70'", "(70')", ", 70 mins", "45+1", "第70分钟", "(10 men, 88')"]
)
def test_a_minute_makes_no_result(ending):
    mistake = mistake_of(
        refuse_a_match_in_play, f"Golds 2-2 Town\nGreens 1-0 Blues {ending}", TEAMS
    )
    assert mistake.values["found"] == f"Greens 1-0 Blues {ending}"


@pytest.mark.parametrize(
    "ending",
    [
        "(Lee 45')",
        "(Lee 2, Ng 45'; Ito)",
        "(12', 45')",
        "(pen 90+3')",
        "(red card 55')",
        "FT 90+4'",
    ],
)
def test_the_minute_of_a_goal_may_stand_beside_a_result(ending):
    assert refuse_a_match_in_play(f"Greens 2-0 Blues {ending}", TEAMS) is None


def told(statement):
    if isinstance(statement, TypedMatch):
        minute = f" {statement.live.clock.minute}'" if statement.live else ""
        return f"{statement.first}/{statement.second}{minute}"
    if isinstance(statement, TypedRun):
        words = (statement.form.name, statement.extent.name, statement.count, statement.ground)
        return " ".join([statement.team.text, *(str(word).lower() for word in words if word)])
    return f"{statement.team.text} -{statement.points}"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Greens win all", "Greens win all"),
        ("Greens win out", "Greens win all"),
        ("Greens win every game", "Greens win all"),
        ("Greens lose all of their remaining matches", "Greens loss rest"),
        ("Greens win their next 3", "Greens win next 3"),
        ("Greens draw their next game", "Greens draw next 1"),
        ("Greens win three in a row", "Greens win next 3"),
        ("Greens lose their last two", "Greens loss last 2"),
        ("Greens win all their home games", f"Greens win all {Side.HOME}"),
        ("Greens and Dog & Duck win all", "Greens win all; Dog & Duck win all"),
        ("Lost Boys win next 2 then lose the rest", "Lost Boys win next 2; Lost Boys loss rest"),
        ("Greens lose to Blues but win the rest", "Greens/Blues; Greens win rest"),
        ("Greens beat Blues and Golds win all", "Greens/Blues; Golds win all"),
        ("Greens win and Blues lose", "Greens win only; Blues loss only"),
        ("Greens and Blues draw", "Greens/Blues"),
        ("Greens v Blues, Greens win", "Greens/Blues"),
        ("will Greens win the league if they lose to Blues?", "Greens/Blues"),
        ("if Blues beat them, can Greens stay up?", "Blues/Greens"),
        ("如果他们输给蓝鹰，红星能夺冠吗", "红星/蓝鹰"),
        ("红星如果输给蓝鹰还能夺冠吗", "红星/蓝鹰"),
        ("Grens win all", "Grens win all"),
        ("Greens deducted 30", "Greens -30"),
        ("Greens are docked 30 points", "Greens -30"),
        ("Greens get a 30-point deduction", "Greens -30"),
        ("Hannover 96 -30", "Hannover 96 -30"),
        ("deduct 6 points from Greens, Blues 2-1 Golds", "Greens -6; Blues/Golds"),
        ("Greens 1-0 Blues 70', Golds 0-0 Town 68'", "Greens/Blues 70'; Golds/Town 68'"),
        ("HT: Greens 1-0 Blues, Golds 0-0 Town", "Greens/Blues 45'; Golds/Town 45'"),
        ("Greens 1-0 Blues FT\nGolds 0-0 Town 68'", "Greens/Blues; Golds/Town 68'"),
        ("红星全胜", "红星 win all"),
        ("红星接下来全胜", "红星 win all"),
        ("红星接下来三场全胜，其余全输", "红星 win next 3; 红星 loss rest"),
        ("胜利队赢下剩余所有比赛", "胜利队 win rest"),
        ("红星两连败蓝鹰被扣30分", "红星 loss next 2; 蓝鹰 -30"),
        ("新竹連贏3場；藍鷹隊最後一輪輸球", "新竹 win next 3; 藍鷹隊 loss last 1"),
    ],
)
def test_what_is_supposed(text, meaning):
    assert "; ".join(map(told, what_if(text).statements)) == meaning


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("win their next 3", LeagueMistake.WHOSE_GAMES),
        ("Greens 2-1 Blues and win the rest", LeagueMistake.WHOSE_GAMES),
        ("Greens win their next games", LeagueMistake.WHICH_GAMES),
        ("Greens 2-1 Blues, Golds collapse", LeagueMistake.UNCLEAR_WORDS),
        ("Greens win all, except at home", LeagueMistake.UNCLEAR_WORDS),
        ("Greens win all, bar the derby", LeagueMistake.UNCLEAR_WORDS),
        ("Greens get relegated", LeagueMistake.CANNOT_SUPPOSE),
        ("Greens win all; Blues get relegated", LeagueMistake.CANNOT_SUPPOSE),
        ("if they lose to Blues", LeagueMistake.WHOSE_GAMES),
        ("will Greens go up if Golds beat Town and they beat Blues?", LeagueMistake.WHOSE_GAMES),
    ],
)
def test_what_is_not_supposed(text, kind):
    assert mistake_of(what_if, text).kind is kind


@pytest.mark.parametrize(
    ("text", "team"),
    [
        ("will Greens win the league if Blues lose all?", "Greens"),
        ("if Greens win all, will they win the league?", "Greens"),
        ("Greens beat Blues, who wins the title?", None),
        ("红星全胜能夺冠吗", "红星"),
    ],
)
def test_a_what_if_may_end_in_a_question(text, team):
    typed = what_if(text)
    ((name, target),) = typed.asked
    assert (name and name.text, target, len(typed.statements)) == (team, "title", 1)


def test_a_question_that_names_no_team_is_answered_for_each():
    asked = what_if("红星全胜，蓝鹰被扣3分，能夺冠吗").asked
    assert [name.text for name, _ in asked] == ["红星", "蓝鹰"]


@pytest.mark.parametrize(
    ("text", "topic", "teams", "target"),
    [
        ("Win or Booze", Topic.TEAM, "Win or Booze", None),
        ("how are Greens doing?", Topic.TEAM, "Greens", None),
        ("what do Greens need", Topic.TEAM, "Greens", None),
        ("relegation", Topic.TARGET, "", "relegation"),
        ("who's going down?", Topic.TARGET, "", "relegation"),
        ("the race for the Champions League", Topic.TARGET, "", "champions_league"),
        ("Shield", Topic.TARGET, "", "Shield"),
        ("will Greens win the league?", Topic.TARGET, "Greens", "title"),
        ("What are Greens's chances of staying up", Topic.TARGET, "Greens", "safety"),
        ("can Lost Boys avoid relegation", Topic.TARGET, "Lost Boys", "safety"),
        ("will Greens finish top four", Topic.TARGET, "Greens", Places(1, 4)),
        ("will Greens finish in the bottom 3?", Topic.TARGET, "Greens", Places(-3, -1)),
        ("will Greens finish 2nd", Topic.TARGET, "Greens", Places(2, 2)),
        ("title odds for Greens", Topic.TARGET, "Greens", "title"),
        ("红星还要赢几场才能夺冠", Topic.TARGET, "红星", "title"),
        ("红星能夺冠吗", Topic.TARGET, "红星", "title"),
        ("藍鷹隊會不會降級？", Topic.TARGET, "藍鷹隊", "relegation"),
        ("红星进前四的概率有多大", Topic.TARGET, "红星", Places(1, 4)),
        ("誰會奪冠", Topic.TARGET, "", "title"),
        ("保级附加赛", Topic.TARGET, "", "relegation_playoff"),
        ("Greens v Blues", Topic.FIXTURE, "Greens Blues", None),
        ("红星对蓝鹰谁会赢", Topic.FIXTURE, "红星 蓝鹰", None),
        ("will Greens beat Blues?", Topic.MEETING, "Greens Blues", None),
        ("红星能赢蓝鹰吗", Topic.MEETING, "红星 蓝鹰", None),
        ("when do Greens play next?", Topic.FIXTURES, "Greens", None),
        ("what's on this weekend?", Topic.FIXTURES, "", None),
        ("红星下一场打谁", Topic.FIXTURES, "红星", None),
        ("这周末有什么比赛", Topic.FIXTURES, "", None),
        ("I'm a Greens fan, who should I cheer for?", Topic.ROOT, "Greens", None),
        ("我是红星球迷，这轮该支持谁", Topic.ROOT, "红星", None),
        ("how have Greens's title chances moved?", Topic.TREND, "Greens", "title"),
        ("红星的夺冠概率怎么变化的", Topic.TREND, "红星", "title"),
        ("who has the best defence?", Topic.RATINGS, "", None),
        ("哪個隊進攻最強", Topic.RATINGS, "", None),
        ("will Greens win?", Topic.UNCLEAR_WIN, "Greens", None),
        ("what are the chances?", Topic.ODDS, "", None),
    ],
)
def test_a_question(text, topic, teams, target):
    asked = parse_question(text, TEAMS, zones=["Shield"])
    named = " ".join(name.text for name in asked.teams)
    assert (asked.topic, named, asked.target) == (topic, teams, target)


@pytest.mark.parametrize(
    "text",
    [
        "will Greens not win the league?",
        "won't Greens win the league?",
        "will Greens win the cup?",
        "will Greens win the league next season?",
        "did Greens win the league?",
        "when will Greens win the league?",
        "who has the best chance?",
        "what's the best Greens can finish?",
        "who has the best away defence?",
        "should I cheer for Greens or Blues?",
        "红星不能夺冠吗",
        "红星上赛季夺冠了吗",
    ],
)
def test_another_question_is_not_answered_in_its_place(text):
    assert parse_question(text, TEAMS).topic in (Topic.OTHER, Topic.BEYOND)


@pytest.mark.parametrize(
    ("subcommand", "rest", "is_team"),
    [
        ("New ", "Town", True),
        ("new ", "town v Bath", True),
        ("New ", "Town, will they go up?", True),
        ("New ", "York", True),
        ("Odds ", "BK", True),
        ("新建", "队能夺冠吗", True),
        ("new ", "Town League: Ashby, Brill", False),
        ("new ", "Town, Ashby, Brill", False),
        ("new ", "Townsfolk", False),
        ("team ", "Bath", False),
        ("odds ", "New Town", False),
        ("new", "", False),
    ],
)
def test_a_name_may_begin_with_a_subcommand(subcommand, rest, is_team):
    teams = ["New Town", "Town", "New York City", "Odds BK", "Team Bath", "Bath", "新建队"]
    takes_teams = subcommand.lower() != "new "
    assert is_of_a_team(subcommand + rest, rest, teams, takes_teams) is is_team


def test_a_fixture_is_still_a_fixture():
    assert match("Red v Blues").form is MatchForm.FIXTURE
