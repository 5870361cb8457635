"""/tray: build a roll with buttons."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum

from bot.chat.command import Buttons, Command
from bot.chat.reply import Button, Refused, Reply, line_of, toast
from bot.chat.request import Press, Request
from bot.chat.translator import Translator
from bot.chat.wording.general import shortened
from bot.features.dice import buttons
from bot.features.dice.reading import read_roll
from bot.features.dice.rolling import preview, roll_dice
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.dice.expression import Dice, Number, signed_terms
from core.dice.modifiers import Keep, Pick
from core.messages import N_, NC_
from grammar.dice.parser import DiceMessage, parse_notation

_ROWS_OF_DICE = ((4, 6, 8, 10), (12, 20, 100))
_SIZES = {sides for row in _ROWS_OF_DICE for sides in row}
_MOST = 100  # of one die, and as a bonus
_HOW_TO_START = N_("Tap dice to add them, then Roll.")


class Edge(IntEnum):
    """One button goes through these in turn."""

    NORMAL = 0
    ADVANTAGE = 1
    DISADVANTAGE = 2

    @property
    def following(self) -> Edge:
        return Edge((self + 1) % len(Edge))


_EDGES = {Keep(Pick.KEEP_HIGHEST, 1): Edge.ADVANTAGE, Keep(Pick.KEEP_LOWEST, 1): Edge.DISADVANTAGE}
_EDGE_NAMES = {
    Edge.NORMAL: NC_("button", "Normal"),
    Edge.ADVANTAGE: N_("Advantage"),
    Edge.DISADVANTAGE: N_("Disadvantage"),
}


@dataclass(frozen=True, slots=True)
class Tray:
    name: str  # of its owner
    dice: dict[int, int] = field(default_factory=dict)  # how many there are of each size
    bonus: int = 0
    edge: Edge = Edge.NORMAL

    @property
    def notation(self) -> str:
        dice, terms = dict(self.dice), []
        if self.edge is not Edge.NORMAL:
            terms.append("2d20kh1" if self.edge is Edge.ADVANTAGE else "2d20kl1")
            dice[20] -= 1
        terms += [f"{dice[sides]}d{sides}" for sides in sorted(dice, reverse=True) if dice[sides]]
        return "+".join(terms) + (f"{self.bonus:+}" if self.bonus else "")

    def after(self, action: str) -> Tray:
        match action:
            case "edge":
                return replace(self, edge=self.edge.following, dice={20: 1} | self.dice)
            case "+":
                return replace(self, bonus=min(self.bonus + 1, _MOST))
            case "-":
                return replace(self, bonus=max(self.bonus - 1, -_MOST))
            case _ if action.isdecimal():
                sides = int(action)
                count = min(self.dice.get(sides, 0) + 1, _MOST)
                return replace(self, dice=self.dice | {sides: count})
        return Tray(self.name)


def _keys(t: Translator, tray: Tray) -> list[list[Button]]:
    return [
        *([Button(f"d{sides}", str(sides)) for sides in row] for row in _ROWS_OF_DICE),
        [Button("-1", "-"), Button("+1", "+"), Button(t(_EDGE_NAMES[tray.edge.following]), "edge")],
        [
            Button(t.in_context("button", "Clear"), "clear"),
            Button(t.in_context("button", "Roll"), "throw"),
        ],
    ]


async def _show(request: Request, services: Services, tray: Tray) -> Reply:
    t = request.t
    heading = t.line("{name}'s tray: **{dice}**", name=tray.name, dice=tray.notation or t("empty"))
    if tray.dice:
        below = line_of(
            await preview(request, services, parse_notation(tray.notation).questions[0])
        )
    else:
        below = t.line(_HOW_TO_START)
    return Reply(
        [heading, below], data={"expression": tray.notation}, buttons=_keys(t, tray), state=tray
    )


async def run(request: Request, services: Services) -> Reply:
    empty, filled = Tray(request.user.name), None
    if request.text:
        with suppress(Refused):
            filled = _filled(empty, await read_roll(request, services, "tray", request.text))
    reply = await _show(request, services, filled or empty)
    if request.text and not filled:
        message = N_("A tray holds only its own dice and a bonus, so I left out “{found}”.")
        reply.blocks.append(request.t.line(message, found=shortened(request.text)))
    return reply


def _filled(tray: Tray, message: DiceMessage) -> Tray | None:
    """None unless its buttons could have built that roll."""
    question, *others = message.questions
    if others or not question.is_one_total:
        return None
    dice, bonus, edge = Counter[int](), 0, Edge.NORMAL
    for term in signed_terms(question.expressions[0]):
        match term:
            case sign, Number(value):
                bonus += value if sign == "+" else -value
            case "+", Dice(Number(count), Number(sides), ()) if count and sides in _SIZES:
                dice[sides] += count
            case "+", Dice(Number(2), Number(20), (Keep() as keep,)) if keep in _EDGES and not edge:
                dice[20], edge = dice[20] + 1, _EDGES[keep]
            case _:
                return None
    fits = max(abs(bonus), *dice.values(), 0) <= _MOST
    return replace(tray, dice=dict(dice), bonus=bonus, edge=edge) if fits else None


async def press(pressed: Press[Tray], services: Services) -> Reply:
    request, tray, t = pressed.request, pressed.state, pressed.request.t
    if not pressed.by_owner:
        return toast(t("This is {name}'s tray. Send /tray for your own.", name=tray.name))
    if pressed.action != "throw":
        tray = tray.after(pressed.action)
        reply = await _show(request, services, tray)
        reply.edits, reply.toast = True, tray.notation or t("empty")
        return reply
    if not tray.dice:
        return toast(t(_HOW_TO_START))
    return (await roll_dice(request, services, parse_notation(tray.notation))).reply


COMMAND = Command(
    "tray",
    N_("Build a roll with buttons"),
    run,
    argument=N_("Dice to start with, if you wish"),
    page=(
        N_(
            "Each tap adds a die or a point, and the odds follow. Advantage rolls the d20 twice and keeps the higher."
        ),
    ),
    buttons=(Buttons(StoredFormat("tray", Tray), press, edits_itself=True), buttons.BUTTONS),
)
