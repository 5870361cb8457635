"""Games that are put off, and teams that come, go or lose points."""

import pytest

from tests.bot.features.league.organiser import do, points
from tests.bot.harness import cause, suggested

# A single round robin. Today is Friday 2027-01-15.
GAMES = """Date,Home,Score,Away
2026-12-05,Ashby,3-1,Brill
2026-12-05,Corve,2-0,蓝鲸FC
2026-12-12,Brill,P-P,Corve
2027-01-09,蓝鲸FC,,Ashby
2027-01-23,Ashby,,Corve
2027-01-23,Brill,,蓝鲸FC
"""
OVERDUE = "date without a result"


def sheet(games=GAMES):
    return [("games.csv", games.encode())]


@pytest.fixture
async def vale(bot):
    await do(bot, "/league load", files=sheet())
    return bot


async def game_of(bot, home, away):
    games = (await bot.say(f"/league fixtures {home}")).data["fixtures"]
    (game,) = (game for game in games if (game["home"], game["away"]) == (home, away))
    return game["date"], game["postponed"]


@pytest.mark.parametrize("joining", ["team Elton", "Elton v Ashby 2027-01-30"])
async def test_a_late_team_leaves_the_format_as_it_was(vale, joining):
    await do(vale, f"/league add {joining}")
    assert "fixture list has it: a single round robin" in await vale.text("/league rules")
    assert len((await vale.say("/league odds")).data["fixtures"]) == 10 - 2


async def test_many_late_teams_change_the_format_and_say_so(vale):
    said = await vale.text("/league add team Elton, Foxley")
    assert "That changes the format, which was a single round robin" in said


async def test_a_name_alone_is_offered_as_a_late_team(vale):
    assert suggested(await vale.say("/league add Elton")) == ["/league add team Elton"]
    assert "/league add team Wanderers" in await vale.text("/help league add")


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("Corve beat Brill 2-0", "2027-01-15"),
        ("Brill 0-2 Corve 10 Jan", "2027-01-10"),
        ("蓝鲸 1-1 Ashby", "2027-01-09"),
        ("[10/01/2027, 09:00] Al: 蓝鲸 1-1 Ashby", "2027-01-09"),
        ("蓝鲸 1-1 Ashby 14 Jan; correct 蓝鲸 2-1 Ashby", "2027-01-14"),
        ("蓝鲸 P-P Ashby; 蓝鲸 1-1 Ashby", "2027-01-15"),
        ("蓝鲸 v Ashby moved to 13 Jan; 蓝鲸 1-1 Ashby", "2027-01-13"),
    ],
)
async def test_the_day_of_a_game_that_was_played_late(vale, line, day):
    await do(vale, f"/league result {line}")
    assert (await vale.say("/league results")).data["results"][0]["date"] == day


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("蓝鲸 v Ashby postponed", None),
        ("蓝鲸对Ashby因下雨延期", None),
        ("Ashby和蓝鲸的比赛改到下周", None),
        ("蓝鲸 v Ashby moved to next Saturday", None),
        ("蓝鲸 v Ashby 9 Jan called off", None),
        ("蓝鲸 v Ashby moved to 21 Jan", "2027-01-21"),
        ("蓝鲸 v Ashby has been moved from 9 Jan to 2 March", "2027-03-02"),
        ("蓝鲸 P-P Ashby, rearranged for Sunday", "2027-01-17"),
        ("蓝鲸 v Ashby postponed, waterlogged, now 21/1", "2027-01-21"),
        ("蓝鲸 v Ashby postponed until tomorrow", "2027-01-16"),
        ("蓝鲸对Ashby推迟到1月21日", "2027-01-21"),
        ("蓝鲸對Ashby因颱風改到下週六", "2027-01-23"),
    ],
)
async def test_a_game_that_is_put_off_is_not_overdue(vale, line, day):
    assert OVERDUE in await vale.text("/league table")
    await do(vale, "/language en", f"/league result {line}")
    assert await game_of(vale, "蓝鲸FC", "Ashby") == (day or "2027-01-09", not day)
    assert OVERDUE not in await vale.text("/league table")


@pytest.mark.parametrize(
    "words",
    [
        "moved to pitch 2",
        "moved to 31 Feb",
        "moved to 1 Sep",
        ", it hasn't been moved to 21 Jan",
        ", might be postponed",
        "，没改到1月21日",
    ],
)
async def test_what_moves_no_game(vale, words):
    refusal = await vale.say(f"/league result Ashby v Corve {words}")
    assert not refusal.ok
    assert "offers" not in refusal.data
    assert await game_of(vale, "Ashby", "Corve") == ("2027-01-23", False)


async def test_a_newer_file_has_the_last_word_on_a_game_that_was_put_off(vale):
    await do(vale, "/league result 蓝鲸 P-P Ashby; Ashby v Corve moved to 1 Feb; Brill P-P 蓝鲸")
    newer = GAMES.replace("蓝鲸FC,,Ashby", "蓝鲸FC,0-1,Ashby").replace("23,Ashby", "30,Ashby")
    await do(vale, "/league load", files=sheet(newer))
    assert (await points(vale))["Ashby"] == 6
    assert await game_of(vale, "Ashby", "Corve") == ("2027-01-30", False)
    assert await game_of(vale, "Brill", "蓝鲸FC") == ("2027-01-23", True)


async def test_the_game_at_hand_is_offered_if_the_teams_come_the_other_way_round(bot):
    await do(bot, "/league load Ashby v Brill 2027-01-16; Brill v Ashby 2027-04-03")
    question = await bot.say("/league result Brill v Ashby moved to 30 Jan")
    await do(bot, question.data["offers"][0])
    assert await game_of(bot, "Ashby", "Brill") == ("2027-01-30", False)
    assert await game_of(bot, "Brill", "Ashby") == ("2027-04-03", False)


async def test_moves_and_withdrawals_come_back_from_an_export(vale):
    await do(vale, "/league result Ashby v Corve moved to 1 Feb", "/league withdraw Brill awarded")
    before = await points(vale)
    (export,) = (await vale.say("/league export")).files
    await do(vale, "/league load", files=[(export.name, export.content)], chat="other")
    assert await points(vale, chat="other") == before
    assert "2027-02-01" in await vale.text("/league fixtures Corve", chat="other")


@pytest.mark.parametrize(
    "words", ["Brill have dropped out", "withdraw Brill", "result Brill withdrew", "Brill退赛了"]
)
async def test_a_team_that_leaves(vale, words):
    await do(vale, "/language en")
    outcomes = {
        "Strike out all its games": {"Ashby": 0, "Corve": 3, "蓝鲸FC": 0},
        "Keep results, award the rest": {"Ashby": 3, "Corve": 6, "蓝鲸FC": 3, "Brill": 0},
        "Keep results, void the rest": {"Ashby": 3, "Corve": 3, "蓝鲸FC": 0, "Brill": 0},
    }
    for label, table in outcomes.items():
        assert (await vale.press(await vale.say(f"/league {words}"), label)).ok
        assert await points(vale) == table
        assert len((await vale.say("/league odds")).data["fixtures"]) == 2
        await do(vale, "/league restore Brill")
    assert len((await vale.say("/league odds")).data["fixtures"]) == 4


async def test_a_removed_team_can_keep_its_results_after_all(vale):
    assert "/league withdraw Brill" in suggested(await vale.say("/league remove Brill"))
    await do(vale, "/联赛 退赛 Brill 作废")
    assert (await points(vale))["Ashby"] == 3


@pytest.mark.parametrize(
    "words",
    [
        "Brill 2 points for fielding Okafor against Corve",
        "Brill 2 ineligible player Okafor",
        "Brill -2 on 12 Dec (Okafor unregistered)",
        "2 points from Brill for 12 men and Okafor",
        "Brill 2分 Okafor冒名顶替",
        "Brill因Okafor冒名頂替扣2分",
    ],
)
async def test_a_deductions_reason_is_shown_but_not_kept(vale, words):
    assert "Okafor" in await vale.text(f"/league deduct {words}")
    assert (await points(vale))["Brill"] == -2
    assert "Okafor" not in await vale.text("/league undo")


@pytest.mark.parametrize(
    "words",
    [
        "deduct Brill 3 more points",
        "deduct Brill 3 goals",
        "deduct Brill 3 and a half",
        "deduct Brill 3 points suspended",
        "deduct Brill 3, Corve 2",
        "deduct Brill 3 for lateness and Corve 2",
        "deduct Brill 3 and Corve too",
        "deduct Brill 再扣3分",
        "deduct Brill",
        "adjust Brill",
        "result nonsense",
        "result Ashby beat Corve",
        "result Brill conceded",
        "result Nobody 1-0 Zzz",
        "rules banana",
        "alias Our lot",
        "asof 01/02/2027",
        "add",
        "add team",
        "add Ashby 2-1",
    ],
)
async def test_a_refusal_shows_no_command_that_changes_the_league(vale, words):
    async def league():
        await do(vale, "/language en")
        return [await vale.text(f"/league {part}") for part in ("table", "rules", "alias", "list")]

    before = await league()
    refusal = await vale.say(f"/league {words}")
    assert cause(refusal)
    for command in (*suggested(refusal), *refusal.data.get("offers", ())):
        await vale.say(command)
    assert await league() == before


async def test_a_space_parts_a_chinese_alias_from_its_team(vale):
    await do(vale, "/联赛 别名 大鱼 蓝鲸FC")
    assert (await vale.say("/league 大鱼")).data["name"] == "蓝鲸FC"
