"""Where on Telegram a message goes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from telegram import Message, ReplyParameters

from bot.adapters.telegram.identities import topic_of


@dataclass(frozen=True, slots=True)
class Address:
    chat: int
    topic: int | None = None
    quoted: int | None = None
    is_direct_messages: bool = False  # of a channel, where the topic is one subscriber's

    @classmethod
    def answering(cls, message: Message) -> Address:
        return cls(
            chat=message.chat_id,
            topic=topic_of(message),
            quoted=message.message_id or None,
            is_direct_messages=message.direct_messages_topic is not None,
        )

    @property
    def arguments(self) -> dict[str, Any]:
        quote = None
        if self.quoted:
            quote = ReplyParameters(self.quoted, allow_sending_without_reply=True)
        topic_field = "direct_messages_topic_id" if self.is_direct_messages else "message_thread_id"
        return {"chat_id": self.chat, topic_field: self.topic, "reply_parameters": quote}
