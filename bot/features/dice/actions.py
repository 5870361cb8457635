"""Rolling and working out odds, and the buttons that lead from one to the other."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.chat.reply import Button, Json, Reply, Rolled
from bot.chat.request import Press, Request
from bot.features.dice import rolling as throwing
from bot.features.dice.wording import charts as dice_charts
from bot.features.dice.wording import games, odds, rolls
from bot.features.dice.wording import tables as dice_tables
from bot.services import Services
from bot.workers import Unfinished
from core.dice.answers import RollOdds, rate_rolls, report
from core.dice.limits import MAX_REPEATS
from core.dice.questions import Question, check_limits
from core.games.model import Play
from core.games.playing import rate_plays
from core.mistakes import Problem
from core.tabletop.luck import mid_rank
from grammar.dice.parser import Item, parse_dice

_CHARTS_AT_ONCE = 3
_SHORT = 30
_rated: LRUCache[Hashable, RollOdds] = LRUCache(1_500)  # each is under 5 kB


async def roll(
    request: Request,
    services: Services,
    items: Sequence[Item],
    dice: float,
    name: str | None = None,
) -> Reply:
    t = request.t
    questions = [each for each in items if isinstance(each, Question)]
    plays = [each for each in items if isinstance(each, Play)]
    fallen = await throwing.fall(request, services, items, dice)
    totals = fallen.totals
    try:
        rated = await _rate(request, services, questions, totals) if questions else []
        game_odds = await services.count(request, rate_plays, plays) if plays else []
    except Unfinished:
        rated, game_odds = [], []
    reply = await throwing.worded(
        request, services, name or request.user.name, items, fallen, rated, game_odds
    )
    reply.rolls = [_record(each) for each in reply.data["rolls"]]
    reply.buttons = [[Button(t("Again"), "again"), Button(t("Odds"), "odds")]]
    marks = iter(totals)
    reply.state = {
        "questions": [str(each) for each in items],
        "totals": [[] if isinstance(each, Play) else next(marks) for each in items],
    }
    return reply


async def _rate(
    request: Request, services: Services, questions: list[Question], totals: list[list[int]]
) -> list[RollOdds]:
    """A table makes the same few rolls all evening, so a short roll's odds are remembered."""
    first = questions[0]
    key = first.mechanics, totals[0][0]
    everyday = len(questions) == first.repeats == 1 and len(first.mechanics) <= _SHORT
    if everyday and key in _rated:
        return [_rated[key]]
    rated = await services.count(request, rate_rolls, list(zip(questions, totals, strict=True)))
    if everyday and not rated[0].summary.trials:
        _rated[key] = rated[0]
    return rated


def _record(roll: Json) -> Rolled:
    outcome = (
        roll.get("outcome") or {True: "success", False: "failure", None: None}[roll.get("success")]
    )
    percentile = None
    if roll["at_least"] is not None and min(roll["at_least"], roll["at_most"]) < 1:
        percentile = mid_rank(roll["at_least"], roll["at_most"])
        percentile = 1 - percentile if lower_is_better(roll["expression"]) else percentile
    return Rolled(roll["expression"], roll["label"], roll["total"], outcome, percentile)


def lower_is_better(expression: str) -> bool:
    """In roll-under games the lucky dice are the low ones."""
    return expression.startswith("coc") or " <" in re.sub(r"\[.*?\]", "", expression)


async def preview(request: Request, services: Services, item: Item) -> str:
    """The odds in one line, before anything is rolled."""
    if isinstance(item, Play):
        return games.chances(request.t, (await services.count(request, rate_plays, [item]))[0])
    (rated,) = await services.count(request, rate_rolls, [(item, [])])
    return rolls.odds_text(request.t, False, [], rated)


async def _game_odds(request: Request, services: Services, play: Play) -> Reply:
    (answer,) = await services.count(request, rate_plays, [play])
    reply = games.odds(request.t, play, answer)
    await services.add_chart(request, reply, "odds", partial(games.chart, play, answer))
    reply.buttons, reply.state = [[Button(request.t("Roll"), "again")]], {"questions": [str(play)]}
    return reply


async def show_odds(
    request: Request, services: Services, question: Item, marks: Sequence[int] = ()
) -> Reply:
    if isinstance(question, Play):
        return await _game_odds(request, services, question)
    t = request.t
    answer = await services.count(request, report, question, marks)
    reply = odds.word(t, question, answer, marks)
    await services.add_chart(
        request, reply, "odds", partial(dice_charts.chart, question, answer, marks)
    )
    reply.buttons = [
        [Button(t("Roll"), "land")] * bool(_rollable(question)) + [Button(t("Table"), "table")]
    ]
    reply.state = {"questions": [str(question)]}
    return reply


def _rollable(question: Question) -> Question | None:
    """Tries are rolled as repeats, if there are few enough."""
    if not question.tries:
        return question
    repeated = replace(question, repeats=min(question.tries.total, MAX_REPEATS + 1))
    try:
        check_limits([repeated])
    except Problem:
        return None
    return repeated


async def _roll_onto_chart(request: Request, services: Services, asked: Question) -> Reply:
    question = _rollable(asked) or replace(asked, tries=None)
    reply = await roll(request, services, [question], check_limits([question]))
    marks = [each["total"] for each in reply.data["rolls"]]
    if question.tries:
        marks = [sum(each["success"] for each in reply.data["rolls"])]
    elif "against" in reply.data["rolls"][0] and "success" not in reply.data["rolls"][0]:
        marks += [each["against"] for each in reply.data["rolls"]]
    with suppress(Unfinished):
        answer = await services.count(request, report, question, marks)
        await services.add_chart(
            request, reply, "roll", partial(dice_charts.chart, question, answer, marks)
        )
    reply.buttons = [[Button(request.t("Roll"), "land"), Button(request.t("Table"), "table")]]
    reply.state = {"questions": [str(asked)]}
    return reply


async def press(pressed: Press, services: Services) -> Reply:
    request = pressed.request
    messages = [parse_dice(text) for text in pressed.state["questions"]]
    questions = [message.questions[0] for message in messages]
    match pressed.action, questions[0]:
        case "again", _:
            return await roll(request, services, questions, sum(each.throws for each in messages))
        case "land", Question() as question:
            return await _roll_onto_chart(request, services, question)
        case "table", Question() as question:
            answer = await services.count(request, report, question, ())
            job = partial(dice_tables.word, request.t, question, answer)
            short = sum(map(len, answer.tables)) < 300
            return job() if short else await services.workers.quick.run(request.user.id, job)
    shown = list(zip(questions, pressed.state["totals"], strict=True))[:_CHARTS_AT_ONCE]
    reply, *others = [await show_odds(request, services, *each) for each in shown]
    for number, other in enumerate(others, 2):
        reply.blocks += other.blocks
        reply.files += [replace(file, name=f"odds-{number}.png") for file in other.files]
        reply.buttons = []
    if len(questions) > len(shown):
        reply.blocks.append(
            request.t.line("These are the first three. Ask `/odds` for the others.")
        )
    return reply
