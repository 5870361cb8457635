import pytest
from scipy.stats import beta, betabinom
from sqlalchemy import select

from bot.storage.schema import button_states, children
from tests.bot.features.promotion.children.helpers import HOUR, share, standings
from tests.bot.harness import Bot, cause, text


async def test_a_child_is_seen_by_the_group_and_in_no_other_chat(bot):
    assert "Everyone in this group can see" in await bot.text("/child add Emma 4k")
    assert (await bot.say("/child")).data["children"] == [{"name": "Emma", "rank": "4k"}]
    assert "I know no child" in await bot.refusal("/child Emma", chat="other")
    assert await standings(bot, chat="other") == []


async def test_adding_again_sets_the_rank(bot):
    await bot.say("/child add Emma 4k")
    await bot.say("/child add emma 2k")
    assert (await bot.say("/child list")).data["children"] == [{"name": "Emma", "rank": "2k"}]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "one nickname"),
        ("2k", "one nickname"),
        ("won 2k", "another nickname"),
        ("export 2k", "another nickname"),
        ("Emma 4k, Leo 5k", "one nickname"),
        ("E" * 21, "one nickname"),
        ("Emma 99k", "not a rank"),
    ],
)
async def test_a_bad_name_or_rank_is_refused(bot, typed, why):
    assert why in await bot.refusal(f"/child add {typed}")


async def test_one_person_adds_ten_and_pasted_rows_are_not_among_them(bot):
    await bot.say("/board 5of7 Ann 3-1; Ben 2-2")
    for letter in "abcdefghij":
        assert (await bot.say(f"/child add Kid{letter} 4k")).ok
    assert "at most 10" in await bot.refusal("/child add Zoe 4k", chat="other")
    assert (await bot.say("/board 5of7 Zoe 0-0")).ok


async def test_only_the_owner_removes_or_shares_even_if_another_is_admin(bot):
    await bot.say("/child add Emma 4k", user="Bo")
    card = await bot.say("/promote Emma", user="Bo")
    await share(bot, "Emma", "Ana", user="Bo")
    for action in ("remove", "share"):
        assert "Only Bo" in await bot.refusal(f"/child {action} Emma")
    assert "name alone" in await bot.refusal("/child remove Emma last game", user="Bo")
    await bot.say("/child remove Emma", user="Bo")
    assert "no longer here" in cause(await bot.press(card, "Won", user="Bo"))


async def test_sharing_takes_the_owners_agreement_and_can_be_ended(bot):
    await bot.say("/child add Emma 4k")
    asked = await bot.press(await bot.say("/child share Emma"), "Let me report too", user="Bo")
    assert "Only whoever added" in cause(await bot.press(asked, "Agree to Bo", user="Bo"))
    assert "not shared" in await bot.refusal("/promote Emma won", user="Bo")
    await bot.press(asked, "Agree to Bo")
    await bot.say("/child unshare Emma", user="Stranger")
    await bot.say("/promote Emma won", user="Bo")
    await bot.say("/child unshare Emma")
    assert "not shared" in await bot.refusal("/promote Emma won", user="Bo")
    assert await standings(bot) == ["Emma 1-0"]


async def test_results_from_a_lower_rank_count_for_less(bot):
    await bot.say("/child add Emma 2k")
    await bot.say("/promote Emma 6-0")
    bot.time += 72 * HOUR
    await bot.say("/promote Emma 2-4")
    data = (await bot.say("/child Emma")).data
    won, lost = 6 / 2 + 2, 4
    assert [event["passed"] for event in data["events"]] == [True, False]
    assert data["strength_low"] == pytest.approx(beta.ppf(0.1, won + 1, lost + 1))
    assert data["probability"] == pytest.approx(betabinom.sf(4, 7, won + 1, lost + 1))


@pytest.fixture
def bot_on_either(either_database, workers):
    running = Bot(either_database, workers)
    yield running
    running.services.database.close()


async def test_forgetting_leaves_no_trace_of_a_parent_or_their_children(bot_on_either):
    bot = bot_on_either
    await bot.say("/child add Emma 4k", user="Bobby")
    await bot.say("/board 5of7 Annie 3-1", user="Bobby")
    await bot.say("/child add Leo 4k")
    await share(bot, "Leo", "Bobby")
    await bot.say("/promote Emma")
    await bot.press(await bot.say("/forget", user="Bobby"), "Delete", user="Bobby")
    assert await standings(bot) == ["Leo 0-0"]

    def stored(connection):
        return str([connection.execute(select(table)).all() for table in (children, button_states)])

    everything = await bot.services.database.read(stored)
    assert not any(name in everything for name in ("Emma", "Annie", "Bobby"))


async def test_children_follow_their_group_to_its_new_id(bot):
    await bot.say("/child add Emma 4k")
    card = await bot.say("/promote Emma 1-0")
    await bot.dispatcher.move_chat("terminal:table", "terminal:super")
    await bot.press(card, "Won", chat="super")
    assert await standings(bot, chat="super") == ["Emma 2-0"]


async def test_a_loss_at_a_lower_rank_is_not_rounded_away(bot):
    await bot.say("/child add Emma 4k")
    await bot.say("/promote Emma 5-1")
    data = (await bot.say("/child Emma")).data
    won, lost = 5 / 2, 1 / 2
    assert data["strength"] == pytest.approx(0.7)
    assert data["probability"] == pytest.approx(betabinom.sf(3, 7, won + 1, lost + 1))


@pytest.mark.parametrize("event", ["5k", "3of7", "5k 4of7"])
async def test_a_rank_or_rule_that_is_corrected_keeps_the_event_under_way(bot, event):
    await bot.say("/child add Emma 4k")
    await bot.say("/promote Emma 1-1")
    assert "goes on from 1–1" in await bot.text(f"/child add Emma {event}")
    await bot.say("/promote Emma won")
    page = (await bot.say("/child Emma")).data
    assert (page["rank"], page["events"]) == ("4k" if event == "3of7" else "5k", [])
    assert await standings(bot) == ["Emma 2-1"]


async def test_a_rank_that_the_games_do_not_fit_says_that_it_starts_afresh(bot):
    await bot.say("/child add Emma 4k")
    await bot.say("/promote Emma 3-3")
    assert "3–3 is kept as a past event" in await bot.text("/child add Emma 9k")
    await bot.say("/child undo Emma")
    assert await standings(bot) == ["Emma 3-3"]


async def test_results_are_deleted_only_once_their_owner_agrees(bot):
    await bot.say("/child add Emma 4k")
    await bot.say("/promote Emma 2-1")
    asked = await bot.say("/child delete Emma")
    assert "results of 3 games" in text(asked)
    assert "whoever sent" in cause(await bot.press(asked, "Delete", user="Bo"))
    await bot.press(asked, "Cancel")
    await bot.press(asked, "Delete")
    assert await standings(bot) == ["Emma 2-1"]
    await bot.press(await bot.say("/child remove Emma"), "Delete")
    assert (await bot.say("/child list")).data["children"] == []


@pytest.mark.parametrize(
    ("order", "name"),
    [
        ("/child rename Emma Emmy", "Emmy"),
        ("/child rename emma to Emma Lou", "Emma Lou"),
        ("/board rename Emma -> Toto", "Toto"),
        ("/孩子 改名 Emma 改成 小乐", "小乐"),
        ("/看板 重新命名 Emma為小樂", "小樂"),
    ],
)
async def test_a_renamed_child_keeps_results_and_buttons(bot, order, name):
    await bot.say("/child add Emma 4k")
    card = await bot.say("/promote Emma 1-1")
    assert "Only Ana" in await bot.refusal("/child rename Emma Zed", user="Bo")
    await bot.say(order)
    await bot.press(card, "Won")
    await bot.say(f"/promote {name} lost")
    assert await standings(bot) == [f"{name} 2-2"]


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ("", "old nickname"),
        ("E2", "old nickname"),
        ("leo", "already have"),
        ("Won", "another nick"),
    ],
)
async def test_a_bad_new_name_is_refused(bot, rest, why):
    await bot.say("/child add Emma 4k")
    await bot.say("/child add Leo 4k")
    assert why in await bot.refusal(f"/child rename Emma {rest}")
    assert await standings(bot) == ["Emma 0-0", "Leo 0-0"]


async def test_dan_is_a_name_except_as_a_rank(bot):
    await bot.say("/child add Dan 1 dan")
    await bot.say("/promote Dan 5of7 1-0")
    await bot.say("/board 5 of 7 Ann 3-1 Dan 2-2; Ben 1 dan 1-1")
    assert await standings(bot) == ["Dan 2-2", "Ann 3-1", "Ben 1-1"]
    for question in ("10k to 1 dan", "1dan 5of7", "1st dan, 5 of 7", "1k, can he make dan"):
        assert "Asked by Ana" in await bot.text(f"/promote {question}")


async def test_forget_with_a_name_points_to_that_one_thing(bot):
    await bot.say("/child add Max 4k")
    assert (await bot.say("/forget Max")).data["offers"] == ["/child remove Max"]
    assert not (await bot.say("/forget Thorin")).buttons
    for everything in ("me", "all my data", "我的資料"):
        assert (await bot.say(f"/forget {everything}")).ok


async def test_the_page_and_the_answer_each_say_why_they_differ(bot):
    await bot.say("/child add Emma 4k")
    await bot.say("/promote Emma 1-4")
    bot.time += 72 * HOUR
    assert "takes each game as even" in await bot.text("/child Emma")
    assert "They suggest about 29% a game" in await bot.text("/promote Emma")
