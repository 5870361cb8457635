"""Greet a group once when the bot is invited.

Telegram reports a joining twice, and an invite link then sends `/start@bot hello` as well. Each of
the three may reach a different process.
"""

from __future__ import annotations

import hashlib

from sqlalchemy import Connection
from telegram import ChatMember, ChatMemberUpdated, Message
from telegram.constants import ChatType

from bot.adapters.telegram.identities import chat_key, user_of
from bot.chat.request import Chat, Request
from bot.services import Services
from bot.storage import chats
from bot.storage.database import StorageError

_START = "start"
_INVITATION_SECONDS = 10  # between the first of the three and the last, at most


def has_joined(change: ChatMemberUpdated) -> bool:
    outside = (ChatMember.LEFT, ChatMember.BANNED)
    return change.old_chat_member.status in outside and change.new_chat_member.status not in outside


def greeting_request(joining: Message | ChatMemberUpdated) -> Request | None:
    """None in a channel, and in its direct messages, which have no place that everyone sees."""
    is_group = joining.chat.type in (ChatType.GROUP, ChatType.SUPERGROUP)
    if not joining.from_user or not is_group or joining.chat.is_direct_messages:
        return None
    return Request(
        id=f"joined {joining.date.timestamp()}",
        user=user_of(joining.from_user),
        chat=Chat(chat_key(joining.chat.id)),
        command=_START,
    )


def comes_from_invite_link(request: Request) -> bool:
    """Someone who types /start adds no parameter."""
    return request.command == _START and bool(request.text) and not request.chat.is_private


async def is_first_of_invitation(event: Message | ChatMemberUpdated, services: Services) -> bool:
    sent_at = int(event.date.timestamp())
    try:
        return await services.database.write(_claim_seconds, event.chat.id, sent_at, services.now())
    except StorageError:
        return True


def _claim_seconds(connection: Connection, chat: int, start: int, now: int) -> bool:
    """The spans of events that are close together overlap, so only one gets the whole of its own."""
    for second in range(start, start + _INVITATION_SECONDS + 1):
        digest = hashlib.blake2b(f"invited {chat} {second}".encode(), digest_size=12).hexdigest()
        if not chats.claim(connection, digest, now):
            return False
    return True
