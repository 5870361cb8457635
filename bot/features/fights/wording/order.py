"""The order of turns."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Json, Line, Style, command_text, joined, line_of, stretch
from bot.chat.translator import Translator
from bot.features.fights.wording.fighters import Telling, details, fighter_data
from core.messages import N_
from core.tabletop.fight import Fight
from core.tabletop.fighter import Fighter
from grammar.fights.counted import split_leading_number


def for_the_table(t: Translator, fight: Fight) -> list[Line]:
    if not fight.in_sight:
        return []
    if current := fight.current:
        heading = t.line(
            "**Initiative**, round {round}: **{name}**'s turn", round=fight.round, name=current.name
        )
    else:
        heading = t.line("**Initiative**. Press Next when everyone has joined.")
    rows = [row(t, fight, fighter, fighter.has_public_numbers) for fighter in fight.in_sight]
    return [heading, *rows]


def for_the_keeper(t: Translator, fight: Fight, user: str) -> list[Line]:
    """Only what the table is not shown."""
    return [
        row(t, fight, fighter, with_numbers=True)
        for fighter in fight.fighters
        if fighter.is_kept_by(user) and has_secrets(fighter)
    ]


def has_secrets(fighter: Fighter) -> bool:
    return fighter.hidden or (fighter.has_numbers and not fighter.has_public_numbers)


def row(t: Translator, fight: Fight, fighter: Fighter, with_numbers: bool) -> Line:
    mark, style = ("▶", Style.BOLD) if fighter == fight.current else ("·", Style.PLAIN)
    name = line_of(f"{mark} {fighter.total} ", stretch(fighter.name, style))
    return joined([name, *details(t, fight, fighter, with_numbers)])


def order_data(t: Translator, fight: Fight, user: str) -> Json:
    return {
        "round": fight.round,
        "current": fight.current.name if fight.current else None,
        "order": [fighter_data(t, fight, fighter, user) for fighter in fight.seen_by(user)],
    }


def tell_of_newcomers(
    t: Translator, telling: Telling, before: Fight, after: Fight, entered: Sequence[Fighter]
) -> None:
    """A hidden fighter that had to give up its name is among them, for its keepers to see."""
    for fighter in entered:
        if not fighter.hidden and before.in_sight:  # or else the new tracker shows it
            telling.public.append(row(t, after, fighter, fighter.has_public_numbers))
        if has_secrets(fighter) and fighter.is_kept_by(telling.user):
            telling.private.append(row(t, after, fighter, with_numbers=True))


def other_readings(t: Translator, monster: Fighter, is_rolled: bool) -> list[Line]:
    """For one that was added alone, by a line that may have meant something else."""
    if monster.unnumbered and not is_rolled:
        message = N_(
            "{name} was in the fight already, so this is another. To move the first instead: {command}"
        )
        command = command_text(f"/init set {monster.unnumbered} init {monster.total}")
        return [t.line(message, name=monster.unnumbered, command=command).as_optional()]
    if numbered := split_leading_number(monster.name):
        message = N_(
            "I took {number} for part of the name. For so many, write `{name} x{number}`, and for that initiative `{name} {number}`"
        )
        return [t.line(message, number=numbered[0], name=numbered[1]).as_optional()]
    return []
