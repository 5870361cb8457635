import asyncio
from datetime import UTC, datetime

from telegram import Chat, Document, Message, User

from bot.adapters.telegram.albums import REMEMBERED_SECONDS, Albums
from tests.standins.clock import in_simulated_time, now


def part(number, chat=-1, user=1, album="a"):
    return Message(
        message_id=number,
        date=datetime.fromtimestamp(0, UTC),
        chat=Chat(chat, Chat.SUPERGROUP),
        from_user=User(user, "Ana", is_bot=False),
        document=Document(f"file{number}", f"file{number}"),
        media_group_id=album,
    )


async def gathered(albums, message, after=0):
    await asyncio.sleep(after)
    return [found.message_id for found in await albums.gather(message, message.document)]


def files_with(albums, message):
    return [document.file_id for document in albums.files_with(message)]


@in_simulated_time
async def test_an_album_ends_a_second_after_its_latest_file():
    albums = Albums()
    results = await asyncio.gather(
        gathered(albums, part(2)),
        gathered(albums, part(1), after=0.75),
        gathered(albums, part(3), after=1.5),
        gathered(albums, part(4, album="b")),
        gathered(albums, part(5, chat=-2)),
    )
    assert results == [[1, 2, 3], [], [], [4], [5]]
    assert now() == 2.5


@in_simulated_time
async def test_a_late_file_finds_the_earlier_ones_until_they_are_forgotten():
    albums = Albums()
    await gathered(albums, part(1))
    assert await gathered(albums, part(2), after=5) == [2]
    assert files_with(albums, part(2)) == ["file1", "file2"]
    await asyncio.sleep(REMEMBERED_SECONDS)
    assert files_with(albums, part(2)) == ["file2"]


@in_simulated_time
async def test_only_its_sender_in_its_chat_waits_for_an_album():
    albums = Albums()
    gathering = asyncio.create_task(gathered(albums, part(1)))
    await asyncio.sleep(0.25)
    await albums.wait_for_earlier(part(2, user=2, album=None))
    await albums.wait_for_earlier(part(2, chat=-2, album=None))
    assert now() == 0.25
    await albums.wait_for_earlier(part(2, album=None))
    assert now() == 1
    assert await gathering == [1]
