"""Logs that hold no token and no message text."""

from __future__ import annotations

import json
import logging
import re
import traceback
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

_SECRET_SHAPES = (
    r"(?<=bot)[0-9]+(?::|%3A)[\w-]+",  # Telegram's token, in an address
    r"aW50ZXJhY3Rpb246[\w-]+",  # the token of a Discord interaction
    r"(?<=://)[^/\s:@]*:[^/\s]*(?=@)",  # a name and password, in an address
)
_VERBOSE_LIBRARIES = (
    "httpx",
    "httpcore",
    "telegram",
    "discord",
    "alembic",
    "matplotlib",
    "aiohttp",
)


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str], as_json: bool = False) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = re.compile("|".join([*map(re.escape, secrets), *_SECRET_SHAPES]))
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        if not self._as_json:
            return self._redact(super().format(record))
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        entry = {
            "time": time,
            "level": record.levelname,
            "logger": record.name,
            "message": self._redact(record.getMessage()),
        }
        if record.exc_info:
            entry["traceback"] = self._redact(self.formatException(record.exc_info))
        return json.dumps(entry, ensure_ascii=False)

    def _redact(self, text: str) -> str:
        return self._secrets.sub("[hidden]", text)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where it happened and its type. An exception's own text can quote a user's."""
        return "".join(traceback.format_tb(ei[2])) + type(ei[1]).__name__


def configure(secrets: Sequence[str], level: int, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets, as_json))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _VERBOSE_LIBRARIES:
        logging.getLogger(name).setLevel(logging.WARNING)
