"""Words beside a score that change what it means are read or asked about."""

import pytest

from tests.bot.features.league.test_typed_lines import table
from tests.bot.harness import cause

TEAMS = (
    "Red Lion, Red Lion Reserves, Three Tuns, Dog & Duck, Bar 1-2-1, "
    "北门, 平安里, 红星酒吧, 胜利酒馆, 一九八三, 老地方"
)


@pytest.fixture
async def pubs(bot):
    await bot.say(f"/league new Pubs: {TEAMS}")
    return bot


@pytest.mark.parametrize("words", ["(second leg)", "return game", "次回合", ", 2nd leg"])
async def test_a_return_game_never_replaces_the_first(pubs, words):
    await pubs.say("/league result Red Lion 2-0 Three Tuns")
    await pubs.say(f"/league result Red Lion 0-1 Three Tuns {words}")
    assert not (await pubs.say(f"/league result Red Lion 5-5 Three Tuns {words}")).ok
    assert await table(pubs) == {"Red Lion": (2, 3), "Three Tuns": (2, 3)}


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Three Tuns 3-0 Red Lion (res)", {"Three Tuns": 3, "Red Lion Reserves": 0}),
        ("Three Tuns v Red Lion Res 0:5", {"Three Tuns": 0, "Red Lion Reserves": 3}),
        ("Red Lion 1-2 Three Tuns (to Tuns)", {"Red Lion": 0, "Three Tuns": 3}),
        ("Bar 1-2-1 2-1 Dog & Duck", {"Bar 1-2-1": 3, "Dog & Duck": 0}),
        ("Dog & Duck w/o Bar 1-2-1", {"Bar 1-2-1": 0, "Dog & Duck": 3}),
        ("Red Lion w/o Dog & Duck", {"Red Lion": 3, "Dog & Duck": 0}),
        ("红星酒吧弃权，胜利酒馆获胜", {"红星酒吧": 0, "胜利酒馆": 3}),
        ("一九八三没来人，判老地方3比0胜", {"一九八三": 0, "老地方": 3}),
        ("sorry Red Lion 2-1 Three Tuns", {"Red Lion": 3, "Three Tuns": 0}),
        ("北门2比2平安里 打平", {"北门": 1, "平安里": 1}),
        ("北门对平安里下雨延期", {}),
    ],
)
async def test_what_is_read(pubs, line, points):
    reply = await pubs.say(f"/league result {line}")
    assert reply.ok, reply.blocks
    assert await table(pubs) == {team: (1, won) for team, won in points.items()}


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("Red Lion 1-0 Three Tuns (half time)", None),
        ("Red Lion 1-0 Dog & Duck (half time)", None),
        ("Red Lion 1-0 Three Tuns (first half)", None),
        ("Red Lion 1-0 Three Tuns friendly", None),
        ("Red Lion 3-1 Three Tuns (we lost)", None),
        ("Red Lion 3-0 Dog & Duck (res)", None),
        ("Red Lion 3-0 Dog & Duck next week", None),
        ("北门1比0平安里（半场）", None),
        ("北门对平安里不是2比2，是2比3", "北门 2-3 平安里"),
        ("北门2比1平安里 打平", None),
        ("Red Lion 2-1 Three Tuns (to Tuns)", "Red Lion 1-2 Three Tuns"),
        ("Red Lion 2-1 Three Tuns to Three Tuns", "Red Lion 1-2 Three Tuns"),
        ("Red Lion 1-0 Three Tuns (FT 3-2)", "Red Lion 3-2 Three Tuns"),
        ("Red Lion 1-0 Three Tuns 2099-01-01", "Red Lion 1-0 Three Tuns"),
    ],
)
async def test_an_offer_is_a_plausible_reading_or_there_is_none(pubs, line, offered):
    question = await pubs.say(f"/league result {line}")
    assert not question.ok
    assert question.data.get("offers", []) == ([f"/league result {offered}"] if offered else [])
    assert await table(pubs) == {}


async def test_an_unread_walkover_is_shown_the_form_of_one(pubs):
    assert "Blues conceded" in await pubs.text("/league result Three Tuns conceded")


async def test_removing_a_game_offers_to_clear_its_result(pubs):
    await pubs.say("/league result Red Lion 3-0 Dog & Duck")
    question = await pubs.say("/league remove Red Lion 3-0 Dog & Duck")
    assert "is a game" in cause(question)
    clear = "/league result clear Red Lion 3-0 Dog & Duck"
    assert clear in await pubs.text("/league remove Red Lion 3-0 Dog & Duck")
    await pubs.say(clear)
    assert await table(pubs) == {}


@pytest.mark.parametrize("stamp", ["[20/09/2026, 13:20:02] ", "20/09/2026, 13:20 - "])
@pytest.mark.parametrize("is_file", [False, True])
async def test_a_chat_export_invents_no_teams_or_scores(bot, stamp, is_file):
    messages = [
        "Steve: Dog & Duck 2-1 Red Lion",
        "Jo: well played - see you there",
        "Al: Red Lion v Three Tuns next week 10-30 ko",
    ]
    export = "\n".join(stamp + message for message in messages)
    files = [("chat.txt", export.encode())] if is_file else []
    loaded = await bot.say(f"/league load {'' if is_file else export}", files=files)
    assert loaded.ok, loaded.blocks
    assert set(loaded.data["teams"]) == {"Dog & Duck", "Red Lion", "Three Tuns"}
    assert await table(bot) == {"Dog & Duck": (1, 3), "Red Lion": (1, 0)}


async def test_goals_either_side_of_versus_start_a_league(bot):
    await bot.say("/league load Reds 2 v Blues 1; Team 1 v Team 2")
    assert await table(bot) == {"Reds": (1, 3), "Blues": (1, 0)}
