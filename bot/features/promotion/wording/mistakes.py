"""The questions that are asked back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum

from bot.chat.reply import Line, command_text
from bot.chat.translator import Translator
from bot.chat.wording.general import offer, pointer, shortened
from bot.features.promotion.wording import phrases
from core.messages import N_
from core.mistakes import Mistake
from core.promotion.ladder import SHANGHAI
from core.promotion.mistakes import PlanMistake
from core.promotion.query import Query
from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.spelling import spell, spell_ladder

_MOST_OFFERS = 2
_OFFER_LENGTH_LIMIT = 200

CAUSES: dict[Enum, str] = {
    PhrasingMistake.UNEXPECTED: N_("I did not understand “{found}”."),
    PhrasingMistake.BARE_NUMBER: N_("What does “{found}” stand for?"),
    PhrasingMistake.WINS_ALONE: N_(
        "Is “{found}” what is needed, and in how many games? Or is it the record so far?"
    ),
    PhrasingMistake.POINTS: N_("In “{found}”, is a win one point or two? Tell me in wins."),
    PhrasingMistake.HOW_MANY_TRIES: N_(
        "“{found}” sounds like more than one event. If so, say how many, as in “3 tries”."
    ),
    PhrasingMistake.CORRECTION: N_(
        "I have changed nothing. To correct a game, undo it or tell me the whole record."
    ),
    PhrasingMistake.RULE_OR_RECORD: N_("Is “{found}” the rule or the record so far?"),
    PhrasingMistake.RECORD_OR_OUTCOME: N_(
        "Has “{found}” happened, or do you want its chance? I can give that for one count of wins or losses, such as exactly 5 wins or the first 3 won."
    ),
    PhrasingMistake.GAME_LEFT_OUT: N_("I have no result for round {game}. How did that one go?"),
    PhrasingMistake.WHOSE_RESULT: N_(
        "Is “{found}” another child? Please tell me about one at a time."
    ),
    PhrasingMistake.THREE_NUMBERS: N_("In “{found}”, which number is the draws?"),
    PhrasingMistake.SAID_TWICE: N_("I see both “{first}” and “{found}”. Which one is it?"),
    PhrasingMistake.NOT_A_CHANCE: N_(
        "“{found}” does not work as a chance, which runs from 0% to 100%."
    ),
    PhrasingMistake.NOT_HALF_POINTS: N_(
        "“{found}” does not add up: a game gives one point, a half or none."
    ),
    PhrasingMistake.EVEN_BEST_OF: N_("“{found}” can end level. How many wins are needed?"),
    PhrasingMistake.IMPOSSIBLE_FORM: N_(
        "“{found}” does not add up. How many wins, out of how many games?"
    ),
    PhrasingMistake.RATING: N_("Those ratings must be under {limit}."),
    PhrasingMistake.NO_SUCH_RANK: N_("I know no rank “{found}”. What is the rule?"),
    PhrasingMistake.LADDER_RUNG: N_("“{found}” needs one rule after it, and nothing else."),
    PhrasingMistake.LADDER_OVERLAP: N_("“{found}” holds a rank that already has a rule."),
    PlanMistake.NO_RULE: N_("What is the rule: how many wins in how many games? A rank works too."),
    PlanMistake.NOT_ON_LADDER: N_(
        "{rank} is not on the ladder. What is its rule: how many wins in how many games?"
    ),
    PlanMistake.MORE_WINS_THAN_GAMES: N_(
        "Nobody can win {wins} of {games} games. Is it the other way round?"
    ),
    PlanMistake.NOTHING_TO_WIN: N_("An event needs at least one game, and something to win."),
    PlanMistake.TOO_MANY_GAMES: N_("Too many games: the limit is {limit}."),
    PlanMistake.TWO_LENGTHS: N_(
        "The rule has {games} games, but I also see {rounds}. Which one is it?"
    ),
    PlanMistake.RECORD_TOO_LONG: N_(
        "That record has {played} games, but the event has only {games}."
    ),
    PlanMistake.FIGURES_PER_GAME: N_(
        "I see {figures} chances, with {games} games left. Give one for all of them, or one for each."
    ),
    PlanMistake.TRIES: N_("The number of tries runs from 1 to the limit of {limit}."),
    PlanMistake.PLAYERS: N_("The number of players runs from 2 to the limit of {limit}."),
    PlanMistake.SPREAD: N_("The limit for the spread of ratings is {limit}."),
    PlanMistake.NO_ROUNDS: N_("How many rounds are played?"),
    PlanMistake.NO_PLAYERS: N_("How many players are there?"),
    PlanMistake.CUT: N_("With {places} places for {players} players there is nothing to work out."),
    PlanMistake.CUT_AND_RULE: N_("Does it go by the final place or by the number of wins?"),
    PlanMistake.TIERS: N_(
        "Tiers must rise, from the fewest wins up to {games}, and the limit is {limit} of them."
    ),
    PlanMistake.WINDOW_AND_RULE: N_(
        "I see a streak or a rolling window, and another rule too. Which one is it?"
    ),
    PlanMistake.TOO_MANY_WINDOWS: N_(
        "The limit is {limit} streaks or rolling windows in one rule."
    ),
    PlanMistake.WINDOW_TOO_LONG: N_("The limit for a streak or a rolling window is {limit} games."),
    PlanMistake.WINDOW_TOO_COSTLY: N_(
        "That is too much to count exactly. For this question the limit is {limit} games."
    ),
    PlanMistake.WITHIN_HOW_MANY: N_("Within how many games? Add that, as in “within 20 games”."),
    PlanMistake.DRAWS_IN_WINDOW: N_(
        "Rules differ on what a draw does to a streak or a rolling window. Leave draws out, or count them as losses."
    ),
    PlanMistake.WHICH_ORDER: N_(
        "Under this rule the order matters. How did the games go, one by one? Write it like WWLW."
    ),
    PlanMistake.FIELD_NEEDS_PLAIN_RULE: N_(
        "I can play out a whole field only for so many wins in so many games, or for the top places."
    ),
    PlanMistake.NO_GAMES_TO_SUPPOSE: N_(
        "That what-if goes past the end of the event. Games left to decide it: {games}."
    ),
    PlanMistake.OUTCOME_GAMES: N_(
        "I cannot give the chance for those games: the event has {games}, with {played} played."
    ),
    PlanMistake.NEEDS_ONE_RATE: N_(
        "For other events than this one I need one win rate for every game, such as 60%."
    ),
    PlanMistake.PUPILS: N_("The number of pupils runs from 1 to the limit of {limit}."),
    PlanMistake.PUPILS_IN_FIELD: N_(
        "I can count a class that meets other opponents, or a whole field, but not one inside the other."
    ),
    PlanMistake.PUPILS_OR_CHILD: N_(
        "Results belong to one child. Is this about that child or about the whole class?"
    ),
    PlanMistake.DOWNWARDS: N_("The second rank must be the higher one."),
    PlanMistake.TOO_MANY_ROUNDS_TO_LIST: N_("Too many rounds to list: the limit is {limit}."),
    PlanMistake.TOO_MUCH_AT_ONCE: N_("I cannot answer all of that in one question."),
}


def commands_for(t: Translator, meant: Iterable[Query]) -> list[str]:
    spellings = dict.fromkeys(spell(query, t.language.vocabulary) for query in meant)
    short = [spelling for spelling in spellings if len(spelling) < _OFFER_LENGTH_LIMIT]
    return [f"/promote {question}" for question in short[:_MOST_OFFERS]]


def refuse_ladder(t: Translator, mistake: Mistake, text: str) -> list[Line]:
    example = command_text(f"/ladder {spell_ladder(SHANGHAI[:2], t.language.vocabulary)}")
    message = N_("`/ladder` alone shows the rules. This is how to replace them all: {command}")
    return [*ask_back(t, mistake, text, ()), t.line(message, command=example)]


def cause(t: Translator, mistake: Mistake) -> Line:
    values = {name: shortened(value) for name, value in mistake.values.items()}
    if isinstance(rank := mistake.values.get("rank"), int):
        values["rank"] = phrases.rank(t, rank)
    return t.line(CAUSES[mistake.kind], **values)


def ask_back(t: Translator, mistake: Mistake, text: str, commands: Sequence[str]) -> list[Line]:
    lines = [cause(t, mistake)]
    if mistake.kind is PhrasingMistake.UNEXPECTED and mistake.position is not None:
        lines.append(pointer(text, mistake.position))
    return [*lines, offer(t, commands)] if commands else lines
