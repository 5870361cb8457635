"""Inline mode: `@bot 2d20kh1` in any chat."""

from __future__ import annotations

from functools import partial

import telegram
from telegram import (
    Bot,
    CallbackQuery,
    ChosenInlineResult,
    InlineQuery,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)
from telegram.constants import ParseMode

from bot.adapters.layout import plain_text
from bot.adapters.telegram import markup
from bot.adapters.telegram.delivery import deliver
from bot.adapters.telegram.identities import user_of
from bot.adapters.telegram.sender import NO_PREVIEW, START_PARAMETER
from bot.chat.dispatch import Dispatcher
from bot.chat.request import INLINE, Chat, Request

_CHAT = f"telegram:{INLINE}"
_REASON_LENGTH = 64


class InlineMode:
    def __init__(self, bot: Bot, dispatcher: Dispatcher) -> None:
        self._bot = bot
        self._dispatcher = dispatcher

    async def offer(self, query: InlineQuery) -> None:
        request = Request(
            id=query.id,
            user=user_of(query.from_user),
            chat=Chat(_CHAT),
            command=INLINE,
            text=query.query,
        )
        reply = await self._dispatcher.message(request)
        if not reply:
            return
        answer = partial(query.answer, cache_time=0, is_personal=True)
        if not reply.buttons:  # there is nothing to roll, and the first line says why
            reason = plain_text(reply.blocks[:1])[:_REASON_LENGTH]
            button = InlineQueryResultsButton(reason, start_parameter=START_PARAMETER)
            await deliver(partial(answer, [], button=button))
            return
        result = InlineQueryResultArticle(
            id=reply.buttons[0][0].action,
            title=reply.data["title"],
            description=reply.data["description"],
            input_message_content=InputTextMessageContent(
                markup.render(reply, bot_name=None).html, ParseMode.HTML
            ),
            reply_markup=markup.keyboard(reply),
        )
        await deliver(partial(answer, [result]))

    async def roll_when_sent(self, chosen: ChosenInlineResult) -> None:
        await self._roll(
            chosen.from_user, chosen.inline_message_id, button=chosen.result_id, event="chosen"
        )

    async def roll_when_pressed(self, query: CallbackQuery) -> None:
        toast = await self._roll(
            query.from_user, query.inline_message_id, button=query.data or "", event=query.id
        )
        await deliver(partial(query.answer, toast))

    async def _roll(
        self, user: telegram.User, message_id: str | None, button: str, event: str
    ) -> str | None:
        """Edit the roll into the message that was sent. Returns a toast, if any."""
        if not message_id:
            return None
        request = Request(
            id=f"{event} {message_id}",
            user=user_of(user),
            chat=Chat(_CHAT, topic=message_id),
            text=button,
        )
        reply = await self._dispatcher.press(request)
        if not reply:
            return None
        if reply.edits:
            edit = partial(
                self._bot.edit_message_text,
                markup.render(reply, bot_name=None).html,
                inline_message_id=message_id,
                parse_mode=ParseMode.HTML,
                link_preview_options=NO_PREVIEW,
            )
            await deliver(edit, repeatable=True)
        return markup.toast(reply.toast) if reply.toast else None
