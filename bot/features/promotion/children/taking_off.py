"""/board remove."""

from __future__ import annotations

from bot.chat.reply import Refused, Reply, stretch
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.general import example
from bot.features.promotion.children import queries
from bot.features.promotion.children.cards import BOARD
from bot.features.promotion.children.choosing import preferred
from bot.features.promotion.wording.board import to_put_back
from bot.features.promotion.wording.children import only_the_owner
from bot.services import Services
from core.promotion.children import Child
from grammar.promotion.names import name_key, only_names


async def take_off(request: Request, services: Services) -> Reply:
    """All of those named, or none."""
    t, chat, now = request.t, request.chat.id, services.now()
    shown = await services.database.read(queries.on_board, chat, now)
    keys = only_names(request.text, [name_key(child.name) for child in shown])
    if not keys:
        said = t.line("Give only names that are on the board. Nothing was changed.")
        raise Refused(said, example(t, t("/board remove Ben")))
    chosen = [
        _meant(t, [child for child in shown if name_key(child.name) == key], request.user.id)
        for key in keys
    ]
    await services.database.write(
        queries.take_off_board, chat, [child.key for child in chosen], now
    )
    names = [child.name for child in chosen]
    lines = [t.line("Off the board: {names}", names=stretch(t.comma.join(names)))]
    if not all(child.is_pasted for child in chosen):
        lines.append(
            t.line(
                "A child who was added by name keeps every result, and is back with the next one."
            )
        )
    lines += to_put_back(t, [child for child in chosen if child.is_pasted])
    return Reply(list(lines), data={"removed": names}, outdates=BOARD)


def _meant(t: Translator, namesakes: list[Child], user: str) -> Child:
    child, *others = preferred(namesakes, user)
    if not child.is_reported_by(user):
        raise Refused(only_the_owner(t, child))
    if others:
        said = t.line(
            "More than one {name} is shared with you. Ask whoever added the child.", name=child.name
        )
        raise Refused(said)
    return child
