"""What `.st` and `.nn` do besides giving values: show, export, delete and rename."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import assert_never

from bot.chat.reply import Refused, Reply, joined
from bot.chat.request import Request
from bot.features.characters import setting, showing
from bot.features.characters.owning import check_name
from bot.features.cthulhu.saving import SheetChange, changing_a_sheet, played_now
from bot.features.cthulhu.sheet import give_values
from bot.features.cthulhu.skills import look_up, refusing
from bot.features.cthulhu.wording import refusals, sheets
from bot.services import Services
from bot.storage import characters
from core.messages import N_
from core.tabletop.character import MAX_NAME_LENGTH, Character, Ruleset
from grammar.characters.names import character_key, value_key
from grammar.cthulhu.intents import change_in_words
from grammar.cthulhu.sheets import SheetAction, SheetOrder, read_order
from grammar.renaming import read_renaming


async def set_values(request: Request, services: Services) -> Reply:
    with refusing(request.t, ""):
        order = read_order(request.text)
    if not order:
        change = change_in_words(request.text)
        if change and change.spends:
            await _check_for_enough(request, services, *change.spends)
        text = change.values if change else request.text
        return await give_values(replace(request, text=text), services)
    return await changing_a_sheet(request, services, partial(_obey, request, services, order))


async def _check_for_enough(request: Request, services: Services, name: str, points: int) -> None:
    """A loss stops at 0, but nobody can spend what they do not have."""
    (held,) = await look_up(request, services, await played_now(request, services), [name])
    if held and held.number < points:
        message = N_("Nothing was changed: {name} is only {number}.")
        raise Refused(request.t.line(message, name=name, number=held.number))


async def _obey(request: Request, services: Services, order: SheetOrder) -> SheetChange:
    t = request.t
    if order.action is SheetAction.HELP:
        return SheetChange(Reply([*sheets.sheet_help(t)]))
    sheet = await played_now(request, services)
    if not sheet:
        raise Refused(*refusals.no_investigator(t))
    match order.action:
        case SheetAction.SHOW if order.names:
            return SheetChange(await _show_some(request, services, sheet, order.names))
        case SheetAction.SHOW:
            return SheetChange(await showing.sheet_of(request, services, sheet))
        case SheetAction.EXPORT:
            return SheetChange(Reply([sheets.exported(sheet)]))
        case SheetAction.DELETE:
            names = replace(request, text=", ".join(order.names))
            return SheetChange(await setting.unset_values(names, services))
        case SheetAction.CLEAR:
            keys = [*sheet.values, *sheet.training]
            return SheetChange(Reply([*sheets.cleared(t, sheet)]), sheet, sheet.without(keys))
        case _:
            assert_never(order.action)


async def _show_some(
    request: Request, services: Services, sheet: Character, names: list[str]
) -> Reply:
    t, shown = request.t, []
    for name, skill in zip(names, await look_up(request, services, sheet, names), strict=True):
        value = sheet.values.get(value_key(sheet.game, name))
        if skill:
            shown.append(f"{name} {skill.number}")
        elif value:
            shown.append(f"{name} {value.notation}")
        else:
            raise Refused(refusals.no_such_value(t, sheet.name, name))
    return Reply([t.line("{heading}: {result}", heading=sheet.name, result=joined(shown))])


async def rename(request: Request, services: Services) -> Reply:
    return await changing_a_sheet(request, services, partial(_rename, request, services))


async def _rename(request: Request, services: Services) -> SheetChange:
    """A name that another of their characters has switches to that one, and overwrites nothing."""
    t, sheet = request.t, await played_now(request, services)
    with refusing(t, ""):
        order = read_order(request.text)
    if not request.text:
        name = sheet.name if sheet else request.user.name
        return SheetChange(
            Reply([t.line("You roll as **{name}**. To change that: `.nn NAME`", name=name)])
        )
    name = " ".join(request.text.split())
    typed = read_renaming(name, [sheet.name] if sheet else [])
    if sheet and typed.is_certain and character_key(typed.old) == character_key(sheet.name):
        name = typed.new
    if order and not order.names and order.action in (SheetAction.CLEAR, SheetAction.DELETE):
        name = request.user.name[:MAX_NAME_LENGTH].strip()
    check_name(t, name, "new")
    reply = Reply([t.line("You now roll as **{name}** here.", name=name)], data={"name": name})
    namesake = await services.database.read(characters.find, request.user.id, name)
    if namesake and not (sheet and character_key(sheet.name) == character_key(name)):
        reply.blocks.append(t.line("That is the character that you had already, with its values."))
        return SheetChange(reply, namesake, namesake)
    if sheet and sheet.name != name:
        reply.blocks.append(sheets.renamed(t, sheet.name, name))
    return SheetChange(reply, sheet, replace(sheet or Character(name, Ruleset.CTHULHU), name=name))
