"""The answer to "what are we following?", which anyone may ask."""

from __future__ import annotations

from bot.chat.reply import Reply
from bot.features.league.posts import follows
from bot.features.league.visits import Visit
from bot.features.league.wording import following as wording
from bot.storage import time_zones


async def what_is_followed(visit: Visit) -> Reply:
    request, services = visit.request, visit.services
    known = await services.database.read(follows.in_chat, request.chat)
    zone = await services.database.read(time_zones.zone_of, request.chat.id)
    replies = [
        wording.following(request.t, listing, follow.teams, follow.when, zone, services.now())
        for listing in visit.leagues.listings
        if (follow := known.get(listing.key))
    ]
    if not replies:
        return Reply([wording.how_to_follow(request.t)], data={"following": False})
    if len(replies) == 1:
        return replies[0]
    return Reply([reply.blocks[0] for reply in replies], data={"following": True})
