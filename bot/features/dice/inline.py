"""A roll typed into another chat.

An offer is fixed before it is picked, so it holds only the odds: otherwise one could retype until
the dice look good. They are rolled once, after it is sent.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace

from bot.chat import stored_lines
from bot.chat.command import Buttons, Command
from bot.chat.reply import Button, Json, Line, Reply, line_of
from bot.chat.request import INLINE, Press, Request
from bot.chat.wording.general import shortened
from bot.features.dice.reading import read_roll, read_stored
from bot.features.dice.rolling import preview, roll_dice
from bot.features.dice.wording import rolls
from bot.services import Services
from bot.storage import button_states
from bot.storage.button_states import ButtonState
from bot.storage.formats import StoredFormat


@dataclass(frozen=True, slots=True)
class InlineOffer:
    questions: tuple[str, ...]
    name: str  # of whoever typed it
    sentence: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class InlineRoll:
    lines: tuple[Line, ...]


def _with_named_fields(roll: Json) -> Json:
    return {"lines": stored_lines.from_bare_lists(roll["lines"])}


_ROLL_FORMAT = StoredFormat("inline roll", InlineRoll, upgrades=(_with_named_fields,))


async def run(request: Request, services: Services) -> Reply:
    t, name = request.t, request.user.name
    message = await read_roll(request, services, "roll", request.text)
    questions = message.questions
    notations = tuple(map(str, questions))
    odds = await preview(request, services, questions[0])
    heading = t.line("{heading}: rolling…", heading=rolls.heading(t, name, questions[0]))
    return Reply(
        [heading, line_of(odds)],
        data={"title": t("Roll {dice}", dice=shortened("; ".join(notations))), "description": odds},
        buttons=[[Button(t.in_context("button", "Roll"), "roll")]],
        state=InlineOffer(notations, name, message.sentence),
    )


async def press(pressed: Press[InlineOffer], services: Services) -> Reply:
    """The chat's topic is the id of the sent message. The first roll stored under it stands."""
    request, offer = pressed.request, pressed.state
    message = await read_stored(request, services, offer.questions)
    message = replace(message, sentence=offer.sentence)
    shown = (await roll_dice(request, services, message, offer.name)).reply
    digest = hashlib.blake2b(request.chat.topic.encode(), digest_size=16).hexdigest()
    this_roll = ButtonState(
        key=f"{INLINE} {digest}",
        chat=request.chat.id,
        owner=request.user.id,
        command=INLINE,
        language=request.t.language.code,
        state=_ROLL_FORMAT.to_json(InlineRoll(stored_lines.to_keep(shown.blocks))),
        version=0,
        expires=shown.expiry(services.now()),
    )
    first_roll = await services.database.write(button_states.add_or_find, this_roll)
    return Reply(list(_ROLL_FORMAT.from_json(first_roll.state).lines), edits=True)


COMMAND = Command(
    INLINE,
    "",
    run,
    buttons=(Buttons(StoredFormat("inline offer", InlineOffer), press),),
    platforms=(),
)
