import asyncio
from typing import NamedTuple

from telegram.error import BadRequest, ChatMigrated, TimedOut

from bot.adapters.telegram.address import Address
from bot.adapters.telegram.outbox import Outbox
from bot.adapters.telegram.sender import Sender
from bot.chat.reply import File, Reply, line_of
from bot.locales.languages import language_by_code
from tests.standins.clock import in_simulated_time, now

GROUP = -1
SUPERGROUP = -100
CHART = File("odds.png", b"\x89PNG")


class Sent(NamedTuple):
    kind: str
    chat: int
    topic: int | None
    text: str | None
    time: float


class RecordingBot:
    username = "Odds_Bot"

    def __init__(self):
        self.sent = []
        self.new_ids = {}
        self.moves_reported = []
        self.upload_error = None
        self.sender = Sender(self, Outbox(limited=True), self._report_move)

    async def _report_move(self, old, new):
        self.moves_reported.append((old, new))

    def _record(self, kind, text, chat_id, message_thread_id, **_):
        if chat_id in self.new_ids:
            raise ChatMigrated(self.new_ids[chat_id])
        if self.upload_error and kind != "message":
            raise self.upload_error
        self.sent.append(Sent(kind, chat_id, message_thread_id, text, now()))

    async def send_message(self, text, **fields):
        self._record("message", text, **fields)

    async def send_photo(self, caption=None, **fields):
        self._record("photo", caption, **fields)

    async def send_document(self, caption=None, **fields):
        self._record("document", caption, **fields)


@in_simulated_time
async def test_a_crowded_group_is_told_once_ahead_of_its_queue_in_the_askers_language():
    bot = RecordingBot()
    reply = Reply([line_of("answer")], language=language_by_code("zh-hant"))
    sends = []
    for _ in range(45):
        sends.append(asyncio.create_task(bot.sender.send(Address(GROUP, topic=9), reply)))
        await asyncio.sleep(1)
    assert await asyncio.gather(*sends) == [True] * 45
    (notice,) = (sent for sent in bot.sent if sent.text != "answer")
    assert "排隊" in notice.text
    assert notice.text.endswith("https://t.me/Odds_Bot?start=hello")
    assert notice.topic == 9
    assert notice.time == 19  # when the first answer had to wait
    for earlier, twenty_later in zip(bot.sent, bot.sent[20:], strict=False):
        assert twenty_later.time - earlier.time > 60


@in_simulated_time
async def test_a_text_is_its_charts_caption_only_while_it_is_short_enough():
    bot = RecordingBot()
    for length in (1024, 1025):
        await bot.sender.send(Address(GROUP), Reply([line_of("x" * length)], files=[CHART]))
    assert [(sent.kind, sent.text) for sent in bot.sent] == [
        ("photo", "x" * 1024),
        ("message", "x" * 1025),
        ("photo", None),
    ]


@in_simulated_time
async def test_a_truncated_reply_is_followed_by_the_whole_as_a_file():
    bot = RecordingBot()
    await bot.sender.send(Address(GROUP), Reply([line_of("x" * 100)] * 50))
    assert [sent.kind for sent in bot.sent] == ["message", "document"]


@in_simulated_time
async def test_each_forbidden_file_that_follows_a_text_is_replaced_by_the_reason():
    bot = RecordingBot()
    bot.upload_error = BadRequest("Bad Request: CHAT_SEND_MEDIA_FORBIDDEN")
    assert await bot.sender.send(Address(GROUP), Reply([line_of("x" * 100)] * 50, files=[CHART]))
    assert [sent.text for sent in bot.sent[1:]] == [
        "This group does not let me send pictures. An admin can allow them.",
        "This group does not let me send files. An admin can allow them.",
    ]


@in_simulated_time
async def test_a_chart_that_may_have_arrived_is_not_followed_by_its_text():
    bot = RecordingBot()
    bot.upload_error = TimedOut()
    assert not await bot.sender.send(Address(GROUP), Reply([line_of("answer")], files=[CHART]))
    assert not bot.sent


@in_simulated_time
async def test_a_reply_follows_a_group_that_became_a_supergroup():
    bot = RecordingBot()
    bot.new_ids[GROUP] = SUPERGROUP
    assert await bot.sender.send(Address(GROUP), Reply([line_of("answer")]))
    assert [sent.chat for sent in bot.sent] == [SUPERGROUP]
    assert bot.moves_reported == [(GROUP, SUPERGROUP)]
