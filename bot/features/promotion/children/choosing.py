"""Which child a name means, where families share a nickname."""

from __future__ import annotations

from bot.chat.reply import Refused, stretch
from bot.chat.request import Request
from bot.chat.wording.general import example
from bot.features.promotion.children import queries
from bot.features.promotion.wording import children as wording
from bot.services import Services
from core.promotion.children import Child
from grammar.promotion.names import name_key


def preferred(namesakes: list[Child], user: str) -> list[Child]:
    """Those closest to the user. A pasted row gives way to a child who was added."""

    def distance(child: Child) -> tuple[bool, bool, bool]:
        return not child.is_reported_by(user), child.is_pasted, child.owner.id != user

    closest = min(map(distance, namesakes))
    return [child for child in namesakes if distance(child) == closest]


async def children_meant(request: Request, services: Services) -> list[Child]:
    """By the name that the text starts with. With no text, the asker's only child."""
    t, chat, now = request.t, request.chat.id, services.now()
    if not request.text:
        everyone = await services.database.read(queries.all_in, chat, now)
        own = [child for child in everyone if child.owner.id == request.user.id]
        if len(own) == 1:
            return own
        raise Refused(t.line("Which child? `/child list` has their names."))
    named = await services.database.read(queries.named_in, chat, request.text, now)
    if not named.mentions or named.mentions[0].start:
        unknown = t.line("I know no child called “{name}” here.", name=stretch(request.text))
        raise Refused(unknown, example(t, t("/child add Emma 4k")))
    key = named.mentions[0].key
    namesakes = [child for child in named.children if name_key(child.name) == key]
    return preferred(namesakes, request.user.id)


async def own_child(request: Request, services: Services) -> Child:
    t = request.t
    child, *_ = await children_meant(request, services)
    if child.owner.id != request.user.id:
        raise Refused(wording.only_the_owner(t, child))
    return child


async def complete_name(request: Request, services: Services) -> list[str]:
    everyone = await services.database.read(queries.all_in, request.chat.id, services.now())
    typed = name_key(request.text)
    return [
        child.name
        for child in everyone
        if child.is_reported_by(request.user.id) and name_key(child.name).startswith(typed)
    ]
