"""Read a message or a press as a request."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import telegram
from telegram import Bot, CallbackQuery, ChatMember, Message
from telegram.error import TelegramError

from bot.adapters.telegram.identities import chat_key, chat_of, user_of
from bot.chat.command import Commands
from bot.chat.request import Request, Upload, User, display_name
from grammar.commands import TypedCommand


def ephemeral_id(message: Message) -> int | None:
    """Of a command that the rest of the group cannot see. The library does not know this field."""
    number: int | None = message.api_kwargs.get("ephemeral_message_id")
    return number


class RequestReader:
    def __init__(self, bot: Bot, commands: Commands) -> None:
        self._bot = bot
        self._commands = commands

    def read_message(self, message: Message) -> Request | None:
        """None if it is not meant for this bot."""
        text = self._text_of(message)
        if not text or not message.from_user or message.is_automatic_forward or message.via_bot:
            return None
        chat = chat_of(message)
        button = self._button_on(message.reply_to_message)
        typed = self._command_in(text, chat.is_private, replies_to_buttons=bool(button))
        if not typed:
            return None
        number = message.message_id or ephemeral_id(message)
        return Request(
            id=f"{number} {message.date.timestamp()}",
            user=_author(message, message.from_user),
            chat=chat,
            command=typed.name,
            text=typed.text,
            uploads=_uploads(message),
            is_admin=partial(self._author_is_admin, message, message.from_user),
            replies_to=None if typed.name else button,
        )

    def read_press(self, query: CallbackQuery, message: Message) -> Request:
        return Request(
            id=query.id,
            user=user_of(query.from_user),
            chat=chat_of(message),
            text=query.data or "",
            is_admin=partial(self._is_admin, message.chat_id, query.from_user),
        )

    def _text_of(self, message: Message) -> str | None:
        text = message.text or message.caption
        if text and not message.forward_origin:  # what is forwarded was not asked by its sender
            return text
        if message.document and not message.media_group_id:
            quoted = message.reply_to_message
            replies_to_us = quoted is not None and quoted.from_user == self._bot.bot
            if replies_to_us or message.chat.type == telegram.Chat.PRIVATE:
                return "/league"  # which says what to do with a file
        return None

    def _command_in(
        self, text: str, is_private: bool, replies_to_buttons: bool
    ) -> TypedCommand | None:
        """It has no name if the text follows up one of the bot's messages."""
        typed = self._commands.split(text)
        if typed.slash and typed.bot not in (None, self._bot.username.lower()):
            return None
        is_known = self._commands.find(typed.name) is not None
        # In a private chat a command needs no slash.
        is_command = typed.slash or (is_private and is_known)
        if replies_to_buttons and not is_command:
            return replace(typed, name="", text=text)
        if is_private or (typed.slash and (is_known or typed.bot)):
            return typed
        return None  # talk between people, or another bot's command

    def _button_on(self, message: Message | None) -> str | None:
        """The id of the first button, if the message is one of this bot's."""
        if not (message and message.reply_markup and message.from_user):
            return None
        buttons = [button for row in message.reply_markup.inline_keyboard for button in row]
        if buttons and message.from_user.id == self._bot.id:
            return str(buttons[0].callback_data)
        return None

    async def _author_is_admin(self, message: Message, account: telegram.User) -> bool:
        if message.sender_chat:
            return message.sender_chat.id == message.chat_id  # only admins write as the group
        return await self._is_admin(message.chat_id, account)

    async def _is_admin(self, chat_id: int, account: telegram.User) -> bool:
        try:
            member = await self._bot.get_chat_member(chat_id, account.id)
        except TelegramError:
            return False
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


def _author(message: Message, account: telegram.User) -> User:
    """All who write as a group or a channel share one account, so that chat stands for them."""
    if speaker := message.sender_chat:
        name = display_name(message.author_signature or speaker.title or "")
        return User(chat_key(speaker.id), name, anonymous=True)
    return user_of(account)


def _uploads(message: Message) -> tuple[Upload, ...]:
    """Its own file, or else that of the message that it replies to."""
    for holder in (message, message.reply_to_message):
        if holder and holder.document:
            return (_upload(holder.document),)
    return ()


def _upload(document: telegram.Document) -> Upload:
    async def read() -> bytes:
        file = await document.get_file()
        return bytes(await file.download_as_bytearray())

    return Upload(document.file_name or "file", document.file_size or 0, read)
