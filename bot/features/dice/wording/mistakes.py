"""Why dice were refused, and remarks on how they were read."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from bot.chat.reply import Line
from bot.chat.wording.general import offer, pointer, shortened
from bot.locales import Translator, later
from core.dice.limits import Fault
from core.dice.questions import Question
from core.mistakes import Problem
from grammar.dice.mistakes import Note, Remark, Slip

CAUSES: dict[Enum, str] = {
    Slip.UNEXPECTED: later("I did not expect “{found}” here."),
    Slip.UNFINISHED: later("Something is missing after “{after}”."),
    Slip.UNCLOSED: later("A closing “{missing}” is missing."),
    Slip.UNKNOWN_WORD: later("“{word}” is not dice or a number."),
    Slip.LONE_NUMBER: later("That is only a number, with no dice to roll."),
    Slip.FRACTION: later("Dice and their numbers are whole: I cannot roll a fraction."),
    Slip.MISSING_FACES: later("The die needs a number of faces."),
    Slip.FACES_NOT_NUMBERS: later("A die's own faces must be whole numbers."),
    Slip.ONE_ARGUMENT: later("`{name}` takes one value."),
    Slip.SEVERAL_ARGUMENTS: later("`{name}` takes two values or more."),
    Slip.SPLIT_DICE: later(
        "With that space it could be one roll of several dice, or several rolls."
    ),
    Slip.REPEAT_LAST: later("The number of repeats comes first."),
    Slip.REPEAT_OR_TIMES: later("That x could repeat the roll or multiply it."),
    Slip.NO_REPEATS: later("A roll cannot be repeated 0 times."),
    Slip.MECHANICS_IN_LABEL: later(
        "“{found}” looks like part of the roll, but it stands in the label."
    ),
    Slip.MODIFIER_WITHOUT_DICE: later(
        "`{written}` must come straight after the dice that it changes."
    ),
    Slip.MODIFIER_WITHOUT_NUMBER: later("`{written}` needs a number straight after it."),
    Slip.DROP_OR_ADD: later("`{written}` would drop every die. Is it a die to add?"),
    Slip.TIMES_OR_EXPLODE: later("`{written}` could multiply the total or explode on that face."),
    Slip.UNEQUAL_OR_EXPLODE: later("`!=` here could mean “is not” or “explodes on”."),
    Slip.NO_PLAIN_D20: later("`{written}` needs a single plain d20 to roll twice."),
    Slip.TWO_COMPARISONS: later("A roll can have only one comparison."),
    Slip.TRIES_WITHOUT_COMPARISON: later("To count tries, say what must happen in each."),
    Slip.IMPOSSIBLE_TRIES: later("The times it must happen are from 1 up to the number of tries."),
    Slip.NOT_FOR_GAME: later("`{game}` cannot use “{found}”. To make it a label, put # before it."),
    Slip.GAME_NEEDS_NUMBER: later("`{game}` needs to know what to roll."),
    Slip.OUT_OF_RANGE: later(
        "{value} is outside the limits of `{game}`, which are {low} to {high}."
    ),
    Slip.MACRO_CYCLE: later("A macro cannot use itself: {path}"),
    Slip.MACRO_TOO_LONG: later("Written out, those macros pass the limit of {limit} characters."),
    Slip.MACRO_NOT_ONE_ROLL: later(
        "The macro “{name}” is more than one total, so it has to come first."
    ),
    Fault.TOO_MANY_DICE: later("That could be too many dice: the limit is {limit} in one term."),
    Fault.TOO_MANY_DICE_IN_ALL: later("Too many dice: the limit is {limit} in one message."),
    Fault.TOO_MANY_EXPLOSIONS: later("Those dice would explode past the limit of {limit} dice."),
    Fault.TOO_MANY_FACES: later("Too many faces: the limit is {limit}."),
    Fault.TOO_MANY_REPEATS: later("Too many rolls: the limit is {limit} in one message."),
    Fault.TOO_MANY_TRIES: later("Too many tries: the limit is {limit}."),
    Fault.TOO_LARGE: later("That could pass the limit for a value, which is ±{limit}."),
    Fault.TOO_DEEP: later("That is nested too deeply: the limit is {limit} levels."),
    Fault.NO_FACES: later("A die needs at least one face."),
    Fault.NEGATIVE_COUNT: later("The number of dice in `{term}` could be negative."),
    Fault.ZERO_DIVISOR: later("I cannot divide by `{divisor}`, because it could be 0."),
    Fault.ENDLESS_REROLL: later("`{term}` would never end: every face is rerolled."),
    Fault.ENDLESS_EXPLOSION: later("`{term}` would never end: every face it can show explodes."),
    Fault.TWO_EXPLOSIONS: later("Dice can explode in only one way at a time."),
    Fault.GROUP_MODIFIER: later(
        "A group can keep, drop and count. `{modifier}` belongs on its dice."
    ),
    Fault.NO_SUCCESS_TARGET: later("`{modifier}` needs successes to count, as in `cs>=8`."),
}

_EXAMPLES: dict[Enum, str] = {
    Fault.TOO_MANY_DICE: "1000d6",
    Fault.TOO_MANY_DICE_IN_ALL: "1000d6",
    Fault.TOO_MANY_FACES: "d1000000000",
    Fault.NEGATIVE_COUNT: "(1d4)d6",
    Fault.ZERO_DIVISOR: "8d6/2",
    Fault.ENDLESS_REROLL: "1d6rr1",
    Fault.ENDLESS_EXPLOSION: "1d6!",
    Fault.TWO_EXPLOSIONS: "3d6!",
    Fault.TOO_MANY_EXPLOSIONS: "3d6!",
    Fault.GROUP_MODIFIER: "{1d8!,1d6!}kh1",
    Fault.NO_SUCCESS_TARGET: "5d10cs>=8f1",
}

REMARKS = {
    Remark.SUM_COMPARED: later("I compared the sum. To count dice as Roll20 does, use `{other}`."),
    Remark.EXTRA_DICE_RANKED: later(
        "Each extra die is ranked by itself. To add it to its die first, use `{other}`."
    ),
    Remark.STRICT_CONDITION: later(
        "`{written}` leaves out the number itself. For Roll20's meaning use `{other}`."
    ),
    Remark.REROLLED_ONCE: later(
        "`{written}` rerolls once. To keep rerolling as Roll20 does, use `{other}`."
    ),
    Remark.EXPLODED_FREELY: later(
        "`{written}` explodes without limit. To explode once, use `{other}`."
    ),
    Remark.MULTIPLIED: later("I read `{written}` as `{other}`, since it is not a face."),
    Remark.DROPPED: later("`{written}` drops the lowest dice. To add a die, use `{other}`."),
    Remark.GROUP_OF_ONE: later("A group ranks whole totals, not the dice inside them."),
    Remark.ADVANTAGE_CANCELLED: later("Advantage and disadvantage cancel out."),
    Remark.DICE_IN_LABEL: later(
        "All that follows `{written}` is a label. For two rolls write `{other}`."
    ),
}


def cause(t: Translator, problem: Problem) -> Line:
    values = {name: shortened(value) for name, value in problem.values.items()}
    said = t.line(CAUSES[problem.kind], **values)
    if "macro" in values and problem.kind is not Slip.MACRO_CYCLE:
        return t.line("In the macro “{name}”: {cause}", name=values["macro"], cause=said)
    return said


def example(problem: Problem) -> str:
    return _EXAMPLES.get(problem.kind, "2d6+3")


def explain(t: Translator, problem: Problem, text: str, commands: Sequence[str]) -> list[Line]:
    place = [] if problem.position is None else [pointer(text, problem.position)]
    return [cause(t, problem), *place, offer(t, commands)]


def tries_in_roll(t: Translator, asked: Question, repeated: Question) -> list[Line]:
    said = t.line("`{tries}` asks for a chance rather than a roll.", tries=asked.tries)
    return [said, offer(t, [f"/odds {asked}", f"/roll {repeated}"])]


def notes(t: Translator, found: Sequence[Note]) -> list[Line]:
    return [
        Line(
            t.line(
                REMARKS[note.remark], written=shortened(note.written), other=shortened(note.other)
            ).parts,
            optional=True,
        )
        for note in found
    ]
