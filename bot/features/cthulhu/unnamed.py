"""/cthulhu with no subcommand: a check, unless the text asks for something else."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.permissions import people_only
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.features.cthulhu import changes, checks, orders
from bot.features.cthulhu.skills import NoSuchSkill, change_or_check, refusing
from bot.features.cthulhu.wording import refusals
from bot.services import Services
from grammar.cthulhu.intents import action_elsewhere, sanity_losses, sheet_request
from grammar.cthulhu.sheets import read_order


async def run(request: Request, services: Services) -> Reply:
    t, text = request.t, request.text
    if not text:
        raise Refused(*refusals.actions(t))
    if action := action_elsewhere(text):
        raise Refused(t.line(refusals.ELSEWHERE[action]))
    if losses := sanity_losses(text):
        return await changes.sanity(replace(request, text=losses), services)
    with refusing(t, ""):
        is_an_order = read_order(text) is not None
    asked = sheet_request(text)
    if asked and asked.or_else:
        raise change_or_check(t, asked)
    if is_an_order or asked:
        await people_only(request, services)
        return await orders.set_values(request, services)
    try:
        return await checks.check(request, services)
    except NoSuchSkill as unknown:
        if unknown.is_of_the_game:
            raise
        raise Refused(
            refusals.neither_action_nor_skill(t, unknown.name), *refusals.actions(t)
        ) from None
