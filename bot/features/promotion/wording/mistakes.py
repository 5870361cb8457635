"""The questions that are asked back."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from bot.chat.reply import Line
from bot.chat.wording.general import offer, pointer, shortened
from bot.features.promotion.wording import phrases
from bot.locales import Translator, later
from core.mistakes import Problem
from core.promotion.query import Flaw
from grammar.promotion.parts import Doubt

CAUSES: dict[Enum, str] = {
    Doubt.UNEXPECTED: later("I did not understand “{found}”."),
    Doubt.UNFINISHED: later("The question stops too early: a number seems to be missing."),
    Doubt.BARE_NUMBER: later("What does “{found}” stand for?"),
    Doubt.WINS_ALONE: later(
        "Is “{found}” what is needed, and in how many games? Or is it the record so far?"
    ),
    Doubt.RULE_OR_RECORD: later("Is “{found}” the rule or the record so far?"),
    Doubt.THREE_NUMBERS: later("In “{found}”, which number is the draws?"),
    Doubt.SAID_TWICE: later("I see both “{first}” and “{found}”. Which one is it?"),
    Doubt.NOT_A_CHANCE: later("“{found}” does not work as a chance, which runs from 0% to 100%."),
    Doubt.NOT_HALF_POINTS: later(
        "“{found}” does not add up: a game gives one point, a half or none."
    ),
    Doubt.EVEN_BEST_OF: later("“{found}” can end level. How many wins are needed?"),
    Doubt.IMPOSSIBLE_FORM: later(
        "“{found}” does not add up. How many wins, out of how many games?"
    ),
    Doubt.RATING: later("Those ratings must be under {limit}."),
    Doubt.NO_SUCH_RANK: later("I know no rank “{found}”. What is the rule?"),
    Doubt.LADDER_RUNG: later("“{found}” needs one rule after it, and nothing else."),
    Doubt.LADDER_OVERLAP: later("“{found}” holds a rank that already has a rule."),
    Flaw.NO_RULE: later("What is the rule: how many wins in how many games? A rank works too."),
    Flaw.NOT_ON_LADDER: later(
        "{rank} is not on the ladder. What is its rule: how many wins in how many games?"
    ),
    Flaw.MORE_WINS_THAN_GAMES: later(
        "Nobody can win {wins} of {games} games. Is it the other way round?"
    ),
    Flaw.NOTHING_TO_WIN: later("An event needs at least one game, and something to win."),
    Flaw.TOO_MANY_GAMES: later("Too many games: the limit is {limit}."),
    Flaw.TWO_LENGTHS: later(
        "The rule has {games} games, but I also see {rounds}. Which one is it?"
    ),
    Flaw.RECORD_TOO_LONG: later("That record has {played} games, but the event has only {games}."),
    Flaw.FIGURES_PER_GAME: later(
        "I see {figures} chances, with {games} games left. Give one for all of them, or one for each."
    ),
    Flaw.TRIES: later("The number of tries runs from 1 to the limit of {limit}."),
    Flaw.PLAYERS: later("The number of players runs from 2 to the limit of {limit}."),
    Flaw.SPREAD: later("The limit for the spread of ratings is {limit}."),
    Flaw.NO_ROUNDS: later("How many rounds are played?"),
    Flaw.NO_PLAYERS: later("How many players are there?"),
    Flaw.CUT: later("With {places} places for {players} players there is nothing to work out."),
    Flaw.CUT_AND_RULE: later("Does it go by the final place or by the number of wins?"),
    Flaw.DOWNWARDS: later("The second rank must be the higher one."),
    Flaw.TOO_MANY_ROUNDS_TO_LIST: later("Too many rounds to list: the limit is {limit}."),
    Flaw.TOO_MUCH_AT_ONCE: later("I cannot answer all of that in one question."),
}


def explain(t: Translator, problem: Problem, text: str, commands: Sequence[str]) -> list[Line]:
    values = {name: shortened(value) for name, value in problem.values.items()}
    if isinstance(rank := problem.values.get("rank"), int):
        values["rank"] = phrases.rank(t, rank)
    lines = [t.line(CAUSES[problem.kind], **values)]
    if problem.kind in (Doubt.UNEXPECTED, Doubt.UNFINISHED) and problem.position is not None:
        lines.append(pointer(text, problem.position))
    return [*lines, offer(t, commands)]
