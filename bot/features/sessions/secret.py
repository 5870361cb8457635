"""/secret. Until it is revealed, the roll exists only behind its buttons."""

from __future__ import annotations

import hashlib

from bot.chat.command import Command, require_person
from bot.chat.reply import Button, Reply, Rolled, frozen, thawed, toast
from bot.chat.request import Press, Request
from bot.features.dice import actions as dice_actions
from bot.features.dice.reading import complete_dice, read_roll
from bot.features.dice.wording import mistakes as dice_problems
from bot.locales import later
from bot.services import Services
from bot.storage import rolls


def _fingerprint(user: str) -> str:
    """Enough to know the game master again, without keeping their id in another user's data."""
    return hashlib.blake2b(user.encode(), digest_size=16).hexdigest()


async def run(request: Request, services: Services) -> Reply:
    t, name = request.t, request.user.name
    require_person(request)
    message = await read_roll(request, services, "secret", request.text)
    # Fixed now, or anyone could start a session afterwards in order to peek.
    session = await services.database.read(rolls.open_session, request.chat)
    rolled = await dice_actions.roll(request, services, message.questions, message.throws)
    state = {
        "lines": frozen(rolled.blocks),
        "rolls": [list(each) for each in rolled.rolls],
        "data": rolled.data,
        "name": name,
        "master": session and _fingerprint(session.master),
        "revealed": False,
    }
    return Reply(
        [t.line("🤫 {name} made a secret roll.", name=name)],
        data=rolled.data,
        buttons=[[Button(t("Reveal"), "reveal"), Button(t("Peek"), "peek")]],
        state=state,
        secret=[*rolled.blocks, *dice_problems.notes(t, message.notes)],
    )


async def press(pressed: Press, services: Services) -> Reply:
    t, state = pressed.request.t, pressed.state
    if pressed.action == "peek":
        if (
            pressed.by_owner
            or state["revealed"]
            or _fingerprint(pressed.request.user.id) == state["master"]
        ):
            return Reply(secret=thawed(state["lines"]), data=state["data"])
        return toast(t("Only {name} and the game master can peek.", name=state["name"]))
    if not pressed.by_owner:
        return toast(t("Only {name} can reveal this roll.", name=state["name"]))
    return Reply(
        [t.line("A secret roll, revealed:"), *thawed(state["lines"])],
        data=state["data"],
        state=state | {"revealed": True},
        edits=True,
        rolls=[Rolled(*each) for each in state["rolls"]],
    )


COMMAND = Command(
    "secret",
    ("暗骰",),
    later("Roll so that only you see the result"),
    run,
    argument=later("The dice, such as 2d20kh1+5. Leave it empty for a d20"),
    examples=(("1d20+5", later("the chat learns only that you rolled")),),
    page=(
        later(
            "Reveal shows that same roll to everyone. You and the session's game master can Peek."
        ),
    ),
    press=press,
    complete=complete_dice,
    edits_itself=True,
    secret=True,
)
