import datetime
import io

import openpyxl
import pytest

from tests.bot.features.promotion.children.helpers import HOUR, share, standings
from tests.bot.harness import DAY, suggested, text


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


async def test_the_board_keeps_the_order_of_adding_and_sums_the_chances(bot):
    board = await bot.say("/board 5of7 Zoe 2-2; Ann 5-0; Ben 3-1; Cy 0-3")
    assert [row["probability"] for row in board.data["children"]] == [0.125, 1, 0.5, 0]
    assert "About 1.6 of 4 will pass, most likely 1 to 2" in text(board)
    await bot.say("/promote Zoe won")
    await bot.say("/board Ben 4-1; Di 1-0")
    assert await standings(bot) == ["Zoe 3-2", "Ann 5-0", "Ben 4-1", "Cy 0-3", "Di 1-0"]


@pytest.mark.parametrize(
    "pasted",
    [
        "7局5胜 小七 3-1; 朵朵 2-2",
        "7局5胜 小七 3-1 朵朵 2-2",
        "7局5胜：小七3胜1负，朵朵2胜2负。",
        "七局五胜\n1. 小七三胜一负\n2、朵朵 胜负胜负",
        "周六比赛 7局5胜\n小七：3-1\n朵朵：2-2",
        "小七 2级 3-1；朵朵 1级 2-2",
        "2级 小七 3-1、朵朵 2-2",
        "7局5胜\n姓名\t胜\t负\n小七\t3\t1\n朵朵\t2\t2",
    ],
)
async def test_a_list_is_read_however_it_is_laid_out(bot, pasted):
    board = await bot.say(f"/board {pasted}")
    assert board.data.get("passed_mean") == 0.625, text(board)
    assert await standings(bot) == ["小七 3-1", "朵朵 2-2"]


@pytest.mark.parametrize(
    "content",
    [
        "姓名,战绩\n小七,3-1\n朵朵,2胜2负\n".encode("gb18030"),
        "Class 2\n\nNo;Name;Phone;Wins;Losses\n1;小七;555;3;1\n2;朵朵;556;2;2\nTotal;;;5;3".encode(),
        workbook(
            ["姓名", "第1轮", "第2轮", "R3", "R4", "R5"],
            ["小七", *"胜胜负胜"],
            ["朵朵", 1, 0, 0, 1],
        ),
        "小七 3-1\n朵朵 2-2".encode("utf-16"),
    ],
    ids=["record", "wins and losses", "rounds", "no header"],
)
async def test_a_sheet_is_read(bot, content):
    board = await bot.say("/board 5of7", files=[("class", content)])
    assert board.data.get("passed_mean") == 0.625, text(board)
    assert await standings(bot) == ["小七 3-1", "朵朵 2-2"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (workbook(["Name", "Record"], ["Ann", datetime.date(2026, 3, 1)]), "turned the record"),
        (b"Name,Wins\nAnn,3\n", "no column of losses"),
        (b"Name,Wins,Losses\nAnn,three?,1\n", "In row 2"),
        (b"Name,Today\nAnn,3-1\n", "Head its column"),
        (b"Name,Record\n,3-1\n", "Row 2 has no name"),
        (workbook(["Name", "Record"], ["Ann", "=C2"]), "B2 of “Sheet” is a formula"),
        (workbook(["Name", "Wins", "Losses"], ["Ann", "=1+1", 1]), "B2 of “Sheet” is a formula"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        ("小朋友,级别,战绩\n小宇,2级,3-1".encode(), "headed “Name”"),
        (b"", "no children"),
        (b"Name,Wins,Losses\nAnn,3,1\nBen,,2\n", "Row 3 gives only one of wins and losses"),
        (workbook(["Name", "Wins", "Losses"], ["Ann", 2]), "Row 2 gives only one"),
        (b"Name,Losses\nAnn,1\n", "Row 2 gives only one"),
    ],
    ids=range(13),
)
async def test_a_bad_sheet_is_refused_with_its_cause(bot, content, why):
    assert why in await bot.refusal("/board 5of7", files=[("class", content)])


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("5of7 Ann 3-1; Ben 9-2", "For Ben: That record has 11 games"),
        ("5of7 Ann 3-1; ann 2-2", "listed twice"),
        ("5of7 Ann 3-1 hooray", "cannot take “hooray”"),
        ("5of7 小宇 3-1; 天天 还没下", "还没下"),
        ("5of7 Ann 3-1; Drew 2-2", "“Drew” is a word that I act on"),
        ("5of7 Ann 3-1; 2-2", "cannot take “2-2”"),
        ("5of7; 3-1; Ann", "cannot tell"),
        ("Ann 3-1", "For Ann:"),
        ("5of7 " + ";".join(f"K{a}{b}" for a in "abcdefgh" for b in "abcdefgh"), "at most 60"),
    ],
)
async def test_a_bad_list_changes_nothing(bot, pasted, why):
    assert why in await bot.refusal(f"/board {pasted}")
    assert await standings(bot) == []


async def test_a_row_changes_an_added_child_only_if_shared(bot):
    await bot.say("/child add Emma 2k")
    assert "kept apart" in await bot.text("/board 5of7 Emma 0-2", user="Wu")
    assert "not shared" not in await bot.text("/promote Emma won")
    assert await standings(bot) == ["Emma 1-0", "Emma 0-2"]
    await bot.say("/board clear", user="Wu")
    await share(bot, "Emma", "Wu")
    await bot.say("/board 5of7 Emma 5-0", user="Wu")
    assert await standings(bot) == ["Emma 5-0"]
    assert (await bot.say("/child Emma")).data["rank"] == "1k"


async def test_pasted_rows_are_their_senders_and_go_after_a_week(bot):
    await bot.say("/child add Emma 2k")
    await bot.say("/board 5of7 Ann 3-1", user="Wu")
    assert "not shared" in await bot.refusal("/promote Ann won")
    await bot.say("/board clear")
    bot.time += 48 * HOUR
    assert await standings(bot) == ["Ann 3-1"]
    bot.time += 5 * DAY
    await bot.dispatcher.tidy()
    bot.time -= 7 * DAY  # so that only what was deleted is missing
    assert await standings(bot) == ["Emma 0-0"]


async def test_a_list_that_names_another_rank_keeps_the_games_played(bot):
    await bot.say("/child add Emma 2k")
    await bot.say("/promote Emma 5-1")
    await bot.say("/board 1k Emma")
    assert await standings(bot) == ["Emma 0-0"]
    assert len((await bot.say("/child Emma")).data["events"]) == 1


async def test_a_full_board_fits_one_discord_message_and_takes_no_more_rows(bot):
    names = [f"{family}小{given}" for family in "赵钱孙李周吴" for given in "明红华军芳丽强伟敏静"]
    board = await bot.say("/board 7局5胜 " + "; ".join(f"{name} 3-1" for name in names))
    assert board.data["passed_mean"] == 30
    assert len(text(board)) < 1_900
    assert "at most 60" in await bot.refusal("/board 5of7 Ann 0-0", user="Bo")


async def test_a_dash_is_none_and_an_empty_row_has_not_played(bot):
    sheet = b"Name,Wins,Losses\nAnn,-,2\nBen,,\nCy,0,1\n"
    await bot.say("/board 5of7", files=[("class", sheet)])
    assert await standings(bot) == ["Ann 0-2", "Ben 0-0", "Cy 0-1"]


async def test_a_list_says_which_added_child_it_changed_and_that_can_be_undone(bot):
    await bot.say("/child add Emma 4k")
    await bot.say("/promote Emma 5-1")
    said = await bot.text("/board 5of7 Emma 0-3; Ben 2-2")
    assert "in /child list: Emma 5–1 → 0–3\n" in said
    assert "/child" not in await bot.text("/board 5of7 Emma 0-3; Ben 3-2")
    await bot.press(await bot.say("/promote Emma"), "Undo")
    assert await standings(bot) == ["Emma 5-1", "Ben 3-2"]
    assert (await bot.say("/child Emma")).data["rank"] == "3k"


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("remove ben", ["Ann 3-1", "朵朵 1-0"]),
        ("clear Ben", ["Ann 3-1", "朵朵 1-0"]),
        ("delete Ann, Ben and 朵朵", []),
        ("刪除朵朵、Ann", ["Ben 2-2"]),
        ("clear all", []),
    ],
)
async def test_rows_are_taken_off_by_name(bot, order, left):
    await bot.say("/board 5of7 Ann 3-1; Ben 2-2; 朵朵 1-0")
    assert (await bot.say(f"/board {order}")).outdates == "board"
    assert await standings(bot) == left


@pytest.mark.parametrize("order", ["remove", "remove Ben, Zed", "clear all but Ben", "remove Cy"])
async def test_a_doubtful_removal_changes_nothing(bot, order):
    await bot.say("/board 5of7 Ann 3-1; Ben 2-2")
    await bot.say("/board 5of7 Cy 1-0", user="Wu")
    await bot.refusal(f"/board {order}")
    assert await standings(bot) == ["Ann 3-1", "Ben 2-2", "Cy 1-0"]


async def test_an_added_child_leaves_the_board_until_the_next_result(bot):
    await bot.say("/child add Emma 2k")
    await bot.say("/promote Emma 2-1")
    await bot.say("/board remove Emma")
    await bot.say("/child Emma")
    assert await standings(bot) == []
    await bot.say("/promote Emma won")
    assert await standings(bot) == ["Emma 3-1"]


NO_CHILDREN = """export | help | list | show me the board | sort by wins | banana | who won | Bne won | undo
| promote Ben 2-2 | move Ben 2-2 | update Ben | reset | 显示 | 顯示 | 导出 | 匯出 | 復原 | 帮助 | 统计 | 打印 Ben"""


async def test_a_word_that_may_be_an_order_adds_no_child(bot):
    await bot.say("/board 5of7 Ann 3-1; Ben 2-2")
    for order in NO_CHILDREN.split("|"):
        bot.time += 10
        await bot.say(f"/board {order.strip()}")
        assert await standings(bot) == ["Ann 3-1", "Ben 2-2"], order


async def test_a_bare_name_is_added_once_that_is_confirmed(bot):
    await bot.say("/board 5of7 Ann 3-1")
    await bot.press(await bot.say("/board Zoe"), "/board add Zoe")
    assert await standings(bot) == ["Ann 3-1", "Zoe 0-0"]


async def test_a_result_on_the_board_can_be_undone(bot):
    await bot.say("/board 5of7 Ann 3-1; Ben 2-2")
    await bot.say("/board Ben lost")
    assert "not shared" in await bot.refusal("/board undo Ben", user="Bo")
    await bot.press(await bot.say("/board undo"), "/promote Ben undo")
    await bot.say("/board Ann won")
    assert (await bot.say("/board undo Ann")).outdates == "board"
    assert await standings(bot) == ["Ann 3-1", "Ben 2-2"]
    assert "nothing to take back" in await bot.refusal("/board undo Ann")


@pytest.mark.parametrize("order", ["clear", "remove Ann, 朵朵 and Cy"])
async def test_rows_that_were_taken_off_can_be_put_back(bot, order):
    before = await bot.say("/board 5of7 Ann 3-1 60%; 朵朵 1-0 bye; 4k Cy WL")
    after = await bot.say(suggested(await bot.say(f"/board {order}"))[0])
    assert after.data == before.data
