"""/tray: build a roll with buttons."""

from __future__ import annotations

from bot.chat.command import Command
from bot.chat.reply import Button, Json, Reply, line, toast
from bot.chat.request import Press, Request
from bot.features.dice import actions as dice_actions
from bot.locales import later
from bot.services import Services
from grammar.dice.parser import parse_dice

_DICE = ((4, 6, 8, 10), (12, 20, 100))
_MOST = 100  # of one die, and as a bonus
_EDGES = ("", "kh1", "kl1")


def _empty(name: str) -> Json:
    return {"name": name, "dice": {}, "bonus": 0, "edge": 0}


def _notation(tray: Json) -> str:
    dice = {int(sides): count for sides, count in tray["dice"].items()}
    terms = [f"2d20{_EDGES[tray['edge']]}"] if tray["edge"] else []
    if terms:
        dice[20] -= 1
    terms += [f"{count}d{sides}" for sides, count in sorted(dice.items(), reverse=True) if count]
    return "+".join(terms) + (f"{tray['bonus']:+}" if tray["bonus"] else "")


def _changed(tray: Json, action: str) -> Json:
    dice = tray["dice"]
    if action.isdecimal():
        return tray | {"dice": dice | {action: min(dice.get(action, 0) + 1, _MOST)}}
    if action == "edge":
        return tray | {"edge": (tray["edge"] + 1) % len(_EDGES), "dice": {"20": 1} | dice}
    if action in ("+", "-"):
        return tray | {"bonus": max(-_MOST, min(tray["bonus"] + int(f"{action}1"), _MOST))}
    return _empty(tray["name"])


async def _shown(request: Request, services: Services, tray: Json) -> Reply:
    t, notation = request.t, _notation(tray)
    reply = Reply(
        [t.line("{name}'s tray: **{dice}**", name=tray["name"], dice=notation or t("empty"))],
        state=tray,
    )
    if tray["dice"]:
        reply.blocks.append(
            line(await dice_actions.preview(request, services, parse_dice(notation).questions[0]))
        )
    else:
        reply.blocks.append(t.line("Tap dice to add them, then Roll."))
    edge = (t("Advantage"), t("Disadvantage"), t("Normal"))[tray["edge"]]
    reply.buttons = [
        *([Button(f"d{sides}", str(sides)) for sides in row] for row in _DICE),
        [Button("-1", "-"), Button("+1", "+"), Button(edge, "edge")],
        [Button(t("Clear"), "clear"), Button(t("Roll"), "throw")],
    ]
    reply.data = {"expression": notation}
    return reply


async def run(request: Request, services: Services) -> Reply:
    return await _shown(request, services, _empty(request.user.name))


async def press(pressed: Press, services: Services) -> Reply:
    request, tray, t = pressed.request, pressed.state, pressed.request.t
    if "questions" in tray:  # a button on a roll that came from the tray
        return await dice_actions.press(pressed, services)
    if not pressed.by_owner:
        return toast(t("This is {name}'s tray. Send /tray for your own.", name=tray["name"]))
    if pressed.action != "throw":
        reply = await _shown(request, services, _changed(tray, pressed.action))
        reply.edits, reply.toast = True, reply.data["expression"] or t("empty")
        return reply
    if not tray["dice"]:
        return toast(t("Tap dice to add them, then Roll."))
    message = parse_dice(_notation(tray))
    return await dice_actions.roll(request, services, message.questions, message.throws)


COMMAND = Command(
    "tray",
    ("骰盘", "骰盤"),
    later("Build a roll with buttons"),
    run,
    page=(
        later(
            "Each tap adds a die or a point, and the odds follow. Advantage rolls the d20 twice and keeps the higher."
        ),
    ),
    press=press,
    edits_itself=True,
)
