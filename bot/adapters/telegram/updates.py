"""Turn Telegram's updates into requests, and see their replies off."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

import telegram
from telegram import Bot, CallbackQuery, ChatMember, ChatMemberUpdated, Message, Update
from telegram.constants import ChatAction
from telegram.error import TelegramError

from bot.adapters.telegram import markup
from bot.adapters.telegram.inline import Inline, user_of
from bot.adapters.telegram.outbox import Outbox, deliver
from bot.adapters.telegram.sender import Address, Sender
from bot.chat.dispatch import Dispatcher
from bot.chat.reply import Reply, line_of
from bot.chat.request import Chat, Request, Upload, User, display_name

# Without edited messages: editing a roll must not roll it again.
WANTED = [
    Update.MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.INLINE_QUERY,
    Update.CHOSEN_INLINE_RESULT,
]

STALE_SECONDS = 300
_TYPING_SECONDS = 1.0
_TOAST_SECONDS = 5.0


def chat_key(chat_id: int) -> str:
    return f"telegram:{chat_id}"


class Updates:
    def __init__(self, bot: Bot, outbox: Outbox, dispatcher: Dispatcher) -> None:
        self._bot, self._dispatcher = bot, dispatcher
        self._sender = Sender(bot, outbox, self._moved)
        self._inline = Inline(bot, dispatcher)

    async def handle(self, update: Update) -> None:
        if message := update.message:
            if message.migrate_to_chat_id:
                await self._moved(message.chat_id, message.migrate_to_chat_id)
            elif message.migrate_from_chat_id:
                await self._moved(message.migrate_from_chat_id, message.chat_id)
            elif any(member.id == self._bot.id for member in message.new_chat_members):
                await self._greet(message)
            elif time.time() - message.date.timestamp() < STALE_SECONDS:
                await self._message(message)
        elif update.inline_query:
            await self._inline.offer(update.inline_query)
        elif chosen := update.chosen_inline_result:
            await self._inline.roll(
                chosen.from_user, chosen.inline_message_id, chosen.result_id, "chosen"
            )
        elif (query := update.callback_query) and query.inline_message_id:
            toast = await self._inline.roll(
                query.from_user, query.inline_message_id, query.data or "", query.id
            )
            await deliver(partial(query.answer, toast))
        elif update.callback_query:
            await self._press(update.callback_query)
        elif (change := update.my_chat_member) and _has_joined(change):
            await self._greet(change)

    async def _moved(self, old: int, new: int) -> None:
        await self._dispatcher.move_chat(chat_key(old), chat_key(new))

    async def _greet(self, event: Message | ChatMemberUpdated) -> None:
        """Telegram reports a joining twice. Both carry the same time, so one is a duplicate."""
        if event.from_user and event.chat.type in (event.chat.GROUP, event.chat.SUPERGROUP):
            key = f"joined {event.date.timestamp()}"
            request = Request(key, user_of(event.from_user), Chat(chat_key(event.chat.id)), "start")
            if reply := await self._dispatcher.message(request):
                await self._sender.send(Address(event.chat.id), reply)

    async def _message(self, message: Message) -> None:
        request = self._request(message)
        if not request:
            return
        to, work = (
            Address.answering(message),
            asyncio.create_task(self._dispatcher.message(request)),
        )
        pause = _TYPING_SECONDS
        while not (await asyncio.wait([work], timeout=pause))[0]:
            pause = 4.5  # the sign fades after five seconds
            with suppress(TelegramError):
                await self._bot.send_chat_action(to.chat, ChatAction.TYPING, to.topic)
        reply = work.result()
        if reply and (reply.secret or message.api_kwargs.get("ephemeral_message_id")):
            # If this fails, the notice's Peek button is the way to the result.
            await self._sender.whisper(message, Reply(reply.secret or reply.blocks))
            reply = reply if reply.secret and reply.blocks else None
        if reply:
            await self._sender.send(to, reply)

    def _request(self, message: Message) -> Request | None:
        text, quoted = message.text or message.caption or "", message.reply_to_message
        if not text and message.document and not message.media_group_id:
            to_us = message.chat.type == message.chat.PRIVATE or (
                quoted and quoted.from_user == self._bot.bot
            )
            text = "/league" if to_us else ""  # which says what to do with a file
        if not text or not message.from_user or message.is_automatic_forward or message.via_bot:
            return None
        typed, private = (
            self._dispatcher.commands.split(text),
            message.chat.type == message.chat.PRIVATE,
        )
        if typed.slash and typed.bot not in (None, self._bot.username.lower()):
            return None
        known, button = (
            self._dispatcher.commands.find(typed.name) is not None,
            self._button_on(quoted),
        )
        if button and not typed.slash and not (private and known):
            typed = replace(typed, name="", text=text)
        elif not private and not (typed.slash and (known or typed.bot)):
            return None  # talk between people, or another bot's command
        user = user_of(message.from_user)
        if speaker := message.sender_chat:
            name = display_name(message.author_signature or speaker.title or "")
            user = User(chat_key(speaker.id), name, anonymous=True)
        documents = [each.document for each in (message, quoted) if each and each.document]
        number = message.message_id or message.api_kwargs.get("ephemeral_message_id")
        return replace(
            self._asked(
                f"{number} {message.date.timestamp()}", user, message, message.from_user.id
            ),
            command=typed.name,
            text=typed.text,
            uploads=tuple(map(_upload, documents[:1])),
            replies_to=None if typed.name else button,
        )

    def _asked(self, key: str, user: User, where: Message, user_id: int) -> Request:
        async def is_admin() -> bool:
            if user.anonymous:
                return user.id == chat_key(where.chat_id)
            try:
                member = await self._bot.get_chat_member(where.chat_id, user_id)
            except TelegramError:
                return False
            return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

        topic = str(Address.answering(where).topic or "")
        chat = Chat(chat_key(where.chat_id), topic, where.chat.type == where.chat.PRIVATE)
        return Request(key, user, chat, is_admin=is_admin)

    def _button_on(self, message: Message | None) -> str | None:
        if not (message and message.reply_markup and message.from_user):
            return None
        buttons = [button for row in message.reply_markup.inline_keyboard for button in row]
        return (
            str(buttons[0].callback_data)
            if buttons and message.from_user.id == self._bot.id
            else None
        )

    async def _press(self, query: CallbackQuery) -> None:
        message = query.message
        if not isinstance(message, Message):
            await deliver(query.answer)
            return
        request = self._asked(query.id, user_of(query.from_user), message, query.from_user.id)
        work = asyncio.create_task(self._dispatcher.press(replace(request, text=query.data or "")))
        await asyncio.wait([work], timeout=_TOAST_SECONDS)
        in_time = work.done()
        early = work.result() if in_time else None
        # A toast is not a message, so it never waits in the chat's queue.
        toast = markup.toast(early.toast) if early and early.toast else None
        alert = markup.alert(early.secret) if early and early.secret else None
        answer = partial(query.answer, alert or toast, show_alert=bool(alert))
        await asyncio.gather(deliver(answer), self._show(message, work, in_time))

    async def _show(
        self, message: Message, work: asyncio.Task[Reply | None], toasted: bool
    ) -> None:
        reply = await work
        if reply and reply.edits:
            await self._sender.edit(message, reply)
        elif reply and (reply.blocks or (reply.toast and not toasted)):
            reply.blocks = reply.blocks or [line_of(reply.toast or "")]
            await self._sender.send(Address.answering(message), reply)


def _has_joined(change: ChatMemberUpdated) -> bool:
    outside = (ChatMember.LEFT, ChatMember.BANNED)
    return change.old_chat_member.status in outside and change.new_chat_member.status not in outside


def _upload(document: telegram.Document) -> Upload:
    async def read() -> bytes:
        return bytes(await (await document.get_file()).download_as_bytearray())

    return Upload(document.file_name or "file", document.file_size or 0, read)
