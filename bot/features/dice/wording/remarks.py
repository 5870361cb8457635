"""Remarks on how dice were read, where they could have been read otherwise."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Button, Line
from bot.chat.translator import Translator
from bot.chat.wording.general import shortened
from core.messages import N_
from grammar.dice.mistakes import Note, Remark

OTHER = "other"  # begins the action of a button that runs another reading

_LONGEST_LABEL = 30

REMARKS = {
    Remark.IN_DICE_MAIDEN: N_("In Dice Maiden, `{written}` would make this `{other}`"),
    Remark.IN_ROLL20: N_("In Roll20, `{written}` would make this `{other}`"),
    Remark.IN_FOUNDRY: N_("In Foundry, `{written}` would make this `{other}`"),
    Remark.SIGN_AS_ADVANTAGE: N_("I read `{written}` as advantage. For one die: `{other}`"),
    Remark.SIGN_AS_DISADVANTAGE: N_(
        "I read `{written}` as disadvantage. To subtract the die: `{other}`"
    ),
    Remark.MATCHING_KEPT: N_(
        "`{written}` keeps every die that matches. To compare the highest: `{other}`"
    ),
    Remark.GROUP_OF_ONE: N_("`{written}` ranks the dice inside it. For their whole sum: `{other}`"),
    Remark.CRITICALS_MARKED: N_(
        "`{written}` marks criticals and leaves the total alone. To count them: `{other}`"
    ),
    Remark.EXTRA_DICE_RANKED: N_(
        "Each extra die is ranked by itself. To add it to its die first: `{other}`"
    ),
    Remark.MULTIPLIED: N_("I read `{written}` as a multiplication, since it is not a face."),
    Remark.DROPPED: N_("`{written}` drops the lowest dice. To add a die: `{other}`"),
    Remark.SIXTY_SIX_FACES: N_("`{written}` has 66 faces. For two d6 read as digits: `{other}`"),
    Remark.ADVANTAGE_CANCELLED: N_("Advantage and disadvantage cancel out."),
    Remark.DICE_IN_LABEL: N_(
        "All that follows `{written}` is a note. For two rolls write `1d20 hit; 1d8 damage`."
    ),
    Remark.REROLLED_ONCE: N_("I reroll once. To keep rerolling: `{other}`"),
    Remark.NOT_A_TARGET: N_("I took “{written}” for a note. As this roll's target: `{other}`"),
    Remark.ROLLED_OVER: N_("`{written}` means that number or more. To roll under it: `{other}`"),
    Remark.ROLLED_APART: N_(
        "Each `{written}` here is a roll of its own. For one roll, name it: `{other}`"
    ),
    Remark.BASE_VALUE: N_("Never set, so I used the base value: {written}"),
    Remark.RANGE: N_("I read `{written}` as a range. To subtract: `{other}`"),
    Remark.SUBTRACTED: N_(
        "I read `{written}` as a subtraction. For a number in that range: `{other}`"
    ),
    Remark.NO_BONUS: N_(
        "I added no bonus, since you play no character here. To add one: `/roll {written} +3`"
    ),
    Remark.SIX_SIDED: N_("I took the dice to have six sides."),
}


def lines(t: Translator, notes: Sequence[Note]) -> list[Line]:
    return [
        t.line(
            REMARKS[note.remark], written=shortened(note.written), other=shortened(note.other)
        ).as_optional()
        for note in notes
    ]


def buttons(others: Sequence[str]) -> list[Button]:
    return [Button(_label(other), f"{OTHER} {index}") for index, other in enumerate(others)]


def _label(notation: str) -> str:
    return notation if len(notation) <= _LONGEST_LABEL else notation[: _LONGEST_LABEL - 1] + "…"
