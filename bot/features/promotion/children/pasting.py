"""Put a teacher's list on the board: all of it or none."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.refusing import refusing
from bot.chat.reply import Line
from bot.chat.request import Request
from bot.chat.uploads import read_uploads
from bot.chat.work import run_in_worker
from bot.features.promotion.children import queries
from bot.features.promotion.children.class_lists import ClassList
from bot.features.promotion.queries import own_ladder
from bot.features.promotion.wording import children as child_wording
from bot.features.promotion.wording import class_lists as wording
from bot.services import Services
from bot.storage.database import StorageError
from core.promotion.children import Person

_MOST_ATTEMPTS = 5  # at children that others keep changing first


async def paste(request: Request, services: Services, says_add: bool) -> list[Line]:
    """Returns what the sender should know about it."""
    database, chat = services.database, request.chat.id
    files = await read_uploads(request)
    for _ in range(_MOST_ATTEMPTS):
        class_list = ClassList(
            t=request.t,
            text=request.text,
            file=files[0][1] if files else None,
            sender=Person(request.user.id, request.user.name),
            children=await database.read(queries.all_in, chat, services.now()),
            ladder=await database.read(own_ladder, chat),
            now=services.now(),
            says_add=says_add,
        )
        read = await run_in_worker(request, services, class_list.read)
        if await stored(request, services, read.changes):
            followed = [
                (before, after)
                for before, after in read.changes
                if before and not before.is_pasted and before.current.query != after.current.query
            ]
            t = request.t
            return [*wording.followed_changed(t, followed), *wording.kept_apart(t, read.not_shared)]
    raise StorageError


async def stored(request: Request, services: Services, changes: Sequence[queries.Change]) -> bool:
    with refusing(request.t, child_wording.no_room):
        return await services.database.write(
            queries.store, request.chat.id, changes, services.now()
        )
