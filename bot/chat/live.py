"""A message that is edited in place as things change. A chat has one for a command: the latest."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

from sqlalchemy import Connection, select

from bot.chat.command import Commands
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.locales.languages import ENGLISH, language_by_code
from bot.services import Services
from bot.storage.database import StorageError
from bot.storage.engine import put
from bot.storage.schema import live_messages
from bot.workers import Unfinished

# After so long without a change it is far up the chat, and is left as a record of its day.
_LIVE_SECONDS = 48 * 3600


class Surface(Protocol):
    """One chat of a platform. A place is whatever lets its adapter find a message again."""

    async def post(self, reply: Reply) -> str | None:
        """The new message's place, if it was delivered."""

    async def rewrite(self, place: str, reply: Reply) -> bool:
        """False if that message cannot be edited."""


class _Shown(NamedTuple):
    place: str
    language: str
    digest: str


class LiveMessages:
    def __init__(self, services: Services, commands: Commands) -> None:
        self._services = services
        self._commands = commands

    async def post(self, request: Request, reply: Reply, surface: Surface) -> None:
        """For a reply that is `live`."""
        async with self._services.lock(f"live {request.chat.id}"):
            if place := await surface.post(reply):
                with suppress(StorageError):
                    await self._remember(request, reply, place)

    async def refresh(self, request: Request, name: str, surface: Surface) -> None:
        """It is drawn when its turn comes, so a burst of changes makes few edits, and in order."""
        services = self._services
        command = self._commands.find(name)
        if not command or not command.redraw:
            return
        async with services.lock(f"live {request.chat.id}"):
            with suppress(StorageError, Unfinished):  # the next change brings it up to date
                shown = await services.database.read(_find, request.chat.id, name, services.now())
                if not shown:
                    return
                language = language_by_code(shown.language) or ENGLISH
                reply = await command.redraw(replace(request, t=Translator(language)), services)
                reply.language = language
                if _digest(reply) == shown.digest:
                    return
                is_edited = await surface.rewrite(shown.place, reply)
                if place := shown.place if is_edited else await surface.post(reply):
                    await self._remember(request, reply, place)

    async def _remember(self, request: Request, reply: Reply, place: str) -> None:
        await self._services.database.write(
            put,
            live_messages,
            chat=request.chat.id,
            command=reply.live,
            place=place,
            language=reply.language.code,
            digest=_digest(reply),
            expires=self._services.now() + _LIVE_SECONDS,
        )


def _digest(reply: Reply) -> str:
    return hashlib.blake2b(repr(reply.blocks).encode(), digest_size=12).hexdigest()


def _find(connection: Connection, chat: str, command: str, now: int) -> _Shown | None:
    columns = live_messages.c
    query = select(columns.place, columns.language, columns.digest).where(
        columns.chat == chat, columns.command == command, columns.expires > now
    )
    row = connection.execute(query).first()
    return _Shown(*row) if row else None
