"""Fetch and parse updates, so that one which cannot be read harms no other.

Telegram is ahead of the library. `Bot.get_updates` fails a whole batch for one such update, and
logs the batch with its users' text and names.
"""

from __future__ import annotations

import logging
from contextlib import suppress
from typing import Any

from telegram import Bot, Update

log = logging.getLogger(__name__)
# All that this logs is the body of an answer that is not JSON, such as a batch cut short.
logging.getLogger("telegram.request.BaseRequest").disabled = True

RawUpdate = dict[str, Any]

# Without edited messages: editing a roll must not roll it again.
WANTED_UPDATES = [
    Update.MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.INLINE_QUERY,
    Update.CHOSEN_INLINE_RESULT,
]


async def fetch_updates(
    bot: Bot, offset: int, wait_seconds: int, read_seconds: float
) -> list[RawUpdate]:
    """This also confirms every update before `offset`."""
    fields = {"offset": offset, "timeout": wait_seconds, "allowed_updates": WANTED_UPDATES}
    # The public `do_api_request` warns at this method, and hides that a token was revoked.
    updates: list[RawUpdate] = await bot._post("getUpdates", fields, read_timeout=read_seconds)
    return updates


def parse_update(raw: RawUpdate, bot: Bot) -> Update | None:
    """A command still counts when only the message that it replies to cannot be read."""
    try:
        return Update.de_json(raw, bot)
    except Exception as error:  # of any type, and its text can quote a user's
        with suppress(Exception):
            message = raw["message"] | {"reply_to_message": None}
            return Update.de_json(raw | {"message": message}, bot)
        log.warning(
            "Telegram: update %s could not be read (%s) and was skipped. "
            "A newer python-telegram-bot may read it.",
            raw.get("update_id"),
            type(error).__name__,
        )
    return None
