"""Send a reply to Telegram, as one message where it can be."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from telegram import Bot, InputFile, LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import ChatMigrated

from bot.adapters.layout import overflow_file
from bot.adapters.telegram import markup
from bot.adapters.telegram.outbox import Call, Outbox, deliver
from bot.chat.reply import File, Reply
from bot.chat.translator import Translator
from bot.locales.languages import Language

_UPLOAD_LIMIT = 50 * 10**6
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


@dataclass(frozen=True, slots=True)
class Address:
    chat: int
    topic: int | None = None
    quoted: int | None = None

    @classmethod
    def answering(cls, message: Message) -> Address:
        topic = message.message_thread_id if message.is_topic_message else None
        return cls(message.chat_id, topic, message.message_id or None)

    @property
    def arguments(self) -> dict[str, Any]:
        quote = (
            ReplyParameters(self.quoted, allow_sending_without_reply=True) if self.quoted else None
        )
        return {"chat_id": self.chat, "message_thread_id": self.topic, "reply_parameters": quote}


class Sender:
    def __init__(
        self, bot: Bot, outbox: Outbox, moved: Callable[[int, int], Awaitable[None]]
    ) -> None:
        self.bot, self._outbox, self._moved = bot, outbox, moved

    def link(self, start: str) -> str:
        return f"https://t.me/{self.bot.username}?start={start}"

    def text(self, chat: int, reply: Reply) -> markup.Text:
        return markup.render(reply, self.bot.username if chat < 0 else None)

    async def send(self, to: Address, reply: Reply) -> bool:
        """Whether the main message was delivered."""
        text = self.text(to.chat, reply)
        files = [*reply.files, overflow_file(reply.blocks)] if text.lost else reply.files
        main: dict[str, Any] = {
            "parse_mode": ParseMode.HTML,
            "reply_markup": markup.keyboard(reply),
        }
        if files and text.size <= markup.CAPTION_LIMIT:
            first, *files = files
            calls = [partial(self._upload(first), caption=text.html, **main)]
        else:
            calls = [
                partial(
                    self.bot.send_message, text=text.html, link_preview_options=NO_PREVIEW, **main
                )
            ]
        calls += map(self._upload, files)
        return await self._queue(
            to, reply.language, [partial(self._follow, call, to) for call in calls]
        )

    async def whisper(self, message: Message, reply: Reply) -> bool:
        """To the sender alone: inside the group if their command was hidden, or else in private."""
        if not message.from_user or message.sender_chat:
            return False
        user = message.from_user.id
        if hidden_id := message.api_kwargs.get("ephemeral_message_id"):
            # The library does not know these fields yet. It is due in 15 s, so it skips the queue.
            fields = {
                "reply_parameters": {"ephemeral_message_id": hidden_id},
                "ephemeral_message_parameters": {"receiver_user_id": user},
            }
            send = partial(
                self.bot.send_message,
                message.chat_id,
                self.text(message.chat_id, reply).html,
                ParseMode.HTML,
                message_thread_id=Address.answering(message).topic,
                link_preview_options=NO_PREVIEW,
                api_kwargs=fields,
            )
            if await deliver(send):
                return True
        return await self.send(Address(user), reply)

    async def edit(self, message: Message, reply: Reply) -> None:
        text, chat = self.text(message.chat_id, reply).html, message.chat_id
        edit = partial(
            self.bot.edit_message_text,
            text,
            chat,
            message.message_id,
            parse_mode=ParseMode.HTML,
            reply_markup=markup.keyboard(reply),
            link_preview_options=NO_PREVIEW,
        )
        await self._queue(Address.answering(message), reply.language, [edit], message.message_id)

    def _upload(self, file: File) -> partial[Any]:
        file = file.within(_UPLOAD_LIMIT)
        content = InputFile(file.content, file.name)
        if file.is_image:
            return partial(self.bot.send_photo, photo=content)
        return partial(self.bot.send_document, document=content)

    async def _follow(self, call: partial[Any], to: Address) -> None:
        try:
            await call(**to.arguments)
        except ChatMigrated as moved:
            await self._moved(to.chat, moved.new_chat_id)
            await call(**Address(moved.new_chat_id).arguments)

    async def _queue(
        self, to: Address, language: Language, calls: list[Call], edited: int | None = None
    ) -> bool:
        if not self._outbox.limited and not edited and len(calls) == 1:
            return await deliver(calls[0])
        crowded = self._outbox.newly_crowded(to.chat)
        sends = [self._outbox.send(to.chat, call, edited) for call in calls]
        if crowded:
            t = Translator(language)
            text = t(
                "This group is busy, so my answers are queued. For a quick one, ask me in private:"
            )
            notice = partial(
                self.bot.send_message,
                text=f"{text} {self.link('hello')}",
                link_preview_options=NO_PREVIEW,
            )
            sends.append(deliver(partial(notice, **Address(to.chat, to.topic).arguments)))
        return (await asyncio.gather(*sends))[0] if sends[1:] else await sends[0]
