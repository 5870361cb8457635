"""The one path from any adapter to a command: duplicates, rate limit, language, errors, buttons."""

from __future__ import annotations

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache
from sqlalchemy import Connection

from bot.chat import buttons
from bot.chat.command import Command
from bot.chat.reply import Refused, Reply, toast
from bot.chat.request import Request, printable
from bot.chat.throttle import Throttle, Verdict
from bot.chat.wording import general
from bot.features.dice.inline import INLINE
from bot.features.registry import find_command, visible_commands
from bot.locales import Translator
from bot.services import Services
from bot.storage import cards, chats, upkeep
from bot.storage.cards import Card
from bot.storage.database import StorageError
from bot.workers import Busy, Lost, Overdue
from grammar.text import is_chinese

log = logging.getLogger(__name__)

_TURN_SECONDS = 1.0
_RECENT_UPDATES = 20_000  # about 4 MB; these stop repeats while the database is down


class Dispatcher:
    def __init__(self, services: Services, throttled: bool, language: str | None = None) -> None:
        """`language` replaces the guess at each asker's language."""
        self.services = services
        self.observe: Callable[[str, str, bool, float], None] | None = None  # for metrics
        self._language = language
        self._throttle = Throttle(time.monotonic) if throttled else None
        self._recent: LRUCache[str, bool] = LRUCache(_RECENT_UPDATES)

    async def message(self, request: Request) -> Reply | None:
        """`None` means: say nothing."""
        if (text := printable(request.text).strip()) != request.text:
            request = replace(request, text=text)
        async with self.services.lock(request.user.id):  # one user's messages keep their order
            admitted = await self._admit(request, request.replies_to)
        if not isinstance(admitted, tuple):
            return admitted
        request, card = admitted
        command = find_command(request.command or (card.command if card else ""))
        if not request.command and not (command and command.follows_up):
            return None
        if not command or (command.name == INLINE) != request.chat.id.endswith(INLINE):
            names = [each.name for each in visible_commands(request.platform)]
            return general.unknown_command(request.t, request.command, request.text, names)
        if len(request.text) > command.max_length:
            return general.too_long(request.t, len(request.text), command.max_length)
        if len(request.uploads) > command.uploads > 0:
            return general.too_many_files(request.t, command.uploads)
        if card and card.command == command.name:
            earlier = card.state | {"by_owner": card.owner == request.user.id}
            request = replace(request, earlier=earlier)
        reply = await self._guarded(request, command, self._run(request, command))
        return reply if reply.blocks or reply.secret else None

    async def press(self, request: Request) -> Reply | None:
        button = buttons.ID.fullmatch(request.text)
        async with self.services.lock(button["key"] if button else ""):
            admitted = await self._admit(request, request.text)
            if isinstance(admitted, Reply):
                return general.as_toast(admitted)
            if admitted is None:
                return None
            request, card = admitted
            command = find_command(card.command) if card else None
            if not request.storage_works:
                return general.as_toast(general.storage_down(request.t))
            if not (button and card and command):
                return toast(request.t("This button has expired. Please send the command again."))
            pressed = buttons.press(
                self.services, request, command, card, button["action"], int(button["version"])
            )
            reply = await self._guarded(request, command, pressed) if command.edits_itself else None
        reply = reply or await self._guarded(request, command, pressed)
        return reply if reply.ok or reply.toast else general.as_toast(reply)

    async def complete(self, request: Request) -> list[str]:
        """What to offer someone who has typed `request.text` so far."""
        command = find_command(request.command)
        if not command:
            return []
        request = replace(request, text=printable(request.text), t=self._translator(request, None))
        offers = []
        if command.complete:
            with suppress(StorageError, TimeoutError):
                offers = await asyncio.wait_for(command.complete(request, self.services), 1.5)
        typed = request.text.strip()
        examples = [request.t.example(text) for text, _ in command.examples]
        examples = [text for text in examples if text.startswith(typed.lower())]
        # What was typed comes first, or pressing Enter would send an offer in its place.
        return list(dict.fromkeys(each for each in (typed, *offers, *examples) if each))

    async def move_chat(self, old: str, new: str) -> None:
        async with self.services.lock(new):
            await self.services.database.write(upkeep.move_chat, old, new)

    async def tidy(self) -> None:
        with suppress(StorageError):
            while await self.services.database.write(upkeep.purge, self.services.now()):
                pass

    async def _admit(
        self, request: Request, button_id: str | None
    ) -> tuple[Request, Card | None] | Reply | None:
        identity = f"{request.chat.id} {request.user.id} {request.id} {request.text}"
        digest = hashlib.blake2b(identity.encode(errors="replace"), digest_size=12).hexdigest()
        if digest in self._recent:
            return None
        self._recent[digest] = True
        # An inline query comes with every key pressed, so it has an allowance of its own.
        asker = request.user.id + " typing" * (request.command == INLINE)
        verdict = self._throttle.judge(asker) if self._throttle else Verdict.ALLOWED
        if verdict is Verdict.IGNORE:
            return None
        button = buttons.ID.fullmatch(button_id or "")
        try:
            is_new, language, card = await self.services.database.write(
                _look_up,
                digest,
                request.chat.id,
                button["key"] if button else None,
                self.services.now(),
            )
        except StorageError:
            is_new, language, card = True, None, None
            request = replace(request, storage_works=False)
        if not is_new:
            return None
        if card and not is_chinese(request.text) and card.owner == request.user.id:
            language = language or (None if request.command else card.language)
        request = replace(request, t=self._translator(request, language))
        return general.slow_down(request.t) if verdict is Verdict.WARN else (request, card)

    def _translator(self, request: Request, chosen: str | None) -> Translator:
        typed_chinese = is_chinese(request.command + request.text)
        chinese = typed_chinese or (request.user.locale or "").lower().startswith("zh")
        return Translator(chosen or self._language or ("zh" if chinese else "en"))

    async def _run(self, request: Request, command: Command) -> Reply:
        # A change to the chat's data finishes before any later message of that chat starts,
        # unless it is slow: one huge initiative roll must not hold up the whole table.
        turn, has_turn = self.services.lock(request.chat.id), False
        with suppress(TimeoutError):
            async with asyncio.timeout(_TURN_SECONDS if turn.locked() else None):
                has_turn = await turn.acquire()
        try:
            reply = await command.run(request, self.services) if command.in_order else None
        finally:
            if has_turn:
                turn.release()
        reply = reply or await command.run(request, self.services)
        return await buttons.commit(self.services, request, command, reply)

    async def _guarded(self, request: Request, command: Command, work: Awaitable[Reply]) -> Reply:
        started = time.perf_counter()
        reply = await self._explained(request, command, work)
        if self.observe:
            self.observe(request.platform, command.name, reply.ok, time.perf_counter() - started)
        reply.language = request.t.language
        return reply

    async def _explained(self, request: Request, command: Command, work: Awaitable[Reply]) -> Reply:
        try:
            return await work
        except Refused as refused:
            return refused.reply
        except StorageError:
            return general.storage_down(request.t)
        except Busy:
            return general.busy(request.t)
        except Overdue:
            return general.overdue(request.t)
        except Lost:
            log.error("A worker died during /%s", command.name)
            return general.failed(request.t)
        except Exception:
            log.exception("/%s failed", command.name)
            return general.failed(request.t)


def _look_up(
    connection: Connection, digest: str, chat: str, key: str | None, now: int
) -> tuple[bool, str | None, Card | None]:
    card = cards.find(connection, key, now) if key else None
    language = chats.setting(connection, chat, "language")
    return (
        chats.claim(connection, digest, now),
        language,
        card if card and card.chat == chat else None,
    )
