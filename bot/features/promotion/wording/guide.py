"""The questions and labels by which buttons lead to an answer."""

from __future__ import annotations

from bot.chat.reply import Block, Line
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.features.promotion.guide_steps import RESULTS, USUAL_RULES, Stage, Topic
from bot.features.promotion.wording import phrases
from core.messages import N_, NC_
from core.promotion.event import RoundResult
from core.promotion.query import Query
from grammar.promotion.spelling import spell

_QUESTIONS = {
    Topic.RANK: N_("**What is your child's rank now?**"),
    Topic.RULE: N_("What is the rule: how many wins in how many games? A rank works too."),
    Topic.ROUNDS: N_("How many rounds are played?"),
    Topic.WINS_NEEDED: N_("How many wins does it take to move up?"),
    Topic.TOP_SHARE: N_("What share of the players move up?"),
    Topic.PLAYERS: N_("How many players are there? The nearest number will do."),
    Topic.WON: N_("How many games has your child won so far?"),
    Topic.LOST: N_("{wins} so far. And how many games lost?"),
    Topic.ORDER: N_("Under this rule the order matters. How did game {game} go?"),
    Topic.STRENGTH: N_("How often does your child usually beat opponents like these?"),
    Topic.READY: N_("Shall I work that out?"),
}
_DETOURS = {
    Topic.RANK: NC_("guide", "By rank"),
    Topic.RULE: NC_("guide", "Another rank, or a rule"),
    Topic.ROUNDS: NC_("guide", "Another rule"),
    Topic.TOP_SHARE: NC_("guide", "By place"),
}
_RESULTS = {
    RoundResult.WIN: NC_("button", "Won"),
    RoundResult.LOSS: NC_("button", "Lost"),
    RoundResult.BYE: NC_("round", "Bye"),
}
_SKIPS = {
    Topic.WON: NC_("guide", "Not started yet"),
    Topic.STRENGTH: NC_("guide", "About half, or not sure"),
    Topic.READY: NC_("guide", "Work it out"),
}


def ask(t: Translator, stage: Stage) -> list[Block]:
    query = stage.understood
    blocks: list[Block] = []
    if spelled := spell(query, t.language.vocabulary):
        blocks.append(t.line("I have this much: {question}", question=spelled))
    if stage.topic is Topic.RULE and query.rank is not None:
        return [*blocks, _off_the_ladder(t, query.rank, is_climb=query.goal is not None)]
    if stage.topic is Topic.ROUNDS and query.windows:
        return [*blocks, t.line("Within how many games?")]
    wins = phrases.wins(t, 2 * stage.won)
    return [*blocks, t.line(_QUESTIONS[stage.topic], wins=wins, game=len(query.order or ()) + 1)]


def _off_the_ladder(t: Translator, rank: int, is_climb: bool) -> Line:
    if is_climb:
        return t.line("Some of those ranks are not on the ladder. Which rule shall I use for all?")
    message = N_("{rank} is not on the ladder. What is its rule: how many wins in how many games?")
    return t.line(message, rank=phrases.rank(t, rank))


def example(t: Translator, query: Query) -> Line:
    return general.example(t, f"/promote {spell(query, t.language.vocabulary)}")


def number_label(t: Translator, stage: Stage, number: int) -> str:
    match stage.topic:
        case Topic.RANK:
            return phrases.rank(t, number)
        case Topic.RULE:
            rule = USUAL_RULES[number]
            return t("{wins} of {games}", wins=rule.halves // 2, games=rule.games)
        case Topic.ORDER:
            return t(_RESULTS[RESULTS[number]])
        case Topic.TOP_SHARE | Topic.STRENGTH:
            return phrases.rate(number / 100)
        case _:
            return str(number)


def detour_label(t: Translator, topic: Topic) -> str:
    return t(_DETOURS[topic])


def skip_label(t: Translator, topic: Topic) -> str | None:
    return t(_SKIPS[topic]) if topic in _SKIPS else None
