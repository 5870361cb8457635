"""A roll typed into another chat.

An offer is fixed before it is picked, so it holds only the odds: otherwise one could retype until
the dice look good. They are rolled once, after it is sent.
"""

from __future__ import annotations

import hashlib

from bot.chat.command import Command
from bot.chat.reply import Button, Reply, frozen, line, thawed
from bot.chat.request import Press, Request
from bot.chat.wording.general import shortened
from bot.features.dice import actions as dice_actions
from bot.features.dice.reading import read_roll
from bot.features.dice.wording import rolls
from bot.services import Services
from bot.storage import cards
from bot.storage.cards import Card
from grammar.dice.parser import parse_dice

INLINE = "inline"


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    items = (await read_roll(request, services, "roll", request.text)).questions
    odds = await dice_actions.preview(request, services, items[0])
    asked = "; ".join(map(str, items))
    return Reply(
        [
            t.line("{heading}: rolling…", heading=rolls.heading(t, request.user.name, items[0])),
            line(odds),
        ],
        data={"title": t("Roll {dice}", dice=shortened(asked)), "description": odds},
        buttons=[[Button(t("Roll"), "roll")]],
        state={"questions": [str(each) for each in items], "name": request.user.name},
    )


async def press(pressed: Press, services: Services) -> Reply:
    """The chat's topic is the id of the sent message. The first roll stored under it stands."""
    request, state = pressed.request, pressed.state
    messages = [parse_dice(text) for text in state["questions"]]
    items, dice = [each.questions[0] for each in messages], sum(each.throws for each in messages)
    rolled = await dice_actions.roll(request, services, items, dice, state["name"])
    key = hashlib.blake2b(request.chat.topic.encode(), digest_size=16).hexdigest()
    expires = services.now() + int(rolled.lifetime.total_seconds())
    card = Card(
        f"{INLINE} {key}",
        request.chat.id,
        request.user.id,
        INLINE,
        request.t.language,
        {"lines": frozen(rolled.blocks)},
        0,
        expires,
    )
    first = await services.database.write(cards.add_or_find, card)
    return Reply(thawed(first.state["lines"]), edits=True)


COMMAND = Command(INLINE, (), "", run, press=press, platforms=())
