"""Post a message that is kept up to date, and find it again."""

from __future__ import annotations

from dataclasses import dataclass

from bot.adapters.telegram.address import Address
from bot.adapters.telegram.sender import Sender
from bot.chat.reply import Reply


@dataclass(frozen=True, slots=True)
class ChatSurface:
    sender: Sender
    to: Address

    async def post(self, reply: Reply) -> str | None:
        message = await self.sender.post(self.to, reply)
        return f"{message.chat_id} {message.message_id}" if message else None

    async def rewrite(self, place: str, reply: Reply) -> bool:
        chat, message_id = map(int, place.split())
        # In a group that has become a supergroup, that number is another message's.
        return chat == self.to.chat and await self.sender.edit_at(self.to, message_id, reply)
