"""A character's sheet, and what a change did to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from bot.chat.reply import Json, Line, Span, Style, joined, line_of, stretch
from bot.chat.translator import Translator
from core.messages import N_
from core.tabletop import character_cthulhu as cthulhu
from core.tabletop.character import (
    ARMOUR_CLASS,
    HIT_POINTS,
    INITIATIVE,
    MAX_HIT_POINTS,
    SANITY,
    Character,
    Check,
    Ruleset,
    Training,
)
from core.tabletop.character_rules import (
    ABILITIES,
    LEVEL,
    PASSIVE_PERCEPTION,
    PROFICIENCY,
    SAVES,
    SKILLS,
    TRAINABLE,
    Origin,
    check_of,
    score_of,
    scores_with,
)
from grammar.characters.names import value_name
from grammar.characters.sheets import Sheet

_GAMES = {Ruleset.FIFTH_EDITION: N_("5th edition"), Ruleset.CTHULHU: N_("Call of Cthulhu")}
_MARKS = {Training.PROFICIENT: "●", Training.EXPERT: "◆"}
_VITALS = {
    Ruleset.FIFTH_EDITION: (
        LEVEL,
        HIT_POINTS,
        ARMOUR_CLASS,
        PROFICIENCY,
        INITIATIVE,
        PASSIVE_PERCEPTION,
    ),
    Ruleset.CTHULHU: (
        HIT_POINTS,
        SANITY,
        cthulhu.MAGIC_POINTS,
        cthulhu.DAMAGE_BONUS,
        cthulhu.BUILD,
    ),
}
_MOST_FOLLOWERS = 8
_MOST_FORMULAS = 40


def heading(t: Translator, character: Character) -> Line:
    return joined([Span(character.name, Style.BOLD), t(_GAMES[character.game])])


def name_of(t: Translator, character: Character, key: str) -> str:
    value = character.values.get(key)
    if value and value.name != key:
        return value.name
    return value_name(character.game, key, t.language.vocabulary)


def _has_a_sign(character: Character, key: str) -> bool:
    """A bonus has one, and a number that was given without, such as gold, keeps to that."""
    if check_of(character.game, key) not in (Check.D20, Check.ALWAYS_D20):
        return False
    return (
        key in (*ABILITIES, *TRAINABLE, PROFICIENCY)
        or not character.values[key].notation.isdecimal()
    )


def _amount(sheet: Sheet, key: str) -> str:
    character, worked = sheet.character, sheet.worked[key]
    if worked.number is None:
        return worked.roll or "?"
    number = f"{worked.number:+}" if _has_a_sign(character, key) else str(worked.number)
    if (score := score_of(character, key)) is not None:
        return f"{score} ({number})"
    if scores := scores_with(character, key):
        return f"{'–'.join(map(str, scores))} ({number})"
    maximum = sheet.worked.get(MAX_HIT_POINTS) if key == HIT_POINTS else None
    if maximum and maximum.number not in (None, worked.number):
        return f"{number}/{maximum.number}"
    return number + (_MARKS[character.training[key]] if key in character.training else "")


def _is_formula(sheet: Sheet, key: str) -> bool:
    value = sheet.character.values.get(key)
    return value is not None and value.plain_number is None


def _in_brief(t: Translator, sheet: Sheet, keys: Iterable[str]) -> list[Line]:
    """One line, or none."""
    items = [
        f"{name_of(t, sheet.character, key)} {_amount(sheet, key)}"
        for key in keys
        if key in sheet.worked
    ]
    return [line_of(stretch(" · ".join(items)))] if items else []


def _formula(t: Translator, sheet: Sheet, key: str) -> Line:
    notation, amount = sheet.character.values[key].notation, _amount(sheet, key)
    text = notation if notation == amount else f"{notation} → {amount}"
    return line_of(f"{name_of(t, sheet.character, key)} = ", stretch(text))


def _remarks(t: Translator, sheet: Sheet, shown: Iterable[str]) -> list[Line]:
    character, lines = sheet.character, []
    if character.training.keys() & set(shown) & sheet.worked.keys():
        lines.append(t.line("● proficient · ◆ expertise").as_optional())
    if character.training and sheet.worked[PROFICIENCY].origin is Origin.BASE:
        lines.append(t.line("With no level set, the proficiency bonus is +2."))
    if waiting := [key for key in character.training if key not in sheet.worked]:
        names = t.comma.join(name_of(t, character, key) for key in waiting)
        abilities = dict.fromkeys(name_of(t, character, TRAINABLE[key]) for key in waiting)
        lines.append(
            t.line(
                "Set {abilities} to roll {names}.", abilities=t.comma.join(abilities), names=names
            )
        )
    if broken := [key for key in character.values if sheet.worked[key].is_broken]:
        names = t.comma.join(name_of(t, character, key) for key in broken)
        lines.append(t.line("These cannot be worked out now: {names}", names=stretch(names)))
    return lines


def lines(t: Translator, sheet: Sheet) -> list[Line]:
    character, vitals = sheet.character, _VITALS[sheet.character.game]
    found = _in_brief(t, sheet, vitals)
    if character.game is Ruleset.FIFTH_EDITION:
        placed = {*ABILITIES, *SAVES, *SKILLS}
        found += _in_brief(t, sheet, ABILITIES) + _in_brief(t, sheet, SAVES)
        found += _in_brief(t, sheet, SKILLS)
    else:
        placed = set(cthulhu.CHARACTERISTICS)
        found += _in_brief(t, sheet, cthulhu.CHARACTERISTICS)
    others = [key for key in character.values if key not in {*placed, *vitals, MAX_HIT_POINTS}]
    found += _in_brief(t, sheet, (key for key in others if not _is_formula(sheet, key)))
    formulas = [key for key in character.values if _is_formula(sheet, key)]
    found += [_formula(t, sheet, key) for key in formulas[:_MOST_FORMULAS]]
    if unshown := formulas[_MOST_FORMULAS:]:
        found.append(t.line("The other {count} are in `/char export`", count=len(unshown)))
    return found + _remarks(t, sheet, sheet.worked)


def _new_maximum(t: Translator, before: Sheet, after: Sheet) -> list[Line]:
    """Hit points that are set can take their maximum with them."""
    old, new = (sheet.worked.get(MAX_HIT_POINTS) for sheet in (before, after))
    if not (old and new and old.number and new.number) or old.number == new.number:
        return []
    message = N_(
        "The maximum went from {old} to {new} too. To change only one: `/hp =30` or `/hp max 50`"
    )
    return [t.line(message, old=old.number, new=new.number)]


def changes(t: Translator, before: Sheet, after: Sheet, keys: Sequence[str]) -> list[Line]:
    """The values of `keys`, what they replaced, and the others that changed with them."""
    found = _in_brief(t, after, (key for key in keys if not _is_formula(after, key)))
    found += [_formula(t, after, key) for key in keys if _is_formula(after, key)]
    old, new = before.character.values, after.character.values
    replaced = [
        f"{name_of(t, before.character, key)} {old[key].notation}"
        for key in keys
        if key in old and old[key] != new.get(key)
    ]
    if replaced:
        found.append(t.line("Before: {values}", values=stretch(" · ".join(replaced))))
    if HIT_POINTS in keys and MAX_HIT_POINTS not in keys:
        found += _new_maximum(t, before, after)
    followers = [
        key
        for key, worked in after.worked.items()
        if key not in keys and key != MAX_HIT_POINTS and before.worked.get(key, worked) != worked
    ]
    followers.sort(key=lambda key: key not in new and key not in after.character.training)
    for line in _in_brief(t, after, followers[:_MOST_FOLLOWERS]):
        more = " …" if len(followers) > _MOST_FOLLOWERS else ""
        found.append(t.line("Changed with it: {values}", values=line_of(*line.parts, more)))
    return found + _remarks(t, after, keys)


def data(sheet: Sheet) -> Json:
    """An ability is its modifier among the `values`."""
    character, values = sheet.character, {}
    for key, worked in sheet.worked.items():
        if worked.origin is not Origin.BASE:
            name = character.values[key].name if key in character.values else key
            values[name] = worked.roll or worked.number
    scores = {key: score for key in ABILITIES if (score := score_of(character, key))}
    return {
        "name": character.name,
        "game": character.game.value,
        "values": values,
        "scores": scores,
    }
