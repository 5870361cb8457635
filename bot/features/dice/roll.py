"""/roll."""

from __future__ import annotations

from bot.chat.command import Command
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.features.dice import actions as dice_actions
from bot.features.dice.reading import complete_dice, read_roll
from bot.features.dice.wording import mistakes as dice_problems
from bot.locales import later
from bot.services import Services


async def run(request: Request, services: Services) -> Reply:
    message = await read_roll(request, services, "roll", request.text)
    reply = await dice_actions.roll(request, services, message.questions, message.throws)
    reply.blocks += dice_problems.notes(request.t, message.notes)
    return reply


COMMAND = Command(
    "roll",
    ("掷骰", "擲骰"),
    later("Roll dice and see the odds of the roll"),
    run,
    argument=later("The dice, such as 2d20kh1+5. Leave it empty for a d20"),
    aliases=("r",),
    examples=(
        ("2d20kh1+5", later("two d20, keep the higher, add 5")),
        ("1d20+4 adv dc 15", later("with advantage, against a target")),
        ("6#4d6dl1", later("six times, dropping the lowest die")),
        ("1d20+5 hit; 2d6+3 damage", later("two rolls, each with a label")),
        ("3d6!", later("sixes explode")),
        ("2d6ro<3", later("reroll ones and twos once")),
        ("8d10cs>=7", later("count successes")),
        ("{1d8!,1d6!}kh1", later("the better of two totals")),
        ("2d6 vs 1d12", later("a contest")),
        ("attack +7 ac 15 dmg 2d6+4", later("an attack, with its damage")),
        ("2d6+3 crit", later("a critical hit: twice the dice")),
    ),
    page=(
        later("Dice: `d%` `4dF` `d{{1,1,2,3}}` `(1d4)d6`. Keep or drop: `kh` `kl` `km` `dh` `dl`."),
        later("Reroll: `ro` once, `rr` always. Clamp: `min3` `max4`. Explode: `!` `!o` `!!` `!p`."),
        later("Count: `cs` `f` `ds`. Functions: `floor` `ceil` `round` `abs` `min` `max`."),
        later(
            "Games: `pbta +1` `blades 2` `coc 45 bonus` `sw d8` `wod 7` `v5 6 hunger 2` `sr 12` `fate +2` `stats`"
        ),
        later("In a roll, ! marks an explosion, → a reroll or clamp, ✓ a success and ✗ a failure."),
    ),
    complete=complete_dice,
    press=dice_actions.press,
)
