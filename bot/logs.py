"""Logs that hold no token and no message text."""

from __future__ import annotations

import logging
import re
import traceback
from collections.abc import Sequence
from typing import Any

# Telegram's tokens in addresses, Discord's interaction tokens, and passwords in addresses.
_SECRET_SHAPES = (
    r"(?<=bot)[0-9]+(?::|%3A)[\w-]+|aW50ZXJhY3Rpb246[\w-]+|(?<=://)[^/\s:@]*:[^/\s]*(?=@)"
)
_TALKATIVE = ("httpx", "httpcore", "telegram", "discord", "alembic", "matplotlib", "aiohttp")


class Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = re.compile("|".join([*map(re.escape, secrets), _SECRET_SHAPES]))

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[hidden]", super().format(record))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where it happened and its type. An exception's own text can quote a user's."""
        return "".join(traceback.format_tb(ei[2])) + type(ei[1]).__name__


def configure(secrets: Sequence[str], level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
