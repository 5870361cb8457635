"""/child rename and /board rename."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.wording.general import example
from bot.features.promotion.children import queries
from bot.features.promotion.children.cards import BOARD
from bot.features.promotion.children.choosing import own_child
from bot.features.promotion.children.reading import is_usable_name
from bot.features.promotion.wording import children as wording
from bot.services import Services
from grammar.promotion.lists import ListedChild, listed_children
from grammar.promotion.names import mentions, name_key
from grammar.promotion.orders import new_name_in


async def rename(request: Request, services: Services) -> Reply:
    t, chat, now = request.t, request.chat.id, services.now()
    child = await own_child(request, services)
    old = mentions(request.text, [name_key(child.name)])
    name = new_name_in(request.text[old[0].stop :]) if old else ""
    if listed_children(name) != [ListedChild(name, "")]:
        said = t.line("Give the old nickname and then the new one, with no digits.")
        raise Refused(said, example(t, t("/child rename Emma Emmy")))
    if not is_usable_name(name):
        raise Refused(wording.about_nicknames(t, name))
    everyone = await services.database.read(queries.all_in, chat, now)
    siblings = [other for other in everyone if other.owner.id == child.owner.id and other != child]
    if any(name_key(sibling.name) == name_key(name) for sibling in siblings):
        raise Refused(t.line("You already have a child called {name} here.", name=name))
    change = await services.database.write(
        queries.change, chat, child.key, lambda stored: replace(stored, name=name), now
    )
    if not change:
        raise Refused(wording.gone(t))
    said = t.line("{old} is now called {new}, and keeps every result.", old=child.name, new=name)
    return Reply([said], outdates=BOARD)
