"""Do the slow first things before anyone is waiting."""

from __future__ import annotations

import asyncio
import gc
import logging
import math
import sys
from contextlib import suppress

from bot import charts
from bot.chat.translator import Translator
from bot.features.registry import COMMANDS
from bot.locales.languages import LANGUAGES
from bot.services import CHATS_REMEMBERED, Services
from bot.storage import chats, erasure
from bot.storage.database import StorageError
from bot.workers import Unfinished
from core.mistakes import Mistake
from core.promotion.chances import chance
from core.promotion.planning import plan
from grammar.cthulhu.changes import read_improvements
from grammar.cthulhu.checks import read_check
from grammar.cthulhu.intents import sheet_request
from grammar.dice import lexer as dice_lexer
from grammar.dice.draws import as_dice
from grammar.dice.parser import parse_dice
from grammar.dice.steps import lexer as steps_lexer
from grammar.dice.words import lexicon
from grammar.promotion.parser import parse_promotion
from grammar.vocabulary.scripts import written_in

log = logging.getLogger(__name__)

_THREAD_TURN_SECONDS = 0.0001  # the default lets a busy thread stall the loop for 5 ms at each call


async def warm_up(services: Services) -> None:
    finding_fonts = asyncio.create_task(services.workers.quick.run("", charts.warm_up))
    with suppress(StorageError):  # already logged, and rolls work without it
        choices = await services.database.read(chats.choices_by_chat, CHATS_REMEMBERED)
        services.chat_choices.update(choices)
    await erasure.erase(services.database, most_bytes=math.inf)
    _read_every_example()
    _tune_interpreter()
    with suppress(Unfinished):
        for language, font in (await finding_fonts).items():
            if not font:
                log.warning("No font can write %s, so its charts are in English", language.name)


def _read_every_example() -> None:
    """Catalogues, lexers and converters all load on first use."""
    lexicon.compile_all()
    dice_lexer.GRAMMAR.compile_all()
    steps_lexer.GRAMMAR.compile_all()
    read_check("listen")
    read_improvements("listen")
    sheet_request("listen")
    as_dice("1d20", "coin")
    examples = [
        example.text
        for language in LANGUAGES
        for command in COMMANDS
        for example in command.examples_in(Translator(language))
    ]
    for example in dict.fromkeys(examples):
        written_in(example)
        with suppress(Mistake):
            parse_promotion(example)
        with suppress(Mistake):
            parse_dice(example)
    chance(plan(parse_promotion("she needs 5 of 7"), ()).event)


def _tune_interpreter() -> None:
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    gc.set_threshold(20_000)  # a reply makes hundreds of objects, and nearly all die with it
    gc.freeze()  # or each full collection would go through every imported object again
