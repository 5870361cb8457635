"""/child remove. It cannot be undone, so it asks first where there are results to lose."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta

from bot.chat.command import Buttons
from bot.chat.reply import Button, Refused, Reply, toast
from bot.chat.request import Press, Request
from bot.chat.wording.general import example
from bot.features.promotion.children import queries
from bot.features.promotion.children.cards import BOARD
from bot.features.promotion.children.choosing import own_child
from bot.features.promotion.wording import children as wording
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.promotion.children import Child
from grammar.promotion.names import name_key

_DELETE = "delete"


@dataclass(frozen=True, slots=True)
class Removal:
    key: str  # empty once it is cancelled


async def remove(request: Request, services: Services) -> Reply:
    t = request.t
    child = await own_child(request, services)
    if name_key(request.text) != name_key(child.name):
        said = t.line("To delete a child and all the results, give the name alone.")
        raise Refused(said, example(t, f"/child remove {child.name}"))
    games = sum(attempt.record.games for attempt in (*child.earlier, child.current))
    if not games:
        return await _delete(request, services, child)
    question = t.line(
        "Delete {name} and the results of {games}? This cannot be undone.",
        name=child.name,
        games=t.plural("{n} game", "{n} games", games),
    )
    return Reply(
        [question],
        buttons=[[Button(t("Delete"), _DELETE), Button(t("Cancel"), "cancel")]],
        state=Removal(child.key),
        lifetime=timedelta(minutes=15),
    )


async def _delete(request: Request, services: Services, child: Child) -> Reply:
    await services.database.write(queries.remove, child.key)
    said = request.t.line("{name} and all the results have been deleted.", name=child.name)
    return Reply([said], outdates=BOARD)


async def _press(pressed: Press[Removal], services: Services) -> Reply:
    request, key = pressed.request, pressed.state.key
    t = request.t
    if not pressed.by_owner:
        return toast(t("This question is for whoever sent the command."))
    child = await services.database.read(queries.find, request.chat.id, key, services.now())
    if key and not child:
        return toast(wording.gone(t).text)
    if not child or pressed.action != _DELETE:
        return Reply([t.line("Nothing was deleted.")], state=Removal(""), edits=True)
    reply = await _delete(request, services, child)
    reply.edits = True
    return reply


BUTTONS = Buttons(StoredFormat("child removal", Removal), _press, edits_itself=True)
