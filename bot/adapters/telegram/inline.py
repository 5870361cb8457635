"""Inline mode: `@bot 2d20kh1` in any chat."""

from __future__ import annotations

from functools import partial

import telegram
from telegram import (
    Bot,
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)
from telegram.constants import ParseMode

from bot.adapters.layout import plain_text
from bot.adapters.telegram import markup
from bot.adapters.telegram.outbox import deliver
from bot.adapters.telegram.sender import NO_PREVIEW
from bot.chat.dispatch import Dispatcher
from bot.chat.request import INLINE, Chat, Request, User, display_name

_CHAT = f"telegram:{INLINE}"


def user_of(user: telegram.User) -> User:
    return User(f"telegram:{user.id}", display_name(user.full_name), user.language_code)


class Inline:
    def __init__(self, bot: Bot, dispatcher: Dispatcher) -> None:
        self._bot, self._dispatcher = bot, dispatcher

    async def offer(self, query: InlineQuery) -> None:
        request = Request(query.id, user_of(query.from_user), Chat(_CHAT), INLINE, query.query)
        reply = await self._dispatcher.message(request)
        if not reply:
            return
        answer = partial(query.answer, cache_time=0, is_personal=True)
        if not reply.buttons:
            reason = InlineQueryResultsButton(
                plain_text(reply.blocks[:1])[:64], start_parameter="hello"
            )
            await deliver(partial(answer, [], button=reason))
            return
        result = InlineQueryResultArticle(
            id=reply.buttons[0][0].action,
            title=reply.data["title"],
            description=reply.data["description"],
            input_message_content=InputTextMessageContent(
                markup.render(reply, None).html, ParseMode.HTML
            ),
            reply_markup=markup.keyboard(reply),
        )
        await deliver(partial(answer, [result]))

    async def roll(
        self, user: telegram.User, message: str | None, button: str, event: str
    ) -> str | None:
        """When the offer has been sent, or its button is pressed. Returns a toast, if any."""
        if not message:
            return None
        reply = await self._dispatcher.press(
            Request(f"{event} {message}", user_of(user), Chat(_CHAT, message), text=button)
        )
        if reply and reply.edits:
            edit = partial(
                self._bot.edit_message_text,
                markup.render(reply, None).html,
                inline_message_id=message,
                parse_mode=ParseMode.HTML,
                link_preview_options=NO_PREVIEW,
            )
            await deliver(edit, repeatable=True)
        return markup.toast(reply.toast) if reply and reply.toast else None
