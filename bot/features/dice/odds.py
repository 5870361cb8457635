"""/odds."""

from __future__ import annotations

from bot.chat.command import Command
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.features.dice import actions as dice_actions
from bot.features.dice.reading import complete_dice, read_dice
from bot.features.dice.wording import mistakes as dice_problems
from bot.locales import later
from bot.services import Services


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    if not request.text:
        raise Refused(t.line("The odds of what? Try `/odds 3d6` or `/odds 2d6>=10`"))
    message = await read_dice(request, services, "odds", request.text)
    if len(message.questions) > 1:
        offers = [f"/odds {question}" for question in message.questions[:3]]
        raise Refused(t.line("I work out one question at a time."), offer(t, offers))
    reply = await dice_actions.show_odds(request, services, message.questions[0])
    reply.blocks += dice_problems.notes(t, message.notes)
    return reply


COMMAND = Command(
    "odds",
    ("概率", "機率"),
    later("The exact odds of any dice, with a chart"),
    run,
    argument=later("The dice or the question, such as 2d6>=10"),
    examples=(
        ("2d6>=10", later("the chance of 10 or more")),
        ("4d6dl1", later("range, average and likeliest totals")),
        ("d6=6 in 4", later("at least one six in four tries")),
        ("d20>=11 in 3of5", later("at least three times in five tries")),
        ("2d6 vs 1d12", later("which comes out higher")),
        ("blades 2", later("each outcome of a game's roll")),
    ),
    page=(
        later("It takes all the dice in `/help roll`."),
        later("Odds are counted exactly. When that would take too long, I simulate and say so."),
    ),
    complete=complete_dice,
    press=dice_actions.press,
)
