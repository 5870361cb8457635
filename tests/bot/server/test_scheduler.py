import asyncio
from types import SimpleNamespace

import pytest

from bot.chat.posting import Delivery
from bot.features.league.posts import claiming, follows
from bot.server import scheduler
from bot.server.scheduler import Scheduler
from bot.workers import Busy
from tests.bot.features.league.posts.fans import Fans, Noticeboard
from tests.bot.harness import DAY, Bot
from tests.standins import season
from tests.standins.feed import Feed

HOUR = 3600


@pytest.fixture
async def fans(bot):
    group = Fans(bot)
    await group.load(3)
    return group


async def with_a_post_due(fans):
    await fans.do("follow")
    await fans.play(2)
    assert not await fans.at(fans.bot.time)
    fans.bot.time += claiming.SETTLING_SECONDS


async def test_a_weekly_post_keeps_to_local_time_and_needs_news(fans):
    await fans.do("follow monday 18:00")
    await fans.say("/settings timezone Europe/London")
    await fans.load(9)
    await fans.play(4)
    assert not await fans.at(season.moment(4, days=1, hour=21))  # weeks late, so left out
    assert not await fans.at(season.moment(4, days=2, hour=17, minute=59))
    assert len(await fans.at(season.moment(4, days=2, hour=18))) == 1
    await fans.play(5)
    assert not await fans.at(season.moment(5, days=2, hour=16, minute=59))
    assert len(await fans.at(season.moment(5, days=2, hour=17))) == 1  # in summer time
    assert not await fans.at(season.moment(6, days=2, hour=17))


async def test_a_new_time_zone_moves_the_next_post(fans):
    await fans.play(2)
    await fans.do("undo", "follow monday 18:00")
    await fans.play(2)
    await fans.say("/settings timezone Asia/Shanghai")
    assert len(await fans.at(season.moment(2, days=2, hour=10))) == 1


async def test_of_several_replicas_one_posts(either_database, workers):
    replicas = [Fans(Bot(either_database, workers)) for _ in range(3)]
    await replicas[0].load(3)
    await with_a_post_due(replicas[0])
    for _ in range(2):
        await asyncio.gather(*(replica.at(replicas[0].bot.time) for replica in replicas))
    assert sum(len(replica.board.posts) for replica in replicas) == 1
    for replica in replicas:
        replica.bot.services.database.close()


async def test_a_replica_claims_only_what_it_can_send(fans):
    await with_a_post_due(fans)
    other = Noticeboard()
    other.name = "Discord"
    await Scheduler(fans.bot.services, [other]).tick()
    fans.board.ready = False
    assert not await fans.at(fans.bot.time)
    fans.board.ready = True
    assert len(await fans.at(fans.bot.time)) == 1
    assert not other.posts


@pytest.mark.parametrize(
    ("delivery", "tries", "next_round"),
    [(Delivery.FAILED, 2, 1), (Delivery.ABANDONED, 1, 1), (Delivery.SHUT_OUT, 1, 0)],
)
async def test_a_post_that_was_not_sent(fans, delivery, tries, next_round):
    await with_a_post_due(fans)
    fans.board.deliveries = [delivery]
    assert len(await fans.posts() + await fans.posts()) == tries
    assert len({post.nonce for post in fans.board.posts}) == 1
    await fans.play(3)
    assert len(await fans.posts()) == next_round


async def test_a_look_that_fails_is_made_again_later(fans, monkeypatch):
    async def busy(*_):
        raise Busy

    await with_a_post_due(fans)
    with monkeypatch.context() as patch:
        patch.setattr(fans.bot.services.workers.long, "run", busy)
        assert not await fans.at(fans.bot.time)
    assert not await fans.at(fans.bot.time + 1)
    assert len(await fans.at(fans.bot.time + claiming.HOLD_SECONDS)) == 1


@pytest.mark.parametrize("change", ["undo", "unfollow"])
async def test_a_change_while_the_post_is_worked_out_stops_it(fans, monkeypatch, change):
    draft = claiming._draft

    async def overtaken(*arguments):
        made = await draft(*arguments)
        assert made.reply
        await fans.do(change)
        return made

    await with_a_post_due(fans)
    monkeypatch.setattr(claiming, "_draft", overtaken)
    assert not await fans.at(fans.bot.time)


@pytest.mark.parametrize("lane", ["quick", "long"])
@pytest.mark.parametrize(("busy_for", "waits"), [(0, 0), (3, 3), (1_000, 20)])
async def test_a_post_stands_aside_for_questions_but_not_for_ever(
    fans, monkeypatch, lane, busy_for, waits
):
    pauses = []
    busy_lane = getattr(fans.bot.services.workers, lane)

    async def sleep(seconds):
        assert not fans.board.posts
        pauses.append(seconds)

    def waiting(asked):
        return int(asked is busy_lane and sum(pauses) < busy_for)

    await with_a_post_due(fans)
    monkeypatch.setattr(type(busy_lane), "waiting", property(waiting))
    monkeypatch.setattr(scheduler, "asyncio", SimpleNamespace(sleep=sleep))
    assert len(await fans.at(fans.bot.time)) == 1
    assert sum(pauses) == waits


async def test_a_post_that_was_claimed_and_never_sent_is_not_made_again(fans):
    await with_a_post_due(fans)
    services = fans.bot.services
    (follow,) = await services.database.read(follows.needing_a_look, ["terminal"], fans.bot.time, 1)
    assert await claiming.claim(services, follow)
    assert not await fans.posts(after=claiming.HOLD_SECONDS)
    await fans.play(3)
    (post,) = await fans.posts()
    assert season.lines(3)[0] in post
    assert season.lines(2)[0] not in post


async def test_an_idle_tick_is_one_read(fans, monkeypatch):
    await with_a_post_due(fans)
    await fans.posts()
    database, operations = fans.bot.services.database, []
    read = database.read
    monkeypatch.setattr(database, "read", lambda *call: operations.append(call[0]) or read(*call))
    monkeypatch.setattr(database, "write", None)
    await fans.at(fans.bot.time + 30 * DAY)
    assert operations == [follows.needing_a_look]


@pytest.mark.parametrize("when", ["", "tuesday 00:00"])
async def test_the_feed_is_fetched_though_nobody_asks(bot, when):
    fans = Fans(bot)
    async with Feed() as feed:
        bot.services.settings = bot.services.settings.model_copy(update={"feed_url": feed.url})
        season.publish(feed, 3)
        bot.time = season.moment(2)
        await fans.do("load epl", f"follow Ashby {when}")
        season.publish(feed, 6)
        fetched = len(feed.requests)
        assert not await fans.posts(after=HOUR)
        assert len(feed.requests) == fetched
        (post,) = await fans.posts(after=3 * DAY - HOUR)
    assert season.lines(2)[0] in post
