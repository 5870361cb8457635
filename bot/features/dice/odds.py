"""/odds."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Command, Example
from bot.chat.reply import Refused, Reply, stretch
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.features.dice import buttons
from bot.features.dice.hints import add_hints
from bot.features.dice.reading import complete_dice, read_dice
from bot.features.dice.reporting import show_odds
from bot.services import Services
from core.messages import N_
from grammar.promotion.signs import is_about_promotion


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    if not request.text:
        raise Refused(t.line("The odds of what? Try `/odds 3d6` or `/odds 2d6>=10`"))
    try:
        message = await read_dice(request, services, "odds", request.text)
    except Refused:
        if is_about_promotion(request.text):
            return Reply(meant_for="promote")
        raise
    if is_about_promotion(message.ignored) and is_about_promotion(request.text):
        return Reply(meant_for="promote")
    if len(message.questions) > 1:
        offers = [f"/odds {question}" for question in message.questions[:3]]
        raise Refused(t.line("I work out one question at a time."), offer(t, offers), offers=offers)
    (question,) = message.questions
    ignored = " ".join(filter(None, (message.ignored, *map(str.strip, message.sentence))))
    # Words that played no part are named as such, where a label would look understood.
    shown = replace(question, label=None) if ignored == question.label else question
    reply = await show_odds(request, services, shown)
    if "label" in reply.data:
        reply.data["label"] = question.label
    reply.data["ignored"] = ignored
    if ignored:
        reply.blocks.insert(1, t.line("I did not use “{words}”.", words=stretch(ignored)))
    add_hints(t, reply, message.notes)
    return reply


COMMAND = Command(
    "odds",
    N_("The exact odds of any dice, with a chart"),
    run,
    argument=N_("The dice or the question, such as 2d6>=10"),
    examples=(
        Example("2d6>=10", N_("the chance of 10 or more")),
        Example("at least one 6 on four d6", N_("in your own words")),
        Example("4d6dl1", N_("range, average and likeliest totals")),
        Example("d6=6 in 4", N_("at least one six in four tries")),
        Example("d20>=11 in 3of5", N_("at least three times in five tries")),
        Example("2d6 vs 1d12", N_("which comes out higher")),
        Example("blades 2", N_("each outcome of a game's roll")),
    ),
    page=(
        N_("It takes all the dice in `/help roll`."),
        N_("Odds are counted exactly. When that would take too long, I simulate and say so."),
    ),
    complete=complete_dice,
    buttons=(buttons.BUTTONS,),
)
