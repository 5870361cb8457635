"""Why dice were refused, and remarks on how they were read."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from bot.chat.reply import Line
from bot.chat.translator import Translator
from bot.chat.wording.general import offer, pointer, shortened
from core.dice.limits import DiceMistake
from core.dice.questions import Question
from core.messages import N_
from core.mistakes import Mistake
from grammar.dice.mistakes import NotationMistake, Note, Remark

CAUSES: dict[Enum, str] = {
    NotationMistake.UNEXPECTED: N_("I did not expect “{found}” here."),
    NotationMistake.UNFINISHED: N_("Something is missing after “{after}”."),
    NotationMistake.UNCLOSED: N_("A closing “{missing}” is missing."),
    NotationMistake.UNKNOWN_WORD: N_("“{word}” is not dice or a number."),
    NotationMistake.LONE_NUMBER: N_("That is only a number, with no dice to roll."),
    NotationMistake.FRACTION: N_("Dice and their numbers are whole: I cannot roll a fraction."),
    NotationMistake.MISSING_FACES: N_("The die needs a number of faces."),
    NotationMistake.FACES_NOT_NUMBERS: N_("A die's own faces must be whole numbers."),
    NotationMistake.ONE_ARGUMENT: N_("`{name}` takes one value."),
    NotationMistake.SEVERAL_ARGUMENTS: N_("`{name}` takes two values or more."),
    NotationMistake.SPLIT_DICE: N_(
        "With that space it could be one roll of several dice, or several rolls."
    ),
    NotationMistake.REPEAT_LAST: N_("The number of repeats comes first."),
    NotationMistake.REPEAT_OR_TIMES: N_("That x could repeat the roll or multiply it."),
    NotationMistake.NO_REPEATS: N_("A roll cannot be repeated 0 times."),
    NotationMistake.MECHANICS_IN_LABEL: N_(
        "“{found}” looks like part of the roll, but it stands in the label."
    ),
    NotationMistake.MODIFIER_WITHOUT_DICE: N_(
        "`{written}` must come straight after the dice that it changes."
    ),
    NotationMistake.MODIFIER_WITHOUT_NUMBER: N_("`{written}` needs a number straight after it."),
    NotationMistake.DROP_OR_ADD: N_("`{written}` would drop every die. Is it a die to add?"),
    NotationMistake.TIMES_OR_EXPLODE: N_(
        "`{written}` could multiply the total or explode on that face."
    ),
    NotationMistake.UNEQUAL_OR_EXPLODE: N_("`!=` here could mean “is not” or “explodes on”."),
    NotationMistake.NO_PLAIN_D20: N_("`{written}` needs a single plain d20 to roll twice."),
    NotationMistake.TWO_COMPARISONS: N_("A roll can have only one comparison."),
    NotationMistake.TRIES_WITHOUT_COMPARISON: N_("To count tries, say what must happen in each."),
    NotationMistake.IMPOSSIBLE_TRIES: N_(
        "The times it must happen are from 1 up to the number of tries."
    ),
    NotationMistake.NOT_FOR_GAME: N_(
        "`{game}` cannot use “{found}”. To make it a label, put # before it."
    ),
    NotationMistake.GAME_NEEDS_NUMBER: N_("`{game}` needs to know what to roll."),
    NotationMistake.OUT_OF_RANGE: N_(
        "{value} is outside the limits of `{game}`, which are {low} to {high}."
    ),
    NotationMistake.MACRO_CYCLE: N_("A macro cannot use itself: {path}"),
    NotationMistake.MACRO_TOO_LONG: N_(
        "Written out, those macros pass the limit of {limit} characters."
    ),
    NotationMistake.MACRO_NOT_ONE_ROLL: N_(
        "The macro “{name}” is more than one total, so it has to come first."
    ),
    DiceMistake.TOO_MANY_DICE: N_("That could be too many dice: the limit is {limit} in one term."),
    DiceMistake.TOO_MANY_DICE_IN_ALL: N_("Too many dice: the limit is {limit} in one message."),
    DiceMistake.TOO_MANY_EXPLOSIONS: N_("Those dice would explode past the limit of {limit} dice."),
    DiceMistake.TOO_MANY_FACES: N_("Too many faces: the limit is {limit}."),
    DiceMistake.TOO_MANY_REPEATS: N_("Too many rolls: the limit is {limit} in one message."),
    DiceMistake.TOO_MANY_TRIES: N_("Too many tries: the limit is {limit}."),
    DiceMistake.TOO_LARGE: N_("That could pass the limit for a value, which is ±{limit}."),
    DiceMistake.TOO_DEEP: N_("That is nested too deeply: the limit is {limit} levels."),
    DiceMistake.NO_FACES: N_("A die needs at least one face."),
    DiceMistake.NEGATIVE_COUNT: N_("The number of dice in `{term}` could be negative."),
    DiceMistake.ZERO_DIVISOR: N_("I cannot divide by `{divisor}`, because it could be 0."),
    DiceMistake.ENDLESS_REROLL: N_("`{term}` would never end: every face is rerolled."),
    DiceMistake.ENDLESS_EXPLOSION: N_("`{term}` would never end: every face it can show explodes."),
    DiceMistake.TWO_EXPLOSIONS: N_("Dice can explode in only one way at a time."),
    DiceMistake.GROUP_MODIFIER: N_(
        "A group can keep, drop and count. `{modifier}` belongs on its dice."
    ),
    DiceMistake.NO_SUCCESS_TARGET: N_("`{modifier}` needs successes to count, as in `cs>=8`."),
}

_EXAMPLES: dict[Enum, str] = {
    DiceMistake.TOO_MANY_DICE: "1000d6",
    DiceMistake.TOO_MANY_DICE_IN_ALL: "1000d6",
    DiceMistake.TOO_MANY_FACES: "d1000000000",
    DiceMistake.NEGATIVE_COUNT: "(1d4)d6",
    DiceMistake.ZERO_DIVISOR: "8d6/2",
    DiceMistake.ENDLESS_REROLL: "1d6rr1",
    DiceMistake.ENDLESS_EXPLOSION: "1d6!",
    DiceMistake.TWO_EXPLOSIONS: "3d6!",
    DiceMistake.TOO_MANY_EXPLOSIONS: "3d6!",
    DiceMistake.GROUP_MODIFIER: "{1d8!,1d6!}kh1",
    DiceMistake.NO_SUCCESS_TARGET: "5d10cs>=8f1",
}

REMARKS = {
    Remark.SUM_COMPARED: N_("I compared the sum. To count dice as Roll20 does, use `{other}`."),
    Remark.EXTRA_DICE_RANKED: N_(
        "Each extra die is ranked by itself. To add it to its die first, use `{other}`."
    ),
    Remark.STRICT_CONDITION: N_(
        "`{written}` leaves out the number itself. For Roll20's meaning use `{other}`."
    ),
    Remark.REROLLED_ONCE: N_(
        "`{written}` rerolls once. To keep rerolling as Roll20 does, use `{other}`."
    ),
    Remark.EXPLODED_FREELY: N_(
        "`{written}` explodes without limit. To explode once, use `{other}`."
    ),
    Remark.MULTIPLIED: N_("I read `{written}` as `{other}`, since it is not a face."),
    Remark.DROPPED: N_("`{written}` drops the lowest dice. To add a die, use `{other}`."),
    Remark.GROUP_OF_ONE: N_("A group ranks whole totals, not the dice inside them."),
    Remark.ADVANTAGE_CANCELLED: N_("Advantage and disadvantage cancel out."),
    Remark.DICE_IN_LABEL: N_(
        "All that follows `{written}` is a label. For two rolls write `{other}`."
    ),
}


def cause(t: Translator, mistake: Mistake) -> Line:
    values = {name: shortened(value) for name, value in mistake.values.items()}
    said = t.line(CAUSES[mistake.kind], **values)
    if "macro" in values and mistake.kind is not NotationMistake.MACRO_CYCLE:
        return t.line("In the macro “{name}”: {cause}", name=values["macro"], cause=said)
    return said


def example(mistake: Mistake) -> str:
    return _EXAMPLES.get(mistake.kind, "2d6+3")


def explain(t: Translator, mistake: Mistake, text: str) -> list[Line]:
    if mistake.position is None:
        return [cause(t, mistake)]
    return [cause(t, mistake), pointer(text, mistake.position)]


def tries_in_roll(t: Translator, asked: Question, repeated: Question) -> list[Line]:
    said = t.line("`{tries}` asks for a chance rather than a roll.", tries=asked.tries)
    return [said, offer(t, [f"/odds {asked}", f"/roll {repeated}"])]


def notes(t: Translator, found: Sequence[Note]) -> list[Line]:
    return [
        t.line(
            REMARKS[note.remark], written=shortened(note.written), other=shortened(note.other)
        ).as_optional()
        for note in found
    ]
