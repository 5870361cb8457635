"""Against Telegram's real paces, in simulated time."""

import asyncio
from collections import Counter

from telegram.error import Forbidden, RetryAfter, TimedOut

from bot.adapters.telegram.outbox import QUEUE_ROOM, Outbox, Pace, PaceWindow
from tests.standins.clock import in_simulated_time, now

GROUP = -1
OTHER_GROUP = -2
PRIVATE = 1


class Sending:
    """An outbox, with a record of when each of its calls went through."""

    def __init__(self, limited=True):
        self.outbox = Outbox(limited)
        self.times = {}  # by label, in the order of arrival

    def send(self, chat, label, edited_message=None, failing=(), seconds=0):
        errors = list(failing)

        async def call():
            await asyncio.sleep(seconds)
            if errors:
                raise errors.pop(0)
            assert label not in self.times
            self.times[label] = now()

        return asyncio.create_task(self.outbox.send(chat, call, edited_message))

    def send_many(self, chat, count):
        return asyncio.gather(*(self.send(chat, (chat, number)) for number in range(count)))


@in_simulated_time
async def test_a_window_tells_how_long_each_place_in_a_queue_would_wait():
    window = PaceWindow(Pace(count=3, seconds=10))
    assert [window.delay(ahead) for ahead in range(4)] == [0, 0, 0, 10]
    window.record()
    await asyncio.sleep(4)
    window.record()
    assert [window.delay(ahead) for ahead in range(6)] == [0, 6, 10, 10, 16, 20]
    await asyncio.sleep(60)
    assert [window.delay(ahead) for ahead in range(4)] == [0, 0, 0, 10]


@in_simulated_time
async def test_a_group_gets_nineteen_messages_a_minute_in_order():
    sending = Sending()
    assert await sending.send_many(GROUP, 60) == [True] * 60
    assert list(sending.times) == [(GROUP, number) for number in range(60)]
    assert Counter(sending.times.values()) == {0: 19, 60.5: 19, 121: 19, 181.5: 3}


@in_simulated_time
async def test_a_private_chat_gets_thirty_messages_in_thirty_seconds():
    sending = Sending()
    await sending.send_many(PRIVATE, 35)
    assert Counter(sending.times.values()) == {0: 30, 30: 5}


@in_simulated_time
async def test_all_chats_together_get_thirty_messages_a_second():
    sending = Sending()
    await asyncio.gather(*(sending.send(chat, chat) for chat in range(1, 71)))
    assert Counter(sending.times.values()) == {0: 30, 1.05: 30, 2.1: 10}


@in_simulated_time
async def test_the_pace_is_remembered_while_a_queue_is_empty():
    sending = Sending()
    await sending.send(GROUP, "early")
    await asyncio.sleep(50)
    await sending.send_many(GROUP, 20)
    assert Counter(sending.times.values()) == {0: 1, 50: 18, 60.5: 1, 110.5: 1}


@in_simulated_time
async def test_a_busy_group_delays_only_itself():
    sending = Sending()
    busy = sending.send_many(GROUP, 25)
    await asyncio.sleep(5)
    await asyncio.gather(sending.send(OTHER_GROUP, "other"), sending.send(PRIVATE, "private"), busy)
    assert sending.times["other"] == sending.times["private"] == 5


@in_simulated_time
async def test_being_told_to_wait_holds_up_that_chat_alone():
    sending = Sending()
    await asyncio.gather(
        sending.send(GROUP, "told", failing=[RetryAfter(7)]),
        sending.send(GROUP, "behind it"),
        sending.send(OTHER_GROUP, "other"),
    )
    assert list(sending.times.items()) == [("other", 0), ("told", 7), ("behind it", 7)]


@in_simulated_time
async def test_without_limits_there_is_no_pace_but_still_an_order():
    sending = Sending(limited=False)
    await asyncio.gather(sending.send(GROUP, "slow", seconds=2), sending.send_many(GROUP, 50))
    assert next(iter(sending.times)) == "slow"
    assert Counter(sending.times.values()) == {2: 51}
    assert not sending.outbox.newly_crowded(GROUP)


@in_simulated_time
async def test_a_newer_edit_takes_the_place_of_one_that_is_waiting():
    sending = Sending()
    delivered = await asyncio.gather(
        sending.send(GROUP, "slow", seconds=1),
        sending.send(GROUP, "1–0", edited_message=7),
        sending.send(GROUP, "another card", edited_message=8),
        sending.send(GROUP, "message"),
        sending.send(GROUP, "2–0", edited_message=7),
    )
    assert delivered == [True] * 5
    assert list(sending.times) == ["slow", "2–0", "another card", "message"]


@in_simulated_time
async def test_an_edit_that_is_on_its_way_is_followed_by_the_next():
    sending = Sending()
    first = sending.send(GROUP, "1–0", edited_message=7, seconds=2)
    await asyncio.sleep(1)
    await asyncio.gather(first, sending.send(GROUP, "2–0", edited_message=7))
    assert list(sending.times) == ["1–0", "2–0"]


@in_simulated_time
async def test_after_a_timeout_an_edit_is_repeated_and_a_message_is_not():
    sending = Sending()
    assert await sending.send(GROUP, "edit", edited_message=7, failing=[TimedOut()])
    assert not await sending.send(GROUP, "message", failing=[TimedOut()])
    assert list(sending.times) == ["edit"]


@in_simulated_time
async def test_a_call_that_fails_spares_those_behind_it(caplog):
    sending = Sending()
    delivered = await asyncio.gather(
        sending.send(GROUP, "refused", failing=[Forbidden("kicked")]),
        sending.send(GROUP, "broken", failing=[KeyError()]),
        sending.send(GROUP, "last"),
    )
    assert delivered == [False, False, True]
    assert "A Telegram reply failed" in caplog.text


@in_simulated_time
async def test_a_full_queue_drops_new_messages_but_still_takes_a_newer_edit(caplog):
    sending = Sending()
    delivered = await asyncio.gather(
        sending.send(GROUP, "1–0", edited_message=7),
        *(sending.send(GROUP, number) for number in range(QUEUE_ROOM - 1)),
        sending.send(GROUP, "one too many"),
        sending.send(GROUP, "2–0", edited_message=7),
        sending.send(OTHER_GROUP, "other"),
    )
    assert delivered == [True] * QUEUE_ROOM + [False, True, True]
    assert sending.times.keys() == {"2–0", "other", *range(QUEUE_ROOM - 1)}
    assert caplog.text.count("queue is full") == 1


@in_simulated_time
async def test_a_group_is_newly_crowded_once_in_each_spell():
    sending = Sending()
    for _ in range(2):
        sending.times.clear()
        await sending.send_many(GROUP, 18)
        assert not sending.outbox.newly_crowded(GROUP)
        await sending.send(GROUP, "the last that fits")
        assert sending.outbox.newly_crowded(GROUP)
        waiting = sending.send(GROUP, "waiting")
        await asyncio.sleep(1)
        assert not sending.outbox.newly_crowded(GROUP)
        await waiting
        await asyncio.sleep(61)


@in_simulated_time
async def test_a_short_wait_is_not_crowded_unless_many_share_it():
    sending = Sending()
    await sending.send_many(GROUP, 19)
    await asyncio.sleep(50)
    assert not sending.outbox.newly_crowded(GROUP)
    waiting = [sending.send(GROUP, number) for number in range(19)]
    await asyncio.sleep(1)
    assert sending.outbox.newly_crowded(GROUP)
    await asyncio.gather(*waiting)


@in_simulated_time
async def test_a_private_chat_is_never_crowded():
    sending = Sending()
    await sending.send_many(PRIVATE, 30)
    assert not sending.outbox.newly_crowded(PRIVATE)
