"""Ask for the rest of a question with buttons, keeping what was understood."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.reply import Block, Button, Line, Refused, Reply, Span, Style
from bot.chat.translator import Translator
from bot.features.promotion import guide_steps
from bot.features.promotion.guide_steps import Stage, Topic
from bot.features.promotion.wording import guide as wording
from bot.features.promotion.wording.ladder import ladder_table
from bot.storage.formats import StoredFormat
from core.chance import Chance
from core.promotion.completing import completed
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.query import Query
from core.promotion.rules import USUAL_RULE

BACK = "back"
MORE = "more"
SKIP = "skip"

# Discord allows five rows of five, and one row is for the other buttons.
_NUMBERS_IN_ROW = 5
_RULES_IN_ROW = 3
_NUMBERS_ON_PAGE = 20


@dataclass(frozen=True, slots=True)
class GuideState:
    stages: tuple[Stage, ...]  # the last is showing, and Back returns to the one before


GUIDE_FORMAT = StoredFormat("promotion guide", GuideState)


def lead_on(t: Translator, understood: Query, *said: Block, ladder: Ladder = SHANGHAI) -> Refused:
    """A refusal that asks for whatever `understood` lacks. `said` tells what went wrong, if
    more is wrong than that.

    `understood` may be empty, whole or impossible. What makes it impossible is asked for anew.
    """
    stage = guide_steps.first_stage(understood, ladder)
    refused = Refused(*said, *wording.ask(t, stage))
    if not any(map(_holds_a_command, said)):  # buttons are lost while storage is down
        example = completed(stage.understood, ladder) or Query(rule=USUAL_RULE)
        refused.reply.blocks.append(wording.example(t, example))
    refused.reply.data["offers"] = []
    _add_buttons(t, refused.reply, GuideState((stage,)), ladder)
    return refused


def _holds_a_command(block: Block) -> bool:
    parts = block.parts if isinstance(block, Line) else ()
    return any(isinstance(part, Span) and part.style is Style.COMMAND for part in parts)


def opening(t: Translator, own_ladder: Ladder | None, chances: Sequence[Chance]) -> Reply:
    """The ladder, with a button for each of its ranks."""
    stage = Stage(Topic.RANK, Query())
    reply = ladder_table(t, own_ladder, chances)
    reply.blocks += wording.ask(t, stage)
    _add_buttons(t, reply, GuideState((stage,)), own_ladder or SHANGHAI)
    return reply


def show(t: Translator, state: GuideState, ladder: Ladder) -> Reply:
    reply = Reply(wording.ask(t, state.stages[-1]))
    _add_buttons(t, reply, state, ladder)
    return reply


def _add_buttons(t: Translator, reply: Reply, state: GuideState, ladder: Ladder) -> None:
    stage = state.stages[-1]
    numbers = guide_steps.numbers_offered(stage, ladder)[stage.page * _NUMBERS_ON_PAGE :]
    choices = [
        Button(wording.number_label(t, stage, number), str(number))
        for number in numbers[:_NUMBERS_ON_PAGE]
    ]
    width = _RULES_IN_ROW if stage.topic is Topic.RULE else _NUMBERS_IN_ROW
    rows = [choices[start : start + width] for start in range(0, len(choices), width)]
    others = [
        Button(wording.detour_label(t, topic), topic)
        for topic in guide_steps.detours(stage, ladder)
    ]
    if label := wording.skip_label(t, stage.topic):
        others.append(Button(label, SKIP))
    if len(numbers) > _NUMBERS_ON_PAGE:
        others.append(Button(t.in_context("guide", "More"), MORE))
    if len(state.stages) > 1:
        others.append(Button(t.in_context("guide", "Back"), BACK))
    reply.buttons = [row for row in (*rows, others) if row]
    reply.state = state
