"""The one place where failures become replies."""

from __future__ import annotations

import logging

from bot.chat.command import Command
from bot.chat.reply import Refused, Reply
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.storage.database import StorageError, Unconfirmed
from bot.workers import Busy, Lost, Overdue

log = logging.getLogger(__name__)


def reply_to_failure(t: Translator, command: Command, error: Exception) -> Reply:
    match error:
        case Refused():
            return error.reply
        case Unconfirmed():
            return general.unconfirmed(t)
        case StorageError():
            return general.storage_down(t)
        case Busy():
            return general.busy(t)
        case Overdue():
            return general.overdue(t)
        case Lost():
            log.error("A worker died during /%s", command.name)
        case _:
            log.error("/%s failed", command.name, exc_info=error)
    return general.failed(t)
