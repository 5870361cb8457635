"""Short names, corrections and walkovers, as an amateur league's captains send them."""

import pytest

from tests.bot.features.league.organiser import do, points
from tests.bot.harness import cause, suggested, text

TEAMS = (
    "Red Lion, Oakfield Rovers, Old Boys, Kings Arms, "
    "朝阳飞虎, 海淀联队, 老男孩, 蓝鲸FC, 猛龙队, 台中藍鷹FC, 高雄海港, 东城雄狮, 西城雄狮"
)


@pytest.fixture
async def pubs(bot):
    await do(bot, f"/league new Pubs: {TEAMS}")
    return bot


async def recorded(bot):
    results = (await bot.say("/league results")).data["results"]
    return ["{home} {goals[0]}-{goals[1]} {away}".format(**result) for result in results]


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("飞虎 4-0 猛龙", "朝阳飞虎 4-0 猛龙队"),
        ("飞虎队2比1蓝鲸 FC", "朝阳飞虎 2-1 蓝鲸FC"),
        ("今天蓝鲸5:1大胜海淀，兄弟们辛苦了", "蓝鲸FC 5-1 海淀联队"),
        ("朝阳客场0:2输海淀", "海淀联队 2-0 朝阳飞虎"),
        ("群主，猛龙赢了东城，比分2:0", "猛龙队 2-0 东城雄狮"),
        ("藍鷹 1:0 高雄", "台中藍鷹FC 1-0 高雄海港"),
        ("蓝鲸被朝阳飞虎3:0零封", "蓝鲸FC 0-3 朝阳飞虎"),
        ("蓝鲸2:3被飞虎逆转", "蓝鲸FC 2-3 朝阳飞虎"),
        ("藍鷹被高雄1比1逼平", "台中藍鷹FC 1-1 高雄海港"),
        ("Red Lion were thrashed 5-0 at Old Boys", "Old Boys 5-0 Red Lion"),
        ("Red Lion got beat 2-0 by Old Boys", "Red Lion 0-2 Old Boys"),
        ("3-0 to Red Lion against Old Boys", "Red Lion 3-0 Old Boys"),
        ("2-1 win for Red Lion at Old Boys", "Old Boys 1-2 Red Lion"),
        ("2-1 defeat for Red Lion against Old Boys", "Red Lion 1-2 Old Boys"),
        ("Red Lion v Old Boys, 2-1 loss for Red Lion", "Red Lion 1-2 Old Boys"),
    ],
)
async def test_what_is_recorded(pubs, line, game):
    await do(pubs, f"/league result {line}")
    assert await recorded(pubs) == [game]


@pytest.mark.parametrize(
    "line",
    [
        "雄狮 1-0 蓝鲸",
        "北京飞虎 2-1 蓝鲸",
        "飞虎二队 2-1 蓝鲸",
        "朝阳雄狮 2-1 蓝鲸",
        "Red Lion conceded late, Old Boys won 2-1",
        "Red Lion 3-1 Old Boys, sorry 2-1",
        "Red Lion 2-1 Old Boys, Old Boys never turned up",
        "Red Lion 2-0 Old Boys, Red Lion get the points",
        "Red Lion no show, Old Boys no show",
        "Walkover to Red Lion, Old Boys won",
        "Red Lion v Old Boys 3-2, not 3-1 to Old Boys",
        "Red Lion 3-1 Old Boys, should be 2-1",
        "Red Lion v Old Boys not 3-1",
        "Red Lion v Old Boys should be 2-0",
        "老男孩2:1蓝鲸报错了",
    ],
)
async def test_what_is_not(pubs, line):
    await pubs.refusal(f"/league result {line}")
    assert await recorded(pubs) == []


async def test_a_fan_may_use_a_short_name(pubs):
    for question, team in {"飞虎": "朝阳飞虎", "蓝鲸能夺冠吗": "蓝鲸FC"}.items():
        assert (await pubs.say(f"/league {question}")).data["name"] == team
    assert "东城雄狮" in await pubs.refusal("/league team 雄狮")


@pytest.mark.parametrize(
    ("line", "winner", "goals"),
    [
        ("Walkover to Oakfield, Old Boys didn't turn up", "Oakfield Rovers", 0),
        ("Kings Arms conceded, 3-0 awarded to Old Boys", "Old Boys", 3),
        ("Old Boys didn't turn up so Oakfield get the win", "Oakfield Rovers", 0),
        ("walkover for Red Lion against Old Boys", "Red Lion", 0),
        ("Red Lion awarded 3-0 against Old Boys", "Red Lion", 3),
        ("Red Lion won 3-0, Old Boys no show", "Red Lion", 3),
        ("判海淀3:0胜，蓝鲸没到场", "海淀联队", 3),
        ("高雄不戰而勝，藍鷹棄權", "高雄海港", 0),
    ],
)
async def test_walkovers(pubs, line, winner, goals):
    await do(pubs, "/language en")
    assert "forfeited by" in await pubs.text(f"/league result {line}")
    assert {team: won for team, won in (await points(pubs)).items() if won} == {winner: 3}
    (result,) = (await pubs.say("/league results")).data["results"]
    assert sorted(result["goals"]) == [0, goals]


@pytest.mark.parametrize(
    "line",
    [
        "Sorry, Red Lion v 蓝鲸 was 3-2 not 3-1",
        "Red Lion v 蓝鲸 wasn't 3-1, it was 3-2",
        "Red Lion 3-2 蓝鲸 (not 3-1)",
        "Red Lion beat 蓝鲸 3-2 instead of 3-1",
        "Actually 蓝鲸 2-3 Red Lion, missed a goal",
        "刚才报错了，Red Lion对蓝鲸应该是3:2",
        "Red Lion对蓝鲸不是3比1，是3比2",
        "Red Lion對蓝鲸是3:2，不是3:1",
    ],
)
async def test_a_correction_replaces_the_result_whichever_team_comes_first(pubs, line):
    await do(pubs, "/league result Red Lion 3-1 蓝鲸", f"/league result {line}")
    assert await recorded(pubs) == ["Red Lion 3-2 蓝鲸FC"]


async def test_the_denied_score_says_which_game_is_corrected(pubs):
    await do(pubs, "/league result Red Lion 3-1 Old Boys 6 Dec; Old Boys 0-0 Red Lion 13 Dec")
    await pubs.refusal("/league result Old Boys v Red Lion was 3-2 not 3-1")
    await pubs.refusal("/league whatif Oakfield beat Old Boys 2-0 instead of 1-0")
    await do(pubs, "/league result Old Boys v Red Lion was 2-3 not 1-3")
    assert await recorded(pubs) == ["Old Boys 0-0 Red Lion", "Red Lion 3-2 Old Boys"]


async def test_a_correction_of_nothing_is_offered_as_a_result(pubs):
    question = await pubs.say("/league result Actually Red Lion 1-3 Old Boys")
    assert question.data["offers"] == ["/league result Red Lion 1-3 Old Boys"]


@pytest.mark.parametrize(
    "line",
    [
        "Scrap the Red Lion v 蓝鲸 result, it's being replayed",
        "remove Red Lion 3-1 蓝鲸",
        "把Red Lion对蓝鲸的比分删掉",
        "刪除Red Lion對蓝鲸的賽果",
    ],
)
async def test_scrapping_a_result(pubs, line):
    await do(pubs, "/league result Red Lion 3-1 蓝鲸", f"/league result {line}")
    assert await recorded(pubs) == []


async def test_an_old_result_is_not_replaced_unasked(pubs):
    await do(pubs, "/league result Red Lion 2-1 Old Boys 6 Dec; Old Boys 1-1 Red Lion 13 Dec")
    assert "already recorded" in await pubs.text("/league result Red Lion 2-1 Old Boys")
    question = await pubs.say("/league result Red Lion 5-0 Old Boys")
    assert "Should this replace it?" in cause(question)
    assert "Red Lion 2-1 Old Boys" in await recorded(pubs)
    corrected = await pubs.say(question.data["offers"][0])
    assert "Red Lion 5-0 Old Boys (2026-12-06)" in text(corrected)
    assert suggested(corrected) == ["/league undo"]


async def test_we_is_asked_about(bot):
    await do(bot, "/league load Ashby v Brill 2027-01-15; Corve v Brill 2027-02-01; Ashby v Corve")
    question = await bot.say("/league result We beat Brill 2-1")
    assert "Which team is “We”?" in cause(question)
    assert question.data["offers"] == ["/league result Ashby beat Brill 2-1"]
    question = await bot.say("/league result 我们2比1赢了Brill")
    assert question.data["offers"] == ["/league result Ashby2比1赢了Brill"]
    await do(bot, "/league alias 我们 = Ashby", "/league result 我们2比1赢了Brill")


@pytest.mark.parametrize("language", ["zh", "zh-hant"])
@pytest.mark.parametrize(
    "line",
    [
        "飞虎 1-0 蓝鲸 腰斩",
        "飞虎对蓝鲸（弃权）",
        "飞虎 2-0 蓝鲸 太刺激了",
        "飞虎3:0战胜蓝鲸 太刺激了",
        "群主，老男孩 2-2 海淀",
        "老男孩对海淀延期",
    ],
)
async def test_chinese_offers_are_chinese_and_run(pubs, language, line):
    await do(pubs, f"/language {language}", "/league result 老男孩 1-0 海淀 12月6日")
    question = await pubs.say(f"/league result {line}")
    assert not question.ok
    for command in question.data["offers"]:
        said = command.removeprefix("/league result ").replace("FC", "")
        assert not any(letter.isascii() and letter.isalpha() for letter in said)
        assert not said.endswith("了")
        await do(pubs, command, "/league undo")


@pytest.mark.parametrize("subcommand", ["add", "load"])
@pytest.mark.parametrize(
    "line",
    [
        "Red Lion 1-0 Old Boys 70'",
        "Red Lion 1-0 Old Boys (90+2')",
        "Red Lion 1 Old Boys 0, 70 mins",
        "70' Red Lion 1-0 Old Boys",
        "Sat 12 Dec 2026\nKings Arms 2-2 老男孩\n老男孩 1:0 蓝鲸FC 第70分鐘",
    ],
)
async def test_a_pasted_match_in_play_is_no_result(pubs, subcommand, line):
    await do(pubs, "/language en")
    assert "in play" in await pubs.refusal(f"/league {subcommand} {line}")
    assert await recorded(pubs) == []


async def test_a_copied_chat_keeps_the_final_score_and_goals_keep_their_minutes(pubs):
    await do(
        pubs,
        "/league add [12/12/2026, 16:20] Al: Red Lion 1-0 Old Boys 70'\n"
        "[12/12/2026, 16:50] Al: Red Lion 2-0 Old Boys (12', 88')",
    )
    assert await recorded(pubs) == ["Red Lion 2-0 Old Boys"]
