"""Files sent together arrive as a message each, and nothing says which is the last."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache
from telegram import Document, Message

QUIET_SECONDS = 1.0  # after which an album is taken to be whole
REMEMBERED_SECONDS = 3600  # for a reply to one of its files
_ALBUMS_REMEMBERED = 1_000


class _AlbumId(NamedTuple):
    chat: int
    media_group: str | None

    @classmethod
    def of(cls, message: Message) -> _AlbumId:
        return cls(message.chat_id, message.media_group_id)


@dataclass(slots=True)
class _Gathering:
    messages: list[Message]
    latest_at: float
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Albums:
    def __init__(self) -> None:
        self._gatherings: dict[_AlbumId, _Gathering] = {}
        self._files: TTLCache[_AlbumId, dict[int, Document]] = TTLCache(
            _ALBUMS_REMEMBERED, REMEMBERED_SECONDS, _now
        )

    async def gather(self, message: Message, document: Document) -> list[Message]:
        """The first message of an album gets them all, in order, and the others get none."""
        album = _AlbumId.of(message)
        files = self._files.setdefault(album, {})
        if message.message_id in files:  # Telegram delivered it again
            return []
        files[message.message_id] = document
        if gathering := self._gatherings.get(album):
            gathering.messages.append(message)
            gathering.latest_at = _now()
            return []
        gathering = self._gatherings[album] = _Gathering([message], _now())
        try:
            while (wait := gathering.latest_at + QUIET_SECONDS - _now()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)
        finally:
            del self._gatherings[album]
            gathering.ended.set()
        return sorted(gathering.messages, key=lambda part: part.message_id)

    async def wait_for_earlier(self, message: Message) -> None:
        """So that it does not overtake an album from the same sender. Nobody else waits."""
        for gathering in list(self._gatherings.values()):
            first = gathering.messages[0]
            if first.chat_id == message.chat_id and first.from_user == message.from_user:
                await gathering.ended.wait()

    def files_with(self, message: Message) -> list[Document]:
        """Its file, among as many of the others in its album as are known."""
        known = self._files.get(_AlbumId.of(message), {})
        if message.message_id in known:
            return [known[number] for number in sorted(known)]
        return [message.document] if message.document else []


def _now() -> float:
    return asyncio.get_running_loop().time()
