"""Give values to a sheet, as `.st` does, making the investigator if there is none."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from sqlalchemy import Connection

from bot.chat.reply import Line, Refused, Reply
from bot.chat.request import Request
from bot.chat.work import Allowance, run_priced
from bot.features.characters import setting
from bot.features.characters.owning import check_name
from bot.features.cthulhu.saving import SheetChange, changing_a_sheet, played_now, without_again
from bot.features.cthulhu.skills import LabelledRoll, message_of, refusing
from bot.features.cthulhu.wording import effects, refusals, sheets
from bot.features.dice.rolling import roll_dice
from bot.features.fights.changing import TRACKER
from bot.services import Services
from bot.storage import characters
from core.mistakes import Mistake
from core.tabletop.character import (
    HIT_POINTS,
    MAX_HIT_POINTS,
    MAX_NAME_LENGTH,
    SANITY,
    Character,
    Ruleset,
)
from core.tabletop.character_cthulhu import MYTHOS
from core.tabletop.history import without_luck
from core.tabletop.investigators import after_change
from grammar.characters.editing import Editor
from grammar.characters.edits import Assignment
from grammar.characters.names import value_key
from grammar.characters.values import number_of
from grammar.cthulhu.sheets import SheetEntry, TypedSheet, read_sheet

_SECONDS_A_CHARACTER = 1e-5
_ROOM_FOR_A_NUMBER = len(" 30")


async def give_values(request: Request, services: Services) -> Reply:
    """For a 5th-edition character it is /char set, unless it has something that only this reads."""
    playing = await played_now(request, services)
    is_fifth_edition = playing is not None and playing.game is Ruleset.FIFTH_EDITION
    with refusing(request.t, refusals.SHEET_EXAMPLE):
        try:
            typed = await run_priced(request, services, _read, request.text)
        except Mistake:
            if not is_fifth_edition:
                raise
            return await setting.set_values(request, services)
    rolls_a_change = any(entry.is_rolled and entry.direction for entry in typed.entries)
    if is_fifth_edition and not (typed.owner or typed.has_percentages or rolls_a_change):
        return await setting.set_values(request, services)
    if typed.owner:
        check_name(request.t, typed.owner, "new")
    return await changing_a_sheet(request, services, partial(_attempt, request, services, typed))


def _read(text: str, allowance: Allowance) -> TypedSheet:
    allowance.budget().pay(len(text) * _SECONDS_A_CHARACTER)
    return read_sheet(text)


def _sheet_for(connection: Connection, request: Request, name: str) -> tuple[Character, bool]:
    """The character that is meant, and whether it is new. One from another chat is never assumed."""
    owner = request.user.id
    if name:
        found = characters.find(connection, owner, name)
        return found or Character(name, Ruleset.CTHULHU), not found
    if found := characters.playing(connection, owner, request.chat.id).character:
        return found, False
    name = stem = request.user.name[: MAX_NAME_LENGTH - _ROOM_FOR_A_NUMBER].strip()
    numbers = count(2)
    while characters.find(connection, owner, name):
        name = f"{stem} {next(numbers)}"
    return Character(name, Ruleset.CTHULHU), True


async def _attempt(request: Request, services: Services, typed: TypedSheet) -> SheetChange:
    t = request.t
    stored, is_new = await services.database.read(_sheet_for, request, typed.owner)
    sheet = stored
    if typed.has_percentages and sheet.game is not Ruleset.CTHULHU:
        if sheet.values or sheet.training:
            raise Refused(refusals.not_an_investigator(t, sheet.name))
        sheet = replace(sheet, game=Ruleset.CTHULHU)  # it was made without naming its game
    reply, entries = await _with_dice_rolled(request, services, sheet, typed.entries)
    job = _Giving(await setting.Editing.of(request, services, ""), entries)
    after, lines = await run_priced(request, services, job.applied_to, sheet)
    reply.blocks = [*lines, *reply.blocks]
    if is_new:
        reply.blocks.append(sheets.created(t, after.name, is_named=bool(typed.owner)))
    keys = dict.fromkeys(value_key(after.game, entry.name) for entry in entries)
    if HIT_POINTS in keys:
        reply.outdates = TRACKER  # a fight shows the hit points that the sheet has
    reply.data["name"] = after.name
    reply.data["values"] = {after.values[key].name: after.values[key].plain_number for key in keys}
    return SheetChange(reply, None if is_new else stored, after)


async def _with_dice_rolled(
    request: Request, services: Services, sheet: Character, entries: list[SheetEntry]
) -> tuple[Reply, list[SheetEntry]]:
    asked = [LabelledRoll(entry.amount, entry.name) for entry in entries if entry.is_rolled]
    if not asked:
        return Reply(), entries
    answer = await roll_dice(request, services, await message_of(request, services, sheet, asked))
    without_again(request.t, answer.reply)
    if any(entry.is_rolled and entry.direction < 0 for entry in entries):
        answer.reply.rolls = without_luck(answer.reply.rolls)
    totals = (str(rolled.totals[0]) for rolled in answer.rolled)
    return answer.reply, [
        entry._replace(amount=next(totals)) if entry.is_rolled else entry for entry in entries
    ]


@dataclass(frozen=True, slots=True)
class _Giving:
    editing: setting.Editing
    entries: list[SheetEntry]

    def applied_to(self, sheet: Character, allowance: Allowance) -> tuple[Character, list[Line]]:
        """Where a spreadsheet gives a value under several names, the last number holds."""
        t, editor = (
            self.editing.t,
            Editor(self.editing.macros, allowance.budget(), self.editing.dialect),
        )
        given: dict[str, SheetEntry] = {}
        changes: list[Line] = []
        clashes: list[Line] = []
        for entry in self.entries:
            key = value_key(sheet.game, entry.name)
            if entry.direction:
                continue
            if key in given and given[key].amount != entry.amount:
                clashes.append(sheets.clash(t, given[key], entry))
            given[key] = entry._replace(name=given.get(key, entry).name)
        edits = [Assignment(entry.name, entry.amount, is_exact=True) for entry in given.values()]
        with setting.refusing(t, sheet.game):
            sheet = editor.edited(sheet, edits)
            for entry in self.entries:
                if entry.direction:
                    sheet, lines = self._changed(editor, sheet, entry)
                    changes += lines
        return sheet, sheets.sheet_changed(t, sheet.name, list(given.values()), changes, clashes)

    def _changed(
        self, editor: Editor, sheet: Character, entry: SheetEntry
    ) -> tuple[Character, list[Line]]:
        t, key = self.editing.t, value_key(sheet.game, entry.name)
        number = partial(number_of, budget=editor.budget)
        before, change = number(sheet, key) or 0, entry.direction * int(entry.amount)
        allowed = after_change(key, before, change, mythos=number(sheet, MYTHOS) or 0) - before
        sheet = editor.edited(sheet, [Assignment(entry.name, f"{allowed:+}")])
        after = number(sheet, key) or 0
        lines = [effects.moved(entry.name, before, after)]
        if sheet.game is not Ruleset.CTHULHU:
            return sheet, lines
        if after < before + change:
            lines.append(effects.at_its_most(t))
        if key == HIT_POINTS and change < 0:
            lines += effects.wounds(t, -change, after, number(sheet, MAX_HIT_POINTS))
        if key == SANITY and change < 0:
            lines += effects.shocks(t, -change, after)
        return sheet, lines
