"""Mutate valid input and feed it to each parser, in a worker with its cap on time and memory.

FUZZ_ROUNDS=100 makes it a long search.
"""

import datetime as dt
import os
import random
import traceback
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.chat.reply import Refused
from bot.chat.translator import IN_ENGLISH
from bot.features.league import (
    arrivals,
    asking,
    choosing,
    editing,
    instructions,
    leaving,
    loading,
    questions,
    supposing,
)
from bot.features.league.job import LeagueChange, LeagueJob, perform
from bot.workers import Lane
from core.budget import TooCostly
from core.dice.answers import report
from core.dice.odds import Effort
from core.dice.roller import roll_procedure
from core.dice.source import RandomDice
from core.mistakes import Mistake
from core.promotion.answers import answer
from core.promotion.ladder import SHANGHAI
from core.promotion.planning import plan
from grammar.dice.parser import parse_dice
from grammar.promotion.parser import parse_promotion
from tests.bot.features.league import test_files as test_league_files
from tests.grammar.dice import test_macros
from tests.grammar.dice import test_parser as test_dice
from tests.grammar.dice.steps import test_reading as test_steps
from tests.grammar.dice.words.test_translation import QUESTIONS, ROLLS
from tests.grammar.promotion import test_parser as test_promotion

ODDITIES = [
    "0",
    "-1",
    "1000",
    "999999999",
    "9" * 30,
    ".5",
    "%",
    "(",
    "))",
    "{",
    ";",
    "#",
    "!",
    " ",
    "\n",
    '"',
    ",",
    "²",
    "٣",
    "İ",
    "十",
    "\ue000",
    "nan",
]
GAMES = [
    *test_steps.READINGS,
    "attack +7 ac 15 dmg 2d6+4 adv",
    "coc 45 bonus 2",
    "v5 6 hunger 2",
    "sw d8+1",
    "2#combo crit",
    "bow+2; 长剑 vs dmg",
]


def question(job):
    return questions.question(["root"], job)


def instruction(job):
    return instructions.or_a_change(question, job)


LEAGUE_TEXTS = {
    editing.result: "Reds 2-1 Grün Weiß; clear Reds v Blues 2025-09-13",
    supposing.what_if: "Blues beat Mill; Reds win next 1, lose the rest; Mill 1-0 Reds HT, Mill -3",
    question: "will Reds finish top 2? Reds v Blues 能夺冠吗",
    instruction: "dock Reds 3 points; postpone Reds v Blues to 10 Jan, Mill are now called 磨坊",
    leaving.withdraw: "Reds walkovers",
    editing.deduct: "Reds 8 2025-09-14",
    editing.adjust: "Blues +0.3 for 6",
    choosing.set_rules: "meetings 1; promotion 1-2; relegation bottom 1; win 2; tiebreak h2h, gd",
    choosing.set_aliases: "Mill = Atlético Mill",
    choosing.set_day: "2025-09-14",
    leaving.remove: "Reds",
    loading.add: "2025-10-11 Reds 2-1 Greens; Reds v Blues",
    supposing.one_match: "Reds 1-0 Blues (10 men) 90+3', Reds red card",
    asking.one_team: "Reds",
}


def mutated(rng, seeds, oddities):
    text = rng.choice(seeds)
    for _ in range(rng.randint(1, 3)):
        other, (start, begin) = rng.choice(seeds), (rng.randint(0, len(text)) for _ in range(2))
        piece = rng.choice(
            [
                rng.choice(oddities),
                other[begin : begin + rng.randint(1, 12)],
                text[:0],
                text[start : start + 4] * rng.randint(2, 40),
            ]
        )
        text = text[:start] + piece + text[start + rng.randint(0, 3) :]
    return text


def dice(rng):
    seeds = [*test_dice.READINGS, *test_dice.REFUSALS, *GAMES * 4, *ROLLS, *QUESTIONS]
    text = mutated(rng, seeds, ODDITIES)[:1000]
    yield text
    with suppress(Mistake, TooCostly):
        for item in parse_dice(text, test_macros.MACROS, asks_odds=rng.random() < 0.5).questions[
            :2
        ]:
            assert parse_dice(str(item)).questions == (item,)
            result = roll_procedure(item.procedure, RandomDice(rng))
            odds = report(item, [result.total], Effort(0.02))
            assert odds.table.probs.sum() == pytest.approx(1)
            assert not result.outcome or item.until or odds.outcomes[result.outcome.key].possible


def promotion(rng):
    seeds = "|".join(test_promotion.READINGS.values()).split("|")
    text = mutated(rng, seeds, ODDITIES)[:1000]
    yield text
    with suppress(Mistake):
        asked = plan(parse_promotion(text), SHANGHAI)
        assert asked.field or 0 <= answer(asked, 1).chance.p <= 1


def load(job):
    return [arrivals.settle(arrival, job) for arrival in arrivals.read_leagues(job)][-1]


def league(work, text="", document=None, files=()):
    """The league as it is stored afterwards, if it changed."""
    job = LeagueJob(
        t=IN_ENGLISH,
        subcommand=work.__name__,
        text=text.strip(),
        today=dt.date(2025, 10, 1),
        seed=1,
        document=document,
        files=list(files),
    )
    try:
        done = perform(work, job)
    except Refused:
        return None
    if not isinstance(done, LeagueChange):
        return None
    assert perform(asking.table, replace(job, document=done.document)).reply.ok
    return done.document


def league_text(rng):
    work, seed = rng.choice(list(LEAGUE_TEXTS.items()))
    text = mutated(rng, [seed], ODDITIES)
    yield f"{work.__name__} {text}"
    league(work, text, league(load, files=[("f", test_league_files.CLEAN.encode())]))


def league_file(rng):
    seeds = list(map(test_league_files.as_bytes, test_league_files.VARIANTS.values()))
    content = mutated(rng, seeds, [*map(str.encode, ODDITIES), b"\x00", b"\xff", b"[" * 2000])
    yield content
    league(load, files=[("f", content)])


# Small, so that the worker's time limit catches a slow input and not a busy machine.
BATCH_SIZE = 50


def batch(target, seed, size):
    """Each target yields its input before using it, so that a failure can show it."""
    rng = random.Random(seed)
    for _ in range(size):
        steps = target(rng)
        given = next(steps)
        try:
            next(steps, None)
        except Exception as error:
            raise AssertionError(f"{given[:400]!r}: {traceback.format_exc(limit=-3)}") from error
    return size


@pytest.mark.parametrize(
    ("target", "size"), [(dice, 1500), (promotion, 1500), (league_text, 100), (league_file, 400)]
)
async def test_only_our_own_errors_come_out(target, size):
    lane = Lane(1, 1, 1, niceness=0)
    try:
        for seed in range(int(os.environ.get("FUZZ_ROUNDS", "1")) * size // BATCH_SIZE):
            assert await lane.run("", batch, target, seed, BATCH_SIZE) == BATCH_SIZE
    finally:
        lane.close()
