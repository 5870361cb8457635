import pytest

from tests.bot.features.league.organiser import VALE, do, names, points
from tests.bot.harness import cause, text


def divisions(count, *later_rows):
    rows = [f"Division {n},2026-09-05,Home{n},Away{n},1-0" for n in range(1, count + 1)]
    return [("week.csv", "\n".join(["Div,Date,Home,Away,Score", *rows, *later_rows]).encode())]


async def test_leagues_are_listed_used_renamed_and_deleted(bot):
    assert await names(bot) == []
    await do(bot, VALE, "/league result Ashby 1-0 Brill", "/league load demo as Cup")
    assert (await bot.text("/league table")).startswith("Cup 2026-27")
    assert await points(bot, "vale league") == {"Ashby": 3, "Brill": 0, "Corve": 0}
    assert (await bot.say("/league list")).data["in_use"] == "Cup"

    await do(bot, "/league rename Vale League to Back to Back", "/league rename Shield")
    assert await names(bot) == ["Back to Back", "Shield"]
    assert (await bot.text("/league table")).startswith("Shield")
    await do(bot, "/league use back", user="Cy")
    assert (await bot.text("/league odds")).startswith("Back to Back")
    assert "In use: Shield" in await bot.text("/league delete back to back")
    assert await names(bot) == ["Shield"]
    assert await names(bot, topic="7") == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("new vale league: A, B", "already a league called “Vale League”"),
        ("rename Vale League", "already a league called “Vale League”"),
        (f"rename {'x' * 61}", "from 1 to 60 characters"),
        (f"load demo as {'x' * 61}", "from 1 to 60 characters"),
        ("delete", "Which league: Vale League, Cup?"),
        ("delete Vale", "No league here is called “Vale”"),
        ("delete Northgate", "Try /league remove Northgate"),
        ("rename Vale Leage to Shield", "No team or league here is called “Vale Leage”"),
        ("table Vale", "No league here is called “Vale”"),
        ("export Vale", "No league here is called “Vale”"),
        ("use Moon", "There are: Vale League, Cup."),
    ],
)
async def test_a_bad_name_changes_nothing(bot, typed, said):
    await do(bot, VALE, "/league load demo as Cup")
    assert said in await bot.refusal(f"/league {typed}")
    assert await names(bot) == ["Vale League", "Cup"]


async def test_a_new_name_may_hold_the_word_to(bot):
    await do(bot, VALE)
    question = await bot.say("/league rename Road to Wembley")
    await bot.press(question, question.buttons[0][0].label)
    assert await names(bot) == ["Road to Wembley"]


async def test_a_refusal_names_its_league_once_there_are_several(bot):
    await do(bot, VALE)
    assert (await bot.refusal("/league team Nobody")).startswith("No team here")
    await do(bot, "/league load demo as Cup")
    for typed in ("team Ashby", "deduct Ashby 1"):
        assert (await bot.refusal(f"/league {typed}")).startswith("Cup\nNo team here")


async def test_only_admins_and_organisers_add_leagues_and_each_keeps_to_their_own(bot):
    await do(bot, VALE, user="Bob")
    await do(bot, "/league load demo as Cup")
    for typed in ("new X: A, B", "load demo as X"):
        assert "Only admins" in await bot.refusal(f"/league {typed}", user="Cy")
    for typed in ("load Reds 1-0 Blues", "load demo as Cup", "delete Cup", "rename X", "undo"):
        assert "Only admins" in await bot.refusal(f"/league {typed}", user="Bob")
    await do(bot, "/league load demo as X", "/league delete Vale League", user="Bob")


async def test_the_eleventh_league_is_refused_but_one_may_be_replaced(bot):
    await do(bot, *(f"/league new L{number}: A, B" for number in range(10)))
    for typed in ("new More: A, B", "load demo as More"):
        assert "at most 10 leagues" in await bot.refusal(f"/league {typed}")
    assert "This replaced L3" in await bot.text("/league load demo as L3")
    assert await names(bot) == [f"L{number}" for number in range(10)]


async def test_divisions_become_leagues_that_next_weeks_file_updates(bot):
    await do(bot, VALE)
    loaded = await bot.say("/league load", files=divisions(2))
    assert "Division 2 · added · 2 teams · 1 result" in text(loaded)
    await do(bot, "/league use Division 2", "/league rename Second", "/league deduct Home2 1")

    next_week = divisions(3, "Division 2,2026-09-12,Away2,Home2,2-2")
    assert "Second · updated" in await bot.text("/league load", files=next_week)
    assert await names(bot) == ["Vale League", "Division 1", "Second", "Division 3"]
    assert await points(bot) == {"Home2": 3, "Away2": 1}
    await do(bot, "/league undo")
    assert await names(bot) == ["Vale League", "Division 1", "Second"]
    assert await points(bot) == {"Home2": 2, "Away2": 0}

    await do(bot, "/league use Vale League")
    assert "games of Division 1" in await bot.text("/league load", files=divisions(1))
    assert await names(bot) == ["Vale League", "Division 1", "Second"]


async def test_an_undated_division_keeps_its_entries_until_its_results_are_gone(bot):
    def file(*games):
        return [("week.csv", "\n".join(["Div,Home,Away,Score", *games, "Two,C,D,0-0"]).encode())]

    await do(bot, "/league load", files=file("One,A,B,1-0"))
    await do(bot, "/league deduct A 1")
    await do(bot, "/league load", files=file("One,A,B,1-0", "One,B,A,0-1"))
    assert await points(bot) == {"A": 5, "B": 0}
    assert "do not apply" in await bot.text("/league load", files=file("One,A,B,2-2"))
    assert await points(bot) == {"A": 1, "B": 1}


async def test_past_the_limit_it_asks_which_divisions(bot):
    files = divisions(12)
    question = await bot.refusal("/league load", files=files)
    assert "holds 12 leagues, and this chat has room for 10 more" in question
    assert "only Division 1, Division 2" in question
    assert "no league called “Moon”" in await bot.refusal("/league load only Moon", files=files)
    assert await names(bot) == []
    await do(bot, "/league load only division 12, Division 3", files=files)
    await do(bot, "/league load only Division 4 as Fourth", files=files)
    await do(bot, "/league load only Division 1, Division 2 as Youth", files=files)
    assert await names(bot) == [
        "Division 3",
        "Division 12",
        "Fourth",
        "Youth Division 1",
        "Youth Division 2",
    ]


async def test_a_button_acts_on_the_league_of_its_answer(bot):
    await do(bot, VALE)
    answer = await bot.say("/league table")
    question = await bot.say("/league add team Ashbey")
    await do(bot, "/league new Other: Ashby, Brill, Corve")
    for reply in (answer, question):
        pressed = await bot.press(reply, reply.buttons[0][0].label)
        assert text(pressed).startswith("Vale League")
    assert "Ashbey" in await points(bot, "Vale League")
    assert "Ashbey" not in await points(bot)
    assert len((await bot.say("/league fixtures")).data["fixtures"]) == 6

    await do(bot, "/league use Vale League", "/league load demo")
    label = answer.buttons[0][0].label
    assert "replaced or deleted" in cause(await bot.press(answer, label))
    await do(bot, "/league undo")
    assert (await bot.press(answer, label)).ok


async def test_a_league_started_from_teams_takes_dated_fixtures(bot):
    started = await bot.say(VALE)
    assert "double round robin" in text(started)
    await do(bot, "/league result Ashby 2-1 Brill", "/league fixtures")
    await do(bot, "/league add Brill v Ashby 2027-02-06")
    assert await points(bot) == {"Ashby": 3, "Brill": 0, "Corve": 0}


@pytest.mark.parametrize("meetings", [1, 2, 3])
async def test_results_survive_teams_coming_and_going(bot, meetings):
    await do(bot, VALE, "/league result Ashby 2-1 Brill; Corve 1-0 Brill; Ashby 3-3 Corve")
    expected = {"Ashby": 4, "Corve": 4, "Brill": 0}
    for typed in (f"rules meetings {meetings}", "add team Bakewell, Aston", "remove Bakewell"):
        await do(bot, f"/league {typed}")
        assert expected.items() <= (await points(bot)).items(), typed
    assert len((await bot.say("/league fixtures")).data["fixtures"]) == 6 * meetings - 3


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("new", "a colon, and at least two teams"),
        ("new Cup: Ashby", "a colon, and at least two teams"),
        ("new Cup: Ashby, ashby", "“ashby” is in that list twice"),
        (f"new Cup: Ashby, {'x' * 61}", "too long for a team"),
        ("new Cup: " + ", ".join(f"T{n}" for n in range(65)), "65 teams, and the limit is 64"),
        ("add team", "Which team?"),
        ("add team ASHBY FC", "Ashby is already in this league"),
        ("add team Corve", "Corve was removed"),
        ("add team Dunmow, Brilll", "“Brilll” is very like Brill"),
    ],
)
async def test_a_bad_list_of_teams_changes_nothing(bot, typed, said):
    await do(bot, VALE, "/league remove Corve")
    assert said in await bot.refusal(f"/league {typed}")
    assert (await names(bot), set(await points(bot))) == (["Vale League"], {"Ashby", "Brill"})


async def test_a_late_team_joins_a_loaded_table_and_only_its_season(bot):
    table = ("table.csv", b"Team,P,Pts\nReds,2,6\nBlues,2,0\n")
    await do(bot, "/league load", files=[table])
    await do(bot, "/league add team Golds")
    assert await points(bot) == {"Reds": 6, "Blues": 0, "Golds": 0}

    await do(bot, "/league load as Two: Reds 1-0 Blues 2025-09-06", "/league add team Golds")
    await do(bot, "/league add Reds 0-0 Blues 2026-09-12")
    assert await points(bot) == {"Reds": 1, "Blues": 1}


@pytest.mark.parametrize(
    "lines",
    [
        (
            "/联赛 新建 社区：红队，蓝队",
            "/联赛 载入 示例 作为 杯赛",
            "/联赛 删除 杯赛",
            "/联赛 撤销",
        ),
        (
            "/聯賽 建立 社区：紅隊、藍隊",
            "/聯賽 載入 範例 作為 盃",
            "/聯賽 改名 盃 改為 杯赛",
            "/聯賽 賽程",
        ),
    ],
)
async def test_in_chinese(bot, lines):
    await do(bot, *lines)
    assert await names(bot) == ["社区", "杯赛"]


async def test_a_new_name_that_begins_with_a_team_is_asked_about(bot):
    await bot.say("/league new Vale: Half Moon, Brill")
    question = await bot.say("/league rename half moon Full Moon")
    assert (question.ok, question.data["offers"]) == (
        False,
        ["/league rename Half Moon to Full Moon", "/league rename to half moon Full Moon"],
    )
