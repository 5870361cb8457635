"""Why a check or a change was not made, and what to send instead."""

from __future__ import annotations

from bot.chat.reply import Line, command_text
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.features.characters.wording import mistakes
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.character import Character
from grammar.cthulhu.checks import TypedCheck
from grammar.cthulhu.mistakes import CthulhuMistake

CHECK_EXAMPLE = N_("/cthulhu check listen 60")
OPPOSED_EXAMPLE = N_("/cthulhu versus brawl 60 dodge 45")
SANITY_EXAMPLE = "/cthulhu sanity 1/1d6"
IMPROVEMENT_EXAMPLE = N_("/cthulhu improve listen 60")
SHEET_EXAMPLE = N_("/cthulhu set listen 65 str 50 san 60")
_CAUSES = {
    CthulhuMistake.UNCLEAR: N_("I am not sure what “{found}” should do here."),
    CthulhuMistake.NO_SKILL: N_("Name a skill, or give its number."),
    CthulhuMistake.FOR_ANOTHER: N_(
        "I cannot use the sheet of {found} for you. Ask them to send this themself."
    ),
    CthulhuMistake.DIFFICULTY_WHEN_OPPOSED: N_(
        "An opposed check has no “{found}”: the better level of success wins. Give a side a bonus or penalty die instead."
    ),
    CthulhuMistake.NO_LOSS: N_("Say how much Sanity is lost on a success and on a failure."),
    CthulhuMistake.NO_SLASH: N_(
        "Put a slash between the two losses: `.sc {meant}`. If {sanity} is the Sanity, send `.sc 0/{loss} {sanity}`"
    ),
    CthulhuMistake.NO_NUMBER: N_(
        "I need a name and then a number, and could not read “{found}”. Nothing was changed."
    ),
    CthulhuMistake.NEVER_IMPROVED: N_(
        "“{found}” never improves by a roll. If the keeper grants points, add them: `.st {found}+1`"
    ),
    CthulhuMistake.REPEATED_SKILL: N_("“{found}” is listed twice."),
    CthulhuMistake.TOO_MANY_SKILLS: N_("I roll or change at most {limit} values at once."),
}
ELSEWHERE = {
    "push": N_("To push a roll, press Push under the check that failed."),
    "undo": N_(
        "A change to a sheet has no undo. Its reply shows the old number, so set that again: `/cthulhu set san 60`"
    ),
}


def actions(t: Translator) -> list[Line]:
    said = t.line("Name a skill, or begin with what to do: `/help cthulhu` lists it all.")
    return [said, general.example(t, t.example(CHECK_EXAMPLE))]


def neither_action_nor_skill(t: Translator, word: str) -> Line:
    return t.line(
        "“{word}” is neither an action nor a skill that I know.", word=general.shortened(word)
    )


def refusal(t: Translator, mistake: Mistake, example: str) -> list[Line]:
    if isinstance(mistake.kind, CthulhuMistake):
        values = {name: general.shortened(value) for name, value in mistake.values.items()}
        cause = t.line(_CAUSES[mistake.kind], **values)
    else:
        cause = mistakes.cause(t, mistake)
    return [cause, general.example(t, t.example(example))] if example else [cause]


def not_on_sheet(
    t: Translator, character: Character | None, skill: str, subcommand: str = "check"
) -> list[Line]:
    skill = general.shortened(skill)
    if character:
        cause = t.line("{name} has no number for “{skill}”.", name=character.name, skill=skill)
    else:
        cause = t.line("You have no investigator here, so I do not know “{skill}”.", skill=skill)
    return [cause, _ways_on(t, f"/cthulhu set {skill} 60", f"/cthulhu {subcommand} {skill} 60")]


def no_sanity(t: Translator, losses: str) -> list[Line]:
    ways = _ways_on(t, "/cthulhu set san 60", f"/cthulhu sanity {losses} 60")
    return [t.line("I do not know your Sanity."), ways]


def _ways_on(t: Translator, saving: str, giving: str) -> Line:
    return t.line(
        "Save it, for example with {saving}, or give it each time: {giving}",
        saving=command_text(saving),
        giving=command_text(giving),
    )


def nobody_named(t: Translator, name: str) -> Line:
    return t.line(
        "I cannot roll for “{name}”. Name a player's character in this chat.",
        name=general.shortened(name),
    )


def no_such_skill(t: Translator, first: TypedCheck, name: str) -> list[Line]:
    name = general.shortened(name)
    opening = f"/cthulhu versus {first.name}{'' if first.number is None else first.number}"
    return [
        t.line("I do not know “{name}” as a skill, and no opponent was named.", name=name),
        t.line(
            "For a monster, give its number: {number}. For a player's character: {mention}",
            number=command_text(f"{opening} {name} 50"),
            mention=command_text(f"{opening} @{name}"),
        ),
    ]


def not_an_investigator(t: Translator, name: str) -> Line:
    return t.line(
        "{name} is a 5th-edition character, and those are numbers for Call of Cthulhu. Make an investigator first: `/char new Harvey coc`",
        name=name,
    )


def no_investigator(t: Translator) -> list[Line]:
    return [
        t.line("You have no investigator here yet."),
        general.example(t, t.example(SHEET_EXAMPLE)),
    ]


def no_such_value(t: Translator, name: str, value: str) -> Line:
    return t.line("{name} has no “{value}”.", name=name, value=general.shortened(value))
