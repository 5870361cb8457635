"""Fighters as a game master types them, such as "Goblin archer 1d20+2 hp 7 x4"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from core.budget import Budget
from core.mistakes import Mistake
from grammar.dice.game_names import game_names_in
from grammar.dice.names import Macro, macro_name
from grammar.dice.parser import begins_with_notation, parse_dice
from grammar.fighters import unquoted
from grammar.fights.counted import split_count
from grammar.fights.mistakes import FighterMistake
from grammar.fights.stats import (
    Stats,
    check_for_defences,
    check_for_mistyped_hidden,
    check_for_stray_option,
    split_stats,
)
from grammar.text import fold
from grammar.vocabulary import words_for

_MOST_WORDS_IN_NAME = 15  # more would not fit in a name, and each is one more try at the rest
_START_OF_DICE = re.compile(r"[0-9]*d[0-9%]|[-+]")
_BONUS = re.compile(r"[-+][0-9]{1,4}")
_NUMBER_AND_BONUS = re.compile(r"[0-9]+ [-+][0-9]+")
_BONUS_ON_NAME = re.compile(r"(?<=[^\W0-9])\+[0-9]{1,2}$")


@dataclass(frozen=True, slots=True)
class TypedFighters:
    name: str
    dice: str
    stats: Stats
    options: str = ""  # the stats as they were typed


def parse_player(name: str, text: str) -> TypedFighters:
    """What follows "join": dice, numbers, both or neither."""
    stats, options, pieces = split_stats(text)
    if not (stats.hp or stats.place) and stats.ac is None:  # so "dex +2" and "init +1" are dice
        if stats.hidden:
            raise Mistake(FighterMistake.UNKNOWN_WORDS, words=options)
        return TypedFighters(name, text, Stats())
    if stats.hidden or stats.copies != 1:
        raise Mistake(FighterMistake.UNKNOWN_WORDS, words=options)
    dice = " ".join([stats.initiative, *pieces]).strip() or str(stats.place or "")
    return TypedFighters(name, dice, stats, options)


def is_a_call_to_begin(text: str) -> bool:
    """Avrae's fights open with "begin"."""
    return fold(text).partition(" ")[0] in words_for("fights.order.begin")


def is_only_an_edge(dice: str) -> bool:
    """Such as "adv", which is meant for the roll that would be made anyway."""
    return fold(dice) in words_for("fights.stats.edge")


def parse_fighters(text: str, macros: Mapping[str, Macro], budget: Budget) -> TypedFighters:
    stats, options, pieces = split_stats(text)
    first, *later = pieces or [""]
    if bonus := _BONUS_ON_NAME.search(fold(first)):
        before = first[: bonus.start()]
        if macro_name(before.rpartition(" ")[2].rpartition("+")[2]) not in macros:
            first = f"{before} {bonus[0]}"
    words = first.split()
    if len(words) > 1 and _leads_with_initiative(words[0], options):
        words = [*words[1:], f"{int(fold(words[0])):+}"]
    end_of_name = _end_of_name(words, macros, budget)
    name, dice = " ".join(words[:end_of_name]), " ".join([*words[end_of_name:], *later])
    is_quoted = unquoted(name) != name
    if not is_quoted and stats.copies == 1:
        name, stats.copies = split_count(name)
        options += f" x{stats.copies}" if stats.copies != 1 else ""
    other_words = " ".join(word for word in dice.split() if macro_name(word) not in macros)
    check_for_defences("" if is_quoted else name, other_words)
    if not is_quoted:
        check_for_stray_option(name, has_dice=False)
        check_for_mistyped_hidden(name)
    check_for_stray_option(f" {dice}", has_dice=True)
    if dice and stats.initiative:
        raise Mistake(FighterMistake.UNKNOWN_WORDS, words=dice)
    dice = dice or stats.initiative or str(stats.place or "")
    dice = dice or f"1d20{stats.dexterity or 0:+}".removesuffix("+0")
    return TypedFighters(unquoted(name), dice, stats, options)


def _leads_with_initiative(first_word: str, options: str) -> bool:
    """Avrae has the bonus before the name, and its options begin with a dash."""
    word = fold(first_word)
    return bool(_BONUS.fullmatch(f"+{word}" if options[:1] == "-" and word.isdecimal() else word))


def _end_of_name(words: list[str], macros: Mapping[str, Macro], budget: Budget) -> int:
    """Where something that can be rolled begins, or else something that was meant to be."""
    last = len(words) - 1
    for index in range(1, len(words)):
        if _MOST_WORDS_IN_NAME < index < last:
            continue
        if _can_be_rolled(" ".join(words[index:]), macros, budget):
            return index
    starts = (index for index, word in enumerate(words) if _START_OF_DICE.match(fold(word)))
    return next(starts, len(words))


def _can_be_rolled(text: str, macros: Mapping[str, Macro], budget: Budget) -> bool:
    folded = fold(text)
    if folded.isdecimal():
        return True
    if _NUMBER_AND_BONUS.fullmatch(folded):  # as in "Goblin 2 +3"
        return False
    if any(folded.startswith(game) and game not in macros for game in game_names_in(folded)):
        return False  # as in "Sir Fate +2"
    try:
        if not begins_with_notation(text, macros, budget):
            return False
        question = parse_dice(text, macros, budget).questions[0]
    except Mistake:
        return False
    is_numbered = folded.split()[0].isdecimal() and question.label  # as in "Goblin 2 archer 1d20"
    return question.is_one_total and not is_numbered
