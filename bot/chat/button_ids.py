"""What a press sends back."""

from __future__ import annotations

import re
from dataclasses import dataclass

from bot.chat.reply import Button, Reply

_ID = re.compile(r"(?P<key>[\w-]{1,32}):(?P<version>[0-9]{1,9}):(?P<action>[ -~]{1,40})")


@dataclass(frozen=True, slots=True)
class ButtonId:
    key: str
    version: int  # of the state that the presser saw
    action: str

    @classmethod
    def read(cls, text: str | None) -> ButtonId | None:
        found = _ID.fullmatch(text or "")
        return cls(found["key"], int(found["version"]), found["action"]) if found else None

    def __str__(self) -> str:
        return f"{self.key}:{self.version}:{self.action}"


def with_ids(reply: Reply, key: str, version: int) -> Reply:
    reply.buttons = [
        [Button(button.label, str(ButtonId(key, version, button.action))) for button in row]
        for row in reply.buttons
    ]
    return reply
